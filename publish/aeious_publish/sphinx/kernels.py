"""Runs each page in a kernel of its own, forked from a process that has done the imports."""

import asyncio
import os
import re
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty
from secrets import token_hex
from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from myst_nb.core.execute import inline
from sphinx.application import Sphinx

from aeious_publish import kernel
from aeious_publish.sphinx import cell_errors
from aeious_publish.warm import Forked

_STOCK_ARGUMENTS = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
_LONGEST_SOCKET_STEM = 100  # macOS allows a socket's path 103 bytes, and Jupyter adds two
_IMPORTS_WIDGETS = re.compile(r"\b(aeious_widgets|calculators)\b")


class _Forking(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        if address := os.environ.get(kernel.ADDRESS_VARIABLE):
            with suppress(OSError):  # the ordinary route will do, or will say what is wrong
                self.cwd = options.get("cwd") or Path.cwd()
                job, arguments = f"{kernel.__name__}:run", cmd[cmd.index("-f") :]
                forked: Any = Forked(address, job, arguments, cwd=self.cwd, env=options["env"])
                self.process, self.pid, self.pgid = forked, forked.pid, forked.pid
                return self.connection_info
        return await super().launch_kernel(cmd, **options)


class _PromptClient(AsyncKernelClient):
    """The stock one spends 0.3 s of each page waiting to connect, and then for silence."""

    def start_channels(self, *channels: bool, **named: bool) -> None:
        self.context.setsockopt(zmq.RECONNECT_IVL, 10)
        super().start_channels(*channels, **named)

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        async with asyncio.timeout(timeout):
            while await self.is_alive():
                self.kernel_info()
                with suppress(Empty):
                    await self.iopub_channel.get_msg(timeout=0.2)
                    return
        raise RuntimeError("The page's kernel died as it started.")


class PageClient(inline.ModifiedNotebookClient):  # type: ignore[misc]
    def create_kernel_manager(self) -> AsyncKernelManager:
        manager: AsyncKernelManager = super().create_kernel_manager()
        manager.transport_encryption = "auto"  # or every kernel warns that its line is not
        spec = manager.kernel_spec
        if spec and _is_stock(spec):
            manager.provisioner = _Forking(kernel_spec=spec, parent=manager)
            manager.client_factory = _PromptClient
            _avoid_ports(manager)
        return manager

    async def _async_check_alive(self) -> None:
        """Called each second that a cell is unanswered.

        Under load, a client and its kernel were seen both idle until the cell's time ran out, as
        when ZeroMQ's signal of a message is missed. Another message makes the kernel look again.
        Sending it swallows the signal of a reply that has just come, so we look again too.
        """
        await super()._async_check_alive()
        self.kc.kernel_info()
        self.kc.shell_channel.socket.get(zmq.EVENTS)

    def start_new_kernel(self) -> None:
        code = "\n".join(cell.source for cell in self.nb.cells if cell.cell_type == "code")
        draws = {kernel.DRAWS_VARIABLE: "1"} if _IMPORTS_WIDGETS.search(code) else {}
        super().start_new_kernel(env=os.environ | draws)


def _avoid_ports(manager: AsyncKernelManager) -> None:
    """Jupyter picks ports before the kernel binds them, and another page may take one meanwhile."""
    if address := os.environ.get(kernel.ADDRESS_VARIABLE):
        stem = f"{address}-{token_hex(4)}"
        if len(os.fsencode(stem)) <= _LONGEST_SOCKET_STEM:
            manager.transport, manager.ip, manager.cache_ports = "ipc", stem, False


def _is_stock(spec: KernelSpec) -> bool:
    """Any other kernel is the author's own, and starts as it asks to."""
    is_this_python = spec.argv[0] in ("python", sys.executable)
    is_plain = not spec.env and "kernel_provisioner" not in spec.metadata
    return is_this_python and is_plain and spec.argv[1:] == _STOCK_ARGUMENTS


def setup(app: Sphinx) -> None:
    running = ExitStack()
    cell_errors.setup(app)

    def warm_up(app: Sphinx, env: object, pages: list[str]) -> None:
        if pages:
            running.enter_context(kernel.warm_kernels())

    app.connect("env-before-read-docs", warm_up)
    app.connect("env-updated", lambda app, env: running.close())
