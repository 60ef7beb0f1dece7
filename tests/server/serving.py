"""A real server on loopback, and a client for it."""

import json
import re
import signal
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode


class Reply(NamedTuple):
    status: int
    text: str
    headers: object

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    def __init__(self, port, token=None):
        self.port, self.token = port, token
        self.link = f"http://127.0.0.1:{port}/join/{token}"

    def _opened(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        connection.request(method, path, body, bearer | (headers or {}))
        return connection

    def send(self, method, path, body=None, headers=None):
        with closing(self._opened(method, path, body, headers)) as connection:
            response = connection.getresponse()
            return Reply(response.status, response.read().decode(), response.headers)

    def get(self, path, headers=None):
        return self.send("GET", path, headers=headers)

    def ask(self, *lines, key=None, headers=None):
        return self.send("POST", "/api/requests", json.dumps({"key": key, "lines": lines}), headers)

    def submit(self, path, fields):
        return self.send("POST", path, urlencode(fields), {"Content-Type": "application/x-www-form-urlencoded"})

    @contextmanager
    def events(self, path="/api/events"):
        """Yields each event as it comes, until the stream ends."""
        with closing(self._opened("GET", path)) as connection:
            response = connection.getresponse()
            assert response.status == 200
            yield (json.loads(line.removeprefix(b"data: ")) for line in response if line.startswith(b"data: "))


class Server:
    def __init__(self, gm, options=""):
        self.gm = gm
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(
            gm.command(f"serve {options}" + " --port 0" * ("--port" not in options)), text=True, **streams
        )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.greeting
            self.greeting += line
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)[1])

    def invite(self, player, options=""):
        token = self.gm.json(f"invite {player} --url http://127.0.0.1:{self.port} {options}")["token"]
        return Client(self.port, token)

    def stop(self, how=signal.SIGINT):
        """Returns all that it has said since its greeting."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=60)[0]


@contextmanager
def serving(gm, options=""):
    server = Server(gm, options)
    try:
        yield server
    except BaseException:
        print(server.stop())
        raise
    assert (server.stop(), server.process.returncode) == ("\nStopped.\n", 0)
