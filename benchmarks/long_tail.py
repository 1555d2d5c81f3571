"""Balancing methods on RSMAS with a long tail.

    python benchmarks/long_tail.py RSMAS WORK [METHOD...] [--seeds 5]

A quarter of each class is the test. The rest is cut so that class sizes fall evenly, on a log scale, from the
largest class down to two images. A METHOD is a value of --balance, with `:images` after it for decoded images.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.model_selection import train_test_split

import raftmap

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("rsmas", type=Path)
parser.add_argument("work", type=Path)
parser.add_argument("methods", nargs="*", default=["none", "weights", "deepsmote", "deepsmote-f1"])
parser.add_argument("--seeds", type=int, default=5)
arguments = parser.parse_args()
arguments.work.mkdir(parents=True, exist_ok=True)
files = sorted(file.resolve() for file in arguments.rsmas.glob("*/*"))
labels = np.unique([file.parent.name for file in files], return_inverse=True)[1]


def write_split(seed: int) -> Path:
    rest, test = train_test_split(np.arange(len(files)), test_size=0.25, stratify=labels, random_state=seed)
    counts = np.bincount(labels[rest])
    sizes = zip(np.argsort(-counts, kind="stable"), np.geomspace(counts.max(), 2, len(counts)), strict=True)
    train = np.concatenate([rest[labels[rest] == class_id][: round(size)] for class_id, size in sizes])
    parts = (("train", train), ("test", test))
    rows = (f"{files[index]},{files[index].parent.name},{split}\n" for split, part in parts for index in part)
    (table := arguments.work / f"seed{seed}.csv").write_text("path,label,split\n" + "".join(rows), encoding="utf-8")
    return table


for method in arguments.methods:
    balance, _, made = method.partition(":")
    recipe = {"balancing": {"synthesise": made or "features", "autoencoder_width": 16, "autoencoder_steps": 250}}
    f1 = [
        raftmap.train_classifier(
            write_split(seed), arguments.work / "model", recipe=recipe, backbone="resnet50", balance=balance, seed=seed,
            overwrite=True,
        ).scores.macro_f1
        for seed in range(arguments.seeds)
    ]  # fmt: skip
    print(f"{method}: macro F1 {np.mean(f1):.3f}, deviation {np.std(f1, ddof=1):.3f}; {np.round(f1, 3)}", flush=True)
