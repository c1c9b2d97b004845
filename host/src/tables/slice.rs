//! Solves one slice, given the earlier ones.

use std::{
    marker::PhantomData,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use plybound::{
    Score,
    endgame::{Numbered, Place, format},
};

use super::{TablesError, draft::Stored, solved::Solved};
use crate::{
    cpu::accelerated,
    retrograde::{Edge, Propagation, Value},
    room,
};

/// About this many positions of each slice are tested against the contract of [`Numbered`].
const SAMPLES: u32 = 256;

/// Every slice so far, shared by the threads.
pub(super) struct Slices<G> {
    /// By pieces and slice. A thread that needs a slice which another is solving waits for it here.
    /// `None` is one that was given up.
    solved: Vec<Vec<OnceLock<Option<Finished>>>>,
    /// By pieces, the slices that are on disk.
    pub stored: Vec<Option<Stored>>,
    pub stopped: AtomicBool,
    /// The first reason for stopping.
    pub error: OnceLock<TablesError>,
    game: PhantomData<fn(&G)>,
}

pub(super) struct Finished {
    pub values: Solved,
    pub positions: u32,
    pub turns_alternate: bool,
}

impl<G: Numbered> Slices<G> {
    pub fn new(pieces: u8) -> Result<Self, TablesError> {
        let count =
            (0..=pieces).map(|pieces| G::slices(pieces) as usize).fold(0, usize::saturating_add);
        let bytes = count.saturating_mul(size_of::<OnceLock<Option<Finished>>>());
        room::check([bytes, room::THREAD_BYTES]).map_err(|_| {
            TablesError::TooLarge(format!("this machine has no memory for {count} slices"))
        })?;
        let table = |pieces| (0..G::slices(pieces)).map(|_| OnceLock::new()).collect();
        Ok(Self {
            solved: (0..=pieces).map(table).collect(),
            stored: (0..=pieces).map(|_| None).collect(),
            stopped: AtomicBool::new(false),
            error: OnceLock::new(),
            game: PhantomData,
        })
    }

    pub fn stop(&self, error: TablesError) {
        let _ = self.error.set(error);
        self.stopped.store(true, Relaxed);
    }

    /// A slice's values, worked out now if no thread has begun to. `None` once the build has stopped,
    /// or if there is no such slice.
    #[inline(always)]
    pub fn get(&self, pieces: u8, slice: u32) -> Option<&Finished> {
        let cell = self.solved.get(usize::from(pieces))?.get(slice as usize)?;
        cell.get_or_init(|| self.work_out(pieces, slice)).as_ref()
    }

    #[inline(never)]
    fn work_out(&self, pieces: u8, slice: u32) -> Option<Finished> {
        let first = Place { pieces, slice, index: 0 };
        let len = G::slice_len(pieces, slice);
        let is_stored = self.table(pieces).is_some_and(|table| table.listing(slice).is_some());
        let finished = accelerated(
            self,
            #[inline(always)]
            |all| if is_stored { all.restore(first, len) } else { all.solve(first, len) },
        );
        finished.map_err(|error| self.stop(error)).ok()
    }

    #[inline(always)]
    fn solve(&self, first: Place, len: u32) -> Result<Finished, TablesError> {
        let mut analysis = Propagation::default();
        if !analysis.reserve(len as usize) {
            return Err(no_room(len));
        }
        let (mut positions, mut turns_alternate) = (0, true);
        let walks_back = (0..len).find_map(|index| G::at(Place { index, ..first }));
        let walks_back = walks_back.is_some_and(|game| game.predecessors(drop));
        for index in (0..len).step_by((len / SAMPLES) as usize | 1) {
            test_numbering::<G>(Place { index, ..first })?;
        }

        // Step 1. Forwards, once: the moves that leave the slice have their values already.
        let (mut moves, mut inner_moves) = (Vec::new(), Vec::new());
        for index in 0..len {
            let place = Place { index, ..first };
            let Some(mut game) = G::at(place) else {
                analysis.add(Value::NONE, 0);
                continue;
            };
            self.go_on()?;
            positions += 1;
            let (mover, mut open) = (game.mover(), 0u16);
            let mut best = list_moves(&game, &mut moves).unwrap_or(Value::NONE);
            for &mv in &moves {
                let undo = game.play(mv);
                let kept_turn = game.mover() == mover;
                turns_alternate &= !kept_turn;
                // Asked twice, so that the compiler leaves out the index where it is not needed.
                if !game.place().is_some_and(|next| same_slice(next, place)) {
                    best = best.max(self.earlier(&game, place)?.before(kept_turn));
                } else {
                    open = open.checked_add(1).ok_or_else(too_many_moves)?;
                    if !walks_back && let Some(next) = game.place() {
                        inner_moves.try_reserve(1).map_err(|_| no_room(len))?;
                        inner_moves.push((next.index, Edge::new(index, kept_turn)));
                    }
                }
                game.undo(mv, undo);
            }
            if best == Value::NONE && open == 0 {
                return Err(fault(place, "has no outcome and no move"));
            }
            analysis.add(best, open);
        }

        // Step 2. Backwards, through the moves that stay in it.
        inner_moves.sort_unstable_by_key(|&(to, _)| to);
        if inner_moves.last().is_some_and(|&(to, _)| to >= len) {
            return Err(fault(first, "is in a slice with a move past its last index"));
        }
        while !analysis.settle(
            1 << 16,
            #[inline(always)]
            |index, arrivals| {
                if !walks_back {
                    let from_here =
                        &inner_moves[inner_moves.partition_point(|&(to, _)| to < index)..];
                    arrivals.extend(from_here.iter().take_while(|m| m.0 == index).map(|m| m.1));
                } else if let Some(game) = G::at(Place { index, ..first }) {
                    list_arrivals(&game, first, arrivals);
                }
            },
        ) {
            self.go_on()?;
        }
        let values =
            Solved::new((0..len).map(|index| analysis.value(index))).ok_or_else(|| no_room(len))?;
        if values.has_slow_results() {
            let limit = format!("a win takes more than {} plies", format::MAX_PLIES);
            return Err(TablesError::TooLarge(limit));
        }
        Ok(Finished { values, positions, turns_alternate })
    }

    /// The value of `game`, which a move from `place` leads to.
    #[inline(always)]
    fn earlier(&self, game: &G, place: Place) -> Result<Value, TablesError> {
        let next = game.place();
        if let Some(next) = next
            && (next.pieces, next.slice) < (place.pieces, place.slice)
            && let Some(finished) = self.get(next.pieces, next.slice)
            && let Some(value) = finished.values.get(next.index)
        {
            return Ok(value);
        }
        self.go_on()?;
        game.outcome().map(Value::ended).ok_or_else(|| {
            fault(place, &format!("has a move to {next:?}, which is later or is no position"))
        })
    }

    /// Reads a slice back from its file.
    #[inline(always)]
    fn restore(&self, first: Place, len: u32) -> Result<Finished, TablesError> {
        let mut values = Vec::new();
        values.try_reserve_exact(len as usize).map_err(|_| no_room(len))?;
        for index in 0..len {
            self.go_on()?;
            let place = Place { index, ..first };
            let score = match G::at(place).map(|_| self.stored(place)) {
                Some(Some(Score::SLOW_WIN)) => {
                    format::shortest_win::<G>(place, |next| self.stored(next))
                }
                Some(score) => score,
                None => None,
            };
            values.push(score.map_or(Value::NONE, Value::of));
        }
        self.stored.iter().flatten().try_for_each(|table| table.bytes.check_whole())?;
        let values = Solved::new(values.iter().copied()).ok_or_else(|| no_room(len))?;
        // The rest is needed only to write a slice.
        Ok(Finished { values, positions: 0, turns_alternate: false })
    }

    #[inline(always)]
    fn stored(&self, place: Place) -> Option<Score> {
        self.table(place.pieces)?.entry(place)
    }

    #[inline(always)]
    fn table(&self, pieces: u8) -> Option<&Stored> {
        self.stored.get(usize::from(pieces))?.as_ref()
    }

    #[inline(always)]
    fn go_on(&self) -> Result<(), TablesError> {
        if self.stopped.load(Relaxed) { Err(TablesError::Interrupted) } else { Ok(()) }
    }
}

/// Fills `moves`, or empties it and returns the value of a game that is over.
#[inline(always)]
fn list_moves<G: Numbered>(game: &G, moves: &mut Vec<G::Move>) -> Option<Value> {
    moves.clear();
    let outcome = game.outcome();
    if outcome.is_none() {
        game.moves(
            #[inline(always)]
            |mv| moves.push(mv),
        );
    }
    outcome.map(Value::ended)
}

/// Adds the moves into `game` from the slice of `first`. Returns whether the game can list them.
#[inline(always)]
fn list_arrivals<G: Numbered>(game: &G, first: Place, arrivals: &mut Vec<Edge>) -> bool {
    game.predecessors(
        #[inline(always)]
        |before| {
            if let Some(place) = before.place()
                && same_slice(place, first)
            {
                arrivals.push(Edge::new(place.index, before.mover() == game.mover()));
            }
        },
    )
}

#[inline(always)]
fn same_slice(one: Place, other: Place) -> bool {
    (one.pieces == other.pieces) & (one.slice == other.slice)
}

/// Tests that a position has the place that it came from, and that its moves and its predecessors
/// agree with those of its neighbours.
#[inline(never)]
fn test_numbering<G: Numbered>(place: Place) -> Result<(), TablesError> {
    let at = |index| G::at(Place { index, ..place });
    let sources = |index| {
        let mut arrivals = Vec::new();
        let listed = at(index).is_some_and(|game| list_arrivals(&game, place, &mut arrivals));
        listed.then(|| arrivals.into_iter().map(Edge::end).collect::<Vec<_>>())
    };
    let targets = |index| {
        let Some(mut game) = at(index) else { return Vec::new() };
        let places = crate::legal_moves(&game).into_iter().filter_map(|mv| {
            let undo = game.play(mv);
            let next = game.place();
            game.undo(mv, undo);
            next.filter(|&next| same_slice(next, place)).map(|next| next.index)
        });
        places.collect()
    };
    let count = |list: &[u32], index| list.iter().filter(|&&other| other == index).count();

    let Some(game) = G::at(place) else { return Ok(()) };
    if game.place() != Some(place) {
        return Err(fault(place, &format!("says that its place is {:?}", game.place())));
    }
    let (before, after) = (sources(place.index), targets(place.index));
    if let Some(gap) = after.iter().find(|&&next| at(next).is_none()) {
        return Err(fault(place, &format!("has a move to index {gap}, which is a gap")));
    }
    let Some(before) = before else { return Ok(()) };
    let agrees =
        before.iter().all(|&last| count(&targets(last), place.index) == count(&before, last))
            && after.iter().all(|&next| {
                count(&sources(next).unwrap_or_default(), place.index) == count(&after, next)
            });
    if agrees { Ok(()) } else { Err(fault(place, "has moves and `predecessors` that disagree")) }
}

#[cold]
fn fault(place: Place, what: &str) -> TablesError {
    TablesError::Numbering(format!("the position at {place:?} {what}"))
}

#[cold]
fn no_room(len: u32) -> TablesError {
    TablesError::TooLarge(format!("this machine has no memory for a slice of {len} positions"))
}

#[cold]
fn too_many_moves() -> TablesError {
    TablesError::TooLarge(format!("a position has more than {} moves", u16::MAX))
}
