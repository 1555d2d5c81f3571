"""Small synthetic photos whose class is their hue."""

import numpy as np
from PIL import Image

HUES = {"kelp": (60, 150, 70), "raft": (190, 120, 50), "=water": (40, 80, 170)}


def photo(name, seed, side=48):
    random = np.random.default_rng([seed, list(HUES).index(name)])
    blotches = random.normal(0, 22, (6, 6, 3)).repeat(side // 6, axis=0).repeat(side // 6, axis=1)
    return (HUES[name] + blotches).clip(0, 255).astype(np.uint8)


def write_classes(folder, counts=(30, 15, 10), first_seed=0):
    for name, count in zip(HUES, counts, strict=True):
        (folder / name).mkdir(parents=True)
        for seed in range(first_seed, first_seed + count):
            Image.fromarray(photo(name, seed)).save(folder / name / f"{seed}.png")
    return folder
