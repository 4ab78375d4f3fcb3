"""The file that a proof's interpreter is started with.

It loads `running/` under a private name, so that the process need not import proofpress.
"""

import os
import sys

if __name__ == "__main__":
    package = type(sys)("_proofpress")
    package.__path__ = [os.path.normpath(os.path.join(os.path.abspath(__file__), "../../.."))]
    sys.modules["_proofpress"] = package
    del sys.path[0]
    __import__("_proofpress.python.child.main")
    sys.modules["_proofpress.python.child.main"].main()
