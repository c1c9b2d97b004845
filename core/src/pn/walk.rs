//! The walk by proof numbers, depth first (df-pn). One pass answers one question: can the attacker
//! force a win?
//!
//! A position is opened with two thresholds. Each of its moves is looked at once, for its numbers.
//! Then the most promising move is searched, again and again, until the position is settled or its
//! own numbers reach a threshold. Verdicts are backed up exactly as in the verdict walk.

use super::{
    PnOptions,
    entry::Payload,
    frame::{PnFrame, Progress},
    numbers::{Children, Numbers, Plan},
};
use crate::{
    Game, Player, Slices, Status, Verdict,
    line::{self, NEVER, VerdictBound},
    search::{Overruns, Pause},
    table::{Entry, Growth, Shared, Table},
};

pub(super) type Memory<'a, G> = Slices<'a, PnFrame<G>, <G as Game>::Move>;

pub(super) struct Walk<G: Game> {
    pub options: PnOptions,
    pub table: Table<G::Key>,
    pub attacker: Player,
    pub nodes: u64,
    pub table_hits: u64,
    pub overruns: Overruns,
    /// The count at which the pass goes back to the root with its numbers, to let another have a turn.
    pub turn_ends: u64,
    /// The root move searched last; after a pass that succeeded, the one that did.
    pub root_move: Option<G::Move>,
    pub open: usize,
    pub stacked: usize,
}

impl<G: Game> Walk<G> {
    pub fn empty_table(game: &G, words: usize) -> Table<G::Key> {
        Table::new(words, game.key_bits(), Payload::BITS, Growth::Compact)
    }

    /// The verdict that `mover` needs for the answer to go its way.
    #[inline(always)]
    pub fn needed(&self, mover: Player) -> Verdict {
        if mover == self.attacker { Verdict::Win } else { Verdict::Draw }
    }

    /// Abandons the pass and puts the game back at the root.
    pub fn rewind(&mut self, game: &mut G, memory: &mut Memory<'_, G>) {
        let open = memory.frames.get_mut(..core::mem::take(&mut self.open)).unwrap_or_default();
        line::rewind(game, open, memory.moves, core::mem::take(&mut self.stacked));
    }

    /// Goes on with the pass, or starts it if no frame is open. It has no result if its turn ends.
    #[inline(always)]
    pub fn run(
        &mut self,
        game: &mut G,
        memory: &mut Memory<'_, G>,
        visits: &mut u32,
    ) -> Pause<Option<VerdictBound>> {
        loop {
            if self.table.is_busy() {
                *visits = self.table.upkeep(memory.table, *visits);
            }
            let Some(left) = visits.checked_sub(1) else { return Pause::Sliced };
            *visits = left;

            let progress = match self.choose(memory) {
                Step::Close(numbers) => self.close(memory, numbers),
                _ if self.nodes >= self.options.nodes => return Pause::Stopped(Status::OutOfNodes),
                Step::Look { rank } => {
                    let turn_passed = self.advance(game, memory);
                    self.look(game, memory, rank, turn_passed)
                }
                Step::Open(thresholds) => {
                    let turn_passed = self.advance(game, memory);
                    match self.open(game, memory, thresholds.turned(turn_passed)) {
                        Ok(Some(bound)) => Progress::Settled(bound),
                        Ok(None) => continue,
                        Err(status) => return Pause::Stopped(status),
                    }
                }
            };

            if let Some(parent) = memory.frames.get_mut(self.open.wrapping_sub(1)) {
                let turn_passed = game.mover() != parent.link.mover;
                parent.link.retreat(game, memory.moves, self.stacked);
                let numbers = parent.absorb(progress, turn_passed, self.needed(parent.link.mover));
                Children::of(memory.moves, self.stacked, parent.link.moves)
                    .set(parent.link.tried.wrapping_sub(1), numbers);
            } else if let Progress::Settled(bound) = progress {
                return Pause::Done(Some(bound));
            } else {
                return Pause::Done(None);
            }
        }
    }

    /// Decides on the next visit, and points the top frame at its move.
    #[inline(always)]
    fn choose(&self, memory: &mut Memory<'_, G>) -> Step {
        let Some(frame) = memory.frames.get_mut(self.open.wrapping_sub(1)) else {
            return Step::Open(Numbers::UNLIMITED);
        };
        let attacks = frame.link.mover == self.attacker;
        let children = Children::of(memory.moves, self.stacked, frame.link.moves);
        if frame.best >= self.needed(frame.link.mover) {
            return Step::Close(None);
        } else if frame.numbered < frame.link.moves {
            let rank = frame.rank_next(children.priority(frame.numbered));
            // A win that is worth proving seldom starts with the obvious move.
            return Step::Look { rank: if attacks { 0 } else { rank } };
        }
        let thresholds = if self.nodes < self.turn_ends { frame.thresholds } else { Numbers::ZERO };
        match children.plan(thresholds, attacks) {
            Plan::Fail => Step::Close(None),
            Plan::Leave(numbers) => Step::Close(Some(numbers)),
            Plan::Descend(index, thresholds) => {
                frame.link.tried = index;
                Step::Open(thresholds)
            }
        }
    }

    /// Plays the top frame's next move, if there is a frame, and says whether the turn passed.
    #[inline(always)]
    fn advance(&mut self, game: &mut G, memory: &mut Memory<'_, G>) -> bool {
        let Some(frame) = memory.frames.get_mut(self.open.wrapping_sub(1)) else { return false };
        let mv = frame.link.advance(game, memory.moves, self.stacked);
        if self.open == 1 {
            self.root_move = mv;
        }
        game.mover() != frame.link.mover
    }

    /// Closes the top frame, which is settled unless it has `numbers`, and tells the table.
    #[inline(always)]
    fn close(&mut self, memory: &mut Memory<'_, G>, numbers: Option<Numbers>) -> Progress {
        self.open -= 1;
        let Some(frame) = memory.frames.get(self.open) else {
            return Progress::Settled(VerdictBound::new(Verdict::Draw, true));
        };
        let PnFrame { ref link, known, best, guessed, .. } = *frame;
        self.stacked -= usize::from(link.moves);
        let bound =
            VerdictBound { verdict: best, guessed, repeated: link.repeated_below(self.open) };

        let numbers = numbers.map(Numbers::pack);
        let proved = match numbers {
            Some(_) => known,
            // A failure that depends on the path says nothing about the position alone.
            None if bound.repeated != NEVER || guessed => return Progress::Settled(bound),
            None => known.and(bound.bounds(self.needed(link.mover))),
        };
        let Payload(payload) = Payload::new(proved, self.attacker, numbers);
        let (key, mover, nodes) = (link.key, link.mover, link.cost(self.nodes));
        self.table.store(memory.table, Shared::default(), &Entry { key, mover, payload, nodes });
        numbers.map_or(Progress::Settled(bound), Progress::Open)
    }
}

/// What one visit does.
#[derive(Clone, Copy)]
enum Step {
    /// Gives the next move its first numbers.
    Look {
        rank: u8,
    },
    /// Opens a position, with the thresholds as its parent sees them.
    Open(Numbers),
    Close(Option<Numbers>),
}
