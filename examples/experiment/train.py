"""Trains a classifier on two noisy rings, by stochastic gradient descent."""

import argparse
import csv
import logging
import math
import random
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lr", type=float, required=True)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--epochs", type=int, default=12)
args = parser.parse_args()
logging.basicConfig(level=logging.INFO)
log = logging.getLogger("train")
random.seed(args.seed)


def example():
    label, angle = random.randrange(2), random.uniform(0, 2 * math.pi)
    radius = random.gauss(1 + label, 0.3)
    x, y = radius * math.cos(angle), radius * math.sin(angle)
    return [1, x, y, x * x, y * y], label


def predict(features):
    score = sum(w * f for w, f in zip(weights, features, strict=True))
    return 0.5 + 0.499999 * math.tanh(score / 2)


train, test = ([example() for _ in range(size)] for size in (300, 1000))
weights = [0.0] * 5
Path("runs").mkdir(exist_ok=True)
with open(f"runs/lr{args.lr}-seed{args.seed}.csv", "w", newline="") as file:
    curve = csv.writer(file)
    curve.writerow(["epoch", "train_loss"])
    for epoch in range(1, args.epochs + 1):
        random.shuffle(train)
        for features, label in train:
            step = args.lr * (label - predict(features))
            weights = [w + step * f for w, f in zip(weights, features, strict=True)]
        loss = -sum(math.log(abs(1 - label - predict(f))) for f, label in train) / len(train)
        curve.writerow([epoch, loss])

accuracy = sum((predict(f) > 0.5) == label for f, label in test) / len(test)
log.info("accuracy=%.3f loss=%.3f", accuracy, loss)
