"""Turn a PASCAL VOC tree into TFRecord shards with DeepLab's keys. It takes the arguments of `raftmap prepare`.

python data_tools/build_tfrecords.py voc -o records
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from raftmap.cli.main import main

    main(["prepare", *sys.argv[1:]])
