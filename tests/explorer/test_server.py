"""The guards of a real `gridsim edit`, started here on loopback."""

import json
import signal
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from gridsim.cli import main
from gridsim.explorer.server import LARGEST_REQUEST
from tests.explorer.browser import server


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with server(tmp_path_factory.mktemp("served"), "ravine") as process:
        yield urlsplit(process.address)


def request(address, path, body=None, **headers):
    connection = HTTPConnection(address.netloc)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    return response.status, response.read(), response.headers


def test_it_answers_its_own_page(address):
    assert address.hostname == "127.0.0.1" and len(address.path) > 30
    status, page, headers = request(address, address.path)
    assert status == 200 and b"page.js" in page
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    origin = f"http://{address.netloc}"
    _, reply, _ = request(address, address.path + "api", '{"do": "state"}', Origin=origin)
    assert json.loads(reply)["state"]["map"]["title"] == "Goblin Ravine"


@pytest.mark.parametrize("path", ["/", "/api", "/app.js", "/wrong/api", "/%C3%A9/api", "//api"])
def test_it_needs_the_token(address, path):
    assert request(address, path)[0] == request(address, path, '{"do": "state"}')[0] == 403


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "maps.example"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://maps.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_it_refuses_a_request_that_names_another_host_or_origin(address, header):
    assert request(address, address.path + "api", '{"do": "state"}', **header)[0] == 403


@pytest.mark.parametrize("name", ["../server.py", "..%2Fserver.py", "%2e%2e/work.py", "ravine.txt"])
def test_it_serves_only_its_own_files(address, name):
    assert request(address, address.path + name)[0] == 404


def test_it_limits_the_size_of_a_request(address):
    api = address.path + "api"
    assert request(address, api, "", Content_Length=str(LARGEST_REQUEST + 1))[0] == 413
    chunks = iter([b" " * LARGEST_REQUEST, b"{"])  # with no length stated
    assert request(address, api, chunks)[0] == 413
    assert request(address, api, "{")[0] == request(address, api, "[" * 100_000)[0] == 400


def test_a_port_in_use_and_a_missing_map_are_told(address):
    result = CliRunner().invoke(main, ["edit", "--port", str(address.port), "--no-browser"])
    assert (result.exit_code, "cannot be used" in result.output) == (2, True)
    result = CliRunner().invoke(main, ["edit", "ravin"])
    assert (result.exit_code, 'Did you mean "ravine"' in result.output) == (2, True)


def test_ctrl_c_stops_it(tmp_path):
    with server(tmp_path, "new.txt") as process:
        address = urlsplit(process.address)
        request(address, address.path + "api", '{"do": "save"}')
        process.send_signal(signal.SIGINT)
        process.wait(30)
    assert (tmp_path / "new.txt").read_text().startswith("[terrain]")
