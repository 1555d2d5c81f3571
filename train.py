"""`python train.py ...` is `raftmap train ...`."""

import sys

from raftmap.cli.main import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
