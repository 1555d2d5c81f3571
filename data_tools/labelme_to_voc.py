"""Turn folders of Labelme JSON into a PASCAL VOC tree with index masks.

python data_tools/labelme_to_voc.py chips -o voc
"""

import argparse
import logging
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from raftmap.data.prepare.prepare import convert_to_voc
    from raftmap.errors import RaftmapError
    from raftmap.progress import log

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", nargs="+", help="Labelme folders or files")
    parser.add_argument("-o", "--output", required=True, help="the VOC folder to write")
    parser.add_argument("--classes", metavar="FILE", help="the classes, one name on each line")
    parser.add_argument(
        "--encoding", metavar="NAME", help="the encoding of all text files, if not Unicode, such as gbk"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the output if it exists")
    arguments = parser.parse_args()
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        counts = convert_to_voc(**vars(arguments))
    except (RaftmapError, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"Wrote {counts['train']} training and {counts['val']} validation images to {arguments.output}")
