//! When to leave the tree searches for retrograde analysis, in a game that can go on for ever.
//!
//! A tree search is far quicker at a short win, and only retrograde analysis is likely to prove a
//! draw or a long one. They need the same memory, so they take turns, and nobody knows beforehand
//! whether the positions will fit:
//!
//! 1. The trees get a short look.
//! 2. The positions are listed, unless their growth soon shows that they are unlikely to fit.
//! 3. The proof-number search, which is the best at a deep win, gets about the time that filling the
//!    memory would take. The trees get it instead if more than the verdict is asked for.
//! 4. If the listing was only judged not to fit, it is tried regardless.
//! 5. The trees get what is left.

use plybound::{Status, Verdict};
use plybound_host::{Pages, Size};

use super::Solve;
use crate::{
    Analysis, Budget, Position, Result, Stop,
    erased::{AnyRetrograde, SearchKind, Stepper},
    meter::Meter,
};

const FIRST_LOOK: u64 = 100_000;
/// A tree search expands a position in about the time that a listing takes to fill this much.
const BYTES_PER_NODE: u64 = 12;
/// Growth is judged only after this many positions, and only if each ply adds this share.
const SETTLING_IN: u64 = 4096;
const STEEP: f64 = 1.2;
/// It is judged at multiples of this many, so that counts do not depend on how the work is sliced.
const ROUND: u64 = 1024;
/// Growth slows as a listing goes on. In checkers, what is still to come is at least as much as this
/// many plies would add at the present rate.
const PLIES_AHEAD: i32 = 5;

/// Runs `trees`, which goes on with the tree searches and says whether they have answered, and
/// the other methods in turn. Returns the answer of one of those, if it finishes.
pub fn take_turns(
    position: &Position,
    question: &Solve,
    meter: &mut Meter,
    pages: &mut Pages,
    mut trees: impl FnMut(&mut Meter, &mut Pages) -> Result<bool>,
) -> Result<Option<Analysis>> {
    if position.0.facts().is_in_tables && !question.plain {
        return trees(meter, pages).map(|_| None);
    }
    if meter.within(FIRST_LOOK, 8, |meter| trees(meter, pages))? {
        return Ok(None);
    }
    *pages = Pages::default();
    let may_fit = match list(position, question, true, meter)? {
        Attempt::Answered(analysis) => return Ok(Some(*analysis)),
        Attempt::Unpromising => true,
        Attempt::Stopped(_) => false,
    };

    let nodes = meter.memory_bytes() as u64 / BYTES_PER_NODE;
    if suits_proof_numbers(position, question, meter) {
        let attempt = |meter: &mut Meter| by_proof_numbers(position, question, meter, pages);
        if let Some(analysis) = meter.within(nodes, 2, attempt)? {
            return Ok(Some(analysis));
        }
    } else if may_fit && meter.within(nodes, 2, |meter| trees(meter, pages))? {
        return Ok(None);
    }

    *pages = Pages::default();
    if may_fit
        && let Attempt::Answered(analysis) =
            meter.within(u64::MAX, 2, |meter| list(position, question, false, meter))?
    {
        return Ok(Some(*analysis));
    }
    trees(meter, pages).map(|_| None)
}

/// That search finds a verdict and nothing else, on one thread and with no checkpoint.
fn suits_proof_numbers(position: &Position, question: &Solve, meter: &Meter) -> bool {
    let fits = position.0.least_memory(SearchKind::ProofNumbers) <= meter.memory_bytes() / 2;
    fits && !question.distance && !question.all_moves && !question.is_for_a_crew()
}

fn by_proof_numbers(
    position: &Position,
    question: &Solve,
    meter: &mut Meter,
    pages: &mut Pages,
) -> Result<Option<Analysis>> {
    let budget = Budget { memory: Size::Memory(meter.memory_bytes()), ..Budget::default() };
    let mut search = position.0.search(question.setup(SearchKind::ProofNumbers, &budget), pages)?;
    search.start(meter.limit(None));
    let has_finished = meter.run(&mut *search)?.is_none();
    Ok(has_finished.then(|| Analysis {
        root: search.assessment(),
        by_proof_numbers: true,
        ..meter.analysis(position, None)
    }))
}

/// Retrograde analysis alone.
pub fn answer(position: &Position, question: &Solve, meter: &mut Meter) -> Result<Analysis> {
    let stop = match list(position, question, false, meter)? {
        Attempt::Answered(analysis) => return Ok(*analysis),
        Attempt::Unpromising => Stop::Memory,
        Attempt::Stopped(stop) => stop,
    };
    let unknown = || position.moves().into_iter().map(|mv| (mv, Default::default())).collect();
    Ok(Analysis {
        moves: question.all_moves.then(unknown),
        solution: question.distance.then(Vec::new),
        ..meter.analysis(position, Some(stop))
    })
}

enum Attempt {
    Answered(Box<Analysis>),
    Unpromising,
    Stopped(Stop),
}

fn list(
    position: &Position,
    question: &Solve,
    is_wary: bool,
    meter: &mut Meter,
) -> Result<Attempt> {
    let room = (meter.memory_bytes(), meter.nodes_left());
    let listing = position.0.retrograde(room.0, room.1);
    let mut watched = Watched { listing, room, is_wary, gave_up: false };
    match meter.run(&mut watched)? {
        Some(_) if watched.gave_up => return Ok(Attempt::Unpromising),
        Some(stop) => return Ok(Attempt::Stopped(stop)),
        None => {}
    }

    let (mut root, mut moves) = (watched.listing.assessment(), Vec::new());
    if question.all_moves {
        moves = watched.listing.moves();
    }
    let has_line = root.plies.is_some() || !position.0.facts().limits.is_endless();
    let (mut line, mut ends) =
        if question.distance && has_line { watched.listing.line() } else { (Vec::new(), true) };
    if !ends && root.answer.verdict() == Some(Verdict::Draw) {
        // The game has not said that it is endless, but this draw is, and so it has no line.
        (line, ends) = (Vec::new(), true);
    }
    if !question.distance {
        root.plies = None;
        moves.iter_mut().for_each(|(_, found)| found.plies = None);
    }
    Ok(Attempt::Answered(Box::new(Analysis {
        root,
        moves: question.all_moves.then_some(moves),
        solution: question.distance.then_some(line),
        by_retrograde: true,
        ..meter.analysis(position, (!ends).then_some(Stop::Plies))
    })))
}

/// A listing that, if it is wary, gives up when it looks like outgrowing its room.
struct Watched {
    listing: Box<dyn AnyRetrograde>,
    /// In bytes and in nodes.
    room: (usize, u64),
    is_wary: bool,
    gave_up: bool,
}

impl Watched {
    fn looks_too_large(&self) -> bool {
        let (found, expanded) = (self.listing.positions() as f64, self.stats().nodes);
        let growth = found / expanded as f64;
        let filled = (self.bytes() as f64 / self.room.0 as f64).max(found / self.room.1 as f64);
        expanded >= SETTLING_IN && growth >= STEEP && filled * growth.powi(PLIES_AHEAD) > 1.0
    }
}

impl Stepper for Watched {
    fn step(&mut self, visits: u32) -> Status {
        let into_round = self.stats().nodes % ROUND;
        self.gave_up = self.is_wary && into_round == 0 && self.looks_too_large();
        if self.gave_up {
            return Status::OutOfMemory;
        }
        self.listing.step(visits.min((ROUND - into_round) as u32))
    }

    fn stats(&self) -> plybound::Stats {
        self.listing.stats()
    }

    fn bytes(&self) -> usize {
        self.listing.bytes()
    }
}
