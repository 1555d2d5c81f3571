import pytest

from raftmap.analysis import features, zones
from raftmap.geo.maps import classmap


@pytest.fixture(scope="module")
def many_seams():
    """Strips of 4 rows in batches of a few runs, so that a tiny map crosses every kind of seam."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(classmap, "STRIP_ROWS", 4)
        patch.setattr(classmap, "BATCH_RUNS", 6)
        patch.setattr(classmap, "_CHUNK_PX", 1)
        patch.setattr(zones, "BATCH_RUNS", 3)
        patch.setattr(features, "_TABLE_POINTS", 60)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder that the examples of a property test share."""
    return tmp_path_factory.mktemp("examples")
