import json

import numpy as np
import pytest
import rasterio
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from rasterio.warp import calculate_default_transform, reproject
from scipy.ndimage import binary_dilation

from raftmap.analysis.change import measure_change
from raftmap.geo.maps import classmap
from tests.analysis.maps import EQUAL_AREA, TEN_METRES, blocks, box, class_arrays, save_features, save_map

pytestmark = pytest.mark.usefixtures("many_seams")
RAFTS = blocks((20, 20), (2, 2, 6, 10), (12, 12, 16, 14))


def compare(folder, before, after, **options):
    paths = [
        own if hasattr(own, "suffix") else save_map(folder / f"{date}.tif", own)
        for date, own in enumerate((before, after))
    ]
    return measure_change(*paths, folder / "change.tif", overwrite=True, **options)


def read_names(path):
    with rasterio.open(path) as raster:
        names = json.loads(raster.tags()["CLASS_NAMES"])
        return np.array(names + ["nodata"] * (256 - len(names)))[raster.read(1)]


@given(class_arrays((0, 0, 0, 1, 2, 255), (9, 6)), class_arrays((0, 0, 0, 1, 2, 255), (9, 6)), st.sampled_from([0, 10]))
def test_figures_match_a_count_of_pixels(folder, before, after, tolerance_m):
    before[0, 0] = after[0, 0] = 0
    paths = [
        save_map(folder / f"{date}.tif", own, ["background", "1", "2"]) for date, own in enumerate((before, after))
    ]
    change = compare(folder, *paths, tolerance_m=tolerance_m)
    seen = (before != 255) & (after != 255)
    moved = seen & (before != after) & bool(tolerance_m)
    for value in (1, 2):
        moved &= ((before != value) | binary_dilation(after == value)) & (
            (after != value) | binary_dilation(before == value)
        )
    for value, own in enumerate(change.classes.values()):
        old, new = seen & (before == value), seen & (after == value)
        expected = [old, new, new & ~old & ~moved, old & ~new & ~moved, new & moved, old & moved]
        assert list(vars(own).values())[:6] == pytest.approx([mask.sum() / 100 for mask in expected])
    assert change.unobserved_hectares == pytest.approx((~seen).sum() / 100)
    names = read_names(folder / "change.tif")
    assert ((names == "nodata") == ~seen).all()
    assert ((names == "moved") == moved).all()
    assert ((names == "1 gain") == ((before == 0) & (after == 1) & ~moved)).all()
    assert ((names == "2 to 1") == ((before == 2) & (after == 1) & ~moved)).all()


def test_neither_a_map_itself_nor_a_nodata_strip_makes_change(tmp_path):
    clouded = RAFTS.copy()
    clouded[:5] = 255
    for after, unobserved, rafts in [(RAFTS, 0, 0.4), (clouded, 1, 0.28)]:
        change = compare(tmp_path, RAFTS, after)
        assert all(own.gain_hectares == own.loss_hectares == own.net_hectares == 0 for own in change.classes.values())
        assert (change.unobserved_hectares, change.classes["raft"].before_hectares) == pytest.approx(
            (unobserved, rafts)
        )


def test_a_swing_is_apart_from_gain_and_loss_by_zone(cli, tmp_path):
    after = blocks((20, 20), (4, 2, 8, 10), (15, 1, 18, 2))
    paths = save_map(tmp_path / "a.tif", RAFTS), save_map(tmp_path / "b.tif", after)
    zones = save_features(tmp_path / "z.gpkg", [box(10, 10, 20, 30)], name=["south"])
    options = ["--tolerance", 20, "--zones", zones, "--table", tmp_path / "c.csv", "--overwrite"]
    result = cli("change", *paths, "-o", tmp_path / "c.tif", *options, "--json").json
    assert list(result["classes"]["raft"].values())[:8] == pytest.approx(
        [0.4, 0.35, 0.03, 0.08, 0.16, 0.16, -0.05, -12.5]
    )
    assert result["zones"]["south"]["raft"]["net_percent"] == -100
    assert result["zone_unobserved_hectares"]["south"] == pytest.approx(1)
    assert result["outside_zones"]["raft"]["gain_hectares"] == pytest.approx(0.03)
    assert "south,raft,0.080000,0.000000" in (tmp_path / "c.csv").read_text(encoding="utf-8-sig")
    assert "-12.50%" in cli("change", *paths, "-o", tmp_path / "c.tif", *options).out


@pytest.mark.parametrize("nodata", [255, None])
def test_other_grids_are_aligned_and_classes_matched_by_name(tmp_path, nodata):
    finer = np.kron(1 - RAFTS[:, 4:], np.ones((2, 2), np.uint8))
    after = save_map(
        tmp_path / "b.tif", finer, ["Raft ", "background"], transform=Affine(5, 0, 40, 0, -5, 0), nodata=nodata
    )
    change = compare(tmp_path, RAFTS, after)
    raft = change.classes["raft"]
    assert (raft.after_hectares, raft.gain_hectares, raft.loss_hectares) == pytest.approx((0.24, 0, 0))
    assert change.unobserved_hectares == pytest.approx(0.8)


def test_another_crs(tmp_path):
    transform, width, height = calculate_default_transform(
        EQUAL_AREA, "EPSG:32649", 20, 20, 0, -200, 200, 0, resolution=2
    )
    warped = np.full((height, width), 255, np.uint8)
    reproject(
        RAFTS, warped, TEN_METRES, src_crs=EQUAL_AREA, dst_transform=transform, dst_crs="EPSG:32649", dst_nodata=255
    )
    change = compare(tmp_path, RAFTS, save_map(tmp_path / "b.tif", warped, crs="EPSG:32649", transform=transform))
    assert change.classes["raft"].after_hectares == pytest.approx(0.4)
    assert change.classes["raft"].gain_hectares == change.unobserved_hectares == 0


def test_a_black_and_white_mask_from_another_tool(tmp_path):
    change = compare(tmp_path, RAFTS, save_map(tmp_path / "b.tif", RAFTS * 255, names=None, nodata=None))
    assert change.classes["raft"].after_hectares == pytest.approx(0.4)
    assert "black and white" in change.notes[0]


def test_a_background_declared_nodata_is_refused(cli, tmp_path):
    maps = save_map(tmp_path / "a.tif", RAFTS), save_map(tmp_path / "b.tif", RAFTS, nodata=0)
    assert "b.tif declares 0 as nodata" in cli("change", *maps, "-o", tmp_path / "change.tif").error


def test_refusals_leave_nothing(cli, tmp_path):
    before = save_map(tmp_path / "a.tif", RAFTS)
    for cause, pixels, saving, options in [
        ("does not overlap", RAFTS, {"transform": Affine(10, 0, 9000, 0, -10, 0)}, []),
        ("same class names", RAFTS, {"names": ["background", "cage"]}, []),
        ("no pixel that both observed", RAFTS | 255, {}, []),
        ("georeference", RAFTS[1:], {"crs": None, "transform": None}, []),
        ("256 pixels", RAFTS, {}, ["--tolerance", 3000]),
        ("out of range", RAFTS, {}, ["--tolerance", -1]),
    ]:
        after = save_map(tmp_path / "b.tif", pixels, **saving)
        assert (
            cause
            in cli("change", before, after, "-o", tmp_path / "c.tif", "--table", tmp_path / "c.csv", *options).error
        )
        assert sorted(tmp_path.iterdir()) == [before, after]


@pytest.mark.parametrize("order", [1, -1])
def test_undeclared_nodata_at_either_date_makes_no_change(tmp_path, order):
    clouded = RAFTS.copy()
    clouded[:5] = 255
    change = compare(tmp_path, *[RAFTS, save_map(tmp_path / "b.tif", clouded, names=None, nodata=None)][::order])
    assert [own.gain_hectares + own.loss_hectares for own in change.classes.values()] == [0, 0]
    assert change.unobserved_hectares == pytest.approx(1)


@pytest.mark.parametrize("order", [1, -1])
def test_classes_named_by_codes_match_another_rasters_values(tmp_path, order):
    ids = blocks((4, 4), (0, 0, 1, 1, 1), (2, 2, 4, 4, 2), (0, 3, 2, 4, 3))
    ours = save_map(tmp_path / "a.tif", ids, ["background", "1", "10", "2"])
    theirs = save_map(tmp_path / "b.tif", np.uint8([0, 1, 10, 2])[ids], names=None)
    change = compare(tmp_path, *[ours, theirs][::order])
    assert [own.gain_hectares + own.loss_hectares for own in change.classes.values()] == [0] * 4


def test_a_very_wide_map_is_read_in_strips_thinner_than_the_tolerance(tmp_path, monkeypatch):
    monkeypatch.setattr(classmap, "_STRIP_PX", 40)
    raft = compare(tmp_path, blocks((20, 20), (2, 2, 6, 4)), blocks((20, 20), (2, 10, 6, 13)), tolerance_m=80).classes[
        "raft"
    ]
    assert (raft.moved_in_hectares, raft.gain_hectares, raft.moved_out_hectares) == pytest.approx((0.08, 0.04, 0.08))
