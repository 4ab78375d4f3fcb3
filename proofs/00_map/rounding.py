# /// script
# dependencies = ["torch"]
# ///
"""Floats round: one sum has several answers, and a bfloat16 counter stops counting."""

import torch

torch.manual_seed(0)
x = torch.randn(2**22)

answers = set()
for threads in [1, 2, 3, 4]:
    torch.set_num_threads(threads)
    total = x.sum().item()
    answers.add(total)
    print(f"sum on {threads} thread{'s' * (threads > 1)}: {total:.5f}")
print(f"different answers: {len(answers)}")

counter = torch.zeros((), dtype=torch.bfloat16)
while counter + 1 != counter:
    counter += 1
print(f"bfloat16 stops at: {counter.item():.0f}")
