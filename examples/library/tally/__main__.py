"""Usage: python -m tally FIELD < LOG"""

import sys

from tally import count

for value, times in count(sys.stdin.buffer.read(), sys.argv[1]).most_common():
    print(times, value)
