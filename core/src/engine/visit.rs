//! One visit of the scored walk: everything that may settle a position before its moves are tried.

use super::{
    bounds::{LowerBound, SLOW_WIN, ScoreBounds},
    entry::{NO_HINT, Payload, hint_at},
    frame::{AlphaBeta, BackedUp, EngineFrame, EngineSlices, UNLIMITED},
    objective::Objective,
    order::Reordering,
    walk::Walk,
};
use crate::{
    Bounds, Candidates, Game, Goal, Limits, Score, Slot, Status,
    key::sealed::Words,
    line::{self, Link, NEVER},
    table::Shared,
};

/// The children whose table lines are sent for together, so that the waits overlap.
const PREFETCHED_CHILDREN: usize = 6;

pub(super) enum Visit {
    Settled(BackedUp),
    Opened,
    Stopped(Status),
}

impl<G: Game> Walk<G> {
    /// Settles the position in hand if it can be, else opens a frame for it.
    #[inline(always)]
    pub fn visit(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        weights: &[u64],
        objective: Objective,
        (window, previous): (AlphaBeta, u16),
    ) -> Visit {
        let AlphaBeta { alpha, beta, depth } = window;
        let mover = game.mover();
        let ply = (self.top - self.root) as i16;
        let settled = |range| Visit::Settled(BackedUp { range, mover, repeated: NEVER });
        // With no horizon the window or the end of the game ends every line.
        let may_repeat = depth != UNLIMITED && game.may_repeat();
        let key = if depth > 0 || may_repeat { game.canonical_key() } else { G::Key::ZERO };

        let uses_table = self.uses_table(depth)
            && ply > 0
            && (!memory.table.is_empty() || memory.shared.is_some());
        let spot = if uses_table {
            self.table.prefetch(memory.table, memory.shared, &key, mover)
        } else {
            None
        };

        // Step 1. The end of the game, or static knowledge, while the table's line is on its way.
        // The root must name a move, so it takes no lower bound on trust.
        let affordable = self.nodes < self.options.nodes;
        let mut known = ScoreBounds::ANY;
        if affordable {
            known = match game.outcome() {
                Some(verdict) => objective.finished(game, verdict),
                None => self.knowledge(game, objective, window, ply),
            };
            known = objective.delayed(known, ply);
            if ply == 0 {
                known.mine = LowerBound::NONE;
            }
            if known.settles(alpha, beta) {
                self.nodes += 1;
                return settled(known);
            }
        }

        // Step 2. The table, which is free. A repetition overrides it, unless a win is proved
        // and its distance leads out of the cycle.
        let mut stored = Payload::MISS;
        let mut repeated = None;
        if let Some(spot) = spot {
            stored = Payload::unpack(self.table.probe_at(
                memory.table,
                memory.shared,
                &spot,
                &key,
                mover,
            ));
        }
        let remembered = stored.range != ScoreBounds::ANY;
        if remembered {
            if self.is_steered(ply, may_repeat) {
                stored.range = stored.range.proved();
            }
            stored.range =
                objective.delayed(self.usable(stored, objective, depth, may_repeat), ply);
            known = known.and(stored.range);
        }
        let by_margin = objective == Objective::Margin;
        if may_repeat && ply > 0 && (by_margin || known.proved().wins() == ScoreBounds::ANY) {
            let first = self.root + usize::from(self.only.is_some() && self.passes_the_root);
            let line = memory.frames.get(first..self.top).unwrap_or_default();
            repeated = line::repetition(line, &key, mover).map(|place| place + first as u16);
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
            return Visit::Settled(BackedUp {
                range: ScoreBounds::exactly(0, true),
                mover,
                repeated,
            });
        } else if remembered && known.settles(alpha, beta) {
            return settled(known);
        }
        let mut window =
            AlphaBeta { alpha: alpha.max(known.lower()), beta: beta.min(known.upper()), depth };

        // Step 4. Past the horizon the mover may stand on the evaluation, as if it were a move.
        let informed = self.options.level.uses_knowledge();
        let stands = depth == 0 && !(informed && game.must_respond());
        let mut found = ScoreBounds { mine: LowerBound::NONE, theirs: LowerBound::TOP };
        if stands {
            found = self.estimate(game);
            if !informed {
                return settled(known.and(found));
            } else if found.lower() >= window.beta {
                return settled(known.and(ScoreBounds { theirs: LowerBound::NONE, ..found }));
            }
            window.alpha = window.alpha.max(found.lower());
        }

        // Step 5. The moves.
        let to_the_end =
            depth == UNLIMITED && (by_margin || (-SLOW_WIN..SLOW_WIN).contains(&alpha));
        let free = memory.moves.get_mut(self.stacked..).unwrap_or_default();
        let mut list = Candidates::new(free, objective.goal()).to_the_end(to_the_end);
        if stands {
            game.noisy_moves(&mut list);
            if list.is_empty() && !list.overflowed() {
                return settled(known.and(found));
            }
        } else if let Some(mv) = self.only.filter(|_| ply == 0) {
            list.add(mv, 0);
        } else {
            self.list_moves(game, &mut list);
        }
        let (moves, fits) = (list.len(), !list.overflowed() && ply < Limits::MAX_PLIES as i16);
        if self.learner.is_on(game) {
            self.learner.note_spare_slots(free.len().saturating_sub(moves));
        }
        let Some(frame) = memory.frames.get_mut(self.top).filter(|_| fits) else {
            // With a horizon, an estimate from here would pass for the score at that depth.
            if depth > 0 && (self.overruns.is_one_too_many(game, self.top) || depth != UNLIMITED) {
                return Visit::Stopped(Status::OutOfPlies);
            }
            return settled(known.and(if stands { found } else { self.estimate(game) }));
        };
        if moves == 0 {
            return Visit::Stopped(Status::NoMoves);
        }

        let list = free.get_mut(..moves).unwrap_or_default();
        if by_margin && to_the_end != (stored.depth == UNLIMITED) {
            // The hint is a place in a list that the game may have put in another order.
            stored.hint = NO_HINT;
        }
        let first = match ply {
            0 => list.iter().position(|slot| slot.mv == self.pv_move),
            _ => stored.hinted_place().filter(|&place| place < moves),
        };
        *frame = EngineFrame {
            link: Link { previous, ..Link::new(key, mover, may_repeat, self.nodes, moves) },
            learned: frame.learned,
            killer: frame.killer,
            window,
            scouts: false,
            known,
            found,
            order: Reordering::default(),
            best: first.map_or(NO_HINT, hint_at),
        };
        if !window.learns(&self.learner, game) {
            frame.order = Reordering::apply(list, first, frame.killer);
            frame.best = first.map_or(NO_HINT, |_| 0);
        } else {
            self.learner.order(game, weights, frame.ply(free), first);
        }
        self.top += 1;
        self.stacked += moves;
        Visit::Opened
    }

    /// Sends for the table lines of the children still to come, so that the waits overlap. It is put
    /// off until the first child has failed to cut off, since most often the rest are never visited.
    #[inline(always)]
    pub fn prefetch_siblings(
        &self,
        game: &mut G,
        parent: &EngineFrame<G>,
        slots: &[Slot<G::Move>],
        (words, shared): (&[u64], Shared<'_>),
    ) {
        let link = &parent.link;
        if link.tried != 1 || parent.window.depth <= 1 || !self.table.outgrows_the_cache() {
            return;
        }
        let siblings = slots.get(1..link.moves.into()).unwrap_or_default();
        for mv in siblings.iter().take(PREFETCHED_CHILDREN).filter_map(|slot| slot.mv) {
            let undo = game.play(mv);
            self.table.prefetch(words, shared, &game.canonical_key(), game.mover());
            game.undo(mv, undo);
        }
    }

    /// The bounds of a table entry that apply with `depth` plies left. On a cycle a position comes
    /// up at every depth, so being strict there would leave the table of no use.
    #[inline(always)]
    pub fn usable(
        &self,
        stored: Payload,
        objective: Objective,
        depth: u8,
        may_repeat: bool,
    ) -> ScoreBounds {
        let (guesses, proofs) = if depth == UNLIMITED {
            (false, true)
        } else if self.strict && !may_repeat {
            (stored.depth == depth, stored.depth <= depth)
        } else if may_repeat && objective == Objective::Margin {
            // With no distance to show progress, a win must be found again at the least depth.
            (stored.depth >= depth, stored.depth <= depth)
        } else {
            (stored.depth >= depth && stored.depth != UNLIMITED, true)
        };
        stored.range.filtered(|bound| if bound.is_proved() { proofs } else { guesses })
    }

    /// What is certain of an unfinished position without searching, counted from itself.
    #[inline(always)]
    pub fn knowledge(
        &self,
        game: &G,
        objective: Objective,
        window: AlphaBeta,
        ply: i16,
    ) -> ScoreBounds {
        if self.options.level.uses_knowledge() {
            objective.knowledge(game, window, ply, self.options.driver)
        } else {
            ScoreBounds::unfinished(Score::span(Bounds::UNKNOWN))
        }
    }

    #[inline(always)]
    pub fn list_moves(&self, game: &mut G, list: &mut Candidates<'_, G::Move>) {
        // On a cycle, the one move that a game keeps as best may be the one that never gets there.
        let needs_every_move = list.goal() == Goal::Margin && game.may_repeat();
        if self.options.level.uses_knowledge() && !needs_every_move {
            game.candidates(list);
        } else {
            game.moves(|mv| list.add(mv, 0));
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn estimate(&self, game: &G) -> ScoreBounds {
        ScoreBounds::exactly(Score::estimate(game.evaluate()).0, false)
    }
}
