//! What a cut search costs at each depth, and what move ordering saves.

use plybound::{Game, Limits, Method, Plain, Player, SolverOptions, Verdict};

use crate::{
    Board, Error, Guess, Lab, progress,
    report::{Axis, Cell, Plot, Report, Table},
    row,
};

const ORDERS: [&str; 3] = ["unordered", "plain", "tuned"];

/// Searches each board's starts at depth 0, 1, 2 … and to the end, within `nodes` each, in three
/// ways: moves as the rules list them, moves by fewest replies ([`Plain`]), and with all the game's
/// knowledge. The guess is `count` where the game has it. Deepening stops at `max_depth`, or when
/// no search is left that both guesses and fits the budget.
///
/// # Errors
/// If a search cannot have its memory.
pub fn ordering<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    max_depth: u8,
    nodes: u64,
) -> Result<Report, Error> {
    let title = format!("Positions expanded by a cut search; a dash is over {nodes} on some start");
    let mut table = Table::new(title, ["board", "depth"]).with_columns(ORDERS);
    table = table.with_columns(["saving", "percent_of_exact"]);
    let mut to_the_end = Table::new("By the exact search", ["board"]).with_columns(ORDERS);
    to_the_end = to_the_end.with_columns(["saving"]);
    let (x, y) = (Axis::Whole("depth"), Axis::Log("positions expanded"));
    let mut plot = Plot::new("The cost of a cut search", x, y);

    for board in boards {
        let guess = Guess::all_for(board.first()?)[0];
        let longest = board.starts.iter().map(|game| game.limits().plies()).max().unwrap_or(0);
        let last_depth = max_depth.min(longest.try_into().unwrap_or(u8::MAX));
        let bar = progress(&board.name, usize::from(last_depth) + 2);
        let (unordered, plain) = (board.clone().map(Unordered), board.clone().map(Plain));
        let mut measure = |cut, wanted: [bool; 3]| -> Result<_, Error> {
            let nodes = wanted.map(|wanted| if wanted { nodes } else { 0 });
            let spent = [
                spend(lab, &unordered, cut, nodes[0])?,
                spend(lab, &plain, cut, nodes[1])?,
                spend(lab, board, cut, nodes[2])?,
            ];
            bar.inc(1);
            let guessed = spent.iter().flatten().any(|spent| spent.guessed);
            Ok((spent.map(|spent| spent.map(|spent| spent.nodes)), guessed))
        };

        let (exact, _) = measure(None, [true; 3])?;
        to_the_end.push(row![
            &board.name,
            exact[0],
            exact[1],
            exact[2],
            ratio(exact[0], exact[1], 1.0)
        ]);
        let (mut affordable, mut rows) = ([true; 3], 0);
        for depth in 0..=last_depth {
            let (cut, guessed) = measure(Some((guess, depth)), affordable)?;
            let (saving, share) = (ratio(cut[0], cut[1], 1.0), ratio(cut[1], exact[1], 100.0));
            table.push(row![&board.name, depth, cut[0], cut[1], cut[2], saving, share]);
            (affordable, rows) = (cut.map(|nodes| nodes.is_some()), rows + 1);
            if !guessed {
                break;
            }
        }
        for order in ORDERS {
            plot.line(board.line_name(boards, order), table.points("depth", order, rows));
        }
    }
    Ok(Report { table, details: vec![to_the_end], plot })
}

fn ratio(part: Option<u64>, whole: Option<u64>, scale: f64) -> Cell {
    part.zip(whole).map(|(part, whole)| Cell::ratio(scale * part as f64, whole as f64, 1)).into()
}

#[derive(Clone, Copy, Default)]
struct Spent {
    nodes: u64,
    guessed: bool,
}

/// The cost over all starts, or `None` if one has no verdict within `nodes`.
fn spend<G: Game + Clone>(
    lab: &mut Lab,
    board: &Board<G>,
    cut: Option<(Guess, u8)>,
    nodes: u64,
) -> Result<Option<Spent>, Error> {
    let method = cut.map_or(Method::Exact, |(guess, depth)| guess.cut(depth));
    let mut spent = Spent::default();
    for game in &board.starts {
        let solution = lab.solve(game, SolverOptions::new(method).nodes(nodes))?;
        if solution.answer.verdict().is_none() {
            return Ok(None);
        }
        spent.nodes += solution.stats.nodes;
        spent.guessed |= solution.answer.proved().is_none();
    }
    Ok(Some(spent))
}

/// A game's rules, with its moves in the order that it lists them.
#[derive(Clone)]
struct Unordered<G>(G);

impl<G: Game> Game for Unordered<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    delegate::delegate! {
        #[inline(always)]
        to self.0 {
            fn mover(&self) -> Player;
            fn moves(&self, add: impl FnMut(G::Move));
            fn play(&mut self, mv: G::Move) -> G::Undo;
            fn undo(&mut self, mv: G::Move, undo: G::Undo);
            fn outcome(&self) -> Option<Verdict>;
            fn key(&self) -> G::Key;
            fn limits(&self) -> Limits;
            fn key_bits(&self) -> u32;
            fn key_is_exact(&self) -> bool;
            fn may_repeat(&self) -> bool;
            fn move_count(&self) -> u32;
            fn waiting_move_count(&self) -> Option<u32>;
        }
    }
}
