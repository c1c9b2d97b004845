"""Which states of which OpenSpiel games are the same.

A wrong key is a wrong proof. So a state's key is its history, unless its game is listed here and is
loaded with no other parameters than these. OpenSpiel's own strings will not do in general: they may
leave out a counter, a repetition or a move that is half made.
"""

from itertools import permutations, product

import pyspiel

# Each action puts a stone on the cell of that number for good, and nothing else is remembered.
BY_STONES = {
    "gomoku": {"anti", "connect", "dims", "size", "wrap"},
    "havannah": {"ansi_color_output", "board_size"},
    "hex": {"board_size", "num_cols", "num_rows", "plain_obs_tensor", "string_rep"},
    "mnk": {"k", "m", "n"},
    "tic_tac_toe": set(),
    "y": {"ansi_color_output", "board_size"},
}
# The text and the mover hold all that the rules read.
BY_TEXT = {
    "breakthrough": {"columns", "rows"},
    "clobber": {"columns", "rows"},
    "connect_four": {"columns", "egocentric_obs_tensor", "rows", "x_in_row"},
    "dots_and_boxes": {"num_cols", "num_rows", "utility_margin"},
    "mancala": set(),
    "nim": {"is_misere", "pile_sizes"},
    "othello": set(),
    "pentago": {"ansi_color_output"},
}

Symmetry = dict[int, int]
"""Where it takes each cell."""


def is_listed(game: pyspiel.Game, games: dict[str, set[str]]) -> bool:
    known = games.get(game.get_type().short_name)
    # The swap rule gives the second action another meaning.
    given = {name for name, value in game.get_parameters().items() if name != "swap" or value}
    is_built_in = type(game).__module__.partition(".")[0] == "pyspiel"
    return known is not None and given <= known and is_built_in


def symmetries(state: pyspiel.State) -> list[Symmetry]:
    """Those that leave a state of a game of stones as it is, the identity first."""
    game, history = state.get_game(), state.history()
    replay = game.new_initial_state()
    cells = replay.legal_actions()
    identity = dict(zip(cells, cells, strict=True))
    for action in history:
        replay.apply_action(action)
    # A state that was set up from a diagram has stones that its history does not.
    if str(replay) != str(state):
        return [identity]
    sides = [set(history[0::2]), set(history[1::2])]
    return [identity] + [
        symmetry
        for symmetry in _of_board(game.get_type().short_name, game.get_parameters())
        if symmetry != identity and all({symmetry[cell] for cell in side} == side for side in sides)
    ]


def _of_board(name: str, parameters: dict[str, int]) -> list[Symmetry]:
    match name:
        case "tic_tac_toe":
            return _of_rectangle(3, 3)
        case "mnk":
            return _of_rectangle(parameters["n"], parameters["m"])
        case "gomoku" if parameters["dims"] == 2:
            return _of_rectangle(parameters["size"], parameters["size"])
        case "hex" if min(parameters["num_rows"], parameters["num_cols"]) > 1:
            cells = range(parameters["num_rows"] * parameters["num_cols"])
            return [dict(zip(cells, reversed(cells), strict=True))]
        case "y":
            return _of_triangle(parameters["board_size"])
    return []


def _of_rectangle(rows: int, columns: int) -> list[Symmetry]:
    found = []
    for ys, xs in product((range(rows), range(rows)[::-1]), (range(columns), range(columns)[::-1])):
        found.append(dict(enumerate(y * columns + x for y in ys for x in xs)))
        if rows == columns:
            found.append(dict(enumerate(y * columns + x for x in xs for y in ys)))
    return found


def _of_triangle(size: int) -> list[Symmetry]:
    # A cell's distances from the three sides.
    cells = [(y, x, size - 1 - x - y) for y in range(size) for x in range(size - y)]
    return [
        {cell[0] * size + cell[1]: cell[row] * size + cell[column] for cell in cells}
        for row, column in permutations(range(3), 2)
    ]
