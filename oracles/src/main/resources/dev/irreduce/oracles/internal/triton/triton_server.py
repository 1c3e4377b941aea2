"""Imports Triton once and forks each call from there: triton_server.py MODULE[?],...

With --once FOLDER ARGUMENT... it makes one call itself, as it must on another node.

This process never touches a GPU, since a fork of one that has would hang. Each call has a process of
its own, so an illegal memory access or a kernel cached in memory cannot reach the next.
"""

import atexit
import base64
import ctypes
import glob
import importlib
import marshal
import os
import select
import signal
import socket
import sys
import tempfile
import traceback

HERE = os.path.dirname(os.path.abspath(__file__))


def warm_up(modules):
    # Some builds look for ptxas on PATH, and keep it beside the interpreter.
    os.environ["PATH"] += os.pathsep + os.path.dirname(sys.executable)
    os.environ["TRITON_CACHE_DIR"] = os.path.join(HERE, "cache")
    for module in filter(None, modules.split(",")):
        try:
            importlib.import_module(module.rstrip("?"))
        except ImportError:
            if not module.endswith("?"):
                raise
    if "torch" in modules:
        # The cache key hashes Triton's whole library, once for each process. Only a harness needs it.
        getattr(sys.modules.get("triton.runtime.cache"), "triton_key", int)()


def work(arguments, folder, environment, streams):
    os.setsid()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    os.chdir(folder)
    os.environ.update(environment, PATH=os.environ["PATH"])
    tempfile.tempdir = None
    call(arguments)


def is_empty_module(path):
    with open(path, "rb") as candidate:
        return candidate.read(100).split() == [b"module", b"{", b"}"]


def call(arguments):
    module, candidate, *encoded = arguments
    if "REDUCE_ZERO_IS_CLEAN" in os.environ and is_empty_module(candidate):
        os._exit(0)
    status = 1
    # The call runs its own exit handlers, but not those of the modules that the server imported.
    atexit._clear()
    try:
        rest = [base64.b64decode(word[1:]).decode() for word in encoded]
        status = importlib.import_module(module).main(candidate, *rest) or 0
    except SystemExit as end:
        if end.code is not None and not isinstance(end.code, int):
            print(end.code, file=sys.stderr)
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
    except BaseException:
        traceback.print_exc()
    finally:
        atexit._run_exitfuncs()
        ctypes.CDLL(None).fflush(None)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


def resident_bytes(root):
    """The memory of a process and its descendants."""
    children, pages = {}, {}
    for path in glob.glob("/proc/[0-9]*/stat"):
        try:
            with open(path, "rb") as stat:
                fields = stat.read().rpartition(b")")[2].split()
            pid = int(path.split("/")[2])
            children.setdefault(int(fields[1]), []).append(pid)
            pages[pid] = int(fields[21])
        except (OSError, IndexError):
            pass  # It has just ended.
    family = [root]
    for pid in family:
        family += children.pop(pid, [])
    return sum(pages.get(pid, 0) for pid in family) * os.sysconf("SC_PAGE_SIZE")


def supervise(client):
    """Runs one call, and ends it when the client is killed, which is what a timeout does."""
    size, streams, _, _ = socket.recv_fds(client, 4, 3)
    arguments, folder, environment = marshal.loads(client.makefile("rb").read(int.from_bytes(size, "big")))
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    worker = os.fork()
    if worker == 0:
        client.close()
        work(arguments, folder, environment, streams)
    limit = environment.get("REDUCE_MEMORY_LIMIT")
    ended = 0
    while not ended and not select.select([client], [], [], 0.025 if limit else 0.005)[0]:
        if limit and resident_bytes(worker) > int(limit):
            os.write(streams[2], b"\nreduce: over the memory limit\n")
            break
        ended, status = os.waitpid(worker, os.WNOHANG)
    try:
        os.killpg(worker, signal.SIGKILL)
    except ProcessLookupError:
        pass
    code = os.waitstatus_to_exitcode(status if ended else os.waitpid(worker, 0)[1])
    client.sendall(bytes([128 - code if code < 0 else code]))


def main():
    if sys.argv[1] == "--once":
        warm_up("")
        os.environ["REDUCE_CALLERS_FOLDER"] = sys.argv[2]
        call(sys.argv[3:])
    warm_up(sys.argv[1])
    os.environ["REDUCE_CALLERS_FOLDER"] = os.getcwd()
    os.chdir(HERE)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(socket.AF_UNIX) as server:
        server.bind("socket")
        server.listen()
        with open("version", "w") as version:
            version.write(getattr(sys.modules.get("triton"), "__version__", ""))
        os.rename("version", "ready")
        while True:
            with server.accept()[0] as client:
                if os.fork() == 0:
                    try:
                        supervise(client)
                    finally:
                        os._exit(0)


if __name__ == "__main__":
    main()
