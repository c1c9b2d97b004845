//! The scored walk's part in being steered.

use super::{
    EngineFrame,
    algorithm::ScoredSearch,
    entry::Payload,
    objective::{Objective, margin_of},
    window::{AlphaBeta, UNLIMITED},
};
use crate::{
    Game, Slot,
    learning::{Learner, WalkKind},
    line::NEVER,
    sharing::{Keying, Pass},
    steering::{Child, DepthFirst, Span},
    table::Table,
};

impl<G: Game> DepthFirst<G> for ScoredSearch<G> {
    const WALK: WalkKind = WalkKind::Scored;

    fn lasting_table(&self) -> Option<&Table<G::Key>> {
        Some(&self.walk.table)
    }

    fn keying(&self, game: &G) -> Keying {
        self.walk.keying(game)
    }

    fn learner(&self) -> &Learner {
        &self.walk.learner
    }

    fn plays(&self) -> bool {
        self.walk.options.driver.plays()
    }

    fn span(&self) -> Span {
        Span { root: self.walk.root, top: self.walk.top, stacked: self.walk.stacked }
    }

    fn shorten(&mut self, span: Span) {
        self.walk.rating.take_if(|_| span.top != self.walk.top);
        (self.walk.top, self.walk.stacked) = (span.top, span.stacked);
        if usize::from(self.walk.imagined_from) > span.top {
            self.walk.imagined_from = NEVER;
        }
    }

    fn pass(&self) -> Pass {
        let AlphaBeta { alpha, beta, depth } = self.walk.window;
        Pass(u64::from(alpha as u16) << 24 | u64::from(beta as u16) << 8 | u64::from(depth))
    }

    fn join(&mut self, pass: Pass) {
        if let Some(window) = window_of(pass) {
            self.walk.window = window;
        }
    }

    fn skip_to(&mut self, game: &G, pass: Pass) {
        // A scoreless search may have been on one end of its interval, which is no guess at the margin.
        if let Some(AlphaBeta { beta, depth: UNLIMITED, .. }) = window_of(pass)
            && self.walk.objective(game) == Objective::Margin
            && !self.walk.is_scoreless(game)
        {
            self.iterations.aim_at(&mut self.walk, margin_of(beta));
            // The guess from which later passes step away.
            self.iterations.score = (self.walk.window.depth == UNLIMITED).then_some(beta);
        }
    }

    fn has_key(frame: &EngineFrame<G>) -> bool {
        frame.window.depth > 0
    }

    fn lead(frame: &EngineFrame<G>) -> i32 {
        frame.selection.standing.into()
    }

    fn answers(
        &self,
        game: &G,
        parent: &EngineFrame<G>,
        Child { mover, ply, lead }: Child,
        payload: u64,
    ) -> bool {
        let (window, objective) = (parent.child_window::<true>(mover), self.walk.objective(game));
        if self.walk.is_scoreless(game) {
            let range = Payload::unpack(payload).range.proved().plus_points(lead);
            return window.depth == UNLIMITED && range.settles(window.alpha, window.beta);
        }
        // Taking it that the position may repeat, or that it may not, must both allow the entry.
        let settles = |may_repeat| {
            let range =
                self.walk.usable(Payload::unpack(payload), objective, window.depth, may_repeat);
            objective.delayed(range, ply as i16).settles(window.alpha, window.beta)
        };
        window.depth > 0 && settles(false) && settles(true)
    }

    fn before_reordering(&self, _: &G, frame: &mut EngineFrame<G>, list: &mut [Slot<G::Move>]) {
        frame.order.hand_over_to_tags(list);
    }
}

fn window_of(Pass(bits): Pass) -> Option<AlphaBeta> {
    let (alpha, beta) = ((bits >> 24) as i16, (bits >> 8) as i16);
    let is_window = -super::bounds::INFINITE <= alpha && alpha < beta;
    (is_window && beta <= super::bounds::INFINITE).then_some(AlphaBeta {
        alpha,
        beta,
        depth: bits as u8,
    })
}
