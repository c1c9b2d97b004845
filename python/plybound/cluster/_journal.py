"""The file of finished jobs. Each line is a CRC-32 and JSON; the first names the question."""

import json
import os
import zlib
from pathlib import Path
from typing import Any, BinaryIO

from . import _files
from ._job import Question, Result

_FORMAT, _VERSION = "plybound-journal", 1


class JournalError(Exception):
    """The file is damaged, in use, or about something else. It is left as it is."""


def read(path: Path, question: Question) -> list[Result]:
    return _parse(path, path.read_bytes(), question)[0]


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
            self.results, length = _parse(path, self._file.read(), question)
            self._file.truncate(length)
            _files.sync_names(path.resolve().parent)
            self._header = b"" if length else _line(_header(question))
        except BaseException:
            self._file.close()
            raise

    def append(self, result: Result) -> None:
        # The header waits for a result, so that a mistyped question does not claim the file.
        self._file.write(self._header + _line(result))
        self._header = b""
        self._file.flush()
        os.fsync(self._file.fileno())
        self.results.append(result)

    def close(self) -> None:
        self._file.close()


def _header(question: Question) -> dict[str, object]:
    subject = {"game": question.game.lower(), "position": question.position}
    how = {"plain": question.plain, "proof": question.proof is not None}
    return {"format": _FORMAT, "version": _VERSION, **subject, **how}


def _line(record: object) -> bytes:
    text = json.dumps(record, separators=(",", ":")).encode()
    return b"%08x %s\n" % (zlib.crc32(text), text)


def _parse(path: Path, data: bytes, question: Question) -> tuple[list[Result], int]:
    """The results, and the length of the lines that are whole."""
    *lines, torn = data.split(b"\n")
    if not lines and _line(_header(question)).startswith(torn):
        return [], 0
    if not lines or _FORMAT.encode() not in lines[0]:
        raise JournalError(f"{path}: this is not a journal")
    records: list[Any] = []
    for number, line in enumerate(lines, 1):
        checksum, _, text = line.removesuffix(b"\r").partition(b" ")
        if checksum != b"%08x" % zlib.crc32(text):
            raise JournalError(f"{path}: line {number} is damaged")
        records.append(json.loads(text))
    for name, wanted in _header(question).items():
        if (found := records[0].get(name)) != wanted:
            raise JournalError(f"{path}: the journal's {name} is {found!r}, not {wanted!r}")
    return records[1:], len(data) - len(torn)
