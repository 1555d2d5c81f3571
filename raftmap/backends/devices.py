"""The machine's processors and NVIDIA cards, as far as they can be known without starting a framework."""

import os
import shutil
import subprocess
import sys
from functools import cache

from raftmap.progress import log


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def nvidia_cards() -> list[str]:
    """The cards that CUDA may use, each as a value for `CUDA_VISIBLE_DEVICES`."""
    cards, visible = _ask_driver("uuid"), os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None or not cards:
        return cards
    return [card.strip() for card in visible.split(",") if card.strip() not in ("", "-1")]


def free_gpu_bytes() -> int | None:
    """The free memory of the first card, if the driver tells."""
    answers = [answer for card in nvidia_cards()[:1] for answer in _ask_driver("memory.free", f"--id={card}")]
    return int(answers[0]) << 20 if answers and answers[0].isdigit() else None


@cache
def has_gpu() -> bool:
    """Whether Keras has a GPU. It takes seconds to start, so it is asked only where there is an NVIDIA card."""
    if not nvidia_cards():
        return False
    if sys.platform == "win32":
        log.info("TensorFlow cannot use the NVIDIA card on Windows itself; install raftmap with its gpu extra in WSL 2")
        return False
    from raftmap.backends.tensorflow import GPUS

    if not GPUS:
        log.warning(
            "TensorFlow cannot use the NVIDIA card, so the CPU is used; add CUDA with "
            '`pip install "tensorflow[and-cuda]"`, which is raftmap\'s gpu extra, and update the driver if that fails'
        )
    return bool(GPUS)


def _ask_driver(field: str, *options: str) -> list[str]:
    if not (program := shutil.which("nvidia-smi")):
        return []
    command = [program, f"--query-gpu={field}", "--format=csv,noheader,nounits", *options]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=30).stdout.split()
    except subprocess.SubprocessError, OSError:
        log.warning("NVIDIA's driver does not answer, so no GPU is used; run nvidia-smi, and reboot or reinstall it")
        return []
