"""Finding pretrained weights. The download here is the only network call that raftmap makes by itself."""

import logging
from pathlib import Path

from raftmap.errors import RaftmapError, first_line
from raftmap.networks.design import Backbone

_FILE = "model.safetensors"


def find_weights(weights: str, backbone: Backbone) -> Path | None:
    """The file that `--weights` stands for: a path, None for `none`, or for `imagenet` a download kept in the cache."""
    repository, revision = backbone.repository, backbone.revision
    if weights == "none" or not repository:
        return None
    if weights != "imagenet":
        if not Path(weights).is_file():
            raise RaftmapError(f"{weights} is no file; --weights takes imagenet, none or a safetensors file.")
        return Path(weights)

    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, _FILE, revision=revision), str):
        return Path(cached)
    constants.HF_HUB_DISABLE_TELEMETRY = True
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return Path(hf_hub_download(repository, _FILE, revision=revision, token=False))
    except Exception as error:  # The hub client raises its own errors, its HTTP library's and the system's.
        raise RaftmapError(
            f"ImageNet weights could not be downloaded ({first_line(error)}); fetch {_FILE} from "
            f"https://huggingface.co/{repository}/tree/{revision} on another machine and pass it as --weights FILE, "
            "or set HF_ENDPOINT to a mirror."
        ) from error
