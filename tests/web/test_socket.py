import pytest
from starlette.websockets import WebSocketDisconnect

from tests.distance import bearer, seated
from tests.hosts import new_match

SOCKET = "ws://127.0.0.1:8000/api/tables/{}/socket"


def test_only_the_seats_link_moves_and_the_move_arrives_on_the_socket(client, host):
    made = seated(host, new_match(("Ann", "Bo")))
    path, body = f"/tables/{made.id}/page/move", {"version": 0, "seat": 0, "move": "tyres snow"}
    with client.websocket_connect(SOCKET.format(made.id)) as socket:
        assert socket.receive_json()["awaited"] == [1]
        for headers in ({}, *map(bearer, ("", "wrong", made.seats[1], made.host))):
            assert client.post(path, json=body, headers=headers).status_code == 403
        assert client.post(path, json=body, headers=bearer(made.seats[0])).status_code == 204
        news = socket.receive_json()
    assert (news["awaited"], news["steps"][0]["text"]) == ([2], "seat 1: tyres snow")


def test_a_socket_is_refused_to_another_site_and_closed_if_there_is_no_table(client, host):
    address = SOCKET.format(host.create(new_match()))
    elsewhere = {"origin": "http://elsewhere.test"}
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(address, headers=elsewhere):
        pass
    with client.websocket_connect(SOCKET.format("none")) as socket:
        assert socket.receive()["code"] == 4404
