"""The two ways to run the page, and a browser to open it in."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PATIENCE_MS = 120_000
SUBFOLDER = "teachers/room 12/lsrl"
_QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def lsrl_serve():
    """The address of a real `lsrl serve`."""
    command = [sys.executable, "-m", "lsrl", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


class _PlainFiles(SimpleHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # A page may be closed during a download.
            super().handle()

    def log_message(self, *arguments):
        pass


@contextmanager
def static_host(folder):
    """The address of a host that does nothing but send files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainFiles, directory=folder)) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


def launch_chromium(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)


def settle(page):
    """Wait until the page has started and every request has its reply."""
    page.wait_for_selector("#starting", state="hidden", timeout=PATIENCE_MS)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_selector("body:not(.busy)", timeout=PATIENCE_MS)


def paste(page, text):
    """Paste into whatever has the focus, without touching the machine's clipboard."""
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const options = { clipboardData, bubbles: true, cancelable: true };
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        text,
    )


def center(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
