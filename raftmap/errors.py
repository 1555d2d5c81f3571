"""The one error root."""


class RaftmapError(Exception):
    """Something the user can put right. The message is one line: the file, the cause and the fix."""


class NothingToMapError(RaftmapError):
    """Imagery has no valid pixel in the area of interest. Among many scenes, that is no reason to stop."""


class UnsuitableImageryError(RaftmapError):
    """A model would map some imagery wrongly, as far as that can be told without labels."""


class FailedTrainingError(RaftmapError):
    """A run has ended without a usable model, and continuing it could not help."""


def first_line(error: BaseException) -> str:
    """The deepest cause of a library's error, as one line for a message of ours."""
    while error.__cause__ is not None:
        error = error.__cause__
    lines = str(error).strip().splitlines()
    return lines[0].rstrip(".") if lines else type(error).__name__
