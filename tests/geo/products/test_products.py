import json
import shutil

import numpy as np
import pyproj
import pytest
import rasterio
from affine import Affine

import raftmap
from raftmap.geo.imagery.mosaic import Mosaic
from tests.coast import GRID, NAMES, RAFTS, VALUES, mapped, write_band, write_stack
from tests.scenes import read_band, write_raster

CLOUD = np.zeros((200, 200), bool)
CLOUD[30:70, 100:160] = True
CLOUDED = np.where(CLOUD, 255, RAFTS)
LANDSAT = "LC09_L2SP_124045_20230301_20230303_02_T1"


def write_sentinel(folder, level="2A", added=1000):
    product = folder / f"S2B_MSIL{level}_20230301T031001_N0509_R075_T49QCD_20230301T060000.SAFE"
    images, lossless = product / "GRANULE/one/IMG_DATA", {"driver": "JP2OpenJPEG", "reversible": True, "quality": 100}
    bands = {name: VALUES[..., place] + added for place, name in enumerate(NAMES)}
    extras = {"SCL": np.where(CLOUD, 9, 6).astype(np.uint8), "AOT": VALUES[..., 0]} if level == "2A" else {}
    for name, values in (bands | extras | {"TCI": RAFTS}).items():
        for metres in (20, 10) if level == "2A" and name < "B1" else [20 if name in ("B11", "SCL") else 10]:
            place = f"R{metres}m/T49QCD_2023_{name}_{metres}m.jp2" if level == "2A" else f"T49QCD_2023_{name}.jp2"
            write_band(images / place, values, metres, **lossless)
    offset, steps = ("BOA", "BOA_") if level == "2A" else ("RADIO", "")
    offsets = "".join(
        f'<{offset}_ADD_OFFSET band_id="{n}">{-added}</{offset}_ADD_OFFSET>' for n in range(13 * bool(added))
    )
    steps = f"<{steps}QUANTIFICATION_VALUE>10000</{steps}QUANTIFICATION_VALUE>"
    (product / f"MTD_MSIL{level}.xml").write_text(f"<product>{steps}{offsets}</product>")
    return product


def write_item(folder, prefix=""):
    """Earth Search's layout."""
    assets = {"scl": {"href": f"{prefix}SCL.tif"}}
    write_band(folder / "SCL.tif", np.where(CLOUD, 3, 6).astype(np.uint8), 20)
    for place, name in enumerate(("blue", "green", "red", "nir", "swir16")):
        write_band(folder / f"{NAMES[place]}.tif", VALUES[..., place] + 1000, 20 if place == 4 else 10)
        described = [{"nodata": 0, "scale": 1e-4, "offset": -0.1}]
        assets[name] = {"href": f"{prefix}{NAMES[place]}.tif", "raster:bands": described}
    item = {"type": "Feature", "stac_version": "1.0.0", "id": "a", "geometry": None, "links": [], "assets": assets}
    (folder / "item.json").write_text(json.dumps(item | {"properties": {"datetime": "2023-03-01T00:00:00Z"}}))
    return folder / "item.json"


def test_a_product_as_a_folder_a_zip_or_its_metadata(coast_model, tmp_path):
    product = write_sentinel(tmp_path / "downloads")
    zipped = shutil.make_archive(tmp_path / product.stem, "zip", product.parent, product.name)
    for name in (product, product.parent, product / "MTD_MSIL2A.xml", zipped):
        assert (mapped(coast_model, name, tmp_path) == CLOUDED).all()
    result = raftmap.predict(coast_model, product, tmp_path / "maps")
    assert (result.unobserved.cloud_pixels, round(result.unobserved.cloud_hectares)) == (2400, 24)
    assert (read_band(tmp_path / "maps/maps" / f"{product.stem}.tif") == CLOUDED).all()
    assert (mapped(coast_model, product, tmp_path, keep_cloud=True) == RAFTS).all()


@pytest.mark.parametrize("added", [0, 1000])
def test_level_1c_before_and_after_the_offset(added, coast_model, tmp_path):
    assert (mapped(coast_model, write_sentinel(tmp_path, "1C", added), tmp_path) == RAFTS).all()


def test_a_product_is_sliced_labelled_and_reported_on(coast_model, tmp_path):
    product = write_sentinel(tmp_path)
    (chip,) = raftmap.slice_mosaic(product, tmp_path / "chips").chips
    shapes = [{"label": "raft", "shape_type": "rectangle", "points": [[40, 40], [80, 60]]}]
    (tmp_path / f"chips/{chip.name}.json").write_text(json.dumps({"imagePath": f"{chip.name}.jpg", "shapes": shapes}))
    with raftmap.open_dataset(tmp_path / "chips") as dataset:
        (sample,) = dataset.samples("train")
    assert (sample.image == VALUES + 1000).all()
    assert ((sample.mask == 255) == CLOUD).all()
    mapped(coast_model, product, tmp_path)
    raftmap.write_report(tmp_path / "map.tif", tmp_path / "report.html", image=product)
    assert "data:image/jpeg" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_landsat_scene_as_files_or_a_tar(coast_model, tmp_path):
    for place, number in enumerate((2, 3, 4, 5, 6)):
        stored = (VALUES[..., place] / 10_000 + 0.2) / 2.75e-5
        write_band(tmp_path / f"scene/{LANDSAT}_SR_B{number}.TIF", stored.astype(np.uint16))
    write_band(tmp_path / f"scene/{LANDSAT}_ST_B10.TIF", VALUES[..., 0])
    write_band(tmp_path / f"scene/{LANDSAT}_QA_PIXEL.TIF", np.where(CLOUD, 22280, 21952).astype(np.uint16))
    for name in (tmp_path / "scene", shutil.make_archive(tmp_path / LANDSAT, "tar", tmp_path / "scene")):
        assert (mapped(coast_model, name, tmp_path) == CLOUDED).all()


def test_a_stac_item(coast_model, tmp_path):
    assert (mapped(coast_model, write_item(tmp_path / "item"), tmp_path) == CLOUDED).all()


def test_a_file_for_each_band_at_mixed_resolutions(cli, coast_model, tmp_path):
    for place, name in enumerate(NAMES):
        metres = 20 if name == "B11" else 10
        write_band(tmp_path / f"scene/T49QCD_20210301T031001_{name}_{metres}m.tif", VALUES[..., place], metres)
        write_band(tmp_path / f"unnamed/{place}.tif", VALUES[..., place])
    assert (mapped(coast_model, tmp_path / "scene", tmp_path) == RAFTS).all()
    assert "one band each" in cli("slice", tmp_path / "unnamed", "-o", tmp_path / "chips").error


def test_planets_mask_beside_a_scene(coast_model, tmp_path):
    write_stack(tmp_path / "order/20230301_0f22_3B_AnalyticMS_SR_clip.tif")
    flags = np.zeros((200, 200, 8), np.uint8)
    flags[..., 0], flags[..., 5] = ~CLOUD, CLOUD
    write_raster(tmp_path / "order/20230301_0f22_3B_udm2_clip.tif", flags, **GRID)
    assert (mapped(coast_model, tmp_path / "order", tmp_path) == CLOUDED).all()


def test_scenes_in_two_utm_zones_are_joined(coast_model, tmp_path):
    west, east = (pyproj.Transformer.from_crs(4326, epsg, always_xy=True) for epsg in (32649, 32650))
    for name, zone, epsg, longitude in (("a", west, 32649, 113.97), ("b", east, 32650, 114.0)):
        left, top = np.round(zone.transform(longitude, 22), -1)
        write_stack(tmp_path / f"scenes/{name}.tif", crs=f"EPSG:{epsg}", transform=Affine(10, 0, left, 0, -10, top))
    labels = mapped(coast_model, tmp_path / "scenes", tmp_path)
    assert np.bincount(labels.ravel())[:2] == pytest.approx([2 * 35_200, 2 * 4800], rel=0.005)
    with rasterio.open(tmp_path / "map.tif") as raster, Mosaic.open(tmp_path / "scenes") as mosaic:
        # Just inside and just outside a corner of a raft of the second scene.
        places = [east.transform(left + 10 * x, top - 10 * y, direction="INVERSE") for x, y in ((148, 158), (152, 162))]
        assert [labels[raster.index(*west.transform(*place))] for place in places] == [1, 0]
        whole, window = mosaic.read(mosaic.grid.window)[0], rasterio.windows.Window(333, 57, 101, 77)
        assert (mosaic.read(window)[0] == whole[window.toslices()]).all()
