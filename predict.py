"""`python predict.py ...` is `raftmap predict ...`."""

import sys

from raftmap.cli.main import main

if __name__ == "__main__":
    main(["predict", *sys.argv[1:]])
