import base64
import json

import numpy as np
import pytest
from PIL import Image

from raftmap.data.labels.photos import Photo, assign_groups, read_photos
from raftmap.errors import RaftmapError
from tests.photos import photo, write_classes
from tests.scenes import write_raster


def listing(path, encoding=None):
    return sorted((p.path.name, p.label, p.split) for p in read_photos([path], None, encoding))


def test_every_way_of_saving_a_photo_gives_its_pixels(tmp_path):
    pixels = photo("raft", 0)
    image, exif = Image.fromarray(pixels), Image.Exif()
    exif[274] = 6
    image.rotate(90).save(tmp_path / "turned.jpg", quality=100, subsampling=0, exif=exif)
    image.convert("CMYK").save(tmp_path / "cmyk.jpg", quality=100)
    image.convert("RGBA").save(tmp_path / "rgba.png")
    image.convert("P", palette=Image.Palette.ADAPTIVE).save(tmp_path / "palette.gif")
    image.resize((768, 768), Image.Resampling.NEAREST).save(tmp_path / "large.jpg", quality=100)
    for name in ("plain.tif", "plain.webp", "plain.bmp"):
        image.save(tmp_path / name, lossless=True)
    image.convert("CMYK").save(tmp_path / "cmyk.tif")
    image.rotate(90).save(tmp_path / "turned.tif", exif=exif)
    for file in tmp_path.iterdir():
        assert np.abs(Photo(file, "").read(48).astype(int) - pixels).mean() < 2.5, file.name

    image.convert("L").save(tmp_path / "grey.png")
    assert (Photo(tmp_path / "grey.png", "").read(48) == np.asarray(image.convert("L"))[..., None]).all()
    image.putalpha(0)
    image.save(tmp_path / "clear.png")
    assert (Photo(tmp_path / "clear.png", "").read(48) == 128).all()
    with pytest.raises(RaftmapError, match="uint16"):
        Photo(write_raster(tmp_path / "deep.tif", pixels.astype(np.uint16)), "").read(48)


@pytest.mark.parametrize(("train", "test"), [("Train", "test"), ("seg_train", "seg_test"), ("training set", "Testing")])
def test_folders_give_classes_and_splits_and_stray_files_are_ignored(tmp_path, train, test):
    write_classes(tmp_path / train, (1, 1, 0))
    write_classes(tmp_path / test, (1, 0, 0), first_seed=5)
    (tmp_path / train / "kelp" / "0.json").write_text('{"imagePath": "0.png", "shapes": [], "flags": {"blurry": true}}')
    for stray in (f"{train}/kelp/Thumbs.db", f"{train}/kelp/._0.png", "notes.txt", "cover.png", "notes.json"):
        (tmp_path / stray).write_text("x")
    assert listing(tmp_path) == [("0.png", "kelp", "train"), ("0.png", "raft", "train"), ("5.png", "kelp", "test")]
    assert listing(tmp_path / test) == [("5.png", "kelp", None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_table_reads_alike_however_a_spreadsheet_saved_it(tmp_path, encoding, delimiter):
    text = 'Survey\n\nFile Name|Note| Class |Split\r\na\\1.png|"x,; y"| 蚝排 |Train\r\n|||\r\nb/2.png||sea|TEST\r\n'
    (tmp_path / "t.csv").write_bytes(text.replace("|", delimiter).encode(encoding))
    assert listing(tmp_path / "t.csv", "gbk" if encoding == "gbk" else None) == [
        ("1.png", "蚝排", "train"),
        ("2.png", "sea", "test"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a.png,raft", "no columns named path and label"),
        ("path,label\na.png,", "line 2"),
        ("path,label\na,b.png,raft", "in quotes"),
        ("path,label,class\na.png,raft,1", "could be the label"),
        ("path,label,split\na.png,raft,tset", "write train, val or test"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(RaftmapError, match=cause):
        listing(tmp_path / "t.csv")


def test_labelme_flags_name_the_class_of_a_file_or_an_embedded_image(tmp_path):
    def save(name, flags, **rest):
        (tmp_path / f"{name}.json").write_text(
            json.dumps({"imagePath": f"{name}.png", "shapes": [], "flags": flags} | rest)
        )

    Image.fromarray(photo("raft", 0)).save(tmp_path / "a.png")
    save("a", {"raft": True, "kelp": False})
    save("b", {"raft": False, "kelp": True}, imageData=base64.b64encode((tmp_path / "a.png").read_bytes()).decode())
    save("c", {"raft": False, "kelp": False})
    first, second = read_photos([tmp_path], None, None)
    assert (first.label, second.label, first.digest()) == ("raft", "kelp", second.digest())
    assert (second.read(48) == photo("raft", 0)).all()
    save("c", {"raft": True, "kelp": True})
    with pytest.raises(RaftmapError, match="tick one"):
        listing(tmp_path)


def test_groups_are_found_by_the_end_of_the_path_and_none_may_be_missing(tmp_path):
    photos, table = read_photos([write_classes(tmp_path / "d", (2, 1, 0))], None, None), tmp_path / "g.csv"
    table.write_text("path,group\nkelp\\0.png,a\n1.PNG,b\nd/raft/0.png,c\n")
    assert [p.group for p in assign_groups(photos, table, None)] == ["a", "b", "c"]
    for text, cause in (("0.png,a\n", "no group"), ("0.png,a\n0.png,c\n1.png,b\n", "several groups")):
        table.write_text("path,group\n" + text)
        with pytest.raises(RaftmapError, match=cause):
            assign_groups(photos, table, None)
