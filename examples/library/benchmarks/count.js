// Counts the levels in a log with Node's JSON.parse.
const lines = require("fs").readFileSync("benchmarks/sample.jsonl", "utf8").repeat(20).trim().split("\n");

function count() {
  const counts = new Map();
  for (const line of lines) {
    const { level } = JSON.parse(line);
    counts.set(level, (counts.get(level) ?? 0) + 1);
  }
  return counts;
}

let best = Infinity;
for (let round = 0; round < 30; round++) {
  const began = performance.now();
  count();
  best = Math.min(best, performance.now() - began);
}
console.log(`time: ${best.toFixed(3)} ms`);
