"""A real `parcellus-server serve` process."""

import os
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import requests

COMMAND = [sys.executable, "-m", "parcellus_service"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(look, seconds=20):
    """Wait for another process to get something done, and return what `look` then finds."""
    until = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.02)
    return found


class Server:
    def __init__(self, data_dir, command=COMMAND, **settings):
        self.command = command
        self.data_dir = data_dir
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = data_dir.with_name(f"{data_dir.name}-{self.port}.log")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PARCELLUS_")}
        self.env.update(PARCELLUS_DATA_DIR=str(data_dir), **settings)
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
        with self.log_file.open("a") as log:
            serve = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(serve, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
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
        return subprocess.run([*self.command, *arguments], env=self.env, capture_output=True, **options)

    def _healthy(self):
        assert self.process.poll() is None, self.log
        try:
            return requests.get(f"{self.url}/healthz", timeout=10).ok
        except requests.ConnectionError:
            return False


def race(calls):
    start = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (start.wait(), call())[1], calls))
