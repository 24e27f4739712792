"""A real `parcellus-server serve` process."""

import os
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from string import punctuation
from urllib.parse import quote

from tests.support.forks import Fork, run_fork
from tests.support.needs import not_quick

COMMAND = [sys.executable, "-m", "parcellus_service"]
# Most tests move by the API and then read their mail. An empty value gives the default back.
MAIL_AT_ONCE = {"PARCELLUS_MAIL_HOLD": "0"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(look, seconds=20):
    """Wait for another process to get something done, and return what `look` then finds."""
    until, pause = time.monotonic() + seconds, 0.02
    while not (found := look()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(pause)
        pause = min(pause * 1.3, 0.1)
    return found


def ask(url, method, path, headers=None, data=None, timeout=60):
    """One request, for a fifth of the work that `requests` does. Returns the status, the headers and the body."""
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=timeout)) as connection:
        target = quote(path, safe=punctuation)
        connection.request(method, target, data.encode() if isinstance(data, str) else data, headers or {})
        with connection.getresponse() as answer:
            return answer.status, answer.headers, answer.read()


class Server:
    """Its processes are forks, unless a `command` is given to start them from nothing. A fork first runs `prelude`."""

    def __init__(self, data_dir, command=None, prelude="", **settings):
        not_quick()
        self.command, self.prelude = command, prelude
        self.data_dir = data_dir
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = data_dir.with_name(f"{data_dir.name}-{self.port}.log")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PARCELLUS_")}
        self.env.update(MAIL_AT_ONCE, PARCELLUS_DATA_DIR=str(data_dir), **settings)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.kill()

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def faults(self):
        """Errors in the log, and whatever is there that is not a line of it, such as a traceback."""
        return [line for line in self.log.splitlines() if not line.startswith("{") or '"level":"error"' in line]

    def start(self):
        with self.log_file.open("a") as log, Path(os.devnull).open() as nothing:
            serve = [*(self.command or ()), "serve", "--port", str(self.port)]
            launch = subprocess.Popen if self.command else partial(Fork, prelude=self.prelude)
            self.process = launch(serve, env=self.env, stdin=nothing, stdout=log, stderr=log)
        eventually(self._healthy, 60)
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(20)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments, **options):
        """Another `parcellus-server` command, with the same settings."""
        options = {"text": True, "timeout": 60, **options}
        if not self.command:
            return run_fork(arguments, self.env, prelude=self.prelude, **options)
        return subprocess.run([*self.command, *arguments], env=self.env, capture_output=True, **options)

    def _healthy(self):
        assert self.process.poll() is None, self.log
        try:
            return ask(self.url, "GET", "/healthz", timeout=10)[0] == 200
        except ConnectionError:
            return False


def race(calls):
    start = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (start.wait(), call())[1], calls))
