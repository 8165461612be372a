"""Other processes against a real server."""

import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

from tests.distance import bearer
from tests.hosts import course_text, served

pytestmark = pytest.mark.slow

BOT = Path(__file__).parents[2] / "examples" / "seat_bot.py"
BOBS = "format = 1\ngame = 'bobsleigh'\nname = 'Chute'\ncorners = [{ name = 'A', kind = 'easy' }]"


@pytest.fixture
def address(tmp_path):
    with served("--db", tmp_path / "tables.db", "--raise-limits", 100) as (_, address):
        yield address


@pytest.mark.parametrize("course", [course_text(), BOBS], ids=["rallyman", "bobsleigh"])
def test_the_example_bot_claims_a_seat_and_finishes_the_race(address, course):
    table = {"course": course, "seats": [{}, {"bot": "novice"}]}
    made = httpx2.post(f"{address}/api/tables", json=table, timeout=60).json()
    line = [sys.executable, BOT, made["invitation"]["url"], "Robbie"]
    said = subprocess.run(line, capture_output=True, text=True, timeout=300, check=True).stdout
    state = httpx2.get(f"{address}/api/tables/{made['id']}", timeout=60).json()
    assert state["status"] == "finished"
    assert said.splitlines()[1:] == [f"{row['place']} {row['name']}" for row in state["standings"]]


@pytest.mark.parametrize("whose", ["seat", "host"])
def test_schemathesis_finds_no_server_error_and_no_undescribed_answer(address, tmp_path, whose):
    """It is given a real table and link, or else it would never get past the door."""
    with httpx2.Client(base_url=f"{address}/api/tables", timeout=60) as api:
        made = api.post(
            f"{address}/api/tables", json={"course": "first-gear", "seats": [{}]}
        ).json()
        claim, boss = {"name": "Ann", "entropy": "words"}, bearer(made["host"]["secret"])
        seat = api.post(f"/{made['id']}/seats/1/claim", json=claim, headers=boss).json()
    link = (seat if whose == "seat" else made["host"])["secret"]
    fixed = f"[parameters]\n'path.table_id' = '{made['id']}'\n" + "'path.seat' = 1\n" * (
        whose == "seat"
    )
    (tmp_path / "schemathesis.toml").write_text(fixed)
    checks = "not_a_server_error,response_schema_conformance"
    line = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{address}/openapi.json"),
        *("--seed", "1", "--max-examples", "30", "--checks", checks, "--no-color"),
        *("--header", f"Authorization: Bearer {link}", "--exclude-method", "DELETE"),
        *("--phases", "examples,coverage,fuzzing", "--generation-database", "none"),
        *("--suppress-health-check", "all", "--request-timeout", "120"),
    ]
    ran = subprocess.run(line, capture_output=True, text=True, cwd=tmp_path, timeout=800)
    assert ran.returncode == 0, ran.stdout[-6000:] + ran.stderr[-2000:]
    assert " passed" in ran.stdout
