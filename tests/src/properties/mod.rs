//! What must hold of every search, on a case decoded from arbitrary bytes. Each property panics
//! if it fails. The tests feed them seeded random bytes, and the fuzzer its own.
//!
//! They are `#[inline]` so that each one's searches are compiled only where it is called.

mod audit;
mod bounds;
mod engine;
mod guided;
mod history;
mod margins;
mod playouts;
mod pn;
mod positions;
mod proof;
mod ranking;
mod retrograde;
mod sharing;
mod solver;
mod sums;
mod symmetries;
mod weights;

pub use audit::audit;
pub use bounds::bounds;
pub use guided::guided;
pub use history::histories;
pub use margins::margins;
pub use playouts::playouts;
pub use positions::positions;
pub use proof::proof;
pub use ranking::rankings;
pub use sharing::sharing;
pub use sums::sums;
pub use symmetries::{IMAGES, symmetries};
pub use weights::weights;

use arbitrary::{Result, Unstructured};
use plybound::{
    Engine, EngineFrame, Game, IllegalMove, Limits, Method, Notation, Plain, Search, Stats, Status,
    games::{
        connect4::{AnyConnect4, Connect4},
        domineering::Domineering,
    },
    horizon,
};

use crate::{
    graph::{Graph, WideGraph},
    legal_moves,
    oracle::Oracle,
    scratch::Scratch,
};

type TestEngine<G> = Engine<G, Scratch<EngineFrame<G>, <G as Game>::Move>>;

/// Bounds the cases that are exponential by nature, such as cycles with no table.
const AMPLE_NODES: u64 = 30_000;

/// Proved verdicts are right, their moves achieve them, every iteration's verdict and bound is as
/// defined, budgets are kept, and slicing changes nothing.
#[inline]
pub fn certificate(bytes: &[u8]) {
    // Too few bytes make a smaller case, never an error.
    check::<false>(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

/// Proved results and distances are right, a legal move is always held, the score at a depth is
/// plain negamax's, budgets are kept, and slicing changes nothing.
#[inline]
pub fn scored(bytes: &[u8]) {
    check::<true>(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

/// All that [`certificate`] and [`scored`] assert holds too where a position has over 255 moves.
#[inline]
pub fn wide(bytes: &[u8]) {
    check_wide(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

#[inline]
fn check_wide(bytes: &mut Unstructured<'_>) -> Result<()> {
    let (mut trial, settings) = (Trial::arbitrary(bytes)?, bytes.arbitrary()?);
    let (copies, is_scored) = (*bytes.choose(&[253, 254, 255, 256, 511])?, bytes.ratio(2, 3)?);
    // Only with no table is the worth of a move known in the middle of an iteration.
    trial.table_words *= bytes.int_in_range(0..=1)?;
    trial.cramped = trial.cramped.map(|(plies, moves)| (plies, 50 * moves));
    let game = WideGraph::new(Graph::arbitrary(bytes)?, copies);
    let case = Case {
        exact: game.clone(),
        rules_only: !game.graph.has_knowledge(),
        game,
        guess: |wide| wide.graph.node().verdict,
        declines: |wide| wide.graph.node().declines,
    };
    if is_scored {
        case.check::<true>(&trial, settings)
    } else {
        case.check::<false>(&trial, settings)
    }
}

/// A game to search, and how to judge the search.
struct Case<G: Game> {
    game: G,
    /// The same position with exact keys.
    exact: G,
    /// Whether the game has no bounds and leaves no move out.
    rules_only: bool,
    guess: fn(&G) -> plybound::Verdict,
    declines: fn(&G) -> bool,
}

/// The limits on a search, and what is done to it.
#[derive(Debug)]
struct Trial {
    table_words: usize,
    budget: u64,
    /// Fewer frames and move slots than the game needs.
    cramped: Option<(u16, u16)>,
    slices: [u8; 4],
    learns: bool,
    /// Moves to play, or with the top bit to take back, searching again on the same table.
    sequel: Vec<u8>,
}

fn check<const SCORED: bool>(bytes: &mut Unstructured<'_>) -> Result<()> {
    let trial = Trial::arbitrary(bytes)?;
    let settings = bytes.arbitrary()?;
    match bytes.int_in_range(0..=9)? {
        0 => counting(Plain(board::<Domineering>(bytes)?), true, bytes)?
            .check::<SCORED>(&trial, settings),
        1 => {
            counting(board::<Domineering>(bytes)?, false, bytes)?.check::<SCORED>(&trial, settings)
        }
        2 => counting(board::<Domineering<u128>>(bytes)?, false, bytes)?
            .check::<SCORED>(&trial, settings),
        8 => counting(ending(Connect4::START, bytes)?, false, bytes)?
            .check::<SCORED>(&trial, settings),
        9 => {
            let (columns, rows) = (bytes.int_in_range(3..=9)?, bytes.int_in_range(2..=9)?);
            let empty = AnyConnect4::new(columns, rows).expect("9x9 fits");
            counting(ending(empty, bytes)?, false, bytes)?.check::<SCORED>(&trial, settings)
        }
        kind => {
            let modulus = bytes.int_in_range(1..=4)?;
            let exact = Graph::arbitrary(bytes)?;
            let case = Case {
                game: if kind == 3 { exact.hashed(modulus) } else { exact.clone() },
                rules_only: !exact.has_knowledge(),
                exact,
                guess: |graph| graph.node().verdict,
                declines: |graph| graph.node().declines,
            };
            case.check::<SCORED>(&trial, settings)
        }
    }
}

/// A Domineering board of up to 64 squares, with few enough free for the oracle.
fn board<G: Notation>(bytes: &mut Unstructured<'_>) -> Result<G> {
    let (rows, columns) = (bytes.int_in_range(1..=8)?, bytes.int_in_range(1..=8)?);
    let mut squares = vec![vec!['#'; columns]; rows];
    // A random walk frees squares that touch, with the odd jump to start another region.
    let (mut row, mut column) = (0, 0);
    for _ in 0..bytes.int_in_range(0..=24)? {
        if squares.iter().flatten().filter(|&&square| square == '.').count() < 16 {
            squares[row][column] = '.';
        }
        let step = bytes.arbitrary::<u8>()?;
        let (down, right) =
            [(0, 1), (1, 0), (0, columns - 1), (rows - 1, 0), (1, 1)][usize::from(step % 5)];
        let jump = if step >= 240 { usize::from(step) } else { 0 };
        (row, column) = ((row + down + jump) % rows, (column + right + jump / 4) % columns);
    }
    let diagram: Vec<String> = squares.iter().map(String::from_iter).collect();
    let text = format!("{} {}", diagram.join("/"), bytes.choose(&["L", "R"])?);
    Ok(G::parse(&text).unwrap_or_else(|error| panic!("{text}: {error}")))
}

/// A Connect Four position with few enough empty cells for the oracle.
fn ending<G: Game<Move = u8> + Clone>(mut game: G, bytes: &mut Unstructured<'_>) -> Result<G> {
    for _ in 0..game.limits().plies().saturating_sub(10 - bytes.int_in_range(0..=8)?) {
        // Careless play would leave nothing but wins in one.
        let risk = |&mv: &u8| {
            let child = crate::after(&game, mv);
            (child.outcome().is_some(), child.must_respond() || child.bounds().verdict().is_some())
        };
        let mut moves = legal_moves(&game);
        let Some(least) = moves.iter().map(risk).min() else { break };
        moves.retain(|mv| risk(mv) == least);
        game.play(*bytes.choose(&moves)?);
    }
    Ok(game)
}

/// A case that uses the built-in guesses and windows.
fn counting<G: Game + Clone>(
    game: G,
    rules_only: bool,
    bytes: &mut Unstructured<'_>,
) -> Result<Case<G>> {
    let guess = if bytes.arbitrary()? { horizon::count } else { horizon::any };
    let declines = if bytes.arbitrary()? { horizon::one_sided } else { horizon::symmetric };
    Ok(Case { exact: game.clone(), game, rules_only, guess, declines })
}

impl<G: Game + Clone> Case<G> {
    fn check<const SCORED: bool>(&self, trial: &Trial, settings: [u8; 7]) -> Result<()> {
        let (oracle, settings) = (Oracle::new(&self.exact), &mut Unstructured::new(&settings));
        if SCORED {
            engine::check(self, &oracle, trial, settings)
        } else if settings.ratio(1, 4)? {
            pn::check(self, &oracle, trial, settings)
        } else {
            retrograde::check(self, &oracle, trial);
            solver::check(self, &oracle, trial, settings)
        }
    }

    fn methods(&self, depth: u8) -> [Method<G>; 4] {
        let (guess, declines) = (self.guess, self.declines);
        [Method::Exact, Method::Cut { depth, guess }, Method::Bracket, Method::Window { declines }]
    }
}

impl Trial {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let most_words = *bytes.choose(&[0, 40, 300, 300, 20_000])?;
        let tight = bytes.ratio(1, 3)?;
        let budget = if tight { bytes.int_in_range(0..=120)? } else { AMPLE_NODES };
        let cramped =
            bytes.ratio(1, 8)?.then_some((bytes.int_in_range(0..=6)?, bytes.int_in_range(0..=4)?));
        let sequel =
            (0..bytes.int_in_range(0..=4)?).map(|_| bytes.arbitrary()).collect::<Result<_>>()?;
        let table_words = bytes.int_in_range(0..=most_words)?;
        let (slices, learns) = (bytes.arbitrary()?, !bytes.ratio(1, 4)?);
        Ok(Self { table_words, budget, cramped, slices, learns, sequel })
    }

    fn limits(&self, game: &impl Game) -> Limits {
        self.cramped.map_or(game.limits(), |(plies, moves)| Limits::new(plies, moves))
    }

    /// Steps a search to its end, calling `inspect` at every pause for the cost so far.
    fn run_sliced<S: Search>(
        &self,
        search: &mut S,
        inspect: impl FnMut(&mut S) -> Stats,
    ) -> Status {
        self.run_looking_ahead(search, 0, inspect)
    }

    /// The same, for a search that looks up to `look_ups` children up in each position that it expands.
    fn run_looking_ahead<S: Search>(
        &self,
        search: &mut S,
        look_ups: u64,
        inspect: impl FnMut(&mut S) -> Stats,
    ) -> Status {
        self.run_counting(
            search,
            |nodes, hits| nodes + hits.saturating_sub(nodes * look_ups),
            inspect,
        )
    }

    /// The same, given the `least_visits` in which it can expand so many positions and have so many hits.
    fn run_counting<S: Search>(
        &self,
        search: &mut S,
        least_visits: impl Fn(u64, u64) -> u64,
        mut inspect: impl FnMut(&mut S) -> Stats,
    ) -> Status {
        let mut before = Stats::default();
        for slice in self
            .slices
            .iter()
            .map(|size| u32::from(size % 4) * u32::from(size / 16))
            .chain([1])
            .cycle()
        {
            let status = plybound_host::step(search, slice);
            let stats = inspect(search);
            assert!(stats.nodes <= self.budget, "over budget");
            assert!(
                status != Status::OutOfNodes || stats.nodes == self.budget,
                "stopped under budget"
            );
            let (nodes, hits) = (stats.nodes - before.nodes, stats.table_hits - before.table_hits);
            assert!(least_visits(nodes, hits) <= slice.into(), "overran the slice");
            assert_ne!(status, Status::NoMoves);
            before = stats;
            if !status.is_running() {
                return status;
            }
        }
        unreachable!("the slices never end")
    }

    /// Follows the sequel from `root` by the search's own `play` and `undo`, and hands `again` each
    /// new position.
    fn run_sequel<G: Game + Clone, S>(
        &self,
        root: &G,
        search: &mut S,
        play: fn(&mut S, G::Move) -> Result<G::Undo, IllegalMove>,
        undo: fn(&mut S, G::Move, G::Undo),
        again: impl Fn(&mut S, &G),
    ) {
        let (mut game, mut line) = (root.clone(), Vec::new());
        for &choice in &self.sequel {
            let moves = legal_moves(&game);
            if let Some((before, mv, record)) = line.pop_if(|_| choice >= 0x80) {
                undo(search, mv, record);
                game = before;
            } else if moves.is_empty() {
                continue;
            } else {
                let mv = moves[usize::from(choice) % moves.len()];
                line.push((game.clone(), mv, play(search, mv).expect("the move is legal")));
                game.play(mv);
            }
            again(search, &game);
        }
    }
}
