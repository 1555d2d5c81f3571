from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from raftmap.classes import ClassTable
from raftmap.data.labels.photos import Photo
from raftmap.training.classifier import heads
from raftmap.training.classifier.balancing import image_weights, synthetic_counts, with_balance_chosen
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.recipe import CLASSIFIER_RECIPES, ClassifierRecipe, load_classifier_recipe
from raftmap.training.classifier.smote import smote_loss
from raftmap.training.classifier.splits import plan_splits
from raftmap.training.classifier.synthetic import synthesise_features
from raftmap.training.recipe import read_recipe, recipe_names

DEFAULT = read_recipe(ClassifierRecipe, CLASSIFIER_RECIPES, "default")


def collection(labels, groups):
    photos = [Photo(Path(), "")] * len(labels)
    return Collection(photos, ClassTable.from_names("abcd"), labels, groups, [], [], 48, None, None)


def test_every_recipe_loads():
    names = recipe_names(CLASSIFIER_RECIPES)
    backbones = {read_recipe(ClassifierRecipe, CLASSIFIER_RECIPES, name).network.backbone for name in names}
    assert {"xception", "inception_v3", "resnet50", "resnet18"} < backbones


def test_the_default_split_is_64_16_20_in_every_class():
    images = collection(np.repeat([0, 1, 2], [100, 50, 25]), np.arange(175))
    _, split = plan_splits(images, DEFAULT.splitting, 0)
    assert [images.counts(part)[:3].tolist() for part in vars(split).values()] == [
        [64, 32, 16],
        [16, 8, 4],
        [20, 10, 5],
    ]


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from([0, 2, 5]))
def test_no_group_is_ever_divided_and_folds_test_each_image_once(seed, folds):
    random = np.random.default_rng(seed)
    groups = np.append(random.integers(0, 30, 120), [30, 30])
    images = collection(np.where(groups == 30, 3, groups % 3), groups)
    splits, kept = plan_splits(images, replace(DEFAULT.splitting, folds=folds), seed)
    for split in (*splits, kept):
        parts = [set(groups[part]) for part in vars(split).values()]
        assert sum(map(len, parts)) == len(set.union(*parts)) == len(set(groups))
    assert 30 in groups[kept.train]
    assert not folds or sorted(np.concatenate([split.test for split in splits])) == list(range(122))


@pytest.mark.parametrize(
    ("balance", "totals"),
    [
        ("none", [98, 20, 2]),
        ("weights", [40, 40, 40]),
        ("ros", [98, 40, 40]),
        ("rus", [40, 20, 2]),
        ("ros-rus", [40, 40, 20]),
    ],
)
def test_each_sampler_gives_the_class_sizes_worked_by_hand(balance, totals):
    labels = np.repeat([0, 1, 3], [98, 20, 2])
    weights = image_weights(labels, 4, replace(DEFAULT.balancing, balance=balance), np.random.default_rng(0))
    assert np.bincount(labels, weights)[[0, 1, 3]] == pytest.approx(totals)


def test_synthetic_images_fill_classes_up_or_follow_their_f1():
    counts = np.array([50, 30, 10, 1])
    assert synthetic_counts(counts).tolist() == [0, 20, 40, 0]
    # With one more miss and false alarm, 1 - F1 is 1/4 for the gap of 20, and 1/2 for that of 40.
    assert synthetic_counts(counts, np.diag([9, 3, 1, 0])).tolist() == [0, 12, 48, 0]
    assert synthetic_counts(counts, np.zeros((4, 4))).tolist() == [0, 20, 40, 0]


@pytest.mark.parametrize(
    ("changes", "largest", "chosen"),
    [
        ({}, 500, "deepsmote-f1"),
        ({}, 50_000, "weights"),
        ({"mode": "finetune"}, 500, "weights"),
        ({"balance": "ros"}, 500, "ros"),
    ],
)
def test_the_default_balancing_suits_the_mode_and_the_size(changes, largest, chosen):
    recipe = with_balance_chosen(load_classifier_recipe(**changes), np.array([largest, 20]))
    assert recipe.balancing.balance == chosen


def test_new_features_lie_round_their_class_and_vary_as_much_as_the_others():
    random, labels = np.random.default_rng(0), np.repeat([0, 1], [200, 2])
    features = np.vstack([random.normal(0, 1, (200, 5)), np.full((2, 5), 10), np.full((9, 5), np.nan)])
    made = synthesise_features(features, np.arange(202), labels, np.array([0, 500]), 0)
    assert made.labels.tolist() == [1] * 500 and set(made.parents.ravel()) == {200, 201}
    assert (made.values.mean(), made.values.std()) == pytest.approx((10, 1), abs=0.1)


def test_the_permutation_penalty_compares_each_decoding_with_its_partner():
    images = np.float32([0, 1, 4, 4])
    assert float(smote_loss(images, images, 2)) == 2 * (1 + 1) / 4


@pytest.mark.parametrize("width", [10, 300])
def test_the_softmax_head_is_scikit_learns_logistic_regression(width):
    random = np.random.default_rng(0)
    labels, weights = random.choice([0, 1, 3], 90), random.uniform(0.5, 1.5, 90)
    features = (random.normal(size=(4, width))[labels] * 0.3 + random.normal(3, 1, (90, width))).astype(np.float32)
    head, unseen = heads.fit_head("softmax", features, labels, weights, 4, 0.1), random.normal(3, 1, (50, width))
    scaled = [(x - head.mean) * head.scale / width**0.5 for x in (features, unseen)]
    theirs = LogisticRegression(C=10, tol=1e-8, max_iter=999).fit(scaled[0], labels, weights / weights.mean())
    assert softmax(head.logits(unseen), axis=1)[:, [0, 1, 3]] == pytest.approx(
        theirs.predict_proba(scaled[1]), abs=0.03
    )


def test_calibration_finds_the_temperature_that_the_labels_were_drawn_at():
    random = np.random.default_rng(0)
    logits = random.normal(0, 2, (20_000, 4))
    labels = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)
    assert heads.calibrate(3 * logits, labels).temperature == pytest.approx(3, rel=0.03)
    fair, bold = (softmax(x, axis=1).max(axis=1) for x in (logits, 3 * logits))
    errors = [heads.calibration_error(logits.argmax(axis=1), confidence, labels) for confidence in (fair, bold)]
    assert errors[0] < 0.02 < 0.1 < errors[1]


def test_calibration_gives_back_what_balancing_took_from_the_common_class():
    random, shift = np.random.default_rng(0), np.log([0.9, 0.07, 0.03])
    balanced = random.normal(0, 2, (20_000, 3))
    labels = (balanced + shift + random.gumbel(size=balanced.shape)).argmax(axis=1)
    found = heads.calibrate(balanced, labels, shift)
    assert (found.temperature, found.offsets) == (pytest.approx(1, rel=0.03), pytest.approx(shift))


def test_a_few_right_answers_do_not_make_a_model_certain():
    logits = np.float32([[4, 0], [0, 4]] * 4)
    assert softmax(logits[0] / heads.calibrate(logits, logits.argmax(axis=1)).temperature)[0] == pytest.approx(
        0.9, abs=1e-3
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_huge_group_trains_and_a_few_sites_are_enough(seed):
    groups = np.append(np.zeros(700, int), np.arange(100) // 4 + 1)
    _, split = plan_splits(collection(np.arange(800) % 2, groups), DEFAULT.splitting, seed)
    assert 0 in groups[split.train]
    sites = np.arange(60) % (3 + seed)
    for folds in (0, 3):
        splits, _ = plan_splits(collection(np.arange(60) // 30, sites), replace(DEFAULT.splitting, folds=folds), seed)
        assert all(len(part) for split in splits for part in vars(split).values())
