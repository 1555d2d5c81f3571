"""The one error root."""

import re


class RaftmapError(Exception):
    """Something the user can put right. The message is one line: the file, the cause and the fix."""


class NothingToMapError(RaftmapError):
    """Imagery has no valid pixel in the area of interest. Among many scenes, that is no reason to stop."""


class UnsuitableImageryError(RaftmapError):
    """A model would map some imagery wrongly, as far as that can be told without labels."""


class FailedTrainingError(RaftmapError):
    """A run has ended without a usable model, and continuing it could not help."""


def is_out_of_memory(error: BaseException) -> bool:
    """Whether the machine or the device ran out of memory. Each library has its own way to say so."""
    if isinstance(error, RaftmapError):
        return False
    signs = "MemoryError|ResourceExhausted|RESOURCE_EXHAUSTED|bad_alloc|(?i:out of memory|(failed to|cannot) allocate)"
    return bool(re.search(f"{signs}|can't start new thread", f"{type(error).__name__} {error} {first_line(error)}"))


def first_line(error: BaseException) -> str:
    """The deepest cause of a library's error, as one line for a message of ours."""
    while error.__cause__ is not None:
        error = error.__cause__
    lines = str(error).strip().splitlines()
    return lines[0].rstrip(".") if lines else type(error).__name__
