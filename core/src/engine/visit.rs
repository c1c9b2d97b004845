//! One visit of the scored walk: everything that may settle a position before its moves are tried.

use super::{
    bounds::{LowerBound, SLOW_WIN, ScoreBounds},
    entry::{NO_HINT, Payload},
    frame::{EngineFrame, EngineSlices},
    objective::Objective,
    selection::{NullMove, Selection},
    walk::Walk,
    window::{AlphaBeta, BackedUp, UNLIMITED, Visit},
};
use crate::{
    Bounds, Candidates, Game, Goal, Limits, Score, Slot, Status,
    key::sealed::Words,
    line::{self, NEVER},
    table::Shared,
};

/// The children whose table lines are sent for together, so that the waits overlap.
const PREFETCHED_CHILDREN: usize = 6;

impl<G: Game> Walk<G> {
    /// Settles the position in hand if it can be, else opens a frame for it.
    #[inline(always)]
    pub fn visit<const PRUNES: bool>(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        weights: &[i16],
        objective: Objective,
        (window, previous): (AlphaBeta, u16),
    ) -> Visit {
        let AlphaBeta { alpha, beta, depth } = window;
        let mover = game.mover();
        let ply = self.ply();
        let settled = |range| Visit::Settled(BackedUp { range, mover, repeated: NEVER });
        // With no horizon the window or the end of the game ends every line.
        // Nor does a scoreless key tell whether a position has come back.
        let may_repeat = depth != UNLIMITED && game.may_repeat() && !self.is_scoreless(game);
        let key = if depth > 0 || may_repeat { self.table_key(game).0 } else { G::Key::ZERO };
        let filed_mover = self.keying(game).filed_mover(mover);

        let uses_table = self.uses_table(depth)
            && ply > 0
            && (!memory.table.is_empty() || memory.shared.is_some());
        let spot = if uses_table {
            self.table.prefetch(memory.table, memory.shared, &key, filed_mover)
        } else {
            None
        };

        // Step 1. The end of the game, or static knowledge, while the table's line is on its way.
        // The root must name a move, so it takes no lower bound on trust.
        let affordable = self.nodes < self.node_limit::<PRUNES>(game);
        let mut known = ScoreBounds::ANY;
        if affordable {
            known = match game.outcome() {
                Some(verdict) => objective.delayed(objective.finished(game, verdict), ply),
                None => objective.delayed(self.knowledge(game, objective, window, ply), ply),
            };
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
                filed_mover,
            ));
        }
        let remembered = stored.range != ScoreBounds::ANY;
        let mut depth_of_win = 0;
        if remembered {
            if self.is_scoreless(game) && usize::from(self.window.depth) >= memory.frames.len() {
                // The deepest pass must end in a proof, and a guess may be from a longer game.
                stored.range = stored.range.proved();
            }
            stored.range = self.with_lead(game, stored.range);
            if self.strict & stored.range.has_a_win() {
                depth_of_win = stored.depth;
            }
            let is_steered = may_repeat
                && self.may_steer()
                && !(self.prunes::<PRUNES>(game) && beta - alpha == 1);
            if is_steered || self.is_hunting::<PRUNES>(game) || self.doubts_guesses(memory.shared) {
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
            repeated = Self::latest_repetition(game, line, &key).map(|place| place + first as u16);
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
            let is_same =
                memory.frames.get(usize::from(repeated)).is_some_and(|frame| frame.link.key == key);
            let range = ScoreBounds::exactly(0, is_same);
            return Visit::Settled(BackedUp { range, mover, repeated });
        } else if remembered && known.settles(alpha, beta) {
            return settled(known);
        }

        // Step 4. Pruning.
        let mut selection = Selection::alike(depth);
        let prunes = self.prunes::<PRUNES>(game) && depth > 0 && depth != UNLIMITED;
        if prunes {
            selection = match self.select(game, memory.frames, window) {
                Ok(selection) => selection,
                Err(mine) => return settled(known.and(ScoreBounds { mine, ..ScoreBounds::ANY })),
            };
        }
        let mut window = window.within(known);

        // Step 5. Past the horizon the mover may stand on the evaluation, as if it were a move.
        let informed = self.options.level.uses_knowledge();
        let stands = depth == 0 && !(informed && game.must_respond());
        let mut found = ScoreBounds { mine: LowerBound::NONE, theirs: LowerBound::TOP };
        if stands {
            found = self.estimate::<PRUNES>(game);
            if !informed {
                return settled(known.and(found));
            } else if found.lower() >= window.beta {
                return settled(known.and(found.as_a_lower_bound()));
            }
            window.alpha = window.alpha.max(found.lower());
        }

        // Step 6. The moves.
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
        } else if prunes
            && selection.null_move == NullMove::Listed
            && let Some(mv) = game.null_move()
        {
            list.add(mv, 0);
        } else {
            self.list_moves(game, &mut list);
        }
        let (moves, fits) = (list.len(), !list.overflowed() && ply < Limits::MAX_PLIES as i16);
        self.note_spare_slots(game, free.len().saturating_sub(moves));
        if prunes
            && moves == 1
            && selection.null_move != NullMove::Listed
            && self.calibration.is_seldom_forced()
            && self.may_extend(memory.frames.len(), depth)
        {
            // A forced move costs no depth.
            selection.depth = depth;
        }
        let fits = fits && (moves > 0 || !self.is_imagining::<PRUNES>(game));
        let Some(frame) = memory.frames.get_mut(self.top).filter(|_| fits) else {
            // With a horizon, an estimate from here would pass for the score at that depth, unless
            // only an extension has led so far.
            let is_extra = prunes && ply >= self.window.depth.into();
            if depth > 0
                && !is_extra
                && !self.is_imagining::<PRUNES>(game)
                && (self.overruns.is_one_too_many(game, self.top) || depth != UNLIMITED)
            {
                return Visit::Stopped(Status::OutOfPlies);
            }
            return settled(known.and(if stands { found } else { self.estimate::<PRUNES>(game) }));
        };
        if moves == 0 {
            return Visit::Stopped(Status::NoMoves);
        }

        let list = free.get(..moves).unwrap_or_default();
        if by_margin && to_the_end != (stored.depth == UNLIMITED) {
            // The hint is a place in a list that the game may have put in another order.
            stored.hint = NO_HINT;
        }
        let mut first = match ply {
            0 => list.iter().position(|slot| slot.mv == self.pv_move),
            _ => stored.hinted_place().filter(|&place| place < moves),
        };
        frame.link.begin(key, mover, may_repeat, self.nodes, moves);
        (frame.link.previous, frame.link.depth) = (previous, depth_of_win);
        frame.open(window, known, found);
        if PRUNES {
            frame.selection = selection;
        }
        frame.best = stored.hint;
        if self.looks_ahead(game, depth) {
            Self::prepare_to_look_ahead(game, frame);
        } else {
            let tables = (&*memory.table, memory.shared);
            if frame.looks_up(tables) && ply > 0 {
                first = self.known_cut_off(game, tables, list, (objective, window.beta)).or(first);
            }
            self.arrange::<PRUNES>(game, weights, frame, free, first);
        }
        self.top += 1;
        self.stacked += moves;
        Visit::Opened
    }

    /// The last of `frames` that the position in hand, whose key this is, repeats.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn latest_repetition(game: &G, frames: &[EngineFrame<G>], key: &G::Key) -> Option<u16> {
        line::latest(frames, game.mover(), |earlier| game.is_repetition(key, earlier))
    }

    /// Due whenever the game has listed moves, which left `spare` slots.
    #[inline(always)]
    pub fn note_spare_slots(&mut self, game: &G, spare: usize) {
        if self.learner.is_on(game) {
            self.learner.note_spare_slots(spare);
        }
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
        if link.tried != 1
            || parent.window.depth <= 1
            || !self.table.outgrows_the_cache()
            || parent.looks_up((words, shared))
        {
            return;
        }
        let siblings = slots.get(1..link.moves.into()).unwrap_or_default();
        for mv in siblings.iter().take(PREFETCHED_CHILDREN).filter_map(|slot| slot.mv) {
            let undo = game.play(mv);
            let (key, mover) = self.table_key(game);
            self.table.prefetch(words, shared, &key, mover);
            game.undo(mv, undo);
        }
    }

    /// The bounds of a table entry that apply with `depth` plies left. On a cycle a position comes
    /// up at every depth, so being strict there would leave the table of no use.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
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
    pub fn estimate<const PRUNES: bool>(&self, game: &G) -> ScoreBounds {
        let tempo = if self.may_prune::<PRUNES>(game) { self.calibration.tempo } else { 0 };
        ScoreBounds::exactly(Score::estimate(game.evaluate().saturating_add(tempo.into())).0, false)
    }
}
