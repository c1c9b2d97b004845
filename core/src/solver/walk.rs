//! The verdict walk. One pass answers one question: can the attacker force a win?
//!
//! So the attacker needs a move that wins and the defender one that at least draws, and either
//! stops at the first. Every result says whether it rests on a guess. Nothing else decides what is
//! proved, so no guess and no horizon policy can make a proof wrong.

use super::{
    Method, SolverOptions,
    entry::Payload,
    frame::{Note, Question, Settled, SolverFrame, Visit},
};
use crate::{
    Bounds, Game, Player, Slices, Slot, Verdict,
    learning::{Learner, Trial},
    line::{self, NEVER, VerdictBound},
    search::{Overruns, Pause},
    table::{Entry, Growth, Shared, Table},
};

pub(super) struct Walk<G: Game> {
    pub options: SolverOptions<G>,
    pub table: Table<G::Key>,
    pub learner: Learner,
    pub question: Question,
    pub nodes: u64,
    /// The budget, or the count at which the pass is next begun afresh.
    pub node_limit: u64,
    pub table_hits: u64,
    /// Whether any guess was made since the driver last cleared this.
    pub consulted_guess: bool,
    pub overruns: Overruns,
    /// The root move being searched; after the pass, the one that succeeded or else the first.
    pub root_move: Option<G::Move>,
    pub open: usize,
    pub stacked: usize,
}

impl<G: Game> Walk<G> {
    #[inline(always)]
    pub fn new(options: SolverOptions<G>) -> Self {
        Self {
            table: Table::NONE,
            learner: Learner::NONE,
            options,
            question: Question::default(),
            nodes: 0,
            node_limit: 0,
            table_hits: 0,
            consulted_guess: false,
            overruns: Overruns::NONE,
            root_move: None,
            open: 0,
            stacked: 0,
        }
    }

    pub fn empty_table(game: &G, words: usize, options: &SolverOptions<G>) -> Table<G::Key> {
        let exact = matches!(options.method, Method::Exact);
        Table::new(
            words,
            game.key_bits(),
            if exact { Payload::EXACT_BITS } else { Payload::BITS },
            Growth::Lossless,
        )
    }

    /// The verdict that `mover` needs for the answer to go its way.
    #[inline(always)]
    pub fn needed(&self, mover: Player) -> Verdict {
        if mover == self.question.attacker { Verdict::Win } else { Verdict::Draw }
    }

    /// Abandons the pass and puts the game back at the root.
    pub fn rewind(&mut self, game: &mut G, memory: &mut Slices<'_, SolverFrame<G>, G::Move>) {
        let open = memory.frames.get_mut(..self.open).unwrap_or_default();
        line::rewind(game, open, memory.moves, self.stacked);
        (self.open, self.stacked) = (0, 0);
    }

    /// Goes on with the pass, or starts it if no frame is open.
    #[inline(always)]
    pub fn run(
        &mut self,
        game: &mut G,
        memory: &mut Slices<'_, SolverFrame<G>, G::Move>,
        visits: &mut u32,
    ) -> Pause<VerdictBound> {
        let (weights, memory) = &mut self.learner.divide(game, memory, visits);
        loop {
            if self.table.is_busy() {
                *visits = self.table.upkeep(memory.table, *visits);
            }
            if *visits == 0 {
                return Pause::Sliced;
            }

            // Close the top frame if it has its answer; otherwise visit its next child.
            let top = memory.frames.get_mut(self.open.wrapping_sub(1));
            let settled = match top {
                Some(frame) if frame.link.tried == frame.link.moves => {
                    if self.learner.is_on(game) && frame.link.tried > 0 {
                        frame.learned.record_cost(frame.link.cost(self.nodes));
                    }
                    self.close(frame, memory.moves)
                }
                _ => {
                    *visits -= 1;
                    let arrival = match top {
                        Some(parent) => {
                            let previous = self.learner.next_index(
                                game,
                                &parent.link,
                                memory.moves,
                                self.stacked,
                            );
                            let mv = parent.link.advance(game, memory.moves, self.stacked);
                            if self.open == 1 {
                                self.root_move = mv;
                            }
                            (parent.child_depth(), previous)
                        }
                        None => (self.question.depth, 0),
                    };
                    match self.visit(game, memory, weights, arrival) {
                        Visit::Settled(settled) => settled,
                        Visit::Opened => continue,
                        Visit::Stopped(status) => return Pause::Stopped(status),
                    }
                }
            };
            self.remember(game, memory.table, memory.shared, &settled);

            let child = memory.frames.get(self.open).zip(settled.note.as_ref());
            let child = child.map(|(frame, note)| (frame.learned, note.nodes));
            match memory.frames.get_mut(self.open.wrapping_sub(1)) {
                Some(parent) => {
                    parent.link.retreat(game, memory.moves, self.stacked);
                    let succeeded = self.absorb(parent, settled.mover, settled.bound);
                    if self.learner.is_on(game) {
                        let (slots, place) = parent.link.list(memory.moves, self.stacked);
                        let trial = Trial {
                            place,
                            cut_off: succeeded,
                            nodes: self.nodes,
                            child,
                            refutation: None,
                        };
                        self.learner.learn(game, weights, parent.ply(slots), trial);
                    }
                    if succeeded {
                        parent.link.tried = parent.link.moves;
                    }
                }
                None => return Pause::Done(settled.bound),
            }
        }
    }

    /// Takes in a child's result, and says whether it is a success. That rests on the child alone,
    /// and a failure on all of them.
    #[inline(always)]
    pub fn absorb(&self, parent: &mut SolverFrame<G>, mover: Player, child: VerdictBound) -> bool {
        let VerdictBound { verdict, guessed, repeated } = child;
        let verdict = if mover == parent.link.mover { verdict } else { -verdict };
        let succeeded = verdict >= self.needed(parent.link.mover);
        if succeeded {
            parent.tally.clear();
            parent.link.repeated = repeated;
        } else {
            parent.link.repeated = parent.link.repeated.min(repeated);
        }
        parent.tally.add(verdict, guessed);
        succeeded
    }

    #[inline(always)]
    fn close(&mut self, frame: &SolverFrame<G>, moves: &[Slot<G::Move>]) -> Settled<G::Key> {
        let SolverFrame { ref link, tally, .. } = *frame;
        let (known, best, guessed, depth) =
            (tally.known(), tally.best(), tally.is_guessed(), link.depth);
        if self.open == 1 && best < self.needed(link.mover) {
            self.root_move = moves.first().and_then(|slot| slot.mv).or(self.root_move);
        }
        self.open -= 1;
        self.stacked -= usize::from(link.moves);
        Settled {
            bound: VerdictBound {
                verdict: best,
                guessed,
                repeated: link.repeated_below(self.open),
            },
            mover: link.mover,
            note: Some(Note { key: link.key, known, depth, nodes: link.cost(self.nodes) }),
        }
    }

    #[inline(always)]
    fn remember(
        &mut self,
        game: &G,
        words: &mut [u64],
        shared: Shared<'_>,
        settled: &Settled<G::Key>,
    ) {
        let Settled { bound, mover, note: Some(Note { key, known, depth, nodes }) } = *settled
        else {
            return;
        };
        let exact = matches!(self.options.method, Method::Exact);
        // A result that depends on the path says nothing about the position alone.
        if bound.repeated != NEVER || (exact && bound.guessed) {
            return;
        }
        let found = bound.bounds(self.needed(mover));
        let (proved, guessed) =
            if bound.guessed { (known, found) } else { (known.and(found), Bounds::UNKNOWN) };
        let payload = if exact {
            proved.to_bits()
        } else {
            Payload { proved, guessed, favoured: self.question.favoured, depth }.pack()
        };
        // A position that looks at all its children costs several that do not.
        let nodes = if self.learner.is_on(game) {
            nodes.saturating_mul(4).saturating_sub(3)
        } else {
            nodes
        };
        self.table.store(words, shared, &Entry { key, mover, payload, nodes });
    }
}
