import csv
import json
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from safetensors.numpy import save_file

import raftmap
from raftmap.backends.tensorflow import keras, tf
from raftmap.bundle import Bundle
from raftmap.data.labels.photos import read_photos, to_square
from raftmap.inference.engines.base import Setup
from raftmap.inference.engines.classifier import ImageRunner
from raftmap.inference.engines.selection import open_classifier
from raftmap.networks.classifier import build_extractor
from raftmap.networks.design import ClassifierDesign
from raftmap.networks.storage import load_network
from raftmap.training import budget
from raftmap.training.classifier import extractor, features, finetuning, fitter, precision
from raftmap.training.classifier.collection import collect
from raftmap.training.learner import Learner
from tests import coast
from tests.photos import HUES, photo, write_classes
from tests.scenes import in_float32, read_band, write_raster

QUICK = "--backbone", "colour_histogram", "--json"


@pytest.fixture(autouse=True, scope="module")
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("cache")
        patch.setattr(features, "cached_assets_path", lambda *_: folder)
        patch.setattr(budget, "_VALIDATIONS", 6)
        yield


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    return write_classes(tmp_path_factory.mktemp("photos"))


@pytest.fixture(scope="module")
def classifier(photos, tmp_path_factory):
    trained = raftmap.train_classifier(photos, tmp_path_factory.mktemp("model") / "m", recipe="crop-disease-svm")
    return in_float32(trained.model)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def recipe(folder, text):
    (folder / "r.toml").write_text(text)
    return folder / "r.toml"


def assert_engines_agree(model):
    bundle = Bundle.load(model)
    runners = [open_classifier(bundle, engine, "float32") for engine in ("openvino", "tensorflow")]
    pixels = [to_square(photo(name, 700), runners[0].side_px) for name in HUES]
    assert np.array(runners[0].run(pixels)) == pytest.approx(runners[1].run(pixels), rel=1e-3, abs=1e-3)


def test_a_backbone_is_built_once_unless_its_copy_is_damaged_and_few_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(features, "cached_assets_path", lambda *_: tmp_path)
    monkeypatch.setattr(extractor, "_KEPT", 2)
    built, build = [], extractor.Origin.build
    monkeypatch.setattr(extractor.Origin, "build", lambda self: built.append(self.design.image_px) or build(self))
    (folder := tmp_path / "model").mkdir()

    def write(side):
        design = ClassifierDesign("colour_histogram", side, False, "softmax")
        found = extractor.Origin(design, None, None, "uint8", 0).write(folder)
        assert extractor.read_extractor(folder).input().shape[-1] == side
        return found

    first = write(32)
    (kept,) = tmp_path.glob("*.zip")
    assert (write(40).key != first.key, write(32), built) == (True, first, [32, 40])
    kept.write_bytes(kept.read_bytes().replace(b"<net ", b"<met "))
    write(32)
    write(48)
    assert (built, len(list(tmp_path.glob("*.zip"))), kept.exists()) == ([32, 40, 32, 48], 2, True)


def test_a_classifier_exports_as_a_keras_file_of_stock_layers_without_the_cache(classifier, tmp_path, monkeypatch):
    monkeypatch.delattr(features, "cached_assets_path")
    network = keras.saving.load_model(raftmap.export_model(classifier, tmp_path / "m.keras").output, safe_mode=True)
    assert all(type(layer).__module__.startswith("keras.") for layer in network.layers)
    runner = open_classifier(Bundle.load(classifier), "openvino", "float32")
    pixels = to_square(photo("raft", 700), runner.side_px)
    assert np.asarray(network(np.float32(pixels[None]))) == pytest.approx(np.array(runner.run([pixels])), abs=1e-3)


def test_evaluate_counts_each_group_once_in_its_intervals(classifier, photos, mlc, tmp_path, cli):
    table = tmp_path / "groups.csv"
    table.write_text("path,group\n" + "".join(f"{file},{file.parent.name[1:]}\n" for file in photos.glob("*/*.png")))
    alone, grouped = (cli("evaluate", classifier, photos, *more, "--json").json for more in ((), ("--groups", table)))
    assert grouped["confusion"] == alone["confusion"]
    assert grouped["accuracy_interval"][0] < 0.5 < 0.9 < alone["accuracy_interval"][0]
    assert "drop --groups" in cli("evaluate", mlc, photos, "--groups", table).error


def test_roboflows_copies_stay_together_however_their_class_is_spelt(photos):
    listed = read_photos([photos], None, None)
    listed[-2:] = [
        replace(own, label=label, name=f"a_jpg.rf.{digit * 32}.jpg")
        for own, label, digit in zip(listed[-2:], ("raft", "Raft"), "12", strict=True)
    ]
    groups = collect(listed, photos).groups
    assert groups[-1] == groups[-2] != groups[-3]


def test_folds_score_every_image_once_and_features_are_computed_once(photos, tmp_path, cli):
    data = shutil.copytree(write_classes(tmp_path / "new", first_seed=100), tmp_path / "data")
    (data / "raft" / "cut.png").write_bytes((data / "raft" / "100.png").read_bytes()[:200])
    command = "train", "classifier", data, "-o", tmp_path / "m", "--folds", 3, "--overwrite", *QUICK
    first = cli(*command)
    assert "cut.png is not a readable image" in first.err
    assert (first.json["features_computed"], first.json["unreadable"]) == (55, ["raft/cut.png"])
    assert first.json["confusion"] == [[10, 0, 0], [0, 30, 0], [0, 0, 15]]
    assert len({row["path"] for row in rows(tmp_path / "m" / "held_out.csv")}) == 55
    Image.fromarray(photo("raft", 999)).save(data / "raft" / "101.png")
    assert cli(*command).json["features_computed"] == 1


def test_copies_never_train_and_test_at_once(photos, tmp_path, cli):
    test = write_classes(tmp_path / "test", (2, 2, 2), first_seed=200)
    shutil.copy(photos / "kelp" / "0.png", test / "kelp" / "copy.png")
    Image.open(photos / "raft" / "1.png").resize((96, 96)).save(test / "raft" / "resized.jpg", quality=95)
    run = cli("train", "classifier", photos, "--test", test, "-o", tmp_path / "m", *QUICK)
    assert "2 training images" in run.err
    counts = run.json["images"]
    assert (counts["train"] + counts["val"], counts["scored"], run.json["scored_on"]) == (53, 8, "test")


def test_logit_adjustment_subtracts_the_log_prior(photos, tmp_path):
    biases = []
    for balance in ("none", "logit-adjustment"):
        result = raftmap.train_classifier(photos, tmp_path / balance, backbone="colour_histogram", balance=balance)
        biases.append(load_network(Bundle.load(result.model)).get_weights()[-1])
    counts = np.array([sizes["before"] for sizes in result.details["training_counts"].values()])
    assert biases[1] - biases[0] == pytest.approx(-np.log(counts / counts.sum()), abs=1e-4)


def test_deepsmote_decodes_new_images_of_the_right_class_from_training_images_alone(photos, tmp_path, monkeypatch):
    seen, fit = [], fitter.Fitter.fit
    monkeypatch.setattr(fitter.Fitter, "fit", lambda self, split: seen.append((split, fit(self, split))) or seen[-1][1])
    small = recipe(
        tmp_path, "[balancing]\nautoencoder_px = 32\nautoencoder_width = 8\nautoencoder_steps = 160\nlatent = 16"
    )
    small.write_text(f"{small.read_text()}\nsynthesise = 'images'\n[fitting]\nprecision = 'bfloat16'")
    result = raftmap.train_classifier(
        photos, tmp_path / "m", recipe=small, backbone="colour_histogram", balance="deepsmote"
    )
    ((split, fitted),) = seen
    assert set(fitted.synthetic.parents.ravel()) <= set(split.train)
    assert (fitted.synthetic.parents[:, 0] != fitted.synthetic.parents[:, 1]).all()
    assert len({sizes["after"] for sizes in result.details["training_counts"].values()}) == 1
    hues = np.array([HUES[name] for name in result.scores.classes])
    colours = fitted.synthetic.values.mean(axis=(1, 2))
    assert (np.linalg.norm(colours[:, None] - hues, axis=2).argmin(axis=1) == fitted.synthetic.labels).all()
    assert (tmp_path / "m" / "synthetic.png").is_file()


def test_deepsmote_on_features_makes_up_the_gaps_between_classes(photos, tmp_path, cli):
    result = cli("train", "classifier", photos, "-o", tmp_path / "m", "--balance", "deepsmote-f1", *QUICK).json
    before, after = (np.array([own[key] for own in result["training_counts"].values()]) for key in ("before", "after"))
    assert (after.sum(), after[before.argmax()], result["accuracy"]) == (3 * before.max(), before.max(), 1)


def test_flipped_and_turned_copies_stay_on_one_side(tmp_path, cli):
    """The classes are dealt at random, so only a leak could score well."""
    random = np.random.default_rng(0)
    for number in range(60):
        (folder := tmp_path / "photos" / "ab"[number % 2]).mkdir(parents=True, exist_ok=True)
        image = Image.fromarray(random.integers(0, 256, (3, 3, 3), "uint8")).resize((96, 96), Image.Resampling.BICUBIC)
        for index, copy in enumerate([image, *map(image.transpose, list(Image.Transpose)[:3])]):
            copy.save(folder / f"{number}-{index}.jpg", quality=92)
    run = cli("train", "classifier", tmp_path / "photos", "-o", tmp_path / "m", *QUICK)
    originals = Counter(row["path"].split("-")[0] for row in rows(tmp_path / "m/held_out.csv"))
    assert set(originals.values()) == {4}
    assert run.json["accuracy"] < 0.7


def test_an_interrupted_fine_tuning_continues_and_both_phases_are_reported(photos, tmp_path, cli, monkeypatch):
    steps, step = [], Learner.step

    def interrupted_once(*arguments):
        steps.append(1)
        if len(steps) == 6:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(Learner, "step", interrupted_once)
    small = recipe(
        tmp_path, "[network]\nbackbone = 'resnet18'\nimage_px = 32\n[fitting]\nbatch_size = 8\npatience = 20"
    )
    options = "--recipe", small, "--weights", "none", "--mode", "finetune", "--balance", "two-phase", "--sampler", "rus"
    command = "train", "classifier", photos, "-o", tmp_path / "m", *options, "--steps", 12, "--json"
    assert cli(*command).status == 130
    result = cli(*command).json
    assert (len(steps), result["steps"], list(tmp_path.glob("*.npz"))) == (13, 12, [])
    assert min(result["accuracy"], result["first_phase"]["accuracy"]) > 0.8
    assert result["training_counts"]["kelp"]["after"] < result["training_counts"]["kelp"]["before"]


def test_fine_tuning_from_a_local_file_changes_only_the_top_layers_and_no_statistics(photos, tmp_path, monkeypatch):
    start, tensors = build_extractor(ClassifierDesign("resnet18", 32, False, "softmax")), {}
    for layer in start.layers:
        for part, value in zip(("weight", "bias", "running_mean", "running_var"), layer.get_weights(), strict=False):
            value = value.transpose(3, 2, 0, 1) if value.ndim == 4 else value + (part == "weight") * 0.5
            tensors[f"{layer.name}.{part}"] = np.ascontiguousarray(value, np.float32)
    save_file(tensors, tmp_path / "w.safetensors")
    finetune = finetuning.finetune
    monkeypatch.setattr(
        finetuning, "finetune", lambda build, batches, _, __, *rest: finetune(build, batches, lambda _: 0, 1, *rest)
    )
    small = recipe(tmp_path, "[network]\nbackbone = 'resnet18'\nimage_px = 32")
    result = raftmap.train_classifier(
        photos, tmp_path / "m", recipe=small, weights=tmp_path / "w.safetensors", mode="finetune", steps=12
    )
    assert result.details["best_step"] < result.details["steps"] < 12
    assert result.scores.accuracy > 0.8
    network = load_network(Bundle.load(result.model))
    for name, trained in (("layer1.0.conv1", False), ("layer4.0.conv1", True)):
        assert (network.get_layer(name).get_weights()[0] != start.get_layer(name).get_weights()[0]).any() == trained
    assert not keras.ops.any(network.get_layer("layer4.0.bn1").moving_mean)
    assert_engines_agree(result.model)


def test_predict_writes_the_top_classes_and_names_what_it_cannot_read(classifier, photos, tmp_path, cli):
    folder = write_classes(tmp_path / "new", (2, 2, 2), first_seed=300)
    (folder / "broken.jpg").write_text("no picture")
    tables = []
    for engine in ("openvino", "tensorflow"):
        assert (
            cli("predict", classifier, folder, "-o", tmp_path / f"{engine}.csv", "--engine", engine, "--json").json[
                "unreadable"
            ]
            == 1
        )
        broken, *table = rows(tmp_path / f"{engine}.csv")
        assert (broken["class"], "not a readable image" in broken["error"]) == ("", True)
        assert [row["class"] for row in table] == ["'=water"] * 2 + ["kelp"] * 2 + ["raft"] * 2
        tables.append([[float(row[f"probability{rank}"]) for rank in ("", "_2", "_3")] for row in table])
    assert np.array(tables[0]) == pytest.approx(np.array(tables[1]), abs=1e-3)
    assert np.sum(tables[0], axis=1) == pytest.approx(1, abs=1e-5)

    cli("predict", classifier, photos, "-o", tmp_path / "all.csv")
    served = {
        row["path"].replace("\\", "/").removeprefix(f"{photos.as_posix()}/"): row for row in rows(tmp_path / "all.csv")
    }
    for row in rows(classifier / "held_out.csv"):
        assert float(served[row["path"].lstrip("'")]["probability"]) == pytest.approx(
            float(row["probability"]), abs=1e-3
        )


def test_evaluate_counts_a_mislabelled_image_and_draws_it(classifier, tmp_path, cli):
    folder = write_classes(tmp_path / "new", (2, 2, 2), first_seed=400)
    (folder / "kelp" / "400.png").rename(folder / "raft" / "wrong.png")
    result = cli("evaluate", classifier, folder, "--sheet", tmp_path / "s.png", "--json").json
    assert result["confusion"] == [[2, 0, 0], [0, 1, 0], [0, 1, 2]]
    assert Image.open(tmp_path / "s.png").height > 224
    (folder / "kelp").rename(folder / "boat")
    assert "boat, which the model does not know" in cli("evaluate", classifier, folder).error


def test_a_mosaic_gets_a_class_for_each_tile_on_its_own_grid(classifier, tmp_path):
    layout = [["kelp", "raft", "raft"], ["=water", "kelp", "=water"]]
    pixels = np.vstack([np.hstack([photo(name, 500) for name in row]) for row in layout])[:, :-7].copy()
    pixels[:5, :9] = 0
    expected = np.uint8([[1, 2, 2], [0, 1, 0]]).repeat(48, axis=0).repeat(48, axis=1)[:, :-7]
    expected[:5, :9] = 255
    output = raftmap.predict(
        classifier, write_raster(tmp_path / "a.tif", pixels, nodata=0), tmp_path / "map.tif"
    ).output
    assert (read_band(output) == expected).all()
    areas = raftmap.measure_area(output).classes
    assert areas["raft"].pixels == (expected == 2).sum()


def test_the_export_takes_raw_pixels_of_any_size(classifier, tmp_path):
    raftmap.export_model(classifier, tmp_path / "saved")
    pixels = photo("raft", 600, side=150)[:131]
    Image.fromarray(pixels).save(tmp_path / "a.png")
    (row,) = rows(raftmap.predict(classifier, tmp_path / "a.png", tmp_path / "a.csv").output)
    served = tf.saved_model.load(str(tmp_path / "saved")).signatures["serving_default"](image=tf.constant(pixels[None]))
    assert served["labels"].numpy().tolist() == [2]
    assert served["probabilities"].numpy().max() == pytest.approx(float(row["probability"]), abs=0.01)


def test_mistakes_are_named_at_once(photos, classifier, mlc, tmp_path, cli):
    def train(*options, data=photos, output=tmp_path / "m"):
        return cli("train", "classifier", data, "-o", output, *QUICK, *options).error

    assert "inside" in train(output=photos / "model")
    assert "only the class kelp" in train(data=write_classes(tmp_path / "one", (3, 0, 0)))
    assert "too few independent" in train(data=write_classes(tmp_path / "few", (1, 1, 0)))
    assert "cannot be fine-tuned" in train("--mode", "finetune")
    assert "--folds 0" in train("--folds", 2, "--test", tmp_path / "one")
    assert "for a classifier" in cli("predict", mlc, photos, "-o", tmp_path / "a.csv").error
    assert ".csv" in cli("predict", classifier, photos, "-o", tmp_path / "folder").error
    assert json.loads((classifier / "model.json").read_text())["kind"] == "classifier"


def test_the_bands_that_a_model_was_trained_on_are_its_default(photos, tmp_path):
    model = raftmap.train_classifier(photos, tmp_path / "m", backbone="colour_histogram", bands=(3, 2, 1)).model
    scored = raftmap.evaluate(model, photos)
    assert (scored.accuracy, scored.trained_images) == (1, 44)  # All but the test's fifth.


def test_a_grey_mosaic_is_mapped(classifier, tmp_path):
    grey = write_raster(tmp_path / "grey.tif", photo("raft", 0)[..., :1])
    assert raftmap.predict(classifier, grey, tmp_path / "map.tif").pixels == 48 * 48


def test_sixteen_bit_chips_are_told_apart_by_a_fifth_band_whatever_its_place_and_offset(tmp_path, cli):
    random = np.random.default_rng(0)

    def chip(swir):
        return random.normal([900, 800, 700, 600, swir], 50, (16, 16, 5)).astype(np.uint16)

    for name, swir in (("mangrove", 1500), ("pond", 300)):
        for number in range(10):
            coast.write_stack(tmp_path / f"chips/{name}/{number}.tif", chip(swir))
            later = chip(swir)[..., ::-1] + 1000
            coast.write_stack(tmp_path / f"later/{name}/{number}.tif", later, coast.NAMES[::-1], offset=-0.1)
    model = tmp_path / "m"
    assert cli("train", "classifier", tmp_path / "chips", "-o", model, *QUICK).json["accuracy"] == 1
    scored = cli("evaluate", model, tmp_path / "later", "--json").json
    assert (scored["accuracy"], scored["accuracy_interval"][0]) == pytest.approx((1, 0.025 ** (1 / 20)), abs=0.015)
    mosaic = coast.write_stack(tmp_path / "mosaic.tif", np.hstack([chip(300), chip(1500)]))
    assert read_band(raftmap.predict(model, mosaic, tmp_path / "map.tif").output)[0, ::16].tolist() == [1, 0]
    raftmap.export_model(model, tmp_path / "saved")
    serve = tf.saved_model.load(str(tmp_path / "saved")).signatures["serving_default"]
    assert serve(image=tf.constant(np.stack([chip(300), chip(1500)])))["labels"].numpy().tolist() == [1, 0]
    Image.fromarray(photo("raft", 0)).save(tmp_path / "rgb.png")
    assert "rgb.png" in cli("predict", model, tmp_path / "rgb.png", "-o", tmp_path / "a.csv").error


def test_a_precision_that_changes_the_answers_fails_its_check(photos):
    images = collect(read_photos([photos], None, None), photos)
    hues = np.array([HUES[name] for name in images.classes.names])

    def runner(name, blue_error):
        def nearest(batch):
            return [-np.linalg.norm(hues - pixels.mean(axis=(0, 1)) - [0, 0, blue_error], axis=1) for pixels in batch]

        return ImageRunner(nearest, Setup("openvino", "CPU", name), 16, 1)

    runners = runner("float32", 0), runner("float16", 0.01), runner("bfloat16", 200)
    pixels = [own.read(16) for own in images.photos]
    checks = precision._check(runners, ["any"], images, np.arange(55), lambda _: pixels)
    assert [(check["precision"], check["passed"]) for check in checks] == [("float16", True), ("bfloat16", False)]
