"""Run as a script: starts a program below a keeper, which then exits as the program did.

Its arguments are the watcher's settings as JSON, and then the program's.
"""

import json
import os
import signal
import sys


def main() -> None:
    package = type(sys)("_keeper")
    package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
    sys.modules["_keeper"] = package
    __import__("_keeper.keeper")
    # As it was given: Python may have added a locale to its own.
    with open("/proc/self/environ", "rb") as file:
        pairs = (entry.partition(b"=") for entry in file.read().split(b"\0"))
        variables = {name: value for name, _, value in pairs if name}
    sys.modules["_keeper.keeper"].fork_kept(json.loads(sys.argv[1]))
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execve(sys.argv[2], sys.argv[2:], variables)
    except OSError as error:
        os.write(2, os.fsencode(f"{sys.argv[2]}: {error.strerror}\n"))
        os._exit(126)


if __name__ == "__main__":
    main()
