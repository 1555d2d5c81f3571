import pytest

from raftmap.errors import RaftmapError
from raftmap.files.tables import read_table


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_the_header_is_found_under_a_title_and_rows_are_as_long_as_it(tmp_path, delimiter):
    text = "Survey of 2019\n\nEasting (m),Image path\n1,a\n\nEasting (m),Image path\n2\n3,c,,\n"
    (path := tmp_path / "a.csv").write_text(text.replace(",", delimiter))
    found = read_table(path, None, lambda keys: keys[:2] == ["easting", "image_path"])
    assert found == (["Easting (m)", "Image path"], [(4, ["1", "a"]), (7, ["2", ""]), (8, ["3", "c"])])
    assert read_table(path, None, lambda keys: "northing" in keys) is None
    path.write_text("x,y\n1,2,3\n".replace(",", delimiter))
    with pytest.raises(RaftmapError, match="line 2: there are more values"):
        read_table(path, None, lambda keys: "y" in keys)
