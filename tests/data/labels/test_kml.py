import zipfile

import pytest
from pyproj import Transformer

from raftmap.errors import RaftmapError
from tests.data.labels.reading import count
from tests.data.samples import UTM, UTM_CRS, noise, write_raster

DEGREES = Transformer.from_crs(UTM_CRS, 4326, always_xy=True).transform


def mark(left, width, top=2, bottom=12):
    corners = [(left, top), (left + width, top), (left + width, bottom), (left, bottom), (left, top)]
    text = " ".join("{:.10f},{:.10f},0".format(*DEGREES(*UTM @ corner)) for corner in corners)
    ring = f"<outerBoundaryIs><LinearRing><coordinates>{text}</coordinates></LinearRing></outerBoundaryIs>"
    return f"<Placemark><name>Untitled Polygon</name><Polygon>{ring}</Polygon></Placemark>"


def folder(name, *content):
    return f"<Folder><name>{name}</name>{''.join(content)}</Folder>"


def count_kmz(root, content, **options):
    with zipfile.ZipFile(root / "labels.kmz", "w") as archive:
        document = f"<Document><name>labels.kmz</name>{folder('My Places', content)}</Document>"
        archive.writestr("doc.kml", f'<kml xmlns="http://www.opengis.net/kml/2.2">{document}</kml>')
    whole = f'<kml xmlns="http://www.opengis.net/kml/2.2">{mark(-5, 40, -5, 25)}</kml>'
    (aoi := root / "aoi.kml").write_text(whole)
    return count(root / "labels.kmz", image=write_raster(root / "bay.tif", noise()), aoi=aoi, **options)


def test_the_innermost_folders_are_the_classes(tmp_path):
    north = folder("north", folder("raft", mark(1, 5)), folder("网箱", mark(10, 2)))
    content = north + folder("south", folder("raft", mark(20, 4)))
    assert count_kmz(tmp_path, content) == {"background": 490, "raft": 90, "网箱": 20}
    with pytest.raises(RaftmapError, match="1 features have no value in the field 'folder'"):
        count_kmz(tmp_path, content + mark(26, 2))


def test_folders_of_places_are_one_class(tmp_path):
    north = folder("north", mark(1, 5))
    assert count_kmz(tmp_path, north) == {"background": 550, "target": 50}
    (listed := tmp_path / "classes.txt").write_text("raft")
    assert count_kmz(tmp_path, north + folder("south", mark(20, 4)), classes=listed) == {"background": 510, "raft": 90}
