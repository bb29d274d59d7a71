"""The chesstb tables of python-chess 2 are left out. The names import, and opening one raises."""

from typing import NoReturn

_REFUSAL = "tabiya reads no chesstb tables: use Syzygy tables, with chess.syzygy"


class MissingTableError(KeyError):
    """No table has the position."""


class ProbeResult:
    """No probe gives one."""


class Tablebase:
    """Raises `NotImplementedError`."""

    def __init__(self, **options: object) -> None:
        raise NotImplementedError(_REFUSAL)


def open_tablebase(directory: str, **options: object) -> NoReturn:
    """Raises `NotImplementedError`."""
    raise NotImplementedError(_REFUSAL)
