"""Runs a program that was written for python-chess, on tabiya."""

import os
import runpy
import sys

from . import install

USAGE = "usage: python -m tabiya.chess (SCRIPT | -m MODULE) [ARGUMENT ...]"


def main() -> None:
    """Runs the script or module as `python` would."""
    match sys.argv[1:]:
        case ["-h" | "--help", *_]:
            print(USAGE, __doc__, sep="\n\n")
        case ["-m", module, *arguments]:
            install()
            sys.argv = [module, *arguments]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case [script, *arguments] if os.path.exists(script):
            if not getattr(sys.flags, "safe_path", False):
                sys.path[0] = os.path.dirname(os.path.realpath(script))
            install()
            sys.argv = [script, *arguments]
            runpy.run_path(script, run_name="__main__")
        case [script, *_] if not script.startswith("-"):
            sys.exit(f"no such file: {script}")
        case _:
            sys.exit(USAGE)


if __name__ == "__main__":
    main()
