//! Checks endgame tables against the rules. It reads them as a search does, and shares no
//! other code with their builder.
//!
//! Every entry must be the best of its position's moves, distance included. So a win leads to a
//! shorter loss and a loss only to shorter wins, down to the end of the game: false wins cannot hold
//! each other up in a cycle. With the wins and losses right, what is left are the draws.

use std::{
    fmt::Display,
    sync::{
        OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use plybound::{
    Game, Score, Verdict,
    endgame::{Numbered, Place, Probe},
};

/// The indices that a thread takes at a time.
const RUN: u32 = 1 << 14;
const TICK: Duration = Duration::from_millis(100);

/// Why tables did not pass.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableFault {
    /// An entry is missing, or is not what the position's moves make it.
    #[error("the table of {pieces} pieces is wrong at {position}: {reason}")]
    Wrong {
        /// Which table.
        pieces: u8,
        /// The position.
        position: String,
        /// What the table and the moves say.
        reason: String,
    },
    /// The caller said stop.
    #[error("interrupted while checking tables")]
    Interrupted,
}

/// Checks every entry of up to `pieces`, on all cores, and returns how many there are. It trusts
/// the game's rules, and that positions share a [`place`](Numbered::place) only if they are alike.
///
/// `keep_going` is shown the indices done and their total, ten times a second.
///
/// # Errors
/// If an entry is wrong or missing, or `keep_going` returns false.
pub fn check_tables<G: Numbered + Display>(
    tables: &(impl Probe<G> + Sync),
    pieces: u8,
    mut keep_going: impl FnMut(u64, u64) -> bool,
) -> Result<u64, TableFault> {
    let mut runs = Vec::new();
    for pieces in 0..=pieces.min(G::MAX_PIECES) {
        for slice in 0..G::slices(pieces) {
            let len = G::slice_len(pieces, slice);
            let run = |index| (Place { pieces, slice, index }, RUN.min(len - index));
            runs.extend((0..len).step_by(RUN as usize).map(run));
        }
    }
    let total = runs.iter().map(|&(_, len)| u64::from(len)).sum();
    let (next, done, entries) = (AtomicUsize::new(0), AtomicU64::new(0), AtomicU64::new(0));
    let fault = OnceLock::new();
    let take_a_run = || {
        let run = runs.get(next.fetch_add(1, Relaxed)).filter(|_| fault.get().is_none());
        let Some(&(place, len)) = run else { return false };
        let mut run = Run { tables, place, entries: 0, fault: &fault, moves: Vec::new() };
        plybound_host::accelerated(
            &mut run,
            #[inline(always)]
            |run| run.check_all(len),
        );
        done.fetch_add(len.into(), Relaxed);
        entries.fetch_add(run.entries, Relaxed);
        true
    };
    thread::scope(|scope| {
        plybound_host::start_threads(plybound_host::cores() - 1, |builder, _| {
            builder.spawn_scoped(scope, || while take_a_run() {})
        });
        let mut shown = Instant::now();
        while take_a_run() {
            if shown.elapsed() >= TICK {
                shown = Instant::now();
                if !keep_going(done.load(Relaxed), total) {
                    let _ = fault.set(TableFault::Interrupted);
                }
            }
        }
    });
    fault.into_inner().map_or(Ok(entries.into_inner()), Err)
}

/// Consecutive indices.
struct Run<'a, G: Game, P> {
    tables: &'a P,
    place: Place,
    entries: u64,
    fault: &'a OnceLock<TableFault>,
    moves: Vec<G::Move>,
}

impl<G: Numbered + Display, P: Probe<G>> Run<'_, G, P> {
    #[inline(always)]
    fn check_all(&mut self, len: u32) {
        for index in (self.place.index..).take(len as usize) {
            let place = Place { index, ..self.place };
            let Some(mut game) = G::at(place) else { continue };
            self.entries += 1;
            if let Err(reason) = self.check(&mut game, place) {
                let (pieces, position) = (place.pieces, game.to_string());
                let _ = self.fault.set(TableFault::Wrong { pieces, position, reason });
            }
        }
    }

    #[inline(always)]
    fn check(&mut self, game: &mut G, place: Place) -> Result<(), String> {
        if game.place() != Some(place) {
            return Err(format!("it is at {place:?}, but says that it is at {:?}", game.place()));
        }
        let stored = self.tables.probe(game).ok_or("it has no entry")?;
        let claimed = stored.decision().unwrap_or(Verdict::Draw);
        if self.tables.verdict(game) != Some(claimed) {
            return Err("its verdict and its score differ".into());
        }
        let truth = best_move(game, &mut self.moves, self.tables, claimed);
        let truth = truth.ok_or("a position that follows it has no entry")?;
        let is_right = truth == stored && (stored == Score::DRAW || stored.plies().is_some());
        let name =
            |score: Score| if score == Score::DRAW { "draw".into() } else { score.to_string() };
        match is_right {
            true => Ok(()),
            false if truth == stored => Err(format!("no move gives its {stored} a distance")),
            false => {
                Err(format!("it has a {}, and its moves give a {}", name(stored), name(truth)))
            }
        }
    }
}

/// The mover's score by the entries after its moves, and by the rules where the game is over. It
/// has its distance if it is of the verdict that is `claimed`.
#[inline(always)]
fn best_move<G: Game>(
    game: &mut G,
    moves: &mut Vec<G::Move>,
    tables: &impl Probe<G>,
    claimed: Verdict,
) -> Option<Score> {
    if let Some(verdict) = game.outcome() {
        return Some(ended(verdict));
    }
    moves.clear();
    game.moves(|mv| moves.push(mv));
    let (mover, mut best) = (game.mover(), None);
    for &mv in moves.iter() {
        let undo = game.play(mv);
        let keeps_turn = game.mover() == mover;
        let score = match game.outcome() {
            Some(verdict) => Some(ended(verdict)),
            None => match tables.verdict(game) {
                // Only the moves that achieve the entry's verdict can bear on its distance.
                Some(next)
                    if claimed != Verdict::Draw
                        && claimed == if keeps_turn { next } else { -next } =>
                {
                    tables.probe(game)
                }
                next => next.map(without_distance),
            },
        };
        game.undo(mv, undo);
        let score = if keeps_turn { score? } else { -score? };
        best = best.max(Some(match score.plies() {
            Some(plies) if score > Score::DRAW => Score::win_in(plies + 1),
            Some(plies) => Score::loss_in(plies + 1),
            None => score,
        }));
    }
    best
}

#[inline(always)]
fn without_distance(verdict: Verdict) -> Score {
    match verdict {
        Verdict::Win => Score::SLOW_WIN,
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => -Score::SLOW_WIN,
    }
}

#[inline(always)]
fn ended(verdict: Verdict) -> Score {
    match verdict {
        Verdict::Win => Score::win_in(0),
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => Score::loss_in(0),
    }
}
