"""Makes `import chess` give this package."""

import importlib
import importlib.util
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

# `multiprocessing` hands `sys.path` to the interpreters that it starts, but no import hook.
_CHILD_PATH = os.path.join(os.path.dirname(__file__), "_child_path")


def _is_of_chess(name: str) -> bool:
    return name.partition(".")[0] == "chess"


class _Redirect:
    """Finds and loads `chess.X` as the very module `tabiya.chess.X`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not _is_of_chess(name) or importlib.util.find_spec(f"tabiya.{name}") is None:
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(f"tabiya.{module.__name__}")


_REDIRECT = _Redirect()


def install() -> None:
    """Makes `import chess` and its submodules give `tabiya.chess`, here and in worker processes.

    Call it before anything imports python-chess. Nothing on disk changes.
    """
    if hasattr(sys.modules.get("chess"), "Board") and _REDIRECT not in sys.meta_path:
        message = "python-chess is already imported, and the modules that have it will keep it"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    if _REDIRECT not in sys.meta_path:
        for name in list(filter(_is_of_chess, sys.modules)):
            del sys.modules[name]
        sys.meta_path.insert(0, _REDIRECT)
    if _CHILD_PATH not in sys.path:
        sys.path.insert(1, _CHILD_PATH)
    sys.modules["chess"] = sys.modules["tabiya.chess"]
