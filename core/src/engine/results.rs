//! How the scored walk takes in the result of a move, and closes a frame that has its answer.

use super::{
    bounds::LowerBound,
    entry::{NO_HINT, Payload, hint_at},
    frame::{EngineFrame, EngineSlices},
    objective::Objective,
    transpositions::may_look_up,
    walk::Walk,
    window::{AlphaBeta, BackedUp},
};
use crate::{
    Game, Slot,
    learning::{Trial, WalkKind},
    line::NEVER,
    table::{ALWAYS_KEPT, Entry, Shared},
};

/// A proved win is kept in the table as if it had cost so many times more, to be played out later.
const WORTH_OF_A_WIN: u32 = ALWAYS_KEPT;

impl<G: Game> Walk<G> {
    /// Takes back the top frame's move, learns from its `value`, and sets up the next. `was_opened` says
    /// whether the frame above was opened for it.
    #[inline(always)]
    pub fn take_in<const PRUNES: bool>(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        weights: &mut [i16],
        value: BackedUp,
        was_opened: bool,
    ) {
        let Some((frames, above)) = memory.frames.split_at_mut_checked(self.top) else { return };
        let Some((frame, below)) = frames.split_last_mut() else { return };
        frame.link.retreat(game, memory.moves, self.stacked);
        let range =
            if frame.link.mover == value.mover { value.range } else { value.range.flipped() };
        let prunes = self.prunes::<PRUNES>(game);
        if prunes && self.takes_in_a_probe(game, (frame, below), memory.moves, range) {
            return;
        }
        let (slots, place) = frame.link.list(memory.moves, self.stacked);
        let Some(&slot @ Slot { mv: Some(mv), .. }) = slots.get(place) else { return };
        let cut_off = self.absorb(frame, &slot, place, BackedUp { range, ..value });
        // A move that is to be searched again keeps its place.
        if !cut_off && usize::from(frame.link.tried) == place {
            return;
        }

        if self.looks_ahead(game, frame.window.depth) {
            if cut_off {
                self.credit(game, weights, (frame, slots), mv);
            }
            return;
        }

        let child = above.first().filter(|_| was_opened);
        let refutation = child.and_then(|child| child.killer);
        if prunes {
            if let Some(standing) = frame.selection.standing()
                && frame.window.depth == 1
                && frame.favoured == 0
            {
                self.learn_gain(game, weights, mv, standing, range.upper());
            }
            self.skip_moves(frame, place, cut_off);
        }
        if self.learns::<PRUNES>(game, frame.window.depth) {
            if self.options.driver.plays() {
                self.learn_quickly::<PRUNES>(
                    game,
                    weights,
                    (frame, slots),
                    cut_off.then_some(place),
                    refutation,
                );
            } else {
                let child = child.map(|child| (child.learned, child.link.cost(self.nodes)));
                let trial = Trial { place, cut_off, nodes: self.nodes, child, refutation };
                self.learn_fully(game, weights, frame.ply(slots), trial);
            }
        }
        if !self.is_rating(game) {
            self.reduce_next::<PRUNES>(game, frame, slots);
        }
        self.prefetch_siblings(game, frame, slots, (memory.table, memory.shared));
    }

    /// Decides how deep to search the next of `frame`'s moves, with which `slots` begins.
    #[inline(always)]
    pub fn reduce_next<const PRUNES: bool>(
        &self,
        game: &G,
        frame: &mut EngineFrame<G>,
        slots: &[Slot<G::Move>],
    ) {
        if self.prunes::<PRUNES>(game)
            && self.calibration.varies()
            && (1..frame.link.moves).contains(&frame.link.tried)
            && let Some(next) = slots.get(usize::from(frame.link.tried))
        {
            frame.reduce(next);
        }
    }

    /// Takes in the result of the move in `slot`, and says whether it cuts off.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn absorb(
        &mut self,
        parent: &mut EngineFrame<G>,
        slot: &Slot<G::Move>,
        place: usize,
        BackedUp { range, repeated, .. }: BackedUp,
    ) -> bool {
        let at_root = self.top == self.root + 1 && self.only.is_none();
        parent.link.repeated = parent.link.repeated.min(repeated);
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
                self.bounding_move = slot.mv;
            }
        }
        if range.lower() <= alpha {
            return false;
        }

        parent.window.alpha = range.lower();
        parent.best = match parent.order.is_in_tags() {
            true => WalkKind::Scored.tag(slot),
            false => parent.order.hint_for(hint_at(place)),
        };
        if at_root {
            (self.pv_move, self.pv_score) = (slot.mv, range.lower());
        }
        parent.link.tried -= u16::from(again);
        if range.lower() >= beta {
            parent.killer = slot.mv;
            if parent.link.tried < parent.link.moves {
                parent.link.tried = parent.link.moves;
                parent.link.repeated = repeated;
                parent.found.theirs = LowerBound::NONE;
            }
        }
        range.lower() >= beta
    }

    /// Closes the top `frame`, and stores its result.
    #[inline(always)]
    pub fn close<const PRUNES: bool>(
        &mut self,
        game: &G,
        frame: &mut EngineFrame<G>,
        (words, shared): (&mut [u64], Shared<'_>),
        objective: Objective,
    ) -> BackedUp {
        let (link, depth) = (&frame.link, frame.window.depth);
        if (self.learner.is_on(game) && !self.options.driver.plays())
            || may_look_up(depth, (words, shared))
        {
            frame.learned.record_cost(link.cost(self.nodes));
        }
        self.top -= 1;
        self.stacked -= usize::from(link.moves);
        let ply = self.ply();
        // A root that has tried only one of its moves cannot say that a return to it is a draw.
        let closes_cycles = ply > 0 || self.only.is_none();
        let repeated = if closes_cycles { link.repeated_below(self.top) } else { link.repeated };
        let range = frame.known.and(frame.found);
        let is_steered = link.may_repeat && game.may_repeat() && self.has_steered::<PRUNES>(game);

        let is_win = range.has_a_win() && self.options.driver.plays();
        let uses_table = self.uses_table(depth) && !self.is_hunting::<PRUNES>(game);
        // A strict search may not use a deeper win, but must leave it there to be played out. Without
        // short circuits this takes less flash.
        let stores = is_win | (uses_table & (link.depth <= depth));
        if (!words.is_empty() || shared.is_some()) && ply > 0 && stores {
            // A score that depends on the path is only a guess about the position alone.
            let mut lasting =
                if repeated == NEVER { range } else { frame.known.and(frame.found.doubted()) };
            if is_steered {
                lasting = lasting.proved();
            }
            let (mut key, mut hint) = (link.key, frame.best);
            if !uses_table {
                (lasting, key, hint) = (lasting.proved().wins(), game.canonical_key(), NO_HINT);
            }
            if self.is_imagining::<PRUNES>(game) {
                lasting = lasting.imagined();
            }
            let range = self.without_lead(game, objective.delayed(lasting, -ply));
            let (payload, mover) =
                (Payload { range, depth, hint }.pack(), self.keying(game).filed_mover(link.mover));
            let cost = link.cost(self.nodes);
            let nodes = if is_win { cost.min(1 << 23) * WORTH_OF_A_WIN } else { cost };
            self.table.store(words, shared, &Entry { key, mover, payload, nodes });
        }
        BackedUp { range, mover: link.mover, repeated }
    }
}
