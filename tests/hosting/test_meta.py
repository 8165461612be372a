import json

import pytest
from msgspec import DecodeError

from pacenote.hosting.meta import HOST, access_to, read_meta, write_meta
from pacenote.kit.web.access import Access

STORED = {"pace": "live", "links": {"seat 10": "a", "host": "b"}, "stand_ins": {"1": "club"}}


def test_links_are_stored_as_the_release_stored_them():
    meta = read_meta(json.dumps(STORED))
    assert (meta.links, meta.stand_ins) == ({10: "a", HOST: "b"}, {1: "club"})
    assert access_to(meta, {"a"}) == Access(seats=(10,))
    assert json.loads(write_meta(meta)) == STORED


@pytest.mark.parametrize("links", [{"seat x": "a"}, {"guest": "a"}, {"host": 1}, []])
def test_a_link_that_is_nobodys_is_damage(links):
    with pytest.raises(DecodeError):
        read_meta(json.dumps({"links": links}))
