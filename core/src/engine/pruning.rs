//! Selective search: less depth for moves that look poor, none for some, and more for forcing ones.
//!
//! No rule here can make a proof wrong. A search to any depth proves what it says that it proves, so
//! reductions and extensions need no care. Whatever stands in for moves that were not searched is a
//! guess within the range of the evaluation. Moves are skipped only near the horizon, so a deeper
//! iteration tries them.
//!
//! Margins are in eighths of the evaluation's [swing](super::calibration), and reductions in
//! sixteenths of a ply.

use core::ops::RangeInclusive;

use super::{
    bounds::{LowerBound, SLOW_WIN, ScoreBounds},
    calibration::Calibration,
    entry::Payload,
    frame::EngineFrame,
    selection::{NodeKind, NullMove, Selection},
    walk::{Hunts, Walk},
    window::AlphaBeta,
};
use crate::{
    Game, Score, Slot,
    learning::quick,
    line::NEVER,
    table::{Growth, Shared},
};

/// Reverse futility applies up to this depth, with this margin for each ply.
const REVERSE_FUTILITY: (i32, i32) = (3, 5);
/// The margins of futility, at depths 1 and 2.
const FUTILITY: [i32; 2] = [8, 28];
const LATE_MOVE_DEPTH: usize = 4;
/// Nearer the horizon a null move saves less than it hides. Further from it, a zugzwang would stay
/// hidden however long the search.
const NULL_MOVE_DEPTHS: RangeInclusive<i32> = 4..=12;
const NULL_MOVE_MARGIN: i32 = 4;
const COMFORTABLE_LEAD: i32 = 12;
const ONE_PLY: i32 = 16;

impl<G: Game> Walk<G> {
    /// Gets ready for a pass, unless the `visits` run out first. One that does not prune must set the
    /// table's guesses aside, since they may have overlooked a win.
    #[inline(never)]
    pub fn prepare_pass(
        &mut self,
        (words, shared): (&mut [u64], Shared<'_>),
        visits: &mut u32,
    ) -> bool {
        if self.nodes == 0 {
            self.is_pruning = self.options.may_prune();
            self.hunts = Hunts::default();
        }
        if self.is_pruning {
            (self.pruned_guesses_from, self.table.growth) = (Some(0), Growth::Eager);
        } else {
            (self.calibration, self.table.growth) = (Calibration::default(), Growth::Compact);
        }
        while let Some(bucket) =
            self.pruned_guesses_from.filter(|_| !self.is_pruning && !shared.is_some())
        {
            let exists = self.table.stamp(words, bucket, Payload::NO_GUESSES);
            (self.pruned_guesses_from, *visits) = (exists.then_some(bucket + 1), *visits - 1);
            if *visits == 0 {
                return false;
            }
        }
        (self.node_limit, self.is_hunting, self.imagined_from) = (self.options.nodes, false, NEVER);
        if self.only.is_none() {
            self.calibration.renew_tempo();
            self.take_turns_with_hunts();
        }
        true
    }

    /// Whether it must do without the guesses of a shared table, which others go on filling as they prune.
    #[inline(always)]
    pub fn doubts_guesses(&self, shared: Shared<'_>) -> bool {
        shared.is_some() && !self.is_pruning && self.pruned_guesses_from.is_some()
    }

    /// Chooses how to search the position in hand, which is short of the horizon, or guesses that it
    /// reaches beta without a search.
    #[inline(always)]
    pub fn select(
        &mut self,
        game: &G,
        frames: &[EngineFrame<G>],
        AlphaBeta { alpha, beta, depth }: AlphaBeta,
    ) -> Result<Selection, LowerBound> {
        let mut selection = Selection::alike(depth);
        let line = frames.get(self.root..self.top).unwrap_or_default();
        let (is_forced, mover) = (game.must_respond(), game.mover());
        self.calibration.observe_position(is_forced);
        let extension = u8::from(self.may_extend(frames.len(), depth));
        if is_forced {
            selection.depth += extension & u8::from(self.calibration.is_seldom_forced());
            return Ok(selection);
        }
        selection.standing = self.estimate::<true>(game).lower();
        let Some(parent) = line.last() else { return Ok(selection) };
        let (standing, depth) = (i32::from(selection.standing), i32::from(depth));
        // An exchange of forced moves counts as one change.
        let evaluated =
            |frame: &EngineFrame<G>| Some((frame.link.mover, frame.selection.standing()?));
        if let Some((player, before)) = line.iter().rev().find_map(evaluated) {
            let after = if player == mover { standing } else { -standing };
            self.calibration.observe_change(after - before, game.decisive_lead());
        }

        if !self.calibration.varies() {
            return Ok(selection);
        }
        let is_scout = beta - alpha == 1;
        selection.kind = if is_scout { NodeKind::Scout } else { NodeKind::Principal };
        let lead = standing - i32::from(beta);
        if is_scout && is_an_estimate(beta) && lead >= 0 {
            // Reverse futility: so far ahead that the few plies left will not undo it.
            if depth <= REVERSE_FUTILITY.0
                && lead >= self.calibration.margin(REVERSE_FUTILITY.1 * depth)
            {
                return Err(LowerBound::new(beta + (lead / 2) as i16, false));
            }
            // Null move: if a pass keeps the lead, so will some move.
            if parent.selection.null_move == NullMove::Allowed
                && NULL_MOVE_DEPTHS.contains(&depth)
                && lead >= self.calibration.margin(NULL_MOVE_MARGIN)
                && game.null_move().is_some()
            {
                let depth = (depth - 4 - depth / 4).max(1) as u8;
                return Ok(Selection { depth, null_move: NullMove::Listed, ..Selection::alike(0) });
            }
            // Far enough ahead that a shallower search will do.
            if lead >= self.calibration.margin(COMFORTABLE_LEAD) {
                selection.depth = selection.depth.saturating_sub(1);
            }
        }
        // An extra turn costs no depth.
        selection.depth += extension & u8::from(parent.link.mover == mover);
        Ok(selection)
    }

    /// Whether a move from the position in hand may cost no depth. Lines stay within the frames, and
    /// within twice the iteration's depth.
    #[inline(always)]
    pub fn may_extend(&self, frames: usize, depth: u8) -> bool {
        let (ply, depth) = (self.top - self.root, usize::from(depth));
        ply > 0 && self.top + depth + 1 < frames && ply + depth < 2 * usize::from(self.window.depth)
    }

    /// Takes in a null move, or a reduced move that has beaten alpha and must be searched in full.
    /// Says whether `range` was either.
    #[inline(always)]
    pub fn takes_in_a_probe(
        &mut self,
        game: &mut G,
        (frame, below): (&mut EngineFrame<G>, &mut [EngineFrame<G>]),
        moves: &[Slot<G::Move>],
        range: ScoreBounds,
    ) -> bool {
        if !frame.has_a_null_move() {
            let is_reduced = core::mem::take(&mut frame.selection.reduction) > 0;
            let again = is_reduced && range.lower() > frame.window.alpha && !range.mine.is_proved();
            frame.link.tried -= u16::from(again);
            return again;
        }
        if usize::from(self.imagined_from) == self.top {
            self.imagined_from = NEVER;
        }
        if range.lower() >= frame.window.beta {
            let mine = LowerBound::new(frame.window.beta, false);
            frame.found = ScoreBounds { mine, theirs: LowerBound::NONE };
        } else if let Some(parent) = below.last_mut() {
            (self.top, self.stacked) = (self.top - 1, self.stacked - 1);
            parent.link.retreat(game, moves, self.stacked);
            parent.link.tried -= 1;
            parent.selection.null_move = NullMove::Refuted;
        }
        true
    }

    /// Learns from a move one ply from the horizon, which has scored at most `upper`. Where the game
    /// favours some moves, such as captures, what a move gains depends too much on the position.
    #[inline(always)]
    pub fn learn_gain(
        &self,
        game: &G,
        weights: &mut [i16],
        mv: G::Move,
        standing: i32,
        upper: i16,
    ) {
        if self.learner.is_on(game) && is_an_estimate(upper) {
            let gain =
                quick::normalised(i32::from(upper) - standing, self.calibration.swing_bits());
            self.learner.note_gain(game, weights, mv, gain);
        }
    }

    /// Follows the search of the move at `place`, and gives up the rest if they are not worth theirs.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn skip_moves(&mut self, frame: &mut EngineFrame<G>, place: usize, cut_off: bool) {
        frame.selection.null_move = NullMove::Allowed;
        let kind = frame.selection.kind;
        let Some(standing) = frame.selection.standing().filter(|_| kind != NodeKind::Principal)
        else {
            return;
        };
        let (alpha, depth) = (i32::from(frame.window.alpha), usize::from(frame.window.depth));
        let is_ordinary = place >= frame.favoured.into();
        if frame.link.tried < frame.link.moves
            && kind == NodeKind::Scout
            && is_ordinary
            && frame.may_be_selective()
        {
            // Futility: so far behind that no ordinary move will make it up.
            let is_futile = FUTILITY
                .get(depth.wrapping_sub(1))
                .is_some_and(|&margin| alpha - standing >= self.calibration.margin(margin));
            if is_futile || usize::from(frame.link.tried) >= frame.moves_worth_trying() {
                let guess = if is_futile { ((standing + alpha) / 2) as i16 } else { -SLOW_WIN };
                frame.found.theirs = LowerBound::new(-frame.found.upper().max(guess), false);
                frame.link.tried = frame.link.moves;
            }
        }
        if frame.link.tried == frame.link.moves && depth == 1 && (is_ordinary || !cut_off) {
            self.calibration.observe_result(standing - i32::from(frame.window.beta), cut_off);
        }
    }
}

impl<G: Game> EngineFrame<G> {
    /// Only while estimates are compared, and some move is known not to lose. So a loss is found
    /// against every defence, and a win is never put down to a move that was not searched.
    #[inline(always)]
    fn may_be_selective(&self) -> bool {
        is_an_estimate(self.window.alpha) && self.found.upper() > -SLOW_WIN
    }

    /// Late-move pruning: near the horizon, if the first few moves fail the rest will too.
    #[inline(always)]
    pub(super) fn moves_worth_trying(&self) -> usize {
        let (moves, depth) = (usize::from(self.link.moves), usize::from(self.window.depth));
        if depth > LATE_MOVE_DEPTH || self.selection.kind != NodeKind::Scout {
            return moves;
        }
        usize::from(self.favoured) + 4 + (((16 + 3 * moves) * depth * depth) >> 3)
    }

    /// Late-move reduction: the later the move in `slot`, and the worse its record, the less depth it gets.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn reduce(&mut self, slot: &Slot<G::Move>) {
        let Selection { depth, kind, .. } = self.selection;
        if depth <= 1 || self.selection.standing().is_none() || !self.may_be_selective() {
            return;
        }
        let tried = self.link.tried;
        let lateness = log2(self.window.depth.into()) * log2(u32::from(tried) + 1);
        let mut reduction =
            20 + ((19 * lateness) >> 8) - ONE_PLY * i32::from(kind != NodeKind::Scout);
        if tried < self.favoured.into() {
            reduction -= ONE_PLY;
        } else if self.order.is_in_tags() {
            reduction -= (5 * quick::merit(slot)) >> 2;
        } else if tried < self.unrated.into() && self.unrated != u8::MAX {
            // The killer.
            reduction -= 5 * ONE_PLY / 2;
        }
        // A move that dropped straight into quiescence would have its threats ignored.
        self.selection.reduction = (reduction / ONE_PLY).min(i32::from(depth) - 1).max(0) as u8;
    }
}

#[inline(always)]
fn is_an_estimate(score: i16) -> bool {
    i32::from(score).abs() < Score::MAX_ESTIMATE
}

/// In eighths, and in straight pieces.
#[inline(always)]
fn log2(number: u32) -> i32 {
    let whole = (number | 1).ilog2();
    (8 * whole + ((number << 3 >> whole) & 7)) as i32
}
