//! The scored walk: fail-soft negamax with alpha-beta, one window at one depth to a pass.
//!
//! Every position yields a range of scores, whose ends each say whether they rest on an evaluation.
//! Nothing else decides what is proved. Wins and losses are counted from the root.

use super::{
    EngineOptions,
    entry::{NO_HINT, Payload},
    frame::{EngineFrame, Finding, Lent, Window},
    range::Floor,
    visit::Visit,
};
use crate::{
    Game,
    line::{self, NEVER},
    search::Pause,
    table::{Entry, Growth, Table},
};

pub(super) struct Walk<G: Game> {
    pub options: EngineOptions,
    /// Whether only entries that leave the depth's negamax value unchanged may be used.
    pub strict: bool,
    pub table: Table<G::Key>,
    pub window: Window,
    pub nodes: u64,
    pub table_hits: u64,
    /// Whether a line outran the frames or the move stack.
    pub ran_out: bool,
    /// The last root move to raise alpha, in this pass or an earlier one. It is searched first.
    pub leader: Option<G::Move>,
    /// The root move behind this pass's lower bound.
    pub floor_move: Option<G::Move>,
    /// The root's frame. Those below it hold the game's history.
    pub root: usize,
    /// The first frame that is not open.
    pub top: usize,
    pub stacked: usize,
}

impl<G: Game> Walk<G> {
    pub fn new(game: &G, table_words: usize, options: EngineOptions) -> Self {
        Self {
            options,
            strict: false,
            table: Self::empty_table(game, table_words),
            window: Window::default(),
            nodes: 0,
            table_hits: 0,
            ran_out: false,
            leader: None,
            floor_move: None,
            root: 0,
            top: 0,
            stacked: 0,
        }
    }

    #[inline(always)]
    pub fn empty_table(game: &G, words: usize) -> Table<G::Key> {
        Table::new(words, game.key_bits(), Payload::BITS, Growth::Compact)
    }

    /// Abandons the pass and puts the game back at the root.
    pub fn rewind(&mut self, game: &mut G, memory: &mut Lent<'_, G>) {
        let open = memory.frames.get_mut(self.root..self.top).unwrap_or_default();
        line::rewind(game, open, memory.moves, self.stacked);
        (self.top, self.stacked) = (self.root, 0);
    }

    /// Goes on with the pass, or starts it if no frame is open.
    #[inline(always)]
    pub fn run(
        &mut self,
        game: &mut G,
        memory: &mut Lent<'_, G>,
        visits: &mut u32,
    ) -> Pause<Finding> {
        loop {
            if self.table.is_busy() {
                *visits = self.table.upkeep(memory.table, *visits);
            }
            if *visits == 0 {
                return Pause::Sliced;
            }

            // Close the top frame if it has its answer; otherwise visit its next child.
            let finding = match self.top_frame(memory.frames) {
                Some(frame) if frame.link.tried == frame.link.moves => {
                    self.close(frame, memory.table)
                }
                parent => {
                    *visits -= 1;
                    let window = match parent {
                        Some(parent) => {
                            parent.link.advance(game, memory.moves, self.stacked);
                            parent.child_window(game.mover())
                        }
                        None => self.window,
                    };
                    match self.visit(game, memory, window) {
                        Visit::Settled(finding) => finding,
                        Visit::Opened => continue,
                        Visit::Stopped(status) => return Pause::Stopped(status),
                    }
                }
            };

            match self.top_frame(memory.frames) {
                Some(parent) => {
                    let mv = parent.link.retreat(game, memory.moves, self.stacked);
                    self.absorb(parent, mv, finding);
                }
                None => return Pause::Done(finding),
            }
        }
    }

    #[inline(always)]
    fn top_frame<'a>(&self, frames: &'a mut [EngineFrame<G>]) -> Option<&'a mut EngineFrame<G>> {
        if self.top == self.root { None } else { frames.get_mut(self.top.wrapping_sub(1)) }
    }

    /// Takes in a child's result. The floor rests on the best child, the ceiling on all of them.
    #[inline(always)]
    fn absorb(&mut self, parent: &mut EngineFrame<G>, mv: Option<G::Move>, child: Finding) {
        let range =
            if child.mover == parent.link.mover { child.range } else { child.range.flipped() };
        let at_root = self.top == self.root + 1;
        parent.link.repeated = parent.link.repeated.min(child.repeated);
        // A scout that beats alpha has shown only a floor, so its move is searched again.
        let Window { alpha, beta, depth } = parent.window;
        let again = parent.scouts && (alpha + 1..beta.min(range.upper())).contains(&range.lower());
        parent.scouts = !again && depth > 1;
        if !again {
            parent.found.theirs = parent.found.theirs.either(range.theirs);
        }
        if range.mine > parent.found.mine {
            parent.found.mine = range.mine;
            if at_root {
                self.floor_move = mv;
            }
        }
        if range.lower() <= alpha {
            return;
        }

        parent.window.alpha = range.lower();
        parent.best = u8::try_from(parent.link.tried - 1).unwrap_or(NO_HINT);
        if at_root {
            self.leader = mv;
        }
        parent.link.tried -= u16::from(again);
        if range.lower() >= beta {
            parent.killer = mv;
            if parent.link.tried < parent.link.moves {
                parent.link.tried = parent.link.moves;
                parent.link.repeated = child.repeated;
                parent.found.theirs = Floor::NONE;
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, frame: &EngineFrame<G>, words: &mut [u64]) -> Finding {
        let (link, depth) = (&frame.link, frame.window.depth);
        self.top -= 1;
        self.stacked -= usize::from(link.moves);
        let (range, repeated) = (frame.known.and(frame.found), link.repeated_below(self.top));

        let ply = (self.top - self.root) as i16;
        if depth > 0 && ply > 0 {
            // A score that depends on the path is only a guess about the position alone.
            let lasting =
                if repeated == NEVER { range } else { frame.known.and(frame.found.doubted()) };
            let hint = frame.order.hint_for(frame.best);
            let payload = Payload { range: lasting.delayed(-ply), depth, hint }.pack();
            let nodes = link.cost(self.nodes);
            self.table.store(words, &Entry { key: link.key, mover: link.mover, payload, nodes });
        }
        Finding { range, mover: link.mover, repeated }
    }
}
