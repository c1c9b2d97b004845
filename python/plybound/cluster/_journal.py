"""The file of finished jobs. Each line is a CRC-32 and JSON; the first names the question."""

import json
import os
import zlib
from pathlib import Path
from typing import Any, BinaryIO

from . import _files
from ._job import Question, Result
from ._program import subject_of

_FORMAT, _VERSION = "plybound-journal", 2


class JournalError(Exception):
    """The file is damaged, in use, or about something else. It is left as it is."""


def read(path: Path, question: Question) -> list[Result]:
    return _parse(path, path.read_bytes(), _header(question))[0]


class Journal:
    """Only ever appended to, so a crash or a full disk can spoil nothing but the last line."""

    def __init__(self, path: Path, question: Question) -> None:
        if path.exists() and not path.is_file():
            raise JournalError(f"{path}: this is not a regular file")
        self._file: BinaryIO = path.open("a+b")
        try:
            if not _files.lock(self._file.fileno()):
                raise JournalError(f"{path}: another manager is using the journal")
            self._file.seek(0)
            header = _header(question)
            self.results, length = _parse(path, self._file.read(), header)
            self._file.truncate(length)
            _files.sync_names(path.resolve().parent)
            self._header = b"" if length else _line(header)
        except BaseException:
            self._file.close()
            raise

    def append(self, results: list[Result]) -> None:
        # The header waits for a result, so that a mistyped question does not claim the file.
        self._file.write(self._header + b"".join(map(_line, results)))
        self._header = b""
        self._file.flush()
        os.fsync(self._file.fileno())
        self.results += results

    def close(self) -> None:
        self._file.close()


def _header(question: Question) -> dict[str, object]:
    game, position = subject_of(question)
    how = {"plain": question.plain, "proof": question.proof is not None, "margin": question.margin}
    return {"format": _FORMAT, "version": _VERSION, "game": game, "position": position, **how}


def _migrated(record: Any) -> Any:
    """Version 1 had no margins, and a verdict in place of bounds."""
    if record.get("version") == 1:
        return record | {"version": _VERSION, "margin": False}
    if "verdict" in record:
        record["lower"] = record["upper"] = record.pop("verdict")
    return record


def _line(record: object) -> bytes:
    text = json.dumps(record, separators=(",", ":")).encode()
    return b"%08x %s\n" % (zlib.crc32(text), text)


def _parse(path: Path, data: bytes, header: dict[str, object]) -> tuple[list[Result], int]:
    """The results, and the length of the lines that are whole."""
    *lines, torn = data.split(b"\n")
    released = {name: value for name, value in header.items() if name != "margin"} | {"version": 1}
    if not lines and any(_line(it).startswith(torn) for it in (header, released)):
        return [], 0
    if not lines or _FORMAT.encode() not in lines[0]:
        raise JournalError(f"{path}: this is not a journal")
    records: list[Any] = []
    for number, line in enumerate(lines, 1):
        checksum, _, text = line.removesuffix(b"\r").partition(b" ")
        if checksum != b"%08x" % zlib.crc32(text):
            raise JournalError(f"{path}: line {number} is damaged")
        records.append(_migrated(json.loads(text)))
    for name, wanted in header.items():
        if (found := records[0].get(name)) != wanted:
            raise JournalError(f"{path}: the journal's {name} is {found!r}, not {wanted!r}")
    return records[1:], len(data) - len(torn)
