import json
import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import repeat
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import raftmap
from raftmap.backends.tensorflow import keras
from raftmap.bundle import Bundle, Scaling
from raftmap.data.prepare.prepare import open_dataset
from raftmap.errors import RaftmapError
from raftmap.metrics import Scores
from raftmap.networks.deeplab import build_deeplab
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.deeplab.crops import Crops
from raftmap.training.deeplab.loop import fit, segmentation_loss
from raftmap.training.learner import Learner, with_fused_norms
from raftmap.training.recipe import load_recipe
from raftmap.training.survey import survey_dataset
from tests.scenes import draw, iou, read_band, write_raster


def write_masked(folder, pairs):
    for part in ("images", "masks"):
        (folder / part).mkdir(parents=True)
    for index, (pixels, mask) in enumerate(pairs):
        write_raster(folder / "images" / f"{index}.tif", pixels, crs=None)
        Image.fromarray(mask).save(folder / "masks" / f"{index}.png")
    (folder / "class_names.txt").write_text("water\nraft\n")
    return folder


def first_crops(data, count, **changes):
    settings = replace(load_recipe().augmentation, crop_px=64, **{"other_dates": 0} | changes)
    with open_dataset(data, val_share=0) as dataset:
        pixels, masks = next(iter(Crops(dataset, survey_dataset(dataset, data), settings, 2, 0).batches(count)))
    return pixels.numpy(), masks.numpy()


def test_the_loss_has_a_value_worked_by_hand_whatever_is_predicted_for_ignored_pixels():
    for ignored in ([0, 0], [-30, 50]):
        logits = np.float32([[[[0, 0], [0, math.log(3)], ignored]]])
        dice = (2 * 0.5 + 1) / (0.75 + 2), (2 * 0.75 + 1) / (1.25 + 2)
        expected = -(math.log(0.5) + math.log(0.75)) / 2 + 2 * (1 - sum(dice) / 2)
        assert float(segmentation_loss(np.uint8([[[0, 1, 255]]]), logits, 2)) == pytest.approx(expected)
    assert float(segmentation_loss(np.uint8([[[255] * 3]]), logits, 2)) == 0


def test_crops_stay_aligned_with_their_masks_under_every_transform(labels):
    pixels, masks = first_crops(labels, 200, colour=0, clutter=0, rotation_deg=45, scale=1.6, aspect=1.3)
    bright = pixels[..., 0] > (pixels[masks == 0][:, 0].mean() + pixels[masks == 1][:, 0].mean()) / 2
    assert iou(bright[masks != 255], masks[masks != 255]) > 0.97
    assert 0 < np.mean(masks == 255) < 0.3


def test_a_target_that_one_image_in_fifteen_holds_is_in_about_half_the_crops(tmp_path):
    pairs = [draw(seed)[:2] for seed in range(15)]
    data = write_masked(tmp_path, [(pixels, mask * (index == 0)) for index, (pixels, mask) in enumerate(pairs)])
    assert 0.45 < np.mean((first_crops(data, 400)[1] == 1).any(axis=(1, 2))) < 0.75


def test_a_small_shore_gets_crops_of_its_own(tmp_path):
    pairs = [draw(seed)[:2] for seed in range(20)]
    shore = np.random.default_rng(0).choice(np.uint8([0, 255]), (96, 96, 1)).repeat(3, axis=2)
    data = write_masked(tmp_path, [*pairs, (shore, np.zeros((96, 96), np.uint8))])
    shares = []
    for clutter in (0, 0.2):
        pixels, masks = first_crops(data, 500, clutter=clutter, colour=0)
        shares.append(np.mean(np.where(masks == 0, pixels[..., 0] > 1, False).mean(axis=(1, 2)) > 0.3))
    assert shares[0] < 0.05
    assert 0.12 < shares[1] < 0.3


def test_fused_batch_norm_trains_as_the_stock_layer_does():
    image = keras.Input((6, 6, 3))
    stock, other = (keras.Model(image, keras.layers.BatchNormalization(momentum=0.9)(image)) for _ in range(2))
    batch = np.random.default_rng(0).normal(3, 2, (40, 6, 6, 3)).astype(np.float32)
    fused = with_fused_norms(other, 0.9)(batch, training=True)
    assert np.asarray(fused) == pytest.approx(np.asarray(stock(batch, training=True)), abs=1e-4)
    assert np.array(other.get_weights()) == pytest.approx(np.array(stock.get_weights()), abs=1e-3)


def test_bfloat16_training_lowers_the_loss(labels):
    recipe = load_recipe()
    network = build_deeplab(replace(recipe.network, downscale=1), Scaling(*[[0] * 3, [1] * 3] * 2), 2)
    learner, batch = (
        Learner(
            lambda: network, partial(segmentation_loss, dice_weight=2), replace(recipe.fitting, precision="bfloat16")
        ),
        first_crops(labels, 4),
    )
    losses = [learner.step(*batch, 0.1) for _ in range(15)]
    assert learner.network.get_layer("conv_stem").compute_dtype == "bfloat16"
    assert losses[-1] < 0.7 * losses[0]


def test_the_model_folder_holds_the_best_checkpoint_and_its_history(model):
    described, history = (json.loads((model / name).read_text()) for name in ("model.json", "history.json"))
    assert len(history["loss"]) == 120
    best = max(entry["mean_iou"] for entry in history["validation"])
    assert described["validation"]["mean_iou"] > max(best - 0.02, 0.85)  # Areas are calibrated afterwards.
    assert {entry["step"]: entry["mean_iou"] for entry in history["validation"]}[history["best_step"]] == best
    assert (model / "curves.png").is_file()
    assert list(model.parent.iterdir()) == [model]


def test_an_interrupted_run_on_five_float_bands_with_nan_continues(small_recipe, tmp_path, monkeypatch, cli):
    def reflectance(seed, *size):
        pixels, mask, _ = draw(seed, *size)
        pixels = (pixels[..., [0, 1, 2, 0, 2]] / 1000).astype(np.float32)
        pixels[:9] = np.nan
        return pixels, mask

    data, output = write_masked(tmp_path / "data", map(reflectance, range(8))), tmp_path / "model"
    step, calls = Learner.step, []

    def impatient(learner, *arguments):
        calls.append(int(learner._optimiser.iterations))
        if len(calls) == 31:
            raise KeyboardInterrupt
        return step(learner, *arguments)

    monkeypatch.setattr(Learner, "step", impatient)
    with pytest.raises(KeyboardInterrupt):
        raftmap.train_deeplab(data, output, recipe=small_recipe)
    assert not output.exists()
    assert (
        "other data or settings"
        in cli("train", "deeplab", data, "-o", output, "--recipe", small_recipe, "--seed", 1).error
    )
    assert raftmap.train_deeplab(data, output, recipe=small_recipe).details["steps"] == 120
    assert calls == [*range(0, 61, 2), *range(60, 120, 2)]  # Each call takes two batches.

    pixels, truth = reflectance(40, 200, 300)
    labels = read_band(raftmap.predict(output, write_raster(tmp_path / "a.tif", pixels), tmp_path / "map.tif").output)
    assert (labels[:9] == 255).all()
    assert iou(labels[9:], truth[9:]) > 0.8
    counts = write_raster(tmp_path / "counts.tif", pixels * 10_000)
    assert "was trained on float32 values of" in cli("predict", output, counts, "-o", tmp_path / "b.tif").error


def test_another_runs_checkpoint_is_given_up_on_request_and_a_strange_file_never(tmp_path):
    Checkpoint("run", steps=3, state=[np.ones(2)]).save(path := tmp_path / "c.npz")
    assert Checkpoint.load(path, "run", overwrite=False).state[0].tolist() == [1, 1]
    with pytest.raises(RaftmapError, match="--overwrite"):
        Checkpoint.load(path, "other", overwrite=False)
    assert Checkpoint.load(path, "other", overwrite=True).steps == 0
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(RaftmapError, match="damaged or not raftmap's"):
        Checkpoint.load(path, "run", overwrite=True)


def test_a_model_that_predicts_one_class_is_a_failed_run(tmp_path, cli):
    pixels, mask, _ = draw(0)
    data = write_masked(tmp_path / "data", [(pixels * 0 + 9, mask)])
    assert "calls every pixel water" in cli("train", "mlc", data, "-o", tmp_path / "m").error
    assert not (tmp_path / "m").exists()


def test_labels_of_one_class_are_refused(tmp_path, cli):
    pixels, mask, _ = draw(0)
    data = write_masked(tmp_path / "data", [(pixels, mask * 0 + 1)])
    assert "every training pixel is raft" in cli("train", "deeplab", data, "-o", tmp_path / "m").error


def test_validation_images_are_learnt_last_and_scored_as_they_were_before_that(model, labels, tmp_path):
    bundle, dataset = Bundle.load(model), raftmap.prepare_dataset(labels, tmp_path / "dataset").dataset
    assert json.loads((model / "history.json").read_text())["validation"][-1]["step"] == 0.65 * 120
    assert bundle.settings["learnt_validation"]
    for data in (dataset.path, labels / next(dataset.samples("val")).site):
        again = raftmap.evaluate(model, data)
        assert (again.confusion, again.held_out_images) == (bundle.validation["confusion"], dataset.counts["val"])
    assert bundle.read("held-out.bin") != bundle.read("cpu.bin")


@pytest.mark.parametrize(("held_out", "stop", "merged_from"), [(0.6, 0, 60), (0.6, 70, 60), (0.6, 60, 60), (1, 0, 100)])
def test_no_validation_comes_after_a_step_on_its_images(held_out, stop, merged_from, tmp_path):
    taken, scored, run = [], [], Checkpoint("")

    def step(merged, _targets, _done):
        if len(taken) == stop > 0 and not run.state:
            raise KeyboardInterrupt
        taken.append(merged)
        return 1.0

    learner = SimpleNamespace(
        step=step, settings=load_recipe("default", steps=100).fitting, state=lambda: [np.ones(1)], abreast=1,
        restore=lambda _: None, network=SimpleNamespace(get_weights=lambda: [np.float32([len(taken)])]),
    )  # fmt: skip

    def validate(weights):
        scored.append((len(taken), weights[0].item()))
        return Scores.from_confusion(np.eye(2, dtype=int), "ab")

    for _ in range(2):
        with suppress(KeyboardInterrupt):
            fit(learner, lambda merged: repeat((merged, None)), held_out, validate, run, tmp_path / "run.npz")
    assert taken == [False] * merged_from + [True] * (100 - merged_from)
    steps, weight = scored[-1]
    assert steps == merged_from
    # A weight that grows by 1 a step is averaged over about the last eight, unless the run has ended.
    assert weight == (100 if held_out == 1 else pytest.approx(60 - 7, abs=1))


def test_tints_move_the_colours_far_but_keep_the_shapes_and_leave_nodata_at_the_mean(labels):
    pixels, masks = first_crops(labels, 200, other_dates=1, clutter=0, scale=1.6)
    both = [
        (crop, mask) for crop, mask in zip(pixels, masks, strict=True) if min((mask == 0).sum(), (mask == 1).sum()) > 50
    ]
    waters, boxes = (np.array([np.median(crop[mask == c][:, 0]) for crop, mask in both]) for c in (0, 1))
    assert (boxes > waters).all()
    assert np.ptp(waters) > 2
    assert np.max(boxes - waters) > 3 * np.min(boxes - waters)
    assert np.mean(pixels[masks == 255] == 0) > 0.9
