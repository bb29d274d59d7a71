"""Runs a program that was written for python-chess, on tabiya."""

import builtins
import os
import pkgutil
import runpy
import sys
from importlib.machinery import SourceFileLoader, SourcelessFileLoader
from types import ModuleType

from . import install

USAGE = "usage: python -m tabiya.chess (SCRIPT | -m MODULE) [ARGUMENT ...]"


def _begin(arguments: list[str]) -> ModuleType:
    """The program's `__main__`. Its threads and exit handlers need it after its last line too."""
    install()
    sys.argv = arguments
    program = sys.modules["__main__"] = ModuleType("__main__")
    vars(program).update(__builtins__=builtins, __annotations__={})
    return program


def _run_module(name: str, *, alter_argv: bool) -> None:
    # This is what `python` calls. The public functions swap `__main__` back when they return.
    runpy._run_module_as_main(name, alter_argv)  # type: ignore[attr-defined]


def _run_script(script: str, arguments: list[str]) -> None:
    path = os.path.join(os.getcwd(), script)
    is_file = pkgutil.get_importer(path) is None
    if not getattr(sys.flags, "safe_path", False):
        sys.path[0] = os.path.dirname(os.path.realpath(path)) if is_file else path
    elif not is_file:
        sys.path.insert(0, path)
    program = _begin([script, *arguments])
    if not is_file:
        _run_module("__main__", alter_argv=False)
        return
    is_compiled = path.endswith(".pyc")
    loader = (SourcelessFileLoader if is_compiled else SourceFileLoader)("__main__", path)
    vars(program).update(__file__=path, __cached__=None, __loader__=loader)
    # For source, `get_code` would leave a file in `__pycache__`.
    code = loader.get_code("__main__") if is_compiled else None
    exec(code or compile(loader.get_data(path), path, "exec"), vars(program))


def main() -> None:
    """Runs the script, folder, zip file or module as `python` would."""
    match sys.argv[1:]:
        case ["-h" | "--help", *_]:
            print(USAGE, __doc__, sep="\n\n")
        case ["-m", module, *arguments]:
            _begin(["-m", *arguments])
            _run_module(module, alter_argv=True)
        case [script, *arguments] if os.path.exists(script):
            _run_script(script, arguments)
        case [script, *_] if not script.startswith("-"):
            sys.exit(f"no such file: {script}")
        case _:
            sys.exit(USAGE)


if __name__ == "__main__":
    main()
