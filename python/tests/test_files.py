"""Reading positions and games from files."""

from pathlib import Path

import pytest
from games import Domineering, Pile

import plybound


def saved(folder: Path, text: str, encoding: str = "utf-8") -> Path:
    (folder / "file").write_text(text, encoding=encoding)
    return folder / "file"


def test_a_spreadsheet_gives_boards_and_keeps_its_cells(tmp_path: Path) -> None:
    path = saved(tmp_path, "Openings\nid;moves;note;note\n1;121212;é;b\n2;44;;\n", "utf-16")
    first, second = plybound.read_positions("connect4", path)
    assert (first.line, first.position.position, second.position.position) == (3, "121212", "44")
    assert first.cells == {"id": "1", "moves": "121212", "note": "é", "note.1": "b"}
    assert plybound.solve(first.position).verdict == "win"
    for column in ("ID", 1):
        entries = plybound.read_positions("connect4", path, column=column)
        assert [entry.position.position for entry in entries] == ["1", "2"]


def test_a_game_has_its_start_and_its_moves(tmp_path: Path) -> None:
    path = saved(tmp_path, '[Event "a"]\n1. D3 C3\n2. B3 B2\n3. F5 A3\n4. A1 C1\n5. E3\n\n4x4\n')
    game, position = plybound.read_games("reversi", path)
    assert game.moves[-3:] == ["c1", "pass", "e3"]
    assert game.start.position == plybound.Board("reversi").position
    assert game.position.position == plybound.Board("reversi", "d3c3b3b2f5a3a1c1e3").position
    assert (position.moves, position.start.position) == ([], "-----OX--XO----- X")

    path = saved(tmp_path, '[FEN "W:W18:B3"]\n1. 18-15 *\n')
    assert plybound.read_positions("checkers", path)[0].position.position == "W:W18:B3"
    assert plybound.read_games("checkers", path)[0].position.position == "B:W15:B3"


def test_a_bad_line_raises_unless_it_is_handled(tmp_path: Path) -> None:
    path = saved(tmp_path, "44\n448\n45\n")
    with pytest.raises(ValueError, match="line 2: move 3 is '8'"):
        plybound.read_positions("connect4", path)
    bad: dict[int, str] = {}
    assert len(plybound.read_positions("connect4", path, on_error=bad.__setitem__)) == 2
    assert list(bad) == [2]
    with pytest.raises(FileNotFoundError, match="cannot read"):
        plybound.read_games("connect4", tmp_path / "absent")
    with pytest.raises(ValueError, match="numbered from 1"):
        plybound.read_games("connect4", path, column=0)


def test_a_function_reads_positions_of_your_own(tmp_path: Path) -> None:
    path = saved(tmp_path, "name,stones\n# a comment\nlost,8\nwon,9\n")
    entries = plybound.read_positions(lambda text: Pile(int(text)), path)
    assert [plybound.solve(entry.position).verdict for entry in entries] == ["loss", "win"]
    with pytest.raises(ZeroDivisionError):
        plybound.read_positions(lambda text: 1 / 0, path)


def test_games_of_your_own_are_lists_of_moves(tmp_path: Path) -> None:
    start = Pile(9)
    first, second = plybound.read_games(start, saved(tmp_path, 'id,moves\n1,3 2\n2,"1, 1"\n'))
    assert (first.moves, first.position.left, second.position.left, start.left) == ([3, 2], 4, 7, 9)
    with pytest.raises(ValueError, match="line 1: move 2, at '4'"):
        plybound.read_games(start, saved(tmp_path, "3 4\n"))
    path = saved(tmp_path, "((0, 0), (1, 0)), ((0, 1), (0, 2))\n")
    [game] = plybound.read_games(Domineering(3, 3), path)
    assert game.moves == [((0, 0), (1, 0)), ((0, 1), (0, 2))]
