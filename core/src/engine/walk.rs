//! The scored walk: fail-soft principal variation search, one window at one depth to a pass.
//!
//! The contract of a position searched with `alpha` and `beta`:
//!
//! - It returns bounds that hold its negamax score at that depth. They meet, or the lower is at
//!   least `beta`, or the upper is at most `alpha`. They may meet outside the window too.
//! - Each bound says whether it rests on an evaluation. Nothing else decides what is proved.
//! - At the root, `bounding_move` is worth the lower bound, whether or not it raised `alpha`.
//!
//! The distances of wins and losses are counted from the root. See `objective` for margins.

use super::{
    EngineOptions,
    bounds::LowerBound,
    entry::{NO_HINT, Payload, hint_at},
    frame::{AlphaBeta, BackedUp, EngineFrame, EngineSlices},
    objective::Objective,
    visit::Visit,
};
use crate::{
    Game, Slot,
    learning::{Learner, Trial, WalkKind},
    line::{self, NEVER},
    search::{Overruns, Pause},
    table::{Entry, Growth, Shared, Table},
};

/// A proved win is kept in the table as if it had cost so many times more, to be played out later.
const WORTH_OF_A_WIN: u32 = 256;

pub(super) struct Walk<G: Game> {
    pub options: EngineOptions,
    /// Whether only entries that leave the depth's negamax value unchanged may be used.
    pub strict: bool,
    pub table: Table<G::Key>,
    pub learner: Learner,
    /// Whether the table's wins and losses are margins, not distances.
    pub holds_margins: bool,
    pub window: AlphaBeta,
    pub nodes: u64,
    pub table_hits: u64,
    /// The lines that outran the frames or the move stack before their horizon.
    pub overruns: Overruns,
    /// The last root move to raise alpha, in this pass or an earlier one. It is searched first.
    pub pv_move: Option<G::Move>,
    /// What it is then known to be worth at least.
    pub pv_score: i16,
    /// The root move behind this pass's lower bound.
    pub bounding_move: Option<G::Move>,
    /// The one root move to search, in a pass that appraises it.
    pub only: Option<G::Move>,
    /// Whether that pass searches on where a line comes back to the root, and so finds what the move
    /// is worth even if it gets nowhere.
    pub passes_the_root: bool,
    /// The root's frame. Those below it hold the game's history.
    pub root: usize,
    /// The first frame that is not open.
    pub top: usize,
    pub stacked: usize,
}

impl<G: Game> Walk<G> {
    #[inline(always)]
    pub fn new(options: EngineOptions) -> Self {
        Self {
            options,
            strict: false,
            table: Table::NONE,
            learner: Learner::NONE,
            holds_margins: false,
            window: AlphaBeta::default(),
            nodes: 0,
            table_hits: 0,
            overruns: Overruns::NONE,
            pv_move: None,
            pv_score: 0,
            bounding_move: None,
            only: None,
            passes_the_root: false,
            root: 0,
            top: 0,
            stacked: 0,
        }
    }

    #[inline(always)]
    pub fn empty_table(game: &G, words: usize) -> Table<G::Key> {
        Table::new(words, game.key_bits(), Payload::BITS, Growth::Compact)
    }

    #[inline(always)]
    pub fn objective(&self, game: &G) -> Objective {
        Objective::of(game, &self.options)
    }

    /// Whether positions with `depth` plies left are looked up and stored. Wins are always stored.
    #[inline(always)]
    pub fn uses_table(&self, depth: u8) -> bool {
        depth > 0 && self.options.level.uses_knowledge()
    }

    /// Abandons the pass and puts the game back at the root.
    pub fn rewind(&mut self, game: &mut G, memory: &mut EngineSlices<'_, G>) {
        let open = memory.frames.get_mut(self.root..self.top).unwrap_or_default();
        line::rewind(game, open, memory.moves, self.stacked);
        (self.top, self.stacked) = (self.root, 0);
    }

    /// Goes on with the pass, or starts it if no frame is open.
    #[inline(always)]
    pub fn run(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        visits: &mut u32,
    ) -> Pause<BackedUp> {
        let objective = self.objective(game);
        let (weights, memory) = &mut self.learner.divide(game, memory, visits);
        loop {
            if !memory.table.is_empty() && self.table.is_busy() {
                *visits = self.table.upkeep(memory.table, *visits);
            }
            if *visits == 0 {
                return Pause::Sliced;
            }

            // Close the top frame if it has its answer; otherwise visit its next child.
            let (mut child, mut refutation) = (None, None);
            let value = match self.top_frame(memory.frames) {
                Some(frame) if frame.link.tried == frame.link.moves => {
                    if self.learner.is_on(game) {
                        let nodes = frame.link.cost(self.nodes);
                        frame.learned.record_cost(nodes);
                        (child, refutation) = (Some((frame.learned, nodes)), frame.killer);
                    }
                    self.close(game, frame, memory.table, (memory.shared, memory.moves), objective)
                }
                parent => {
                    *visits -= 1;
                    let (mut window, previous) = match parent {
                        Some(parent) => {
                            let previous = if parent
                                .child_window(parent.link.mover)
                                .learns(&self.learner, game)
                            {
                                self.learner.next_index(
                                    game,
                                    &parent.link,
                                    memory.moves,
                                    self.stacked,
                                )
                            } else {
                                0
                            };
                            parent.link.advance(game, memory.moves, self.stacked);
                            (parent.child_window(game.mover()), previous)
                        }
                        None => (self.window, 0),
                    };
                    if let Some(back) = self.return_to_history(game, memory.frames) {
                        window = back.widened(window);
                    }
                    match self.visit(game, memory, weights, objective, (window, previous)) {
                        Visit::Settled(value) => value,
                        Visit::Opened => continue,
                        Visit::Stopped(status) => return Pause::Stopped(status),
                    }
                }
            };

            let back = self.return_to_history(game, memory.frames);
            let value = back.map_or(value, |back| back.marked_down(value));
            match self.top_frame(memory.frames) {
                Some(parent) => {
                    let mv = parent.link.retreat(game, memory.moves, self.stacked);
                    let (slots, place) = parent.link.list(memory.moves, self.stacked);
                    let learns = parent.window.learns(&self.learner, game);
                    let listed = match slots.get(place).filter(|_| learns) {
                        Some(slot) => WalkKind::Scored.tag(slot),
                        None => hint_at(place),
                    };
                    let cut_off = self.absorb(parent, mv, listed, value);
                    // A move that is to be searched again keeps its place.
                    if learns && (cut_off || usize::from(parent.link.tried) > place) {
                        let trial = Trial { place, cut_off, nodes: self.nodes, child, refutation };
                        self.learner.learn(game, weights, parent.ply(slots), trial);
                    }
                    self.prefetch_siblings(game, parent, slots, (memory.table, memory.shared));
                }
                None => return Pause::Done(value),
            }
        }
    }

    #[inline(always)]
    fn top_frame<'a>(&self, frames: &'a mut [EngineFrame<G>]) -> Option<&'a mut EngineFrame<G>> {
        if self.top == self.root { None } else { frames.get_mut(self.top.wrapping_sub(1)) }
    }

    /// Takes in the result of the move that was `listed` at some place, and says whether it cuts
    /// off. The lower bound rests on the best child, the upper on all.
    #[inline(always)]
    fn absorb(
        &mut self,
        parent: &mut EngineFrame<G>,
        mv: Option<G::Move>,
        listed: u8,
        child: BackedUp,
    ) -> bool {
        let range =
            if child.mover == parent.link.mover { child.range } else { child.range.flipped() };
        let at_root = self.top == self.root + 1 && self.only.is_none();
        parent.link.repeated = parent.link.repeated.min(child.repeated);
        // A scout that beats alpha has shown only a lower bound, so its move is searched again.
        let AlphaBeta { alpha, beta, depth } = parent.window;
        let again = parent.scouts && (alpha + 1..beta.min(range.upper())).contains(&range.lower());
        parent.scouts = !again && depth > 1;
        if !again {
            parent.found.theirs = parent.found.theirs.either(range.theirs);
        }
        if range.mine > parent.found.mine {
            parent.found.mine = range.mine;
            if at_root {
                self.bounding_move = mv;
            }
        }
        if range.lower() <= alpha {
            return false;
        }

        parent.window.alpha = range.lower();
        parent.best = listed;
        if at_root {
            (self.pv_move, self.pv_score) = (mv, range.lower());
        }
        parent.link.tried -= u16::from(again);
        if range.lower() >= beta {
            parent.killer = mv;
            if parent.link.tried < parent.link.moves {
                parent.link.tried = parent.link.moves;
                parent.link.repeated = child.repeated;
                parent.found.theirs = LowerBound::NONE;
            }
        }
        range.lower() >= beta
    }

    #[inline(always)]
    fn close(
        &mut self,
        game: &G,
        frame: &EngineFrame<G>,
        words: &mut [u64],
        (shared, moves): (Shared<'_>, &[Slot<G::Move>]),
        objective: Objective,
    ) -> BackedUp {
        let (link, depth) = (&frame.link, frame.window.depth);
        self.top -= 1;
        self.stacked -= usize::from(link.moves);
        let ply = (self.top - self.root) as i16;
        // A root that has tried only one of its moves cannot say that a return to it is a draw.
        let closes_cycles = ply > 0 || self.only.is_none();
        let repeated = if closes_cycles { link.repeated_below(self.top) } else { link.repeated };
        let range = frame.known.and(frame.found);

        let is_win = range.has_a_win() && self.options.driver.plays();
        let uses_table = self.uses_table(depth);
        if (!words.is_empty() || shared.is_some()) && ply > 0 && (uses_table || is_win) {
            // A score that depends on the path is only a guess about the position alone.
            let mut lasting =
                if repeated == NEVER { range } else { frame.known.and(frame.found.doubted()) };
            if self.is_steered(ply, link.may_repeat && game.may_repeat()) {
                lasting = lasting.proved();
            }
            let (mut key, mut hint) = (link.key, frame.order.hint_for(frame.best));
            if shared.is_some() && frame.order.is_in_tags() && frame.best != NO_HINT {
                let best = moves.get(self.stacked + usize::from(frame.best));
                hint = best.map_or(NO_HINT, |slot| WalkKind::Scored.tag(slot));
            }
            if !uses_table {
                (lasting, key, hint) = (lasting.proved().wins(), game.canonical_key(), NO_HINT);
            }
            let payload = Payload { range: objective.delayed(lasting, -ply), depth, hint }.pack();
            let cost = link.cost(self.nodes);
            let nodes = if is_win { cost.min(1 << 23) * WORTH_OF_A_WIN } else { cost };
            self.table.store(words, shared, &Entry { key, mover: link.mover, payload, nodes });
        }
        BackedUp { range, mover: link.mover, repeated }
    }
}
