import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from raftmap.classes import ClassTable
from raftmap.data.prepare.prepare import open_dataset, prepare_dataset, read_samples
from raftmap.data.records.dataset import MANIFEST
from raftmap.errors import RaftmapError
from tests.data.samples import box_mask, load, noise, save, shape, write_labels, write_pair, write_raster, write_sites
from tests.scenes import ROOT

TOOLS = ROOT / "data_tools"


@pytest.fixture
def labels(tmp_path):
    return write_sites(tmp_path / "in", {"north": 6, "south": 1})


def test_the_summary(labels, tmp_path, cli):
    result = cli("prepare", labels, "-o", tmp_path / "out", "--json").json
    assert result["images"] == {"train": 6, "val": 1}
    assert result["classes"]["raft"] == {"id": 1, "pixels": 700, "share": 1 / 6, "train_pixels": 600, "val_pixels": 100}
    assert result["all_background"] == pytest.approx({"accuracy": 5 / 6, "mean_iou": 5 / 12})
    assert (result["warnings"], result["pixel_size_m"]) == ([], None)
    assert (np.asarray(Image.open(result["contact_sheet"])) == (255, 176, 0)).all(axis=2).sum() > 7 * 300
    assert "16.67%" in cli("prepare", labels, "-o", tmp_path / "out", "--overwrite").out


def test_slips_in_names_and_missing_classes_are_reported(labels, tmp_path):
    names = ["rafts", "rfat", "fish cage", "fish_cage", "zone 1", "zone 2", "boat"]
    write_pair(labels / "north/0.json", [shape(name, [(i, 0), (i + 1, 1)]) for i, name in enumerate(names)])
    *alike, missing = prepare_dataset(labels, tmp_path / "out").warnings
    assert [warning.split("'")[1:4:2] for warning in alike] == [
        ["fish cage", "fish_cage"], ["raft", "rafts"], ["raft", "rfat"],
    ]  # fmt: skip
    assert "no validation pixels" in missing and "boat" in missing


def test_a_class_list_fixes_the_order_and_catches_other_labels(labels, tmp_path):
    (listed := tmp_path / "classes.txt").write_text("cage\nRAFT")
    dataset, samples = load(labels, classes=listed)
    assert dataset.classes.names == ("background", "cage", "RAFT")
    assert samples["south/0"].mask.max() == 2
    listed.write_text("cage")
    with pytest.raises(RaftmapError, match=r"0\.json: the label 'raft' is not one of"):
        load(labels, classes=listed)


def test_labels_and_their_prepared_dataset_give_the_same_samples(tmp_path):
    labels = write_sites(tmp_path / "in", {".": 12})
    prepared = prepare_dataset(labels, tmp_path / "out").dataset
    with open_dataset(labels) as temporary:
        for split in ("train", "val"):
            assert [s.name for s in temporary.samples(split)] == [s.name for s in prepared.samples(split)]
    assert prepared.labelled_counts == {"train": 10, "val": 2}
    assert not temporary.path.exists()
    assert np.array_equal(load(tmp_path / "out", bands=[3, 1])[1]["0"].image, noise(0)[..., [2, 0]])


def test_evaluation_reads_by_name_and_only_the_held_out_images(labels, tmp_path):
    classes = ClassTable.from_names(["background", "cage", "Raft"])
    assert len(list(read_samples(labels, classes))) == 7
    prepare_dataset(labels, tmp_path / "out")
    (sample,) = read_samples(tmp_path / "out", classes)
    assert sample.name == "south/0" and np.array_equal(sample.mask, box_mask(value=2))
    with pytest.raises(RaftmapError, match="'raft' is not one of"):
        list(read_samples(labels, ClassTable.from_names(["background", "cage"])))


def test_voc_names_that_would_collide(tmp_path):
    for seed, name in enumerate(["a/b c", "a/b_c", "a_b/c"]):
        write_pair(tmp_path / f"in/{name}.json", [shape("raft", [(0, 0), (seed + 1, 1)])], noise(seed))
    prepare_dataset(tmp_path / "in", out := tmp_path / "out", voc=True)
    names = (out / "ImageSets/Segmentation/trainval.txt").read_text().split()
    assert sorted(np.asarray(Image.open(out / f"SegmentationClass/{name}.png")).sum() for name in names) == [1, 2, 3]
    assert all((out / f"JPEGImages/{name}.jpg").is_file() for name in names)
    assert (out / "class_names.txt").read_text() == "background\nraft\n"


def test_the_scripts_go_from_a_mosaic_to_records_without_tensorflow(tmp_path):
    def run(script, *arguments):
        command = [sys.executable, "-X", "importtime", TOOLS / script, *arguments]
        imports = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stderr
        assert "tensorflow" not in imports and "openvino" not in imports

    run("slice_mosaic.py", write_raster(tmp_path / "bay.tif", noise(0, 60, 90)), "-o", "chips", "--size", "30x20")
    for chip in (tmp_path / "chips").glob("*.jpg"):
        write_labels(chip.with_suffix(".json"), [shape()], imagePath=chip.name)
    run("labelme_to_voc.py", "chips", "-o", "voc")
    run("build_tfrecords.py", "voc", "-o", "records")
    held_out = (tmp_path / "voc/ImageSets/Segmentation/val.txt").read_text().split()
    shutil.rmtree(tmp_path / "voc")
    with open_dataset(tmp_path / "records") as dataset:
        assert sorted(sample.name for sample in dataset.samples("val")) == held_out != []
        assert dataset.pixels["train"][1] + dataset.pixels["val"][1] == 900


def _cut_jpeg(root):
    jpeg = save(root / "z.jpg", noise(0, 200, 200))
    jpeg.write_bytes(jpeg.read_bytes()[:-2000])
    write_labels(root / "z.json", [shape()], imagePath="z.jpg")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda root: (root / "z.json").write_text('{"shapes": ['), "z.json is not valid JSON"),
        (lambda root: write_labels(root / "z.json", [shape()]), "'z.png' is missing"),
        (lambda root: write_pair(root / "z.json", [shape(kind="spline")]), "'spline'"),
        (lambda root: write_pair(root / "z.json", pixels=noise()[..., 0]), "has 1 of uint8"),
        (_cut_jpeg, "z.jpg is not a readable image"),
        (lambda root: [write_pair(path, []) for path in list(root.rglob("*.json"))], "nothing is labelled"),
        (lambda root: [path.unlink() for path in list(root.rglob("*.json"))], "holds no labels"),
        (shutil.rmtree, "does not exist"),
    ],
)
def test_bad_input_is_one_line_and_leaves_nothing(labels, tmp_path, cli, spoil, cause):
    spoil(labels)
    assert cause in cli("prepare", labels, "-o", tmp_path / "out").error
    assert {path.name for path in tmp_path.iterdir()} <= {"in"}


def test_nothing_is_replaced_or_counted_twice_by_accident(labels, tmp_path, cli):
    prepare_dataset(labels, tmp_path / "out")
    assert "--overwrite" in cli("prepare", labels, "-o", tmp_path / "out").error
    assert "input" in cli("prepare", labels, "-o", labels, "--overwrite").error
    assert "only once" in cli("prepare", labels, labels / "north", "-o", tmp_path / "other").error


def test_a_newer_dataset_is_refused(labels, tmp_path):
    manifest = prepare_dataset(labels, tmp_path / "out").dataset.path / MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 3}))
    with pytest.raises(RaftmapError, match=r"format 3.*upgrade"):
        load(tmp_path / "out")
