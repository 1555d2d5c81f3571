import time

import pytest

from raftmap.errors import RaftmapError
from raftmap.parallel import map_ahead


def refuse(value):
    raise RaftmapError(f"{value} is bad")


@pytest.mark.parametrize("failing", ["function", "items"])
def test_a_failure_yields_exactly_what_came_before_it(failing):
    def work(value):
        time.sleep(0.02)
        return refuse(value) if value == 3 else value

    items = (refuse(value) if value == 3 and failing == "items" else value for value in range(9))
    found = []
    with pytest.raises(RaftmapError, match="3 is bad"):
        found.extend(map_ahead(work, items, 2, items_per_thread=2))
    assert found == [0, 1, 2]
