"""The background is what a class table records, whatever its id."""

import json

import numpy as np
import pytest

import raftmap
from raftmap.classes import ClassTable
from tests.analysis.maps import blocks, box, load_features, save_features, save_map
from tests.data.samples import save, write_pair
from tests.scenes import UTM, draw, in_float32, write_raster


@pytest.mark.parametrize(
    ("names", "amounts", "background"),
    [
        ("Cage background Raft", (9, 1, 1), "background"),
        ("raft water", (9, 1), "water"),
        ("water land", (1, 2), "land"),
        ("balsa agua", (2, 3), "agua"),
        ("balsa jaula agua", (1, 1, 8), "agua"),
        ("land building road water", (5, 2, 1, 2), None),
        ("balsa agua", (), None),
    ],
)
def test_the_background_is_chosen_by_name_and_then_by_share(names, amounts, background):
    table = ClassTable.from_names(names.split(), amounts)
    assert table.background_name == background
    assert ClassTable.from_json(table.to_json(), amounts[::-1]) == table
    unrecorded = [{"name": entry["name"], "colour": entry["colour"]} for entry in table.to_json()]
    assert ClassTable.from_json(unrecorded, amounts) == table


def write_masks(folder, listed):
    for seed in range(8):
        pixels, mask, _ = draw(seed)
        save(folder / f"images/{seed}.png", pixels), save(folder / f"masks/{seed}.png", 1 - mask)
    (folder / "class_names.txt").write_text(listed)
    return folder


def test_a_list_that_starts_with_the_target_gives_rafts_all_along_the_chain(cli, tmp_path):
    data = write_masks(tmp_path / "masks", "balsa\nagua\n")
    model = in_float32(raftmap.train_mlc(data, tmp_path / "model").model)
    pixels, mask, ((left, top, right, bottom),) = draw(3, 70, 70)
    mapped = raftmap.predict(model, write_raster(tmp_path / "a.tif", pixels), tmp_path / "map.tif").output

    assert list(raftmap.extract_polygons(mapped, tmp_path / "a.gpkg").classes) == ["balsa"]
    assert load_features(tmp_path / "a.gpkg")[1]["class"].tolist() == ["balsa"]
    areas = raftmap.measure_area(mapped, count_objects=True).classes
    assert (areas["balsa"].pixels, areas["balsa"].objects, areas["agua"].objects) == (mask.sum(), 1, None)
    outline = box(0, 0, 1, 1).from_bounds(*UTM["transform"] @ (left, bottom), *UTM["transform"] @ (right, top))
    assessed = raftmap.assess_map(mapped, save_features(tmp_path / "true.gpkg", [outline], UTM["crs"]))
    assert (assessed.accuracy, assessed.classes["balsa"].hectares) == (1, pytest.approx(areas["balsa"].hectares))
    assert "agua near objects" in raftmap.draw_sample(mapped, tmp_path / "p.gpkg", count=20).strata
    shapes = [{"label": "balsa", "shape_type": "rectangle", "points": [[left, top], [right, bottom]]}]
    scores = raftmap.evaluate(model, write_pair(tmp_path / "drawn/a.json", shapes, pixels))
    assert (scores.accuracy, list(scores.objects)) == (1, ["balsa"])


def test_cvat_sorts_its_background_second(cli, tmp_path):
    data = write_masks(tmp_path / "export", "# label:color_rgb:parts:actions\nCage:0,0,0::\nbackground:1,1,1::\n")
    result = cli("prepare", data, "-o", tmp_path / "dataset", "--json").json
    assert (result["background"], result["classes"]["background"]["id"]) == ("background", 1)
    assert result["all_background"]["accuracy"] > 0.8


@pytest.mark.parametrize(("named", "recorded"), [("balsa", [True, False]), ("none", [False, False])])
def test_the_user_may_name_the_background(cli, tmp_path, named, recorded):
    cli("prepare", write_masks(tmp_path / "masks", "balsa\nagua\n"), "-o", tmp_path / "d", "--background", named)
    classes = json.loads((tmp_path / "d/raftmap-dataset.json").read_text())["classes"]
    assert [entry["background"] for entry in classes] == recorded


@pytest.mark.parametrize("names", [["raft", "water"], ["raft", "Meer"]])
def test_a_map_that_records_none_has_it_chosen(tmp_path, names):
    before = save_map(tmp_path / "a.tif", 1 - blocks((10, 10), (0, 0, 2, 2)), names)
    after = save_map(tmp_path / "b.tif", 1 - blocks((10, 10), (0, 0, 2, 5)), names)
    raftmap.measure_change(before, after, tmp_path / "change.tif")
    assert raftmap.measure_area(tmp_path / "change.tif").classes["raft gain"].pixels == 6
    mask = save_map(tmp_path / "mask.tif", blocks((10, 10), (0, 0, 2, 2, 255)), None, nodata=None)
    assert raftmap.assess_map(before, mask).accuracy == 1
    with pytest.raises(raftmap.RaftmapError, match="has no class names"):
        raftmap.assess_map(before, save_map(tmp_path / "ones.tif", blocks((10, 10), (0, 0, 2, 2)), None))


def test_in_land_cover_every_class_has_objects(tmp_path):
    path = save_map(
        tmp_path / "a.tif", np.array([[0, 1, 0]], np.uint8), ["land", "road"], tags={"BACKGROUND_CLASS": "null"}
    )
    assert [own.objects for own in raftmap.measure_area(path, count_objects=True).classes.values()] == [2, 1]
