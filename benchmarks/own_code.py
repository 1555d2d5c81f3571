"""Three pieces that raftmap writes itself, beside the library calls that could replace them.

python benchmarks/own_code.py
"""

import io
import timeit

import numpy as np
from PIL import Image
from scipy import ndimage
from sklearn.linear_model import LogisticRegression

from raftmap.files.png import encode_png
from raftmap.geo.maps.dilation import pack, unpack, with_surroundings
from raftmap.training.classifier.heads import fit_head


def row(title: str, ours, theirs) -> None:
    own, other = (min(timeit.repeat(function, number=1, repeat=2)) for function in (ours, theirs))
    print(f"{title}: {1000 * own:.0f} ms, against {1000 * other:.0f} ms", flush=True)


random = np.random.default_rng(0)
chip = ndimage.gaussian_filter(random.normal(90, 30, (922, 621, 3)), (1, 1, 0)).astype(np.uint8)
row("PNG", lambda: encode_png(chip), lambda: Image.fromarray(chip).save(io.BytesIO(), "png", compress_level=1))

strip, reach = (random.random((16, 625)) < 0.05).repeat(32, 0).repeat(32, 1), np.sqrt(100 - np.arange(11) ** 2)
row(
    "Dilation by 10 px",
    lambda: unpack(next(with_surroundings([(None, [pack(strip)])], reach.astype(int)))[2][0], strip.shape[1]),
    lambda: ndimage.distance_transform_edt(~strip) <= 10,
)

for count in (600, 6000):
    labels = random.integers(14, size=count)
    hidden = random.normal(size=(14, 60))[labels] + 2 * random.normal(size=(count, 60))
    features = (hidden @ random.normal(size=(60, 3456)) + 4 * random.normal(size=(count, 3456))).astype(np.float32)
    unit = (features - features.mean(axis=0)) / features.std(axis=0) / np.float32(3456**0.5)
    row(
        f"Softmax on {count} images",
        lambda x=features, y=labels: fit_head("softmax", x, y, np.ones(len(y)), 14, 1e-2),
        lambda x=unit, y=labels: LogisticRegression(C=100, max_iter=500).fit(x, y),
    )
