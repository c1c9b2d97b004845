//! The short way through the last ply, where most positions lie.
//!
//! A quiet position at the horizon needs no table, no order and no frame. This loop settles a run of
//! them in a few instructions each, with the results and the counts of the walk's own visits, to
//! which it leaves anything unusual. A step of one visit never comes here. Nor does a microcontroller
//! or a web page, which would rather save the bytes.

use super::{
    bounds::SLOW_WIN,
    frame::{EngineFrame, EngineSlices},
    objective::Objective,
    order::PICKED_AT_THE_FRONTIER,
    reordering::Reordering,
    selection::Selection,
    walk::Walk,
    window::{AlphaBeta, BackedUp, Swept},
};
use crate::{Candidates, Game, Limits, key::sealed::Words, learning::quick, line::NEVER};

impl<G: Game> Walk<G> {
    /// Whether the next moves of the top `frame` may be swept.
    #[inline(always)]
    pub fn may_sweep(&self, game: &G, frame: &EngineFrame<G>, visits: u32) -> bool {
        cfg!(not(any(target_os = "none", target_family = "wasm")))
            // Past the horizon, one forced move most often leads to another.
            && (frame.window.depth == 1 || (frame.window.depth == 0 && !frame.found.mine.is_proved()))
            && frame.selection.depth == 0
            && frame.window.alpha.abs() < SLOW_WIN
            && visits > 1
            && self.nodes < self.node_limit::<true>(game)
            && self.options.level.uses_knowledge()
    }

    /// Visits the top frame's moves for as long as each fails by its evaluation alone.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        weights: &mut [i16],
        objective: Objective,
        visits: &mut u32,
    ) -> Option<Swept> {
        let (frames, above) = memory.frames.split_at_mut_checked(self.top)?;
        let (stack, free) = memory.moves.split_at_mut_checked(self.stacked)?;
        let frame = frames.last()?;
        let list = stack.get_mut(stack.len().wrapping_sub(frame.link.moves.into())..)?;
        let (mover, AlphaBeta { alpha, beta, .. }, ply) =
            (frame.link.mover, frame.window, self.ply());
        let (begun, is_rated) = (usize::from(frame.link.tried), frame.order.is_in_tags());
        let affordable =
            (self.node_limit::<true>(game) - self.nodes).min((*visits).into()) as usize;
        let end =
            if ply == 1 { 0 } else { frame.moves_alike().min(begun.saturating_add(affordable)) };
        let standing =
            frame.selection.standing().filter(|_| self.is_pruning && frame.favoured == 0);
        let (mut tried, mut found, is_near) = (begun, frame.found, self.is_near_the_history());

        let (swept, undo) = loop {
            let mv = list.get(tried)?.mv?;
            let undo = game.play(mv);
            tried += 1;
            if game.mover() == mover || game.outcome().is_some() || game.must_respond() {
                break (Swept::Unusual, Some(undo));
            }
            let window = AlphaBeta { alpha: -beta, beta: -alpha, depth: 0 };
            let known =
                objective.delayed(objective.knowledge(game, window, ply, self.options.driver), ply);
            let may_repeat = game.may_repeat();
            let key = if may_repeat { game.canonical_key() } else { G::Key::ZERO };
            let seen = frames.get(if is_near { 0 } else { self.root }..)?;
            if known.settles(window.alpha, window.beta)
                || (may_repeat && Self::latest_repetition(game, seen, &key).is_some())
            {
                break (Swept::Unusual, Some(undo));
            }

            let estimate = self.estimate::<true>(game);
            let range = if estimate.lower() >= window.beta.min(known.upper()) {
                known.and(estimate.as_a_lower_bound())
            } else {
                let mut noisy = Candidates::new(free, objective.goal());
                game.noisy_moves(&mut noisy);
                let moves = noisy.len();
                if moves > 0 || noisy.overflowed() {
                    let fits = !noisy.overflowed() && ply < Limits::MAX_PLIES as i16;
                    let Some(child) = above.first_mut().filter(|_| fits) else {
                        break (Swept::Unusual, Some(undo));
                    };
                    self.note_spare_slots(game, free.len() - moves);
                    let nodes = self.nodes + (tried - begun) as u64;
                    child.link.begin(key, game.mover(), may_repeat, nodes, moves);
                    let mut window = window.within(known);
                    window.alpha = window.alpha.max(estimate.lower());
                    child.open(window, known, estimate);
                    (child.selection, child.favoured, child.unrated) =
                        (Selection::alike(0), 0, u8::MAX);
                    child.order = Reordering::apply(free.get_mut(..moves)?, None, child.killer);
                    (self.top, self.stacked) = (self.top + 1, self.stacked + moves);
                    break (Swept::Opened, Some(undo));
                }
                known.and(estimate)
            };
            game.undo(mv, undo);
            let range = range.flipped();
            if tried >= end || range.lower() > alpha {
                break (Swept::Settled(BackedUp { range, mover, repeated: NEVER }), None);
            }
            found = found.or(range);
            if let Some(standing) = standing {
                self.learn_gain(game, weights, mv, standing, range.upper());
            }
            if is_rated
                && tried < PICKED_AT_THE_FRONTIER
                && frame.window.depth == 1
                && self.learner.is_on(game)
            {
                quick::bring_best_forward(list.get_mut(tried..)?);
            }
        };
        let visited = tried - begun - usize::from(matches!(swept, Swept::Unusual));
        (self.nodes, *visits) = (self.nodes + visited as u64, *visits - visited as u32);
        let frame = frames.last_mut()?;
        (frame.link.tried, frame.found) = (tried as u16, found);
        if undo.is_some() {
            frame.link.undo = undo;
        }
        Some(swept)
    }
}

impl<G: Game> EngineFrame<G> {
    /// The moves that may be begun before the walk must see a result, to rate the rest or to skip them.
    #[inline(always)]
    fn moves_alike(&self) -> usize {
        let (tried, favoured) = (usize::from(self.link.tried), usize::from(self.favoured));
        let mut alike = usize::from(self.link.moves);
        if self.unrated != u8::MAX && !self.order.is_in_tags() {
            alike = alike.min(self.unrated.into());
        }
        match self.selection.standing() {
            None => alike,
            Some(_) if tried <= favoured || self.found.upper() <= -SLOW_WIN => {
                alike.min(favoured + 1)
            }
            Some(_) => alike.min(self.moves_worth_trying()),
        }
    }
}
