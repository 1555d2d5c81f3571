import json
import logging
import os
from dataclasses import dataclass

import pytest
from hypothesis import settings

import raftmap
from raftmap.cli.main import main
from tests import coast
from tests.scenes import in_float32, write_labelme

# Most tests run single small images, for which oneDNN is slower.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
# Tests only show that XLA compiles, and optimising its machine code would double their time.
os.environ.setdefault("XLA_FLAGS", "--xla_backend_optimization_level=0")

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

    return run


@pytest.fixture(autouse=True)
def plain_log():
    """The command sets up the logger for the whole process, and so would hide later tests' logs from `caplog`."""
    log = logging.getLogger("raftmap")
    log.handlers, log.propagate = [], True
    log.setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def labels(tmp_path_factory):
    """Four site folders of Labelme files."""
    return write_labelme(tmp_path_factory.mktemp("labels"))


@pytest.fixture(scope="session")
def small_recipe(tmp_path_factory):
    """The default network on small crops, with no download, and in one precision on every processor."""
    path = tmp_path_factory.mktemp("recipe") / "small.toml"
    path.write_text(
        '[fitting]\nweights = "none"\nsteps = 120\nprecision = "float32"\n[augmentation]\ncrop_px = 64\ncolour = 0.2\n'
    )
    return path


@pytest.fixture(scope="session")
def model(labels, small_recipe, tmp_path_factory):
    """A DeepLab that finds the bright boxes of `tests.scenes`."""
    trained = raftmap.train_deeplab(labels, tmp_path_factory.mktemp("model") / "deeplab", recipe=small_recipe)
    return in_float32(trained.model)


@pytest.fixture(scope="session")
def mlc(labels, tmp_path_factory):
    """A maximum-likelihood model, which labels every pixel of `tests.scenes` rightly."""
    return in_float32(raftmap.train_mlc(labels, tmp_path_factory.mktemp("model") / "mlc").model)


@pytest.fixture(scope="session")
def coast_model(tmp_path_factory):
    """A maximum-likelihood model of `tests.coast`, trained on its five named bands without an offset."""
    folder = tmp_path_factory.mktemp("coast")
    return coast.train(folder, coast.write_stack(folder / "2021.tif"))
