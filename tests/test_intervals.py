import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import f1_score

from raftmap.intervals import score_intervals


def answers(right, wrong, copies=1):
    called = [0] * right + [1] * wrong
    return [(group, 0, predicted) for group, predicted in enumerate(called) for _ in range(copies)]


@pytest.mark.parametrize(("right", "wrong", "copies"), [(90, 10, 1), (30, 0, 1), (90, 10, 7)])
def test_accuracy_gets_clopper_and_pearsons_interval_and_copies_in_a_group_add_nothing(right, wrong, copies):
    exact = binomtest(right, right + wrong).proportion_ci()
    found = score_intervals(answers(right, wrong, copies), 2)["accuracy_interval"]
    assert found == pytest.approx([exact.low, exact.high], abs=0.008)


def test_the_interval_of_macro_f1_holds_the_truth_with_a_rare_class():
    random, shares = np.random.default_rng(0), np.array([[760, 20, 20], [20, 120, 10], [10, 10, 30]]).ravel() / 1000
    true = f1_score(*np.divmod(np.arange(9), 3), sample_weight=shares, average="macro")
    draws = (np.divmod(random.choice(9, 150, p=shares), 3) for _ in range(60))
    found = (score_intervals(zip(range(150), *drawn, strict=True), 3)["macro_f1_interval"] for drawn in draws)
    low, high = np.array(list(found)).T
    assert np.mean((low <= true) & (true <= high)) >= 0.9
    assert np.mean(high - low) < 0.3
