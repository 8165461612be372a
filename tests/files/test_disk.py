import os

import pytest

from pacenote import BadInput
from pacenote.files.disk import read_bytes, save_text


def test_a_save_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    save_text(tmp_path / "race", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"race: it cannot be written \(no space left"):
        save_text(tmp_path / "race", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_save_follows_a_link_and_keeps_the_files_permissions(tmp_path):
    (tmp_path / "race").touch(mode=0o600)
    (tmp_path / "link").symlink_to("race")
    save_text(tmp_path / "link", "new")
    assert (tmp_path / "race").read_text() == "new"
    assert (tmp_path / "race").stat().st_mode & 0o777 == 0o600


def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadInput, match="not an ordinary file"):
        save_text(tmp_path / "pipe", "text")


def test_a_file_may_reach_the_limit_but_not_pass_it(tmp_path):
    (tmp_path / "big").write_bytes(bytes(2**20))
    assert len(read_bytes(tmp_path / "big", 2**20)) == 2**20
    with pytest.raises(BadInput, match="over the limit"):
        read_bytes(tmp_path / "big", 2**20 - 1)
