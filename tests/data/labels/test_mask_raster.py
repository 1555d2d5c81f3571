import numpy as np
import pytest
import rasterio
import shapely
from affine import Affine
from pyproj import Transformer

from raftmap.classes import ClassTable
from raftmap.data.prepare.prepare import read_samples
from raftmap.errors import RaftmapError
from tests.data.labels.test_gis import SIZE, stitch, write_features
from tests.data.samples import UTM, UTM_CRS, box_mask, load, noise, write_raster

RAFT = box_mask(100, 140, 250, 300, size=SIZE)
BOTH = RAFT + box_mask(200, 210, 20, 40, 2, SIZE)


@pytest.fixture
def bay(tmp_path):
    return write_raster(tmp_path / "bay.tif", noise(0, *SIZE))


def write_mask(folder, values, names=None, **profile):
    path = write_raster(folder / "mask.tif", values[..., None], **profile)
    if names:
        with rasterio.open(path, "r+") as raster:
            raster.update_tags(CLASS_NAMES=names)
    return path


def test_names_come_from_the_map_and_nodata_is_ignored(tmp_path, bay):
    values = BOTH.copy()
    values[:10] = 255
    dataset, samples = load(write_mask(tmp_path, values, '["water", "raft", "cage"]', nodata=255), image=bay)
    assert (dataset.classes.names, dataset.classes.background) == (("water", "raft", "cage"), 0)
    assert (stitch(samples) == values).all()
    assert (samples["bay_y000150_x000174"].image == noise(0, *SIZE)[150:, 174:348]).all()


@pytest.mark.parametrize(
    ("values", "nodata"),
    [
        (RAFT, None),
        (RAFT * 255, None),
        (RAFT, 0),
        (np.where(RAFT, 7, 255).astype("uint8"), 255),
        (np.where(RAFT, 1, np.nan).astype("float32"), np.nan),
    ],
)
def test_one_unnamed_class_lies_on_background(tmp_path, bay, values, nodata):
    mask = write_mask(tmp_path, values, nodata=nodata)
    dataset, samples = load(mask, image=bay)
    assert dataset.classes.names == ("background", "target")
    assert (stitch(samples) == RAFT).all()
    scored = read_samples(mask, ClassTable.from_names(["raft", "background"]), image=bay)
    assert sum((sample.mask == 0).sum() for sample in scored) == 2000


def test_nodata_of_0_beside_several_classes_is_background_only_by_name(tmp_path, bay, caplog):
    dataset, samples = load(write_mask(tmp_path, BOTH, nodata=0), image=bay)
    assert dataset.classes.names == ("class_1", "class_2")
    assert np.bincount(stitch(samples).ravel())[:2].tolist() == [2000, 200]
    assert "declares 0 as nodata" in caplog.text
    (listed := tmp_path / "classes.txt").write_text("background\nraft\ncage")
    assert (stitch(load(tmp_path / "mask.tif", image=bay, classes=listed)[1]) == BOTH).all()
    values = BOTH.copy()
    values[:10] = 255
    named = write_mask(tmp_path, values, '["background", "raft", "cage"]', nodata=0)
    assert (stitch(load(named, image=bay)[1]) == values).all()


def test_a_coarser_mask_over_a_part_labels_only_that_part(tmp_path, bay):
    place = UTM @ Affine.translation(200, 60) @ Affine.scale(2)
    _, samples = load(write_mask(tmp_path, RAFT[60:200:2, 200:400:2], transform=place, nodata=0), image=bay)
    expected = np.full(SIZE, 254)
    expected[60:200, 200:400] = RAFT[60:200, 200:400]
    assert (stitch(samples) == expected).all()


def test_a_mask_in_degrees_gives_each_pixel_the_value_under_its_centre(tmp_path, bay):
    rows, columns = np.indices(SIZE) + 0.5
    lon, lat = Transformer.from_crs(UTM_CRS, 4326, always_xy=True).transform(*UTM @ (columns, rows))
    place, values = Affine(1e-4, 0, lon.min() + 3e-4, 0, -1e-4, lat.max() - 2e-4), np.eye(8, 15, dtype="uint8")
    x, y = (np.floor(part).astype(int) for part in ~place @ (lon, lat))
    expected = np.where((x >= 0) & (x < 15) & (y >= 0) & (y < 8), x == y, 254)
    found = stitch(load(write_mask(tmp_path, values, transform=place, crs="EPSG:4326", nodata=0), image=bay)[1])
    assert (found.clip(max=254) != expected).sum() < 20


def test_aoi_limits_the_labels(tmp_path, bay):
    aoi = write_features(tmp_path / "aoi.geojson", [(shapely.box(240, 90, 280, 150), "")])
    found = stitch(load(write_mask(tmp_path, RAFT), image=bay, aoi=aoi)[1])
    assert np.bincount(found.ravel())[:2].tolist() == [1200, 1200]


def test_refusals(tmp_path, bay):
    with pytest.raises(RaftmapError, match="name the imagery under it with --image"):
        load(write_mask(tmp_path, RAFT))
    with pytest.raises(RaftmapError, match="does not overlap"):
        load(write_mask(tmp_path, RAFT, transform=UTM @ Affine.translation(9000, 0)), image=bay)
    (listed := tmp_path / "classes.txt").write_text("background\nraft")
    with pytest.raises(RaftmapError, match="holds the values 2, for which"):
        load(write_mask(tmp_path, BOTH), image=bay, classes=listed)
