import re

import pytest

from raftmap.errors import RaftmapError
from raftmap.training.recipe import load_recipe


def test_flags_beat_the_recipe_which_beats_the_default(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("# 蚝排\n\n[Fitting]\n Steps = 7\nSEED=3\nprecision = 'Float32 '\n", "utf-8-sig", newline="\r\n")
    fitting = load_recipe(path).fitting
    assert (fitting.steps, fitting.seed, fitting.precision, fitting.batch_size) == (7, 3, "float32", 8)
    fitting = load_recipe(path, minutes=2, seed=0).fitting
    assert (fitting.steps, fitting.minutes, fitting.seed) == (0, 2.0, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[fitting]\nlearning_rat = 1", "learning_rat is unknown"),
        ("[fitting]\nlearning_rate = 0,01", "line 2"),
        ("[fitting]\nlearning_rate = nan", "learning_rate is nan"),
        ("[fitting]\nsteps = '5'", "a whole number"),
        ("[fitting]\nsteps = true", "a whole number"),
        ("[fitting]\nsteps = 5\nSteps = 6", "repeated"),
        ("", "holds no setting"),
        ("steps = 5", "steps is no section"),
        ("[network]\natrous_rates = []", "a list of 1 to 8"),
        ("[network]\nbackbone = 'vgg'", "choose one of mobilenet_v2"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(RaftmapError, match=re.escape(cause)):
        load_recipe(tmp_path / "r.toml")
