"""On one GPU a step is compiled with XLA, which fails there as it does on a CPU. Backbones are cut short for speed."""

from dataclasses import replace
from functools import partial
from itertools import cycle

import numpy as np
import pytest

from raftmap.bundle import Scaling
from raftmap.networks import classifier
from raftmap.networks.backbones import build_backbone, dinov2
from raftmap.networks.deeplab import build_deeplab
from raftmap.networks.design import HISTOGRAM, TRANSFORMER
from raftmap.training.classifier.finetuning import _cross_entropy
from raftmap.training.classifier.recipe import CLASSIFIER_RECIPES, load_classifier_recipe
from raftmap.training.classifier.smote import build_autoencoder, smote_loss
from raftmap.training.deeplab.loop import segmentation_loss
from raftmap.training.learner import Learner
from raftmap.training.recipe import load_recipe, recipe_names

PRECISIONS = ["bfloat16", "float16", "float32"]
LEAST_BLOCKS = {"mobilenet_v2": 4, "xception65": 2, TRANSFORMER: 1}
# Recipes that share a backbone and a kind of batch norm take the same step.
CLASSIFIERS = {
    (recipe.network.backbone, recipe.fitting.frozen_norms): name
    for name in recipe_names(CLASSIFIER_RECIPES)
    if (recipe := load_classifier_recipe(name)).network.backbone != HISTOGRAM
}


def cases(names):
    """The default in every precision, and the other recipes in each reduced one by turns."""
    others = zip((name for name in names if name != "default"), cycle(PRECISIONS[:2]), strict=False)
    return pytest.mark.parametrize(("name", "precision"), [*(("default", own) for own in PRECISIONS), *others])


def kind(layer):
    return type(layer), getattr(layer, "strides", None), getattr(layer, "dilation_rate", None)


def assert_compiles(build, loss, settings, side, targets):
    # Compiling takes its time over each variable, so only the first layer of each kind learns.
    network = build()
    firsts = {kind(layer): layer for layer in reversed(network.layers) if layer.weights}
    rest = {layer.name: 0 for layer in network.layers if layer.weights and firsts[kind(layer)] is not layer}
    learner = Learner(lambda: network, loss, settings, xla=True, rates=rest)
    pixels = np.random.default_rng(0).normal(size=(2, side, side, 3)).astype(np.float32)
    assert np.isfinite(learner.step(pixels, pixels if targets is None else targets, 0.5))
    assert (learner.compiled, learner.precision) == (True, settings.precision)


@cases(recipe_names())
def test_a_deeplab_recipes_step_compiles(name, precision):
    recipe = load_recipe(name, precision=precision)
    design = replace(recipe.network, blocks=LEAST_BLOCKS[recipe.network.backbone], atrous_rates=(2,))
    build, side = partial(build_deeplab, design, Scaling(*[[0] * 3, [1] * 3] * 2), 2), 192 if name == "accurate" else 64
    loss = partial(segmentation_loss, dice_weight=recipe.fitting.dice_weight)
    assert_compiles(build, loss, recipe.fitting, side, np.ones((2, side, side), np.uint8))


@cases(CLASSIFIERS.values())
def test_a_classifier_recipes_step_compiles(name, precision, monkeypatch):
    monkeypatch.setattr(classifier, "build_backbone", lambda kind, x, _, *a, **k: build_backbone(kind, x, 1, *a, **k))
    monkeypatch.setattr(dinov2, "_BLOCKS", 1)
    monkeypatch.setattr(dinov2, "_LEVELS", ())
    recipe = load_classifier_recipe(name, precision=precision, image_px=56)

    def build():
        extractor = classifier.build_extractor(recipe.network)
        width = extractor.output_shape[-1]
        head = classifier.Head(np.zeros(width), np.ones(width), np.zeros((width, 2)), np.zeros(2))
        return classifier.attach_head(extractor, head)

    assert_compiles(build, _cross_entropy, recipe.fitting, 56, np.arange(2))


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_autoencoders_step_compiles(precision):
    settings = load_recipe(precision=precision).fitting
    assert_compiles(partial(build_autoencoder, 32, 4, 8), partial(smote_loss, penalty=1), settings, 32, None)
