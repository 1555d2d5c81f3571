"""The `raftmap` command."""

import io
import logging
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from raftmap import __version__
from raftmap.cli import train
from raftmap.cli.stages import STAGE_OF, ByStage
from raftmap.errors import RaftmapError, is_out_of_memory
from raftmap.files.urls import is_url, name_url
from raftmap.progress import log

app = typer.Typer(
    cls=ByStage, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"raftmap {__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Map aquaculture in satellite mosaics, and report its hectares."""


for _name in STAGE_OF:
    if _name == "train":
        app.add_typer(train.app, name=_name)
    else:
        app.command(_name)(import_module(f"raftmap.cli.{_name}").command)


class _Stderr(logging.Handler):
    """Looks standard error up for each record, so that lines appear above a progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        print(("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage(), file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. A user's mistake is one line on standard error, and exit status 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A console's code page may lack a class name's letters.
    log.handlers = [_Stderr()]
    log.setLevel(logging.INFO)
    log.propagate = False
    # A scheduler stops a job this way. As after Ctrl-C, work is saved and scratch files go.
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app([_hide_secrets(word) for word in (sys.argv[1:] if arguments is None else arguments)], prog_name="raftmap")
    except (RaftmapError, OSError) as error:
        _fail(str(error))
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        _fail("The machine ran out of memory; close other programs, or give the command more memory or a smaller job.")
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _hide_secrets(word: str) -> str:
    """A URL as the path that stands for it, before any message can quote it."""
    flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
    return f"{flag}{equals}{name_url(value).as_posix()}" if is_url(value) else word


def _fail(message: str) -> None:
    print("error:", " ".join(message.splitlines()), file=sys.stderr)
    sys.exit(1)
