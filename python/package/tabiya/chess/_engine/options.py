"""An engine's options, and their values as Python's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Final, TypeAlias, TypeVar

from ..._native.uci import managed_options
from ...errors import EngineError

T = TypeVar("T")

ConfigValue: TypeAlias = str | int | bool | None
ConfigMapping: TypeAlias = Mapping[str, ConfigValue]

NO_OPTIONS: Final[ConfigMapping] = MappingProxyType({})
MANAGED_OPTIONS: Final = [name.lower() for name in managed_options()]


@dataclass(frozen=True)
class Option:
    """An option of an engine. Its `type` is `check`, `spin`, `combo`, `button` or `string`.

    A `spin` is a number from `min` to `max`, and a `combo` is one of `var`.
    """

    name: str
    type: str
    default: ConfigValue
    min: int | None
    max: int | None
    var: list[str] | None

    def parse(self, value: ConfigValue) -> ConfigValue:
        """The value in the option's own type. One that does not suit it raises `EngineError`."""
        if self.type == "check":
            return value and str(value).lower() != "false"
        if self.type == "spin":
            return self._number(value)
        if self.type in ("button", "reset", "save"):
            return None
        text = str(value)
        if self.type == "combo":
            if text not in (self.var or []):
                raise self._refusal(f"one of {self.var}", value)
        elif self.type not in ("string", "file", "path"):
            raise EngineError(f"the option {self.name!r} is of the unknown type {self.type!r}")
        elif "\n" in text or "\r" in text:
            raise self._refusal("one line", value)
        return text

    def is_managed(self) -> bool:
        """Whether each search sets it as it needs, so that it cannot be configured."""
        return self.name.lower() in MANAGED_OPTIONS

    def _number(self, value: ConfigValue) -> int:
        try:
            number = int(value)  # type: ignore[arg-type]
        except ValueError:
            raise self._refusal("an integer", value) from None
        if self.min is not None and number < self.min:
            raise self._refusal(f"at least {self.min}", value)
        if self.max is not None and number > self.max:
            raise self._refusal(f"at most {self.max}", value)
        return number

    def _refusal(self, wanted: str, value: ConfigValue) -> EngineError:
        return EngineError(f"the option {self.name!r} must be {wanted}, not {value!r}")


def announced(option: Option) -> Option:
    """The option with its default, which an engine gives as text, in its own type."""
    try:
        return replace(option, default=option.parse(option.default or ""))
    except EngineError:
        return option


def texts(values: ConfigMapping, options: Mapping[str, Option]) -> list[tuple[str, str]]:
    """Names and values in the protocol's words. A name that no option has is passed on."""

    def text(option: Option | None, value: ConfigValue) -> str:
        parsed = option.parse(value) if option else value
        return str(bool(parsed)).lower() if option and option.type == "check" else str(parsed)

    return [(name, text(options.get(name), value)) for name, value in values.items()]


class UciOptionMap(MutableMapping[str, T]):
    """A dict whose keys match in any case, and keep the spelling in which they were last set."""

    def __init__(self, data: Iterable[tuple[str, T]] | None = None, **kwargs: T) -> None:
        self._items: dict[str, tuple[str, T]] = {}
        self.update(data or (), **kwargs)

    def copy(self) -> UciOptionMap[T]:
        """Another map of the same values."""
        other = type(self)()
        other._items = self._items.copy()
        return other

    __copy__ = copy

    def __getitem__(self, key: str) -> T:
        return self._items[key.lower()][1]

    def __setitem__(self, key: str, value: T) -> None:
        self._items[key.lower()] = (key, value)

    def __delitem__(self, key: str) -> None:
        del self._items[key.lower()]

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self._items.values())

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        pairs = self._items.values()
        return len(pairs) == len(other) and all(
            key in other and other[key] == it for key, it in pairs
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self._items.values())!r})"
