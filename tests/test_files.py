import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.files import MAX_TEXT_BYTES, atomic_write, read_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_as_people_save_it(tmp_path, encoding, line_end):
    (tmp_path / "file").write_bytes(f"café “one”{line_end}two".encode(encoding))
    assert read_text(tmp_path / "file") == "café “one”\ntwo"


def test_what_cannot_be_read(tmp_path):
    (tmp_path / "big").write_bytes(b" " * (MAX_TEXT_BYTES + 1))
    for name, cause in [("big", "over the limit"), ("absent", "No such file"), (".", "directory")]:
        with pytest.raises(FiftyTwoError, match=cause):
            read_text(tmp_path / name)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path, force=True) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    with pytest.raises(FiftyTwoError, match="already exists"), atomic_write(path):
        pass
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("file", "old")]
