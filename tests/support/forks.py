"""`parcellus-server` processes, forked from one that has done the imports. Those take over a second each time.

A fork is a real process with its own arguments, environment and streams, and runs the real `main` to a normal exit.
"""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

_PARENT = Path(__file__).with_name("fork_parent.py")
_parents, _lock = {}, threading.Lock()


class Fork:
    """As much of `subprocess.Popen` as the tests use. `prelude` is Python code that runs before `main`."""

    def __init__(self, arguments, env, stdin, stdout, stderr, prelude=""):
        self.args, self.returncode = [str(argument) for argument in arguments], None
        self._line, theirs = socket.socketpair()
        with theirs, _lock:
            descriptors = [file.fileno() for file in (stdin, stdout, stderr, theirs)]
            socket.send_fds(_parent(serving=self.args[:1] == ["serve"]), [b"."], descriptors)
        self._line.sendall(json.dumps([self.args, env, str(Path.cwd()), prelude]).encode() + b"\n")
        self.pid = self._hear()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._line], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._line:
                self.returncode = self._hear()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _hear(self):
        said = self._line.recv(4, socket.MSG_WAITALL)
        assert said, "the process that forks servers has failed; see its standard error"
        return int.from_bytes(said, signed=True)


def run_fork(arguments, env, input=None, text=True, timeout=None, prelude=""):
    """Like `subprocess.run` with its output captured."""
    with ExitStack() as stack:
        stdin, *outputs = (stack.enter_context(tempfile.TemporaryFile("w+" if text else "w+b")) for _ in range(3))
        if input:
            stdin.write(input)
            stdin.seek(0)
        fork = Fork(arguments, env, stdin, *outputs, prelude)
        try:
            fork.wait(timeout)
        finally:
            fork.kill()
            fork.wait()
        for output in outputs:
            output.seek(0)
        return subprocess.CompletedProcess(fork.args, fork.returncode, *(output.read() for output in outputs))


def _parent(serving):
    """There are two, since `serve` has gevent patch the standard library before its imports, and the rest do not."""
    if serving not in _parents:
        _parents[serving], theirs = socket.socketpair()
        # As in the tests themselves. But a server leaves what is open at its exit to the system.
        warnings = ("-W", "error", "-W", "ignore::ResourceWarning")
        with theirs:
            command = [sys.executable, "-P", *warnings, _PARENT, *(["serve"] if serving else [])]
            process = subprocess.Popen(command, stdin=theirs, stdout=subprocess.DEVNULL)
        atexit.register(lambda: (_parents[serving].close(), process.wait()))
    return _parents[serving]
