//! The scored walk: fail-soft negamax with alpha-beta, one window at one depth to a pass.
//!
//! Every position yields a [`Range`], whose ends each say whether they rest on an evaluation.
//! Nothing else decides what is proved. Wins and losses are counted from the root.

use super::{
    EngineOptions,
    entry::{NO_HINT, Payload},
    level,
    order::Order,
    range::{Floor, Range, SLOW_WIN, WON},
};
use crate::{
    Bounds, Candidates, Game, Goal, Limits, Player, Score, Slices, Status, Verdict,
    key::sealed::Words,
    line::{self, Link, NEVER},
    search::Pause,
    table::{Entry, Growth, Table},
};

/// The depth of a pass with no horizon, which proves all that it finds. A window that only a short
/// win or loss can enter limits such a pass by itself.
pub(super) const UNLIMITED: u8 = u8::MAX;

pub(super) type Lent<'a, G> = Slices<'a, EngineFrame<G>, <G as Game>::Move>;

/// One ply of an [`Engine`](crate::Engine)'s memory.
pub struct EngineFrame<G: Game> {
    pub(super) link: Link<G>,
    /// The move that last caused a cutoff at this ply. It outlives the frame's position.
    pub(super) killer: Option<G::Move>,
    window: Window,
    /// Before any move was tried.
    known: Range,
    /// From the moves tried so far.
    found: Range,
    order: Order,
    /// The place in the list of the move that raised alpha.
    best: u8,
}

impl<G: Game> Default for EngineFrame<G> {
    fn default() -> Self {
        Self {
            link: Link::default(),
            killer: None,
            window: Window::default(),
            known: Range::ANY,
            found: Range::ANY,
            order: Order::default(),
            best: NO_HINT,
        }
    }
}

impl<G: Game> AsRef<Link<G>> for EngineFrame<G> {
    fn as_ref(&self) -> &Link<G> {
        &self.link
    }
}

impl<G: Game> AsMut<Link<G>> for EngineFrame<G> {
    fn as_mut(&mut self) -> &mut Link<G> {
        &mut self.link
    }
}

/// What a position is asked: its score at `depth`, exactly if it lies between `alpha` and `beta`.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub alpha: i16,
    pub beta: i16,
    pub depth: u8,
}

impl Window {
    /// The plies within which a position at `ply` must win, if nothing less can beat alpha.
    #[inline(always)]
    fn deadline(self, ply: i16) -> Option<u16> {
        (self.alpha >= SLOW_WIN).then_some((WON - 1 - ply - self.alpha).max(0) as u16)
    }

    #[inline(always)]
    fn of_child(self, same_mover: bool) -> Self {
        let depth = if self.depth == UNLIMITED { UNLIMITED } else { self.depth.saturating_sub(1) };
        if same_mover {
            Self { depth, ..self }
        } else {
            Self { alpha: -self.beta, beta: -self.alpha, depth }
        }
    }
}

/// The result of a position, for its mover.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub range: Range,
    mover: Player,
    repeated: u16,
}

impl Finding {
    /// What is proved of the position alone, however it was reached.
    pub fn proved(self) -> Range {
        if self.repeated == NEVER { self.range.proved() } else { self.range.proved().wins() }
    }
}

enum Visit {
    Settled(Finding),
    Opened,
    Stopped(Status),
}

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
            table: Table::new(table_words, game.key_bits(), Payload::BITS, Growth::Compact),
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
                            parent.window.of_child(game.mover() == parent.link.mover)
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

    /// Settles the position in hand if it can be, else opens a frame for it.
    #[inline(always)]
    fn visit(&mut self, game: &mut G, memory: &mut Lent<'_, G>, window: Window) -> Visit {
        let Window { alpha, beta, depth } = window;
        let mover = game.mover();
        let ply = (self.top - self.root) as i16;
        let settled = |range| Visit::Settled(Finding { range, mover, repeated: NEVER });
        // With no horizon the window or the end of the game ends every line.
        let may_repeat = depth != UNLIMITED && game.may_repeat();
        let key = if depth > 0 || may_repeat { game.canonical_key() } else { G::Key::ZERO };

        let uses_table = depth > 0 && ply > 0;
        let spot = if uses_table { self.table.prefetch(memory.table, &key, mover) } else { None };

        // Step 1. The end of the game, or static knowledge, while the table's line is on its way.
        // The root must name a move, so it takes no floor on trust.
        let affordable = self.nodes < self.options.nodes;
        let mut known = Range::ANY;
        if affordable {
            known = match game.outcome() {
                Some(verdict) => finished(verdict),
                None => self.knowledge(game, window.deadline(ply)),
            };
            known = known.delayed(ply);
            if ply == 0 {
                known.mine = Floor::NONE;
            }
            if known.settles(alpha, beta) {
                self.nodes += 1;
                return settled(known);
            }
        }

        // Step 2. The table, which is free. A repetition overrides it, unless a win is proved.
        let mut stored = Payload::MISS;
        let mut repeated = None;
        if let Some(spot) = spot {
            stored = Payload::unpack(self.table.probe_at(memory.table, &spot, &key));
        }
        let remembered = stored.range != Range::ANY;
        if remembered {
            stored.range = self.usable(stored, depth, may_repeat).delayed(ply);
            known = known.and(stored.range);
        }
        if may_repeat && ply > 0 && known.proved().wins() == Range::ANY {
            let line = memory.frames.get(..self.top).unwrap_or_default();
            repeated = line::repetition(line, &key, mover);
        }
        if remembered && repeated.is_none() && stored.range.settles(alpha, beta) {
            self.table_hits += 1;
            return settled(stored.range);
        }

        // Step 3. Everything else is paid for.
        if !affordable {
            return Visit::Stopped(Status::OutOfNodes);
        }
        self.nodes += 1;
        if let Some(repeated) = repeated {
            return Visit::Settled(Finding { range: Range::exactly(0, true), mover, repeated });
        } else if remembered && known.settles(alpha, beta) {
            return settled(known);
        }
        let mut window =
            Window { alpha: alpha.max(known.lower()), beta: beta.min(known.upper()), depth };

        // Step 4. Past the horizon the mover may stand on the evaluation, as if it were a move.
        let informed = self.options.level.uses_knowledge();
        let stands = depth == 0 && !(informed && game.must_respond());
        let mut found = Range { mine: Floor::NONE, theirs: Floor::TOP };
        if stands {
            found = self.estimate(game);
            if !informed {
                return settled(known.and(found));
            } else if found.lower() >= window.beta {
                return settled(known.and(Range { theirs: Floor::NONE, ..found }));
            }
            window.alpha = window.alpha.max(found.lower());
        }

        // Step 5. The moves.
        let free = memory.moves.get_mut(self.stacked..).unwrap_or_default();
        let mut list = Candidates::new(free, Goal::Distance);
        if stands {
            game.noisy_moves(&mut list);
            if list.is_empty() && !list.overflowed() {
                return settled(known.and(found));
            }
        } else {
            self.list_moves(game, &mut list);
        }
        let (moves, fits) = (list.len(), !list.overflowed() && ply < Limits::MAX_PLIES as i16);
        let Some(frame) = memory.frames.get_mut(self.top).filter(|_| fits) else {
            self.ran_out |= depth > 0;
            return settled(known.and(if stands { found } else { self.estimate(game) }));
        };
        if moves == 0 {
            return Visit::Stopped(Status::NoMoves);
        }

        let list = free.get_mut(..moves).unwrap_or_default();
        let hint = if ply > 0 { stored.hint } else { place_of(self.leader, list) };
        *frame = EngineFrame {
            link: Link::new(key, mover, may_repeat, self.nodes, moves),
            killer: frame.killer,
            window,
            known,
            found,
            order: Order::apply(list, hint, frame.killer),
            best: if usize::from(hint) < moves && hint != NO_HINT { 0 } else { NO_HINT },
        };
        self.top += 1;
        self.stacked += moves;
        Visit::Opened
    }

    /// The bounds of a table entry that apply with `depth` plies left. On a cycle a position comes
    /// up at every depth, so being strict there would leave the table of no use.
    #[inline(always)]
    fn usable(&self, stored: Payload, depth: u8, may_repeat: bool) -> Range {
        let (guesses, proofs) = if depth == UNLIMITED {
            (false, true)
        } else if self.strict && !may_repeat {
            (stored.depth == depth, stored.depth <= depth)
        } else {
            (stored.depth >= depth && stored.depth != UNLIMITED, true)
        };
        stored.range.filtered(|floor| if floor.is_proved() { proofs } else { guesses })
    }

    /// What is certain of an unfinished position without searching, counted from itself.
    #[inline(always)]
    pub fn knowledge(&self, game: &G, deadline: Option<u16>) -> Range {
        if !self.options.level.uses_knowledge() {
            return Range::unfinished(Score::span(Bounds::UNKNOWN));
        }
        let (least, mut most) = game.score_bounds().into_inner();
        if let Some(deadline) = deadline
            && most >= Score::win_in(deadline)
        {
            most = most.min(Score::win_in(game.soonest_win(deadline)));
        }
        Range::unfinished(least..=most)
    }

    #[inline(always)]
    pub fn list_moves(&self, game: &mut G, list: &mut Candidates<'_, G::Move>) {
        if self.options.level.uses_knowledge() {
            game.candidates(list);
        } else {
            game.moves(|mv| list.add(mv, 0));
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn estimate(&self, game: &G) -> Range {
        let mut evaluation = game.evaluate();
        let amplitude = self.options.level.noise();
        if amplitude > 0 {
            let noise = level::noise(&game.canonical_key(), self.options.seed, amplitude);
            evaluation = evaluation.saturating_add(noise);
        }
        Range::exactly(Score::estimate(evaluation).0, false)
    }

    /// Takes in a child's result. The floor rests on the best child, the ceiling on all of them.
    #[inline(always)]
    fn absorb(&mut self, parent: &mut EngineFrame<G>, mv: Option<G::Move>, child: Finding) {
        let range =
            if child.mover == parent.link.mover { child.range } else { child.range.flipped() };
        let at_root = self.top == self.root + 1;
        parent.link.repeated = parent.link.repeated.min(child.repeated);
        parent.found.theirs = parent.found.theirs.either(range.theirs);
        if range.mine > parent.found.mine {
            parent.found.mine = range.mine;
            if at_root {
                self.floor_move = mv;
            }
        }
        if range.lower() <= parent.window.alpha {
            return;
        }

        parent.window.alpha = range.lower();
        parent.best = u8::try_from(parent.link.tried - 1).unwrap_or(NO_HINT);
        if at_root {
            self.leader = mv;
        }
        if range.lower() >= parent.window.beta {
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

/// The score of a game that is over, counted from its last position.
#[inline(always)]
pub(super) fn finished(verdict: Verdict) -> Range {
    Range::exactly(verdict as i16 * Score::WON.0, true)
}

fn place_of<M: Eq>(mv: Option<M>, list: &[crate::Slot<M>]) -> u8 {
    let place = list.iter().position(|slot| slot.mv == mv);
    place.and_then(|place| u8::try_from(place).ok()).unwrap_or(NO_HINT)
}
