"""nginx on loopback, configured by the hosting page."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPSConnection
from pathlib import Path

from tests.seneschal.visitor import Visitor

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
PAGE = Path(__file__).parents[2] / "docs/hosting.md"


def documented(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Proxy:
    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.log = folder / "nginx.log"

    @contextmanager
    def in_front_of(self, server):
        self._make_a_certificate()
        (configuration := self.folder / "nginx.conf").write_text(self._configuration(server))
        command = [NGINX, "-p", self.folder, "-c", configuration, "-e", "stderr"]
        with self.log.open("w") as log, subprocess.Popen(command, stderr=log) as nginx:
            try:
                self._wait_for(nginx)
                yield
            finally:
                nginx.terminate()

    def _configuration(self, server):
        """The page's own words, with this test's names, ports and files."""
        site = documented("nginx")
        for theirs, ours in {
            "/etc/letsencrypt/live/table.example.org": self.folder,
            "table.example.org": "localhost",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "http://127.0.0.1:8000": f"http://127.0.0.1:{server.port}",
        }.items():
            assert theirs in site
            site = site.replace(theirs, str(ours))
        modules = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{each}_temp_path {each};" for each in modules)
        return (
            "daemon off; master_process off; pid nginx.pid; events {} "
            f"http {{ access_log {self.log}; {spools} {site} }}"
        )

    def _make_a_certificate(self):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
            "-subj /CN=localhost -addext subjectAltName=DNS:localhost "
            "-keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def _wait_for(self, nginx):
        while nginx.poll() is None:
            with suppress(ConnectionRefusedError):
                return socket.create_connection(("127.0.0.1", self.port)).close()
            time.sleep(0.02)
        raise RuntimeError(f"nginx didn't start:\n{self.log.read_text()}")


class Traveller(Visitor):
    """A visitor who comes through the proxy."""

    def connect(self):
        return HTTPSConnection(
            "localhost",
            self.server.port,
            timeout=60,
            source_address=(self.address, 0),
            context=self.server.trust,
        )

    def open(self, method, path, body=None, **headers):
        return super().open(method, path, body, **{"Origin": self.server.url, **headers})
