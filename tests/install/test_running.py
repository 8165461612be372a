"""Real server processes, with real sockets."""

import json
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from pacenote.web.server import SOCKET_MESSAGE_BYTES
from tests.consulting import steps_of
from tests.distance import bearer, seated
from tests.hosts import new_match, open_host, served
from tests.install.test_serving import ROOT, connect
from tests.postgres import PASSWORD

pytestmark = pytest.mark.slow


def socket_to(address, made):
    path = f"/api/tables/{made.id}/socket?since=0"
    return open_socket(address.replace("http", "ws") + path, proxy=None, open_timeout=120)


def send(address, made, seat, text):
    path, link = f"/api/tables/{made.id}/seats/{seat + 1}", bearer(made.seats[seat])
    with connect(address) as client:
        sent = {"version": client.get(path, headers=link).json()["version"], "move": text}
        client.post(f"{path}/moves", json=sent, headers=link).raise_for_status()


def hear(socket):
    return [step["text"] for step in json.loads(socket.recv(120))["steps"]]


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(120)
    return closed.value.rcvd.code


def test_two_processes_share_a_live_table_across_a_restart_of_the_database(postgres, capfd):
    url = postgres.new_database()
    with (
        served(env={"PACENOTE_DB": url}) as (first, here),
        served("--db", url) as (_, there),
        closing(open_host(url)) as host,
    ):
        made = seated(host, new_match(("Ann", "Bo")))
        with socket_to(here, made) as ann, socket_to(there, made) as bo:
            assert hear(ann) == hear(bo) == []
            send(here, made, 0, "tyres asphalt")
            assert hear(bo) == hear(ann) == ["seat 1: tyres asphalt"]
            send(there, made, 1, "tyres snow")
            assert hear(ann) == hear(bo) == ["seat 2: tyres snow"]
            with postgres.stopped():
                pass
            send(here, made, 0, "1")
            assert hear(bo) == hear(ann) == steps_of(host, made.id)[2:] != []
        first.terminate()
        printed = first.stdout.read()
    assert "Races are kept in postgresql://pacenote@" in printed
    assert PASSWORD not in printed + capfd.readouterr().err


def test_a_long_message_closes_its_socket_and_open_sockets_hold_up_no_stop(host, database, capfd):
    made = seated(host, new_match())
    with (
        served("--db", database) as (server, address),
        socket_to(address, made) as quiet,
        socket_to(address, made) as talkative,
    ):
        assert hear(quiet) == hear(talkative) == []
        talkative.send("x" * (SOCKET_MESSAGE_BYTES + 1))
        assert closing_code(talkative) == 1009
        server.send_signal(signal.SIGINT)
        assert closing_code(quiet) == 1012
        assert server.wait(120) == 0
    assert "graceful shutdown exceeded" not in capfd.readouterr().err


@pytest.mark.both_databases
def test_a_server_killed_under_load_loses_and_doubles_no_move(database):
    command = [sys.executable, ROOT / "benchmarks" / "kills.py", "--kills", "2", "--db", database]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "\n0 lost or doubled" in done.stdout
