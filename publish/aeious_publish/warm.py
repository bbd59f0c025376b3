"""A process that has done some slow imports once, and forks a fresh copy of itself for each job.

multiprocessing's own fork server serves only the process that started it, and Sphinx reads pages
in several.
"""

import atexit
import gc
import os
import pkgutil
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Client, Connection
from multiprocessing.reduction import recv_handle, send_handle
from pathlib import Path
from threading import Thread


@contextmanager
def warm_process(imports: str) -> Iterator[str]:
    """Gives its address, or "" where there can be none. `imports` is a `module:function`."""
    with ExitStack() as stack:
        address = ""
        if hasattr(os, "fork"):
            with suppress(OSError):  # such as a temporary folder whose path is too long
                address = _start(imports, stack)
        yield address


def _start(imports: str, stack: ExitStack) -> str:
    address = str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "warm"))
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(listener.fileno()), imports],
            cwd=Path(address).parent,  # where no file can stand in for a module
            stdin=subprocess.PIPE,  # it stops when this closes, however we end
            pass_fds=[listener.fileno()],
            start_new_session=True,
        )
    stack.enter_context(process)
    stack.callback(process.kill)
    return address


class Forked:
    """A job in a copy of the warm process, with as much of `Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(
        self,
        address: str,
        job: str,
        arguments: Sequence[str],
        *,
        cwd: str | Path,
        env: Mapping[str, str],
        output: tuple[int, int] = (1, 2),
    ) -> None:
        """`job` is a `module:function` that takes the arguments and returns an exit code."""
        self.returncode: int | None = None
        self._line = Client(address)
        try:
            self.pid: int = self._line.recv()
        except EOFError as error:
            raise ConnectionError("The warm process has stopped.") from error
        self._line.send((job, list(arguments), cwd, dict(env)))
        for stream in output:
            send_handle(self._line, stream, self.pid)

    def poll(self) -> int | None:
        return self.wait() if self._line.closed or self._line.poll() else None

    def wait(self) -> int:
        if self.returncode is None:
            self.returncode = 1  # unless it lives to say otherwise
            with self._line, suppress(EOFError, ConnectionError):
                self.returncode = self._line.recv()
        return self.returncode

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, number)


def _fork_for_each_caller(listener: socket.socket) -> Connection:
    """Returns only in a copy, with the line to its caller."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that finished copies are cleared away
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as caller:
            if os.fork() == 0:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.setsid()
                listener.close()
                return Connection(caller.detach())
    shutil.rmtree(Path(listener.getsockname()).parent, ignore_errors=True)
    sys.exit()


def _run_job(line: Connection) -> None:
    line.send(os.getpid())
    job, arguments, cwd, env = line.recv()
    for stream in (1, 2, 0):
        source = recv_handle(line) if stream else os.open(os.devnull, os.O_RDONLY)
        os.dup2(source, stream)
        os.close(source)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    paths = env.get("PYTHONPATH", "").split(os.pathsep)
    sys.path[:0] = [path for path in paths if path and path not in sys.path]
    Thread(target=_stop_with_caller, args=(line,), daemon=True).start()
    code = 1

    @atexit.register  # before the job's own, so that it runs after them
    def leave() -> None:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
        with suppress(ConnectionError):
            line.send(code)
        os._exit(code)  # the caller need not wait while every module is taken apart

    code = pkgutil.resolve_name(job)(arguments)


def _stop_with_caller(line: Connection) -> None:
    line.poll(timeout=None)  # it says no more, so this is the line closing
    os.killpg(0, signal.SIGTERM)


if __name__ == "__main__":
    _, descriptor, imports = sys.argv
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    sys.path[:] = [path for path in sys.path if Path(path) != Path.cwd()]
    gc.disable()
    pkgutil.resolve_name(imports)()
    gc.freeze()  # or each copy's collector would walk, and so copy, all that is imported
    gc.enable()
    _run_job(_fork_for_each_caller(socket.socket(fileno=int(descriptor))))
