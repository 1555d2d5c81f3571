"""GDAL's own account of a file: whether it is a raster, what is nodata, and whether it is whole."""

import csv
import os
import shutil
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import rasterio
import rasterio.shutil
from affine import Affine
from rasterio.enums import ColorInterp

import raftmap
from raftmap.analysis.report.backdrop import Backdrop
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.inference.predictor import Predictor
from tests.analysis.maps import blocks, save_map
from tests.photos import write_classes
from tests.scenes import ROOT, UTM, draw, read_band, write_raster

TWO_METRES = UTM["transform"] @ Affine.scale(4)


def read(path):
    with Mosaic.open(path) as mosaic:
        return mosaic.read(mosaic.grid.window)


def two_scenes(folder, second, driver):
    folder.mkdir()
    write_raster(folder / "a.tif", draw(1)[0], transform=TWO_METRES)
    write_raster(folder / "t.tif", draw(2)[0], transform=TWO_METRES @ Affine.translation(96, 0))
    rasterio.shutil.copy(folder / "t.tif", folder / second, driver=driver)
    (folder / "t.tif").unlink()
    return folder


@pytest.mark.parametrize(
    ("name", "driver"), [("b.ntf", "NITF"), ("b.gtiff", "GTiff"), ("b", "ENVI"), ("b.pix", "PCIDSK")]
)
def test_every_raster_of_a_folder_is_used(tmp_path, name, driver):
    folder = two_scenes(tmp_path / "scenes", name, driver)
    (folder / "notes.docx").write_text("mine")
    with rasterio.Env(TIFF_USE_OVR=True), rasterio.open(folder / "a.tif", "r+") as raster:
        raster.build_overviews([2])
    assert np.array_equal(read(folder)[0], np.hstack([draw(1)[0], draw(2)[0]]))


def test_a_broken_raster_in_a_folder_is_named(tmp_path):
    os.truncate((folder := two_scenes(tmp_path / "scenes", "b.ntf", "NITF")) / "b.ntf", 20)
    with pytest.raises(raftmap.RaftmapError, match=r"b\.ntf cannot be opened"):
        read(folder)


def test_a_report_shows_a_folder_of_scenes(tmp_path):
    folder = two_scenes(tmp_path / "scenes", "b.gtiff", "GTiff")
    grid = Mosaic.open(folder).grid
    assert np.array_equal(Backdrop(folder, grid)._picture(grid.window, (96, 192)), read(folder)[0])
    save_map(
        folder / "map.tif",
        np.zeros((96, 192), np.uint8),
        tags={"RAFTMAP_FORMAT": 1},
        crs=grid.crs,
        transform=TWO_METRES,
    )
    assert raftmap.write_report(folder / "map.tif", tmp_path / "a.html", image=folder).output.is_file()


def vrt(path, bands, kind="Byte"):
    inner = "".join(
        f'<VRTRasterBand dataType="{kind}" band="{n}" {band}</VRTRasterBand>' for n, band in enumerate(bands, 1)
    )
    path.write_text(f'<VRTDataset rasterXSize="4" rasterYSize="1">{inner}</VRTDataset>')
    return path


def source(band):
    name = '<SourceFilename relativeToVRT="1">a.tif</SourceFilename>'
    return f"<SimpleSource>{name}<SourceBand>{band}</SourceBand></SimpleSource>"


@pytest.mark.parametrize(("dtype", "kind", "second"), [("uint8", "Byte", 255), ("int16", "Int16", -1)])
def test_each_band_has_its_own_nodata_value(tmp_path, dtype, kind, second):
    write_raster(tmp_path / "a.tif", np.array([[[7, second], [5, 5], [5, 7], [7, second]]], dtype))
    bands = [f"><NoDataValue>{value}</NoDataValue>{source(band)}" for band, value in ((1, 7), (2, second))]
    assert read(vrt(tmp_path / "a.vrt", bands, kind))[1].tolist() == [[False, True, True, False]]


def test_a_mask_of_one_band_and_joint_nodata_values_are_nodata(tmp_path):
    path = write_raster(tmp_path / "a.tif", np.array([[[9, 255], [8, 0], [8, 255], [9, 255]]], "uint8"))
    mask = f'<MaskBand><VRTRasterBand dataType="Byte">{source(2)}</VRTRasterBand></MaskBand>'
    assert read(vrt(tmp_path / "a.vrt", [f">{source(1)}{mask}"]))[1].tolist() == [[True, False, True, True]]
    assert raftmap.measure_area(tmp_path / "a.vrt").classes["8"].pixels == 1
    with rasterio.open(path, "r+") as raster:
        raster.update_tags(NODATA_VALUES="9 255")
    assert read(path)[1].tolist() == [[False, True, True, False]]


@pytest.mark.parametrize(("dtype", "opaque"), [("int16", 32767), ("uint16", 4095), ("float32", 255), ("uint16", 65535)])
def test_an_alpha_band_of_any_depth_is_no_imagery(tmp_path, dtype, opaque):
    pixels = np.full((8, 8, 4), 100, dtype)
    pixels[..., 3] = opaque * (np.arange(8) > 1)
    with rasterio.open(write_raster(tmp_path / "a.tif", pixels), "r+") as raster:
        raster.colorinterp = [ColorInterp.gray, ColorInterp.undefined, ColorInterp.undefined, ColorInterp.alpha]
    values, valid = read(tmp_path / "a.tif")
    assert (values.shape[2], valid.sum()) == (3, 48)


@pytest.mark.parametrize(
    ("name", "driver", "width"),
    [
        ("m.dat", "ENVI", 50),
        ("m.bil", "EHdr", 60_000),
        ("m.png", "PNG", 300),
        ("m.pix", "PCIDSK", 3000),
        ("m.nc", "netCDF", 3000),
    ],
)
@pytest.mark.parametrize("behind_vrt", [False, True])
def test_a_map_that_is_cut_short_is_refused(cli, tmp_path, name, driver, width, behind_vrt):
    whole = save_map(
        tmp_path / "whole.tif", np.ones((600 if driver == "PNG" else 50, width), np.uint8), None, nodata=None, **UTM
    )
    rasterio.shutil.copy(whole, path := tmp_path / name, driver=driver)
    rasterio.shutil.copy(path, tmp_path / "m.vrt", driver="VRT")
    assert cli("area", path).status == 0
    os.truncate(path, path.stat().st_size * 6 // 10)
    assert "cut short" in cli("area", tmp_path / "m.vrt" if behind_vrt else path).error


def test_a_vrt_of_raw_bands_and_a_path_in_an_archive_are_read(cli, tmp_path):
    (tmp_path / "a.raw").write_bytes(bytes([1, 2, 3, 4]))
    raw = 'subClass="VRTRawRasterBand"><SourceFilename relativeToVRT="1">a.raw</SourceFilename>'
    assert read(vrt(tmp_path / "a.vrt", [raw]))[0].ravel().tolist() == [1, 2, 3, 4]
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(save_map(tmp_path / "m.tif", blocks((4, 4), (0, 0, 2, 3))), "in/m.tif")
    name = f"/vsizip/{tmp_path.as_posix()}/a.zip/in/m.tif"
    assert cli("area", name, "--json").json["classes"]["raft"]["pixels"] == 6
    assert read(Path(name))[0].sum() == 6


def test_an_input_that_is_replaced_during_a_run_is_noticed(cli, mlc, tmp_path, monkeypatch):
    scene, label = write_raster(tmp_path / "a.tif", draw(1, 200, 200)[0]), Predictor.label

    later = write_raster(tmp_path / "new.tif", draw(2, 200, 200)[0])

    def replacing(self, *arguments):
        with suppress(FileNotFoundError):
            later.replace(scene)
        return label(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Predictor, "label", replacing)
        assert (
            "changed while it was being read"
            in cli("predict", mlc, scene, "-o", tmp_path / "m.tif", "--tile", 32).error
        )
    cli("predict", mlc, scene, "-o", tmp_path / "m.tif", "--tile", 32)
    assert np.array_equal(read_band(tmp_path / "m.tif"), draw(2, 200, 200)[1])


def test_a_class_that_a_map_names_twice_is_added_up(tmp_path):
    path = save_map(tmp_path / "a.tif", np.array([[1, 2, 0, 2]], np.uint8), ["background", "raft", "Raft"])
    classes = raftmap.measure_area(path, count_objects=True).classes
    assert {name: (own.pixels, own.objects) for name, own in classes.items()} == {
        "background": (1, None),
        "raft": (3, 2),
    }


def test_probabilities_are_no_map(cli, mlc, tmp_path):
    scene = write_raster(tmp_path / "a.tif", draw(1)[0])
    raftmap.predict(mlc, scene, tmp_path / "m.tif", probabilities=tmp_path / "p.tif")
    assert "holds probabilities" in cli("area", tmp_path / "p.tif").error


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take only Unicode names")
def test_a_name_in_gbk_bytes_is_refused_in_one_line_or_read(cli, mlc, labels, tmp_path):
    stem = os.fsdecode("钦州".encode("gbk"))
    odd = write_raster(tmp_path / "a.tif", draw(1)[0]).rename(tmp_path / f"{stem}.tif")
    mapped, out = save_map(tmp_path / "m.tif", draw(1)[1]), ("-o", tmp_path / "out")
    commands = [("area", odd), ("slice", odd, *out), ("predict", mlc, odd, *out), ("area", mapped, "--zones", odd)]
    for command in (*commands, ("polygons", mapped, "-o", odd.with_suffix(".gpkg"))):
        assert "not UTF-8" in cli(*command).error
    shutil.copytree(labels, tmp_path / "labels" / stem)
    assert sum(cli("prepare", tmp_path / "labels", *out, "--json").json["images"].values()) == 12
    photos = write_classes(tmp_path / "photos", (1, 1, 1))
    (photos / "raft/0.png").rename(photos / f"raft/{stem}.png")
    raftmap.predict(ROOT / "tests/stored/format1/classifier", photos, tmp_path / "classes.csv")
    with (tmp_path / "classes.csv").open(encoding="utf-8-sig") as file:
        assert [row["class"] for row in csv.DictReader(file)] == ["'=water", "kelp", "raft"]
