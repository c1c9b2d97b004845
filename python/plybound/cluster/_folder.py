"""The folder of a proof in parts."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from . import _files

ROOT = "root.proof"
_DRAFT = ".joining.proof"
_SUFFIX = ".proof"
_HEAD_BYTES = 1 << 16


def refuse_overlap(folder: Path, journal: Path) -> None:
    """Refuses a journal that writing the proof would replace, however the two are spelt."""
    inside, place = Path(os.path.realpath(folder)), Path(os.path.realpath(journal))
    is_the_folder = any(_are_one(place, it) for it in (inside, *inside.parents))
    has_a_parts_name = _are_one(place.parent, inside) and place.name.lower().endswith(_SUFFIX)
    if is_the_folder or has_a_parts_name or any(_are_one(place, it) for it in _parts(folder)):
        raise ValueError(f"the journal {journal} is in the way of the proof in {folder}")


@contextmanager
def claimed(folder: Path, game: str, spelling: str | None) -> Iterator[None]:
    """Makes the folder, and holds it for the proof of a position that the program writes as
    `spelling`. That is `None` until a job has finished."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, and a proof in parts needs a folder")
    if not folder.parent.is_dir():
        raise FileNotFoundError(f"{folder} cannot be made: {folder.parent} is not a folder")
    folder.mkdir(exist_ok=True)
    if not os.access(folder, os.W_OK | os.X_OK):
        raise PermissionError(f"{folder} cannot be written to")
    with ExitStack() as stack:
        if sys.platform != "win32":
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            if not _files.lock(descriptor):
                raise FileExistsError(f"{folder}: another manager is writing a proof there")
        _refuse_other_proofs(folder, game, spelling)
        yield


def write(folder: Path, texts: dict[str, str]) -> None:
    """Writes the files by their names. The root appears only once the rest are on the disk."""
    for names in (texts.keys() - {ROOT}, {ROOT}):
        for name in names:
            _files.replace(folder / name, texts[name], folder / _DRAFT)
        _files.sync_names(folder)


def _refuse_other_proofs(folder: Path, game: str, spelling: str | None) -> None:
    if spelling is None and (folder / ROOT).exists():
        raise FileExistsError(f"{folder} already holds a proof")
    for part in _parts(folder):
        claim = _claim(part)
        is_our_game = claim.get("game", game).lower() == game.lower()
        if not is_our_game or (part.name == ROOT and claim.get("position", spelling) != spelling):
            subject = f"{claim.get('game', game)} {claim.get('position', '')}"
            raise FileExistsError(f"{folder} already holds a proof about {subject}")


def _claim(part: Path) -> dict[str, str]:
    """The whole lines at the head of a proof file, by their first words."""
    if not part.is_file():
        return {}
    with part.open("rb") as file:
        lines = file.read(_HEAD_BYTES).decode(errors="replace").split("\n")[:-1]
    return {word: rest for word, _, rest in (line.strip().partition(" ") for line in lines[:3])}


def _parts(folder: Path) -> list[Path]:
    return [it for it in folder.iterdir() if it.name.endswith(_SUFFIX)] if folder.is_dir() else []


def _are_one(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)
