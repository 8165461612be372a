from tests.web.test_pages import JSON

SHORT = """format = 1
game = "rallyman"
name = "Hop"
stages = [{ name = "A", road = [{ straight = 1 }] }]
"""


def test_a_stage_of_one_space_is_singular(client):
    form = {"data": {"source": "file", "driver-1": "person"}, "files": {"file": ("a.toml", SHORT)}}
    card = client.post("/games/rallyman/preview", headers=JSON, **form)
    table = client.post("/games/rallyman/tables", headers=JSON, **form)
    for page in (card, client.get(f"{table.url.path}/sheet")):
        assert "1 space" in page.text
        assert "1 spaces" not in page.text
