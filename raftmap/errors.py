"""The one error root."""


class RaftmapError(Exception):
    """Something the user can put right. The message is one line: the file, the cause and the fix."""


def first_line(error: BaseException) -> str:
    """The deepest cause of a library's error, as one line for a message of ours."""
    while error.__cause__ is not None:
        error = error.__cause__
    lines = str(error).strip().splitlines()
    return lines[0].rstrip(".") if lines else type(error).__name__
