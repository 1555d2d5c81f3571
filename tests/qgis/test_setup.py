"""The parts of the plugin that need no QGIS."""

import ast
import json
import sys
import zipfile
from pathlib import Path

import pytest

from raftmap.qgis_plugin import process


def test_the_zip_has_every_step_with_the_commands_own_options(tmp_path, cli):
    steps = [
        "train",
        "suggest",
        "predict",
        "area",
        "polygons",
        "change",
        "series",
        "sample",
        "review",
        "assess",
        "report",
    ]
    assert cli("qgis", "-o", tmp_path / "p.zip", "--json").json["algorithms"] == [f"raftmap:{name}" for name in steps]
    with zipfile.ZipFile(tmp_path / "p.zip") as archive:
        assert {name.split("/")[0] for name in archive.namelist()} == {"raftmap_qgis"}
        for name in archive.namelist():
            if name.endswith(".py"):
                ast.parse(archive.read(name), feature_version=(3, 9))
        described = json.loads(archive.read("raftmap_qgis/commands.json"))["steps"]
    options = {f"{step['name']} {option['name']}": option for step in described for option in step["options"]}
    assert {name: option["kind"] for name, option in options.items() if option["writes"]} == {
        "train OUTPUT": "folder", "predict OUTPUT": "raster", "predict PROBABILITIES": "raster", "area OUTPUT": "csv",
        "polygons OUTPUT": "features", "change OUTPUT": "raster", "change TABLE": "csv", "series OUTPUT": "features",
        "series TABLE": "csv", "sample OUTPUT": "features", "report OUTPUT": "html",
        "suggest OUTPUT": "features", "suggest CHIPS": "folder",
    }  # fmt: skip
    assert options["predict ENGINE"]["choices"] == ["auto", "openvino", "tensorflow"]
    assert (options["sample COUNT"]["kind"], options["sample COUNT"]["default"]) == ("integer", None)
    assert all(options[name]["many"] and options[name]["kind"] == "raster" for name in ("series MAP", "report MAP"))
    assert options["train DATA"]["usual"] and options["train IMAGE"]["required"]
    assert options["area AOI"]["takes_extent"] and not options["train AOI"]["takes_extent"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"[a]\nb=\\x5a;%\xc3\xa9\n", b"[a]\nb=\\x5a;%\xc3\xa9\n\n[PythonPlugins]\nraftmap_qgis=true\n"),
        (
            b"[PythonPlugins]\r\nx=true\r\nraftmap_qgis=false\r\n\r\n[z]\r\nraftmap_qgis=1\r\n",
            b"[PythonPlugins]\r\nraftmap_qgis=true\r\nx=true\r\n\r\n[z]\r\nraftmap_qgis=1\r\n",
        ),
    ],
)
def test_installing_changes_one_line_of_the_profile_that_is_in_use(tmp_path, cli, monkeypatch, before, after):
    monkeypatch.setenv("QGIS_CUSTOM_CONFIG_PATH", str(tmp_path))
    (settings := tmp_path / "profiles" / "work" / "QGIS" / "QGIS3.ini").parent.mkdir(parents=True)
    settings.write_bytes(before)
    (tmp_path / "profiles" / "profiles.ini").write_text("[core]\ndefaultProfile=default\nlastProfile=work\n")
    for _ in range(2):
        plugin = Path(cli("qgis", "--json").json["output"])
        assert plugin == tmp_path / "profiles" / "work" / "python" / "plugins" / "raftmap_qgis"
        assert settings.read_bytes() == after
        (plugin / "__pycache__").mkdir()
        (plugin / "__pycache__" / "old.pyc").touch()
    assert "has no profile" in cli("qgis", "--profile", "other").error


def test_nothing_that_points_into_qgis_reaches_the_command():
    own = {"HOME": "/home/a", "GDAL_HTTP_PROXY": "proxy"}
    qgis = dict.fromkeys(["GDAL_DATA", "GDAL_DRIVER_PATH", "PROJ_LIB", "PYTHONHOME", "PYTHONPATH"], "/q/share")
    found = process.clean_environment(own | qgis | {"LD_LIBRARY_PATH": "/q/lib"}, "/q")
    assert found == own | {"PYTHONIOENCODING": "utf-8", "RAFTMAP_EVENTS": "1"}
    assert process.clean_environment({"LD_LIBRARY_PATH": "/cuda"}, "/q")["LD_LIBRARY_PATH"] == "/cuda"


@pytest.mark.parametrize(("status", "told"), [(2, "run `raftmap qgis` again"), (9, "status 9"), (0, "does not answer")])
def test_a_program_that_gives_no_result_is_a_failure(status, told):
    with pytest.raises(process.Failed, match=told):
        process.run([sys.executable, "-c", f"exit({status})"], None, lambda: False, print)
