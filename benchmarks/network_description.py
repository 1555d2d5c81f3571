"""Write a model's layers and weights as plain arrays, from which prediction_peers.py builds the same in PyTorch.

python benchmarks/network_description.py MODEL OUT.npz
"""

import json
import sys

import numpy as np

from raftmap.bundle import Bundle
from raftmap.networks.layers import walk
from raftmap.networks.storage import load_network

steps, arrays = [], {}


def note(layer, inputs):
    steps.append({"kind": type(layer).__name__, "inputs": inputs, **layer.get_config()})
    arrays.update({f"{layer.name}/{index}": value for index, value in enumerate(layer.get_weights())})
    return layer.name


walk(load_network(Bundle.load(sys.argv[1])), "image", note)
np.savez(sys.argv[2], steps=json.dumps(steps), **arrays)
