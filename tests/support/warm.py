"""Builds and kernels forked from processes that have done the imports, as `aeious serve` has it.

The imports are most of the time that a small book or one page takes. test_installed.py and the
lab's tests start both in the ordinary way.
"""

import atexit
import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryFile
from unittest.mock import patch

from jupyter_client.manager import KernelManager

from aeious_publish import kernel
from aeious_publish.sphinx.kernels import _Forking
from aeious_publish.warm import Forked, warm_process

_running = ExitStack()
atexit.register(_running.close)


@cache
def _address(module):
    return _running.enter_context(warm_process(f"{module}:do_imports"))


def _with_kernels():
    return os.environ | {kernel.ADDRESS_VARIABLE: _address(kernel.__name__)}


def build(*arguments):
    """Runs `aeious build`, and gives what `subprocess.run` would."""
    arguments = ["build", *map(str, arguments)]
    with TemporaryFile("w+") as out, TemporaryFile("w+") as errors:
        code = Forked(
            _address("aeious_publish.cli.rebuilding"),
            "aeious_publish.cli:main",
            arguments,
            cwd=Path.cwd(),
            env=_with_kernels(),
            output=(out.fileno(), errors.fileno()),
        ).wait()
        out.seek(0)
        errors.seek(0)
        return CompletedProcess(arguments, code, out.read(), errors.read())


class ForkedKernels(KernelManager):
    def start_kernel(self, **options):
        self.provisioner = _Forking(kernel_spec=self.kernel_spec, parent=self)
        with patch.dict(os.environ, _with_kernels() | {kernel.DRAWS_VARIABLE: "1"}):
            super().start_kernel(**options)
