import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from raftmap.errors import RaftmapError
from raftmap.files.outputs import check_output, staged


def test_a_failed_write_leaves_the_old_output_and_nothing_else(tmp_path):
    (tmp_path / "map.tif").write_text("old")
    with pytest.raises(RaftmapError, match="could not be written"), staged(tmp_path / "map.tif") as target:
        target.write_text("half")
        raise OSError("No space left on device")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("map.tif", "old")]


def test_a_folder_is_replaced_whole(tmp_path):
    for name in ("first", "second"):
        with staged(tmp_path / "model") as folder:
            folder.mkdir()
            (folder / name).touch()
    assert [file.name for file in tmp_path.rglob("*")] == ["model", "second"]


def test_overwrite_never_takes_an_input_or_a_folder_of_other_files(tmp_path):
    (tmp_path / "thesis.docx").touch()
    with pytest.raises(RaftmapError, match="holds other files"):
        check_output(tmp_path, overwrite=True, marker="model.json")
    with pytest.raises(RaftmapError, match="replace the input"):
        check_output(tmp_path / "thesis.docx", overwrite=True, inputs=[tmp_path / "." / "thesis.docx"])
    with pytest.raises(RaftmapError, match="--overwrite"):
        check_output(tmp_path / "thesis.docx", overwrite=False)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_folder_behind_a_link_is_filled_and_the_link_kept(tmp_path):
    (tmp_path / "disk").mkdir()
    (tmp_path / "model").symlink_to(tmp_path / "disk")
    with staged(tmp_path / "model") as folder:
        folder.mkdir()
        (folder / "model.json").touch()
    assert (tmp_path / "model").is_symlink()
    assert (tmp_path / "disk" / "model.json").exists()


@pytest.mark.parametrize(("refusals", "kept"), [(1, "new"), (9, "old")])
def test_a_folder_that_is_held_is_waited_for_and_the_old_one_never_lost(tmp_path, monkeypatch, refusals, kept):
    (tmp_path / "model/old").mkdir(parents=True)
    left, rename = iter(range(refusals)), Path.replace

    def held(source, target):
        if (source / "new").exists() and next(left, None) is not None:
            raise PermissionError("Access is denied")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with suppress(RaftmapError), staged(tmp_path / "model") as folder:
        (folder / "new").mkdir(parents=True)
    assert [file.name for file in tmp_path.rglob("*")] == ["model", kept]
