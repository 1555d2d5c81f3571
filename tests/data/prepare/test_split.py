import shutil

import numpy as np
import pytest
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pyproj import Transformer
from rasterio.crs import CRS

from raftmap.data.prepare.duplicates import fingerprint, link_similar
from raftmap.data.prepare.prepare import prepare_dataset
from raftmap.data.prepare.split import choose_validation, find_blocks
from raftmap.geo.imagery.pictures import read_picture
from raftmap.geo.windows import Grid
from tests.data.samples import UTM, UTM_CRS, noise, save, write_pair, write_sites


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.integers(1, 60), st.integers(1, 20))
def test_groups_stay_whole_and_no_class_leaves_training(seed, images, group_count):
    random = np.random.default_rng(seed)
    groups = np.unique(random.integers(group_count, size=images), return_inverse=True)[1]
    pixels = random.integers(1, 100, (images, 3)) * (random.random((images, 3)) < [1, 0.5, 0.05])
    held_out = choose_validation(groups, pixels, np.full(images, 400), 0.15, seed)
    assert not set(groups[held_out]) & set(groups[~held_out])
    assert np.array_equal(pixels[~held_out].any(axis=0), pixels.any(axis=0))


@pytest.mark.parametrize("seed", range(3))
def test_a_class_of_two_images_in_a_thousand_is_on_both_sides(seed):
    pixels = np.tile([900, 100, 0], (1000, 1))
    pixels[[17, 600], 2] = 50
    held_out = choose_validation(np.arange(1000), pixels, np.full(1000, 1000), 0.15, seed)
    assert held_out[[17, 600]].sum() == 1
    assert 149 <= held_out.sum() <= 151


@pytest.mark.parametrize("seed", range(3))
def test_each_kind_of_imagery_is_held_out(seed):
    groups = np.repeat(np.arange(14), [30] * 6 + [5] * 8)
    areas = np.where(groups < 6, 256**2, 600**2)
    held_out = choose_validation(groups, np.tile([9, 1], (220, 1)), areas, 0.15, seed)
    assert set(areas[held_out]) == {256**2, 600**2}


def test_sites_and_the_sites_that_share_an_image_stay_together(tmp_path):
    labels = write_sites(tmp_path / "in", dict.fromkeys("abcde", 2))
    shutil.copy(labels / "a/0.png", labels / "b/1.png")
    outcomes = [prepare_dataset(labels, tmp_path / str(seed), val_share=0.4, seed=seed).sites for seed in range(6)]
    assert all(len(sites["val"]) == 2 and not set(sites["val"]) & set(sites["train"]) for sites in outcomes)
    assert all(("a" in sites["val"]) == ("b" in sites["val"]) for sites in outcomes)
    assert len({tuple(sites["val"]) for sites in outcomes}) > 1


def test_a_folder_of_empty_water_is_not_the_whole_validation_split(tmp_path):
    labels = write_sites(tmp_path / "in", {"rafts": 8})
    write_pair(labels / "water/a.json", [], noise(99))
    result = prepare_dataset(labels, tmp_path / "out")
    assert result.dataset.pixels["val"][1] > 0
    assert "flatter" in result.warnings[0]


def test_named_folders(tmp_path, cli):
    labels = write_sites(tmp_path / "in", {"north/a": 1, "north/b": 1, "south": 2, "west": 3})
    shutil.copy(labels / "west/0.png", labels / "south/0.png")
    command = ("prepare", labels, "-o", tmp_path / "out", "--json", "--overwrite")
    result = cli(*command, "--validation", "north", "--validation", labels / "south").json
    assert result["sites"] == {"train": ["west"], "val": ["north/a", "north/b", "south"]}
    assert "overlap a validation image: 1 (west/0)" in result["warnings"][0]
    assert "north/a, north/b, south, west" in cli(*command, "--validation", "east").error
    assert "every labelled image" in cli(*command, "--validation", labels).error
    assert "out of range" in cli(*command, "--val-share", 15).error


def test_copies_are_found_after_saving_again_and_open_water_is_not_a_copy(tmp_path):
    def bay(seed):
        return Image.fromarray(noise(seed, 15, 20)).resize((410, 301), Image.Resampling.BICUBIC)

    def water(seed):
        return (np.linspace(20, 60, 410)[:, None] + noise(seed, 301, 410) / 40).astype(np.uint8)

    files = [
        save(tmp_path / "0.png", bay(0)),
        save(tmp_path / "1.jpg", bay(0), quality=70),
        save(tmp_path / "2.jpg", bay(0).resize((205, 150))),
        *(save(tmp_path / f"turned{way}.jpg", bay(0).transpose(way)) for way in Image.Transpose),
        save(tmp_path / "3.png", bay(1)),
        *(save(tmp_path / f"water{seed}.png", water(seed)) for seed in range(4)),
        *(save(tmp_path / f"blank{seed}.png", np.full((9, 9, 3), 7, np.uint8)) for seed in range(2)),
    ]
    links = link_similar([fingerprint(read_picture(file, None)) for file in files])
    assert {index for link in links for index in link} == set(range(10))


def test_two_dates_in_two_coordinate_systems_share_blocks():
    corners = [(x, y) for y in range(0, 1200, 100) for x in range(0, 1200, 100)]
    first = [Grid(100, 100, UTM @ Affine.translation(*corner), CRS.from_string(UTM_CRS)) for corner in corners]
    to_degrees = Transformer.from_crs(UTM_CRS, "EPSG:4326", always_xy=True).transform
    places = [to_degrees(*grid.transform @ (10, 10)) for grid in first]
    second = [Grid(80, 80, Affine(5e-6, 0, x, 0, -5e-6, y), CRS.from_epsg(4326)) for x, y in places]
    blocks = find_blocks([*first, *second, None], ["."] * 289)
    assert blocks[:144] == blocks[144:288] and blocks[288] is None
    assert len({(block, x // 400, y // 400) for block, (x, y) in zip(blocks, corners, strict=False)}) == 9


def test_every_near_copy_among_thousands_is_found():
    random = np.random.default_rng(0)
    originals = random.normal(size=(2000, 144))
    vectors = np.vstack([originals, originals[:100] + 0.1 * random.normal(size=(100, 144))])
    links = link_similar(list(vectors / np.linalg.norm(vectors, axis=1, keepdims=True)))
    assert {tuple(sorted(link)) for link in links} == {(index, 2000 + index) for index in range(100)}
