"""The file that a proof's interpreter is started with.

It loads this folder under a private name, so that the process need not import proofpress.
"""

import os
import sys

if __name__ == "__main__":
    package = type(sys)("_proofpress")
    package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
    sys.modules["_proofpress"] = package
    __import__("_proofpress.main")
    sys.modules["_proofpress.main"].main()
