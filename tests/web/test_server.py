import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
from click.testing import CliRunner

from lsrl.cli.serve import command
from lsrl.web.server import REQUEST_TYPE
from tests.web.asking import body, grid


@pytest.fixture(scope="module")
def client(server_address):
    headers = {"Content-Type": REQUEST_TYPE}
    with httpx.Client(base_url=server_address, headers=headers, timeout=120, trust_env=False) as c:
        yield c


def test_it_listens_only_on_this_computer(server_address):
    assert urlsplit(server_address).hostname == "127.0.0.1"


def test_the_page_comes_with_a_strict_policy(client):
    response = client.get("/")
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "set-cookie" not in response.headers


@pytest.mark.parametrize("path", ["/handler.py", "/js/%2e%2e/%2e%2e/handler.py", "/js"])
def test_only_the_pages_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_a_form_from_another_site_cannot_ask_for_work(client):
    response = client.post("/api", content=b"{}", headers={"Content-Type": "text/plain"})
    assert response.status_code == 415


def test_a_large_upload_is_refused_before_it_is_sent(server_address):
    place = urlsplit(server_address)
    head = f"POST /api HTTP/1.1\r\nHost: x\r\nContent-Type: {REQUEST_TYPE}\r\n"
    with socket.create_connection((place.hostname, place.port), timeout=120) as connection:
        connection.sendall(f"{head}Content-Length: 30000000\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_an_upload_of_unstated_length_is_cut_off(client):
    response = client.post("/api", content=(b"1" * 1_000_000 for _ in range(27)))
    assert response.status_code == 413
    assert "25,000,000" in response.json()["problems"]["general"]


def test_a_class_at_once_each_get_their_own_answer(client):
    def slope_for(student):
        table = grid(x=[0, 1, 2], y=[0, student + 1, 2 * student])
        sent = body({"action": "analyze", "fields": {"x": "0", "y": "1"}}, table)
        return client.post("/api", content=sent).json()["line"]["slope"]

    with ThreadPoolExecutor(35) as students:
        assert list(students.map(slope_for, range(1, 36))) == pytest.approx(range(1, 36))


def test_a_port_in_use_gets_a_message(server_address):
    result = CliRunner().invoke(command, ["--port", str(urlsplit(server_address).port)])
    assert "Choose another --port" in str(result.exception)
