import time
from itertools import repeat
from types import SimpleNamespace

from raftmap.training.budget import Budget
from raftmap.training.recipe import load_recipe


def test_a_laptops_sleep_does_not_use_up_the_minutes(monkeypatch):
    clocks, shares = {"wall": 0.0, "busy": 0.0}, []

    def step(_pixels, _targets, done):
        shares.append(done)
        clocks["wall"] += 3600 if len(shares) == 100 else 1
        clocks["busy"] += 1
        return 0.5

    monkeypatch.setattr(time, "monotonic", lambda: clocks["wall"])
    monkeypatch.setattr(time, "process_time", lambda: clocks["busy"])
    learner = SimpleNamespace(step=step, settings=load_recipe("default", minutes=10).fitting, abreast=1)
    due = [due for _, due in Budget(learner, 0.1).spend(repeat((None, None)), "Training")]
    assert 560 < len(shares) <= 600
    assert shares[-1] > 0.99
    assert (sum(due), due[-1]) == (12, True)
