import numpy as np
import pytest

import raftmap
from raftmap.training.deeplab.planning import measure_widths, plan_training
from raftmap.training.recipe import load_recipe, named_settings
from tests.training.deeplab.test_train import write_masked


def squares(seed, side):
    """Squares that are brighter than their water, which has another colour in every image."""
    random, (rows, columns) = np.random.default_rng(seed), np.mgrid[: max(4 * side, 256), : max(4 * side, 256)]
    mask = np.uint8((rows % (3 * side) >= 2 * side) & (columns % (3 * side) >= 2 * side))
    return np.uint8(random.uniform(30, 150, 3) + 40 * mask[..., None] + random.normal(0, 3, (*mask.shape, 3))), mask


def fields(seed, road_px):
    """Three kinds of field that are too wide to be known by their neighbours, and a road."""
    random = np.random.default_rng(seed)
    mask = np.uint8(random.permutation(3)).repeat(340)[None].repeat(500, axis=0)
    mask[90 : 90 + road_px] = 3
    colours = np.array([[200, 180, 120], [40, 120, 50], [30, 50, 110], [128, 128, 128]])
    return np.uint8(colours[mask] + random.normal(0, 3, (*mask.shape, 3))), mask


def plan(folder, pairs, **given):
    (write_masked(folder, pairs) / "class_names.txt").write_text("\n".join("abcd"[: pairs[0][1].max() + 1]))
    with raftmap.open_dataset(folder, val_share=0) as dataset:
        planned = plan_training(dataset, given)
    load_recipe(**planned.settings)
    return planned.settings


def test_widths_are_those_of_a_disc_and_of_a_slanting_strip():
    rows, columns = np.mgrid[:400, :400]
    mask = np.uint8(np.hypot(rows - 100, columns - 300) < 50) + 2 * np.uint8(abs(rows - 300 - columns // 8) < 6)
    widths = measure_widths([mask])
    assert (widths[1][1], widths[2][1]) == (pytest.approx(50, rel=0.02), pytest.approx(11, rel=0.15))


@pytest.mark.parametrize(("side", "downscale", "blocks"), [(6, 1, None), (40, 2, None), (200, 2, 13)])
def test_resolution_and_depth_follow_the_size_of_the_objects(tmp_path, side, downscale, blocks):
    chosen = plan(tmp_path, [squares(seed, side) for seed in range(3)])
    assert (chosen["downscale"], chosen.get("blocks"), chosen["scale"]) == (downscale, blocks, 1.2)
    assert chosen["other_dates"] == 1


def test_objects_of_many_sizes_widen_the_zoom(tmp_path):
    assert 1.5 < plan(tmp_path, [squares(seed, side) for seed, side in enumerate((16, 16, 64, 64))])["scale"] <= 2


@pytest.mark.parametrize(("road_px", "downscale"), [(8, 1), (40, 2)])
def test_land_cover_gets_the_deep_network_and_keeps_its_colours(tmp_path, road_px, downscale):
    chosen = plan(tmp_path, [fields(seed, road_px) for seed in range(6)])
    assert (chosen["backbone"], chosen["downscale"], chosen["other_dates"]) == ("dinov2_small", downscale, 0.3)
    assert "minutes" not in chosen


def test_what_the_user_names_is_left_alone(tmp_path):
    pairs = [fields(seed, 8) for seed in range(3)]
    assert plan(tmp_path / "paper", pairs, **named_settings("paper")) == {}
    assert "backbone" not in plan(tmp_path / "file", pairs, weights="mobilenet.safetensors")
    assert "downscale" not in plan(tmp_path / "backbone", pairs, backbone="resnet18")
