"""`python -m pip` is recorded like `pip`."""

import os
import sys

if __name__ == "__main__":
    os.execv("/usr/bin/pip", ["pip", *sys.argv[1:]])
