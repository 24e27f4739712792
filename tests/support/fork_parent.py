"""The other end of `forks.py`. Standard input is a socket, on which each message asks for one process."""

# The `_` and `posix` modules are those that gevent leaves alone. Its event loop must first start in the fork.
import _signal
import _socket
import array
import gc
import json
import os
import posix
import select
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from parcellus_service.__main__ import main

gc.set_threshold(20_000)  # As in the tests themselves.
wait_for_any = select.select


def import_everything():
    """By way of `main`, so that the order is the real one."""
    sys.argv.append("--help")
    with suppress(SystemExit):
        main()
    sys.stdout.flush()
    if "serve" in sys.argv:
        import_module("parcellus_service.server.serve")
        sys.path.append(str(Path(__file__).parents[2]))
        import_module("tests.support.rehearsal").rehearse()
        sys.path.pop()
    gc.freeze()


def fork_on_request():
    """Returns only in a fork, with the descriptors that were sent for it."""
    requests = _socket.socket(fileno=posix.dup(0))
    while ancillary := requests.recvmsg(1, _socket.CMSG_SPACE(16))[1]:
        descriptors = array.array("i", ancillary[0][2])
        if not posix.fork():
            requests.close()
            return descriptors
        for descriptor in descriptors:
            posix.close(descriptor)
        with suppress(ChildProcessError):
            while posix.waitpid(-1, posix.WNOHANG)[0]:
                pass
    with suppress(ChildProcessError):
        while True:
            posix.wait()
    posix._exit(0)


def fork_and_watch(line):
    """Returns only in the fork. The watcher tells its id and its end, and kills it if the tests go away first."""
    ended, alive = posix.pipe()
    if not (pid := posix.fork()):
        return
    posix.close(alive)
    _signal.signal(_signal.SIGINT, _signal.SIG_IGN)
    with suppress(OSError):
        posix.write(line, pid.to_bytes(4, signed=True))
    if line in wait_for_any([line, ended], [], [])[0]:
        posix.kill(pid, _signal.SIGKILL)
    with suppress(OSError):
        posix.write(line, os.waitstatus_to_exitcode(posix.waitpid(pid, 0)[1]).to_bytes(4, signed=True))
    posix._exit(0)


def become_a_command(*descriptors):
    *streams, line = descriptors
    with open(line, "rb", closefd=False) as request:
        sys.argv[1:], env, folder, prelude = json.loads(request.readline())
    fork_and_watch(line)
    for number, stream in enumerate(streams):
        posix.dup2(stream, number)
    for descriptor in descriptors:
        posix.close(descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    exec(prelude, {})


if __name__ == "__main__":
    import_everything()
    become_a_command(*fork_on_request())
    main()
