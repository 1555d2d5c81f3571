import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput, Output
from tests.scenes import ROOT

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs links and signals")


def write(path, text="ours", **options):
    with Output(path, **options) as output:
        output.draft.write_text(text)
    return path


def write_folder(path, *names, **options):
    with FolderOutput(path, "model.json", **options) as output:
        for name in ("model.json", *names):
            (output.draft / name).write_text(name)
    return path


def visible(folder):
    return sorted(file.name for file in folder.rglob("[!.]*"))


def test_a_failed_write_leaves_the_old_output_and_nothing_else(tmp_path):
    before = write(tmp_path / "map.tif").read_bytes()
    for path in (tmp_path / "map.tif", tmp_path / "new/folders/map.tif"):
        with pytest.raises(RaftmapError, match="could not be written"), Output(path, overwrite=True) as output:
            output.draft.write_text("half")
            raise OSError("No space left on device")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("map.tif", before)]


@pytest.mark.parametrize("name", ["a.tif", "a.html", "a.csv"])
def test_only_our_unchanged_file_is_replaced_and_only_with_overwrite(tmp_path, name):
    path = write(tmp_path / name, "first")
    with pytest.raises(RaftmapError, match="pass --overwrite"):
        write(path)
    with pytest.raises(RaftmapError, match="replace the input"):
        write(path, overwrite=True, inputs=[tmp_path / "." / name])
    assert write(path, "second", overwrite=True).read_text().startswith("second")
    for edited in (path.read_bytes().replace(b"second", b"Second"), path.read_bytes() + b"\n", b""):
        path.write_bytes(edited)
        with pytest.raises(RaftmapError, match="not as raftmap wrote it"):
            write(path, overwrite=True)
        assert path.read_bytes() == edited


def test_a_folder_is_replaced_whole_though_a_viewer_has_seen_it(tmp_path):
    model = write_folder(tmp_path / "model", "first")
    (model / ".DS_Store").touch()
    statistics = '<PAMRasterBand band="1"><Metadata><MDI key="STATISTICS_MEAN">1</MDI></Metadata></PAMRasterBand>'
    (model / "first.aux.xml").write_text(f"<PAMDataset>\n{statistics}</PAMDataset>\n")
    write_folder(model, "second", overwrite=True)
    assert visible(tmp_path) == ["model", "model.json", "second"]


@pytest.mark.parametrize("name", ["notes.txt", "first", "deep/.hidden", "first.aux.xml"])
def test_a_folder_that_a_user_has_added_to_or_edited_stays(tmp_path, name):
    file = write_folder(tmp_path / "model", "first") / name
    file.parent.mkdir(exist_ok=True)
    file.write_text("mine")
    with pytest.raises(RaftmapError, match=f"{file.name} already exists, and is not as raftmap wrote it"):
        write_folder(tmp_path / "model", overwrite=True)
    assert file.read_text() == "mine"


def test_a_folder_of_other_files_stays(tmp_path):
    (tmp_path / "thesis.docx").touch()
    with pytest.raises(RaftmapError, match="holds other files"):
        write_folder(tmp_path, overwrite=True)


def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_work(tmp_path):
    with (
        pytest.raises(RaftmapError, match="The new result is in"),
        Output(tmp_path / "a.csv", overwrite=True) as output,
    ):
        output.draft.write_text("ours")
        (tmp_path / "a.csv").write_text("mine")
    assert (tmp_path / "a.csv").read_text() == "mine"
    assert [file.read_text() for file in tmp_path.glob("a.csv.new-*/a.csv")] == ["ours"]


def test_a_second_run_is_refused_while_the_first_goes_on(tmp_path):
    with Output(tmp_path / "a.tif") as output:
        output.draft.write_text("first")
        write(tmp_path / "b.tif")
        with pytest.raises(RaftmapError, match="another run is writing"):
            write(tmp_path / "a.tif", overwrite=True)
    assert (tmp_path / "a.tif").read_text().startswith("first")


@POSIX
def test_the_scratch_of_a_killed_run_is_cleared_and_that_of_a_live_one_is_not(tmp_path):
    script = "import sys; from raftmap.files.outputs import Output\n"
    script += "with Output(sys.argv[1]) as o: o.draft.touch(); input('up\\n')"
    (mine := tmp_path / ".raftmap-notes").mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "a.tif"], **pipes) as run:
        run.stdout.readline()
        write(tmp_path / "b.tif")
        assert len(list(tmp_path.glob(".raftmap-*/a.tif"))) == 1
        run.kill()
    write(tmp_path / "c.tif")
    assert list(tmp_path.glob(".*")) == [mine]


@POSIX
def test_sigterm_leaves_no_scratch(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "raftmap.analysis.area.PreparedMap", lambda *_: (os.kill(os.getpid(), signal.SIGTERM), time.sleep(5))
    )
    assert cli("area", ROOT / "tests/stored/format1/map.tif", "-o", tmp_path / "a.csv").status == 130
    assert not any(tmp_path.iterdir())


def test_a_read_only_folder_is_found_before_training(cli, labels, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)
    run = cli("train", "deeplab", labels, "-o", tmp_path / "model")
    assert run.err.splitlines() == [run.error]
    assert "could not be written (Permission denied)" in run.error


@POSIX
def test_a_folder_behind_a_link_is_filled_and_the_link_kept(tmp_path):
    (tmp_path / "disk").mkdir()
    (tmp_path / "model").symlink_to(tmp_path / "disk")
    assert write_folder(tmp_path / "model").is_symlink()
    assert (tmp_path / "disk" / "model.json").exists()


@pytest.mark.parametrize(("refusals", "kept"), [(1, "new"), (9, "old")])
def test_a_folder_that_is_held_is_waited_for_and_the_old_one_never_lost(tmp_path, monkeypatch, refusals, kept):
    write_folder(tmp_path / "model", "old")
    left, rename = iter(range(refusals)), Path.replace

    def held(source, target):
        if (source / "new").exists() and next(left, None) is not None:
            raise PermissionError("Access is denied")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with suppress(RaftmapError):
        write_folder(tmp_path / "model", "new", overwrite=True)
    assert visible(tmp_path) == ["model", "model.json", kept]
