"""Gaviota tablebases are left out. The names import, and opening a table raises an error."""

from typing import NoReturn

_REFUSAL = "tabiya reads no Gaviota tables: use Syzygy tables, with chess.syzygy"


class MissingTableError(KeyError):
    """No table has the position."""


class PythonTablebase:
    """Raises `NotImplementedError`."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise NotImplementedError(_REFUSAL)


class NativeTablebase(PythonTablebase):
    """Raises `NotImplementedError`."""


def open_tablebase(directory: str, **options: object) -> NoReturn:
    """Raises `NotImplementedError`."""
    raise NotImplementedError(_REFUSAL)


open_tablebase_native = open_tablebase
