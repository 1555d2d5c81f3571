import pytest

from raftmap.data.labels.class_lists import COLOUR, read_class_list
from raftmap.errors import RaftmapError

PLAIN = {0: "background", 1: "oyster raft", 2: "网箱"}


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "classes.txt").write_bytes(text.encode(encoding))
    return read_class_list(tmp_path / "classes.txt").names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "background\noyster raft\n网箱",
        "\r\n Background \r\n\r\noyster\u00a0 raft\t\r\n网箱\r\n\r\n",
        "background\royster raft\r网箱\r",
        "__ignore__\n_background_\noyster raft\n网箱\n",
        "# survey of 2019\nClass names\nbackground\noyster raft\n网箱\n",
        "Qinzhou Bay classes\n\nbackground\noyster raft\n网箱\n",
        '"background";\n"oyster raft";\n"网箱";\n;\n',
        "Survey 2019;\nname;value\nbackground;0\noyster raft;1\n网箱;2\n",
        'sep=;\n"background";"0"\n"oyster raft";"1"\n"网箱";"2"',
        "2,网箱\n0,background\n1,oyster raft\n",
        "0 background\n1 oyster raft\n2 网箱\n",
        "0: background\n1: oyster raft\n2: 网箱\n",
    ],
)
def test_ways_of_writing_one_list(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "water,#000080\nraft,#FFB000",
        "water,0,0,128\nraft,255,176,0",
        "# label:color_rgb:parts:actions\nwater:0,0,128::\nraft:255,176,0::",
        "0 0 128\twater\n255 176 0\traft",
    ],
)
def test_colours(tmp_path, text):
    assert read(tmp_path, text) == {COLOUR + 0x000080: "water", COLOUR + 0xFFB000: "raft"}


@pytest.mark.parametrize("names", [["type 1", "type 2"], ["rafts 2011", "cages 2019"], ["0", "1"], ["sea", "a, b"]])
def test_digits_and_commas_in_names_stay_there(tmp_path, names):
    assert read(tmp_path, "\n".join(names)) == dict(enumerate(names))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "names no classes"),
        ("Our classes\nbackground\nraft", "may be a title"),
        ("Dubai\n\nland\nwater", "may be a title"),
        ("name,value,note\nsea,0,seen\nraft,1,seen", "columns other than"),
        ("sea,n/a\nraft,1", "needs a value"),
        ("water,0\nraft", "needs a value"),
        ("water,0\nraft,0", "needs a value"),
        ("water,0\nraft,#ffb000", "same kind"),
        ("water\nraft,1", "needs a value"),
        ("background, raft, cage", "one class name on each line"),
        ("\n".join(f"class_{number}" for number in range(256)), "limit of 255"),
    ],
)
def test_unclear_lists_are_refused(tmp_path, text, cause):
    with pytest.raises(RaftmapError, match=cause):
        read(tmp_path, text)
