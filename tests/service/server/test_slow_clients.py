import http.client
import json
import socket

import pytest
import requests

from tests.support.live import Server

HASTY = "from parcellus_service.server import http; http.REQUEST_SECONDS = 0.5"
POST = b"POST /v1/players HTTP/1.1\r\nHost: x\r\n"


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hasty") / "data", prelude=HASTY) as server:
        yield server
    assert server.faults == []


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"POST /v1/pla", 408),
        (POST, 408),
        (POST + b"Content-Length: 100\r\n\r\n{", 408),
        (POST + b"Content-Length: 999999999999\r\n\r\n{", 413),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n" + b"1000\r\n%b\r\n" % (b" " * 4096) * 20, 413),
        (POST + b"Transfer-Encoding: chunked\r\n\r\nnot a size\r\n", 400),
    ],
    ids=range(6),
)
def test_a_request_that_never_ends_gets_one_answer_and_is_closed(hasty, sent, status):
    with socket.create_connection(("127.0.0.1", hasty.port), timeout=20) as connection:
        connection.sendall(sent)
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert (response.status, json.load(response)["status"], connection.recv(1)) == (status, status, b"")


def test_a_client_that_sends_all_before_it_reads_still_gets_its_answer(hasty):
    assert requests.post(f"{hasty.url}/v1/players", data=b" " * 20_000_000, timeout=20).json()["code"] == "too_large"
