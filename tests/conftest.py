import json
import logging
from dataclasses import dataclass

import pytest
from hypothesis import settings

from raftmap.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one line of a refusal."""
        assert self.status == 1, self.out + self.err
        assert "Traceback" not in self.err
        line = self.err.splitlines()[-1]
        assert line.startswith("error: ")
        return line


@pytest.fixture
def cli(capfd):
    """Run the raftmap command in this process."""

    def run(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capfd.readouterr())

    yield run
    log = logging.getLogger("raftmap")
    log.handlers, log.propagate = [], True
    log.setLevel(logging.NOTSET)
