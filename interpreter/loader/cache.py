"""Checked programs kept as JSON, so that a second run needs no parser and no checker.

An entry is used only if our version and every file that went into it are as they were. Whatever goes
wrong here costs time and nothing else.
"""

import dataclasses
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..errors import Place, Problem, RefusedInPlay
from ..language import dice, expressions, program, ranges, steps, tactics, types, values
from ..language.program import Program
from ..paths import cache_file, data_folder
from ..version import VERSION
from .merge.origins import Origins

MOST_ENTRIES = 200
RECORDS: dict[str, Any] = {
    kind.__name__: kind
    for module in (dice, expressions, program, ranges, steps, tactics, types, values)
    for kind in (*vars(module).values(), Place, Problem, RefusedInPlay, Origins)
    if isinstance(kind, type) and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"))
}
SHARED = frozenset(("Type", "Local", "Literal"))  # these repeat the most
PLAIN = frozenset((str, int, bool, float, type(None)))

_kept: set[Path] = set()


def _maker(record: Any) -> Callable[[list[Any]], Any]:
    if hasattr(record, "_make"):
        return partial(tuple.__new__, record)
    if len(record.__match_args__) == len(record.__dataclass_fields__):
        return lambda parts: record(*parts)
    return lambda parts: record(**dict(zip(record.__dataclass_fields__, parts, strict=True)))


MAKERS: dict[str, Any] = {"tuple": tuple, "dict": dict, "Fraction": lambda parts: Fraction(*parts)}
MAKERS |= {name: _maker(record) for name, record in RECORDS.items()}


def fetch(path: Path) -> tuple[Program, Origins] | None:
    with suppress(Exception):
        seal, origins, checked = _entry(path).read_bytes().split(b"\n")
        if seal == _seal(origins, checked) and (known := _decode(origins)).are_unchanged():
            return _decode(checked), known
    return None


def keep(path: Path, origins: Origins, checked: Program) -> None:
    """Writes the cache entry, at most once per process, so that an editor's reloads stay fast."""
    with suppress(OSError, RuntimeError):
        if (entry := _entry(path)) in _kept:
            return
        _kept.add(entry)
        parts = [_encode(origins), _encode(checked)]
        entry.parent.mkdir(parents=True, exist_ok=True)
        draft = entry.with_suffix(f".{os.getpid()}")
        draft.write_bytes(b"\n".join([_seal(*parts), *parts]))
        draft.replace(entry)
        for old in sorted(entry.parent.glob("rules-*"), key=os.path.getmtime)[:-MOST_ENTRIES]:
            old.unlink()


def _entry(path: Path) -> Path:
    return cache_file("rules", path)


def _seal(*parts: bytes) -> bytes:
    # The checker's own files count too: between releases they change while the version does not.
    package = Path(__file__).parents[1]
    stamps = [
        file.stat().st_mtime_ns
        for folder in ("documents", "language", "tablefiles", "loader", "loader/merge", "loader/check")
        for file in sorted((package / folder).glob("*.*"))
    ]
    stamps += [file.stat().st_mtime_ns for file in sorted(data_folder("schemas").glob("*.json"))]
    return sha256(b"".join([f"{VERSION} {stamps}".encode(), *parts])).hexdigest().encode()


def _encode(root: Any) -> bytes:
    """A record is {kind: parts}. One that is immutable and has been written already is {"@": its number}."""
    numbers: dict[object, int] = {}

    def encode(value: Any) -> Any:
        kind = type(value).__name__
        if kind in SHARED:
            if (likeness := value if kind != "Literal" else (value.type, repr(value.value))) in numbers:
                return {"@": numbers[likeness]}
            parts = encoded(value)
            numbers[likeness] = len(numbers)
            return {kind: parts}
        if isinstance(value, tuple):
            return {kind: encoded(value)}
        if isinstance(value, list):
            return encoded(value)
        if isinstance(value, dict):
            return {"dict": [*map(encoded, value.items())]}
        if isinstance(value, Fraction):
            return {kind: [value.numerator, value.denominator]}
        return {kind: encoded([getattr(value, name) for name in value.__dataclass_fields__])}

    def encoded(items: Iterable[Any]) -> list[Any]:
        return [item if type(item) in PLAIN else encode(item) for item in items]

    return json.dumps(encode(root), separators=(",", ":")).encode()


def _decode(data: bytes) -> Any:
    shared: list[Any] = []
    makers = MAKERS | {"@": shared.__getitem__}

    def rebuild(tagged: dict[str, Any]) -> Any:
        kind, parts = tagged.popitem()
        value = makers[kind](parts)
        if kind in SHARED:
            shared.append(value)
        return value

    return json.loads(data, object_hook=rebuild)
