"""The file that a notebook's Python kernel is started with. See `python/child/boot.py`."""

import os
import sys

if __name__ == "__main__":
    package = type(sys)("_proofpress")
    package.__path__ = [os.path.normpath(os.path.join(os.path.abspath(__file__), "../.."))]
    sys.modules["_proofpress"] = package
    del sys.path[0]
    __import__("_proofpress.notebook.kernel")
    sys.modules["_proofpress.notebook.kernel"].main()
