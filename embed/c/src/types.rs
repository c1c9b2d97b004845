//! The types that C sees. They are a promise: add only at the end, and leave no padding.

use core::ffi::c_void;

use crate::values::{FeatureSet, MoveList};

/// A buffer's address must be a multiple of this, as that of an array of `uint64_t` usually is.
/// The positions and undo records that callbacks receive are aligned in the same way.
pub const PLYBOUND_ALIGNMENT: usize = 8;

/// What a call has done. Errors are negative.
pub type Code = i32;
/// Done. Of a search: it has its answer, or has reached the depth that it was asked for.
pub const PLYBOUND_OK: Code = 0;
/// The search is paused. Step again.
pub const PLYBOUND_RUNNING: Code = 1;
/// The node budget is spent.
pub const PLYBOUND_OUT_OF_NODES: Code = 2;
/// The answer lies beyond `max_plies` or the room for moves.
pub const PLYBOUND_OUT_OF_PLIES: Code = 3;
/// A pointer or a required callback is null.
pub const PLYBOUND_ERROR_NULL: Code = -1;
/// A pointer is not aligned.
pub const PLYBOUND_ERROR_MISALIGNED: Code = -2;
/// The buffer is shorter than the size query asks for with no table. See `PLYBOUND_FIT`.
pub const PLYBOUND_ERROR_SHORT_BUFFER: Code = -3;
/// A struct's `size` is not that of any version, or it sets a field that this version does not have.
pub const PLYBOUND_ERROR_STRUCT_SIZE: Code = -4;
/// A number is out of range, or an option does not suit this kind of search, this game or this build.
pub const PLYBOUND_ERROR_RANGE: Code = -5;
/// The pointer is not to a search, a ranking or weights, or that has been moved.
pub const PLYBOUND_ERROR_NOT_A_SEARCH: Code = -6;
/// The move is not legal in the position.
pub const PLYBOUND_ERROR_ILLEGAL_MOVE: Code = -7;
/// A callback gave a value out of range, such as a key wider than `key_bits`, or no move in a position
/// that is not over. The search reports nothing more until it is reset. `plybound_check` can say more.
pub const PLYBOUND_ERROR_FAULTY_GAME: Code = -8;
/// The search is in the middle of another call: one of its own callbacks has called it.
pub const PLYBOUND_ERROR_BUSY: Code = -9;
/// The position overlaps the buffer.
pub const PLYBOUND_ERROR_OVERLAP: Code = -10;
/// No move has been played, or the last `take_backs` of them have been taken back.
pub const PLYBOUND_ERROR_NOTHING_TO_UNDO: Code = -11;
/// The bytes are not a file of weights.
pub const PLYBOUND_ERROR_NOT_WEIGHTS: Code = -12;
/// The weights are in the format of a later version.
pub const PLYBOUND_ERROR_WEIGHTS_VERSION: Code = -13;
/// The weights are cut short, or their checksum is wrong.
pub const PLYBOUND_ERROR_DAMAGED_WEIGHTS: Code = -14;
/// The weights were trained on another board or another number of features.
pub const PLYBOUND_ERROR_OTHER_LAYOUT: Code = -15;
/// The weights were trained on other rules or other features, or from another start.
pub const PLYBOUND_ERROR_OTHER_GAME: Code = -16;

/// A result for the player to move.
pub type Verdict = i32;
/// No result: the game goes on, or the search cannot say.
pub const PLYBOUND_UNKNOWN: Verdict = 0;
/// The opponent can force a win.
pub const PLYBOUND_LOSS: Verdict = 1;
/// Neither player can force a win.
pub const PLYBOUND_DRAW: Verdict = 2;
/// The mover can force a win.
pub const PLYBOUND_WIN: Verdict = 3;

/// A game's flag: its key is a hash, which two positions may share. No answer is marked proved.
pub const PLYBOUND_HASHED: u32 = 1;
/// A game's flag: positions can repeat. Play that never ends is a draw.
pub const PLYBOUND_ENDLESS: u32 = 2;
/// A game's flag: a search divides whatever buffer it is given among frames, moves and its table. If
/// that is too little for the game's limits it goes less deep, and reports only what it has searched.
/// A size query then gives the least buffer that will do, plus `table_bytes`.
pub const PLYBOUND_FIT: u32 = 16;

/// A flag of the options: `noise` takes the place of the level's.
pub const PLYBOUND_OWN_NOISE: u32 = 1;
/// A flag of the options: the engine searches every move alike, as it does with a `max_depth` or a
/// level below 10. Otherwise it spends less on moves that look poor. No proof rests on that.
pub const PLYBOUND_NO_PRUNING: u32 = 2;

/// How likely more thought is to change the move.
pub type Stability = u32;
/// The move has lately changed, or its score has fallen.
pub const PLYBOUND_CHANGING: Stability = 0;
/// The last three iterations have kept the move, or it is proved to win.
pub const PLYBOUND_STEADY: Stability = 1;
/// The move is forced, or proved to be the best.
pub const PLYBOUND_FINAL: Stability = 2;

/// How a solver or an engine searches. Each method is for one of the two.
pub type Method = u32;
/// A solver is exact, but is a bracket with `max_depth` or in an endless game. An engine aspirates.
pub const PLYBOUND_METHOD_DEFAULT: Method = 0;
/// A solver's: to the end of the game. It takes no `max_depth`.
pub const PLYBOUND_METHOD_EXACT: Method = 1;
/// A solver's: to `max_depth`, which it needs. There it guesses that the mover wins; but with
/// `waiting_move_count`, only if the mover has more moves than the opponent.
pub const PLYBOUND_METHOD_CUT: Method = 2;
/// A solver's: ever deeper cuts that bound the verdict from both sides, until the bounds meet.
pub const PLYBOUND_METHOD_BRACKET: Method = 3;
/// A solver's: the bracket, searching on where the mover has no more moves than the opponent. It
/// needs `waiting_move_count`.
pub const PLYBOUND_METHOD_WINDOW: Method = 4;
/// An engine's: every iteration uses the full window.
pub const PLYBOUND_METHOD_FULL: Method = 16;
/// An engine's: a narrow window round the last score, widened when it fails.
pub const PLYBOUND_METHOD_ASPIRATION: Method = 17;
/// An engine's: null windows that converge on the score.
pub const PLYBOUND_METHOD_MTDF: Method = 18;
/// An engine's: looks only for the shortest win.
pub const PLYBOUND_METHOD_PROVE_WIN: Method = 19;
/// An engine's: closes in on the verdict and the exact length of the game, with no evaluation.
pub const PLYBOUND_METHOD_DISTANCE: Method = 20;
/// An engine's: the cheapest way to the exact margin, but a poor player if its budget ends first. It
/// needs `margin`.
pub const PLYBOUND_METHOD_MARGIN: Method = 21;

/// Your game: two players, no chance, nothing hidden. They need not alternate.
///
/// A position is any `position_bytes` that `memcpy` can copy, and a move is any `uint32_t`. The
/// search works on a copy of the position in its own buffer. A callback must return, and must not
/// start another search in that buffer. Any other call on the search that called it is refused.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// `sizeof(plybound_game)`.
    pub size: u32,
    /// Any of `PLYBOUND_HASHED`, `PLYBOUND_ENDLESS` and `PLYBOUND_FIT`.
    pub flags: u32,
    /// The size of a position: at least 1.
    pub position_bytes: u32,
    /// The size of the record that `play` leaves for `undo`. Must be 0 if there is no `undo`.
    pub undo_bytes: u32,
    /// How many low bits of a key can be set: 1 to 256. Fewer make narrower table entries.
    pub key_bits: u32,
    /// The longest game, or in an endless one how deep to search: 1 to 2,000.
    pub max_plies: u32,
    /// The most legal moves in one position: 1 to 65,535.
    pub max_moves: u32,
    /// The most moves in all the lists along one line, or 0 for `max_plies * max_moves`.
    pub stacked_moves: u32,

    /// Whose turn it is: 0 or 1.
    pub mover: Option<unsafe extern "C" fn(position: *const c_void) -> u32>,
    /// Gives every legal move to `plybound_add_move`. The game is not over.
    pub moves: Option<unsafe extern "C" fn(position: *const c_void, list: *mut MoveList)>,
    /// Plays a legal move or the null move, and writes `undo_bytes` to `record`.
    pub play: Option<unsafe extern "C" fn(position: *mut c_void, mv: u32, record: *mut c_void)>,
    /// The result if the game is over, else `PLYBOUND_UNKNOWN`.
    pub outcome: Option<unsafe extern "C" fn(position: *const c_void) -> Verdict>,
    /// Writes the position's identity to four zeroed words, the least significant first. Positions
    /// may share a key if their movers differ, or if they are alike in play, as reflections are.
    pub key: Option<unsafe extern "C" fn(position: *const c_void, words: *mut u64)>,

    /// Optional: takes back the last move. Without it, each ply keeps a copy of the position.
    pub undo: Option<unsafe extern "C" fn(position: *mut c_void, mv: u32, record: *const c_void)>,
    /// Optional: how good the position looks for the mover, where 100 is a pawn.
    pub evaluate: Option<unsafe extern "C" fn(position: *const c_void) -> i32>,
    /// Optional: narrows what is certain of the mover's verdict without searching. `least` starts
    /// as `PLYBOUND_LOSS` and `most` as `PLYBOUND_WIN`. A wrong bound makes a wrong proof.
    pub bounds: Option<
        unsafe extern "C" fn(position: *const c_void, least: *mut Verdict, most: *mut Verdict),
    >,
    /// Optional: whether the mover is in check or must capture, so that an engine searches on.
    pub must_respond: Option<unsafe extern "C" fn(position: *const c_void) -> bool>,
    /// Optional: lists the moves, such as captures, that an engine tries before it evaluates.
    pub noisy_moves: Option<unsafe extern "C" fn(position: *const c_void, list: *mut MoveList)>,

    /// Optional: a number that means the same move in every position, such as its square, by which
    /// a search learns what to try first. Two moves may share one. By default it is the move itself.
    pub move_index: Option<unsafe extern "C" fn(position: *const c_void, mv: u32) -> u32>,
    /// Optional: the mover's points less the opponent's. The game is over, and the sign must agree
    /// with `outcome`. An engine then plays for the largest margin, and tells margins apart up to
    /// 3,999 either way. The key must include the points scored so far.
    pub margin: Option<unsafe extern "C" fn(position: *const c_void) -> i32>,
    /// Optional, with `margin`: as `bounds`, for the mover's final margin under best play. `least`
    /// starts as `INT32_MIN` and `most` as `INT32_MAX`.
    pub margin_bounds:
        Option<unsafe extern "C" fn(position: *const c_void, least: *mut i32, most: *mut i32)>,
    /// Optional: how many moves the opponent would have if it were their turn.
    pub waiting_move_count: Option<unsafe extern "C" fn(position: *const c_void) -> u32>,
    /// How many of the latest moves `plybound_undo` can take back: 0 to 65,535. The buffer keeps an
    /// undo record for each.
    pub take_backs: usize,
    /// The lead in `evaluate` that usually decides the game, up to 65,535. Levels measure their
    /// errors in hundredths of it. The default is 100.
    pub decisive_lead: usize,

    /// Optional: offers to skip the turn. Sets `*mv` to a number that is no legal move, but that
    /// `play` and `undo` take as handing the turn to the opponent, and returns true. An engine that is
    /// far ahead tries it: if it stays ahead even so, it does not search the real moves. Return false
    /// wherever having to move can be a handicap. The game is not over.
    pub null_move: Option<unsafe extern "C" fn(position: *const c_void, mv: *mut u32) -> bool>,

    /// Optional, for learned weights: gives each fact that holds in the position, such as which piece
    /// is on which square, to `plybound_add_feature`. The game is not over.
    pub features: Option<unsafe extern "C" fn(position: *const c_void, set: *mut FeatureSet)>,
    /// With `rows` and `planes`, the board that the first features belong to, or 0. A feature's number
    /// there is `(plane * rows + row) * columns + column`.
    pub columns: u16,
    /// See `columns`.
    pub rows: u16,
    /// See `columns`. There is a plane for each kind of piece.
    pub planes: u16,
    /// How many features belong to no square. They are numbered after the others.
    pub extra_features: u16,
}

/// A generator of random numbers, which gives the same ones on every target. Not for secrets.
#[cfg(feature = "tabletop")]
#[repr(C)]
pub struct Dice {
    /// Set this to any seed.
    pub state: u64,
}

/// Your game, if it has dice, hidden cards or up to eight players, who take turns in any order.
///
/// A position holds everything, but a search is given only a view: all that the player to move
/// knows, and no more. It makes up positions to fit that. Both are bytes that `memcpy` can copy, and
/// callbacks keep to the same rules as a `plybound_game`'s.
#[cfg(feature = "tabletop")]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TabletopRules {
    /// `sizeof(plybound_tabletop)`.
    pub size: u32,
    /// How many play: 1 to 8.
    pub players: u32,
    /// The size of a position: at least 1.
    pub position_bytes: u32,
    /// The size of a view. Where nothing is hidden it is 0, and a position is its own view. Views are
    /// told apart by their bytes, so start from one whose padding is zero.
    pub view_bytes: u32,
    /// How many plies of each playout the search learns from: 1 to 2,000. A game may be longer.
    pub max_plies: u32,
    /// The most legal moves in one position: 1 to 65,535.
    pub max_moves: u32,

    /// Whose turn it is, counting from 0.
    pub mover: Option<unsafe extern "C" fn(position: *const c_void) -> u32>,
    /// Gives every legal move to `plybound_add_move`, with any priority. The game is not over, and
    /// there must be at least one.
    pub moves: Option<unsafe extern "C" fn(position: *const c_void, list: *mut MoveList)>,
    /// Plays a legal move, and then rolls whatever dice come before the next choice. All chance must
    /// come from `random`.
    pub play: Option<unsafe extern "C" fn(position: *mut c_void, mv: u32, random: *mut Dice)>,
    /// Whether the game has ended.
    pub is_over: Option<unsafe extern "C" fn(position: *const c_void) -> bool>,
    /// What `player` gets from the game, on any scale: 1 for the winner and 0 for the others will do.
    /// It is also asked where a playout is cut short by `max_depth`, or reaches 2,000 plies.
    pub reward: Option<unsafe extern "C" fn(position: *const c_void, player: u32) -> i32>,

    /// With `view_bytes`: writes what the player to move knows to a zeroed `view`. That must settle
    /// who it is, and which moves are legal.
    pub view: Option<unsafe extern "C" fn(position: *const c_void, view: *mut c_void)>,
    /// With `view_bytes`: writes a position that has this `view` to a zeroed `position`. All that is
    /// hidden is drawn afresh from `random`.
    pub deal:
        Option<unsafe extern "C" fn(view: *const c_void, position: *mut c_void, random: *mut Dice)>,
    /// Optional: as in `plybound_game`.
    pub move_index: Option<unsafe extern "C" fn(position: *const c_void, mv: u32) -> u32>,
}

/// How to search. Zero is the default of every field but `size`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// `sizeof(plybound_options)`.
    pub size: u32,
    /// For an engine or a Monte Carlo search: 1, which a child can beat, to 10. The default is 10,
    /// full strength.
    pub level: u16,
    /// The most plies to look ahead, up to 255. By default there is no limit. A Monte Carlo search
    /// ends each playout so many plies past its tree, and goes by `evaluate` or `reward` there.
    pub max_depth: u16,
    /// The most positions to expand for one move. By default there is no limit. An engine with a
    /// budget or a level, and no `max_depth`, answers a forced move at once.
    pub nodes: u64,
    /// Chooses a Monte Carlo search's random numbers, or the errors that an engine's level makes. In
    /// an engine, any but 0 also chooses among equally good moves, at every level.
    pub seed: u64,
    /// For a later version.
    pub reserved: u32,
    /// One of the `PLYBOUND_METHOD_` constants.
    pub method: Method,
    /// For an engine only: any of `PLYBOUND_OWN_NOISE` and `PLYBOUND_NO_PRUNING`.
    pub flags: u32,
    /// With `PLYBOUND_OWN_NOISE`: how much worse than the best a move may be on average, in
    /// hundredths of the game's `decisive_lead`, up to 65,535.
    pub noise: u32,
}

/// What a search has found so far.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Findings {
    /// Set this to `sizeof(plybound_findings)` before asking.
    pub size: u32,
    /// What `plybound_step` last returned.
    pub status: Code,
    /// The result for the player to move. It is only a guess unless `proved` is set.
    pub verdict: Verdict,
    /// Whether `verdict` is certain, given that the callbacks are right.
    pub proved: bool,
    /// Whether there is a `best_move`. An engine or a Monte Carlo search has one unless the game is over.
    pub has_move: bool,
    /// An engine's estimate, in the units of `evaluate`; beyond 10,000 either way, a win or a loss.
    /// A Monte Carlo search's is about the wins less the losses in a hundred playouts.
    pub score: i16,
    /// A move that achieves `verdict`, else the best so far.
    pub best_move: u32,
    /// The depth of the last finished iteration, or of the next if that has found a better move; or -1.
    pub depth: i16,
    /// The length of the game under best play, where an engine has proved it, or -1.
    pub plies: i16,
    /// The positions expanded.
    pub nodes: u64,
    /// The positions that the table answered.
    pub table_hits: u64,
    /// The table entries overwritten. Many of them mean that more memory would help.
    pub evictions: u64,
    /// Whether an engine has proved anything of the mover's final margin. If not, the fields that
    /// follow are zero.
    pub has_margin: bool,
    /// Whether the margin is known exactly. `best_move` then achieves it.
    pub margin_proved: bool,
    /// The margin, if `margin_proved` is set.
    pub margin: i16,
    /// The least that the margin can be, or `INT16_MIN`.
    pub least_margin: i16,
    /// The most that the margin can be, or `INT16_MAX`.
    pub most_margin: i16,
    /// How far the choice of an engine or a Monte Carlo search has settled.
    pub stability: Stability,
    /// For a later version.
    pub reserved: u32,
    /// The playouts that a Monte Carlo search has finished; in a ranking, those that began with the move.
    pub playouts: u32,
    /// In a tabletop game or a Monte Carlo search's ranking: the move's mean reward, in hundredths.
    pub reward: i32,
}

const _: () = assert!(size_of::<Rules>() == 40 + 18 * size_of::<usize>());
const _: () = assert!(size_of::<Options>() == 40 && size_of::<Findings>() == 72);
#[cfg(feature = "tabletop")]
const _: () = assert!(size_of::<TabletopRules>() == 24 + size_of::<[usize; 8]>());
