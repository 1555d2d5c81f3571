"""Cut a mosaic into chips for Labelme. It takes the arguments of `raftmap slice`.

python data_tools/slice_mosaic.py mosaic.tif -o chips --count 500
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from raftmap.cli.main import main

    main(["slice", *sys.argv[1:]])
