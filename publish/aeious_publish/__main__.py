"""`python -m aeious_publish` is the `aeious` command."""

import sys

from aeious_publish.cli import main

if __name__ == "__main__":
    sys.exit(main())
