//! Passes that search one of the root's moves alone, between two iterations. A level finds its
//! errors with them, and a [`Ranking`](super::Ranking) its runners-up.

use super::{
    bounds::ScoreBounds,
    errors::Lot,
    iterations::Iterations,
    walk::Walk,
    window::{AlphaBeta, BackedUp},
};
use crate::{Game, Status, game::nth_move, search::Next};

pub(super) struct Appraisal<M> {
    /// The move to play in place of the best, and its score.
    pub picked: Option<(M, i16)>,
    /// What the last move appraised is worth.
    pub worth: ScoreBounds,
    /// While a move is being picked, the place of the next to try.
    place: Option<u16>,
    /// What the iterations have asked for next.
    resumed_window: AlphaBeta,
    resumed_status: Status,
}

impl<M: Copy + Eq> Appraisal<M> {
    pub const NONE: Self = Self {
        picked: None,
        worth: ScoreBounds::ANY,
        place: None,
        resumed_window: AlphaBeta { alpha: 0, beta: 0, depth: 0 },
        resumed_status: Status::Running,
    };

    /// Sets the iterations aside, to go on with `status` afterwards, and has the walk take `window`.
    pub fn interrupt<G: Game>(&mut self, walk: &mut Walk<G>, window: AlphaBeta, status: Status) {
        self.resumed_window = core::mem::replace(&mut walk.window, window);
        self.resumed_status = status;
    }

    /// Starts to look for another move to play, before what comes `next`.
    pub fn pick<G: Game<Move = M>>(
        &mut self,
        game: &G,
        walk: &mut Walk<G>,
        iterations: &Iterations<M>,
        depth: u8,
        next: Next,
    ) -> Next {
        let options = &walk.options;
        let decided = iterations.decisive_score();
        let Some(best) = decided.or(iterations.score) else { return next };
        let may_err = decided.is_none();
        // Of equal moves, the one that the shallow iterations liked is the one that makes progress.
        if may_err && iterations.is_finishing(game, options) {
            return next;
        }
        let lot = Lot::draw(game, options);
        // A move that only leads back here must not pass for one as good as the best.
        walk.passes_the_root = false;
        self.place = Some(lot.first_place(game.move_count() as u16));
        self.interrupt(walk, lot.window(best, may_err, depth), next.status());
        self.go_on(game, walk, iterations)
    }

    pub fn absorb<G: Game<Move = M>>(
        &mut self,
        game: &G,
        walk: &mut Walk<G>,
        iterations: &Iterations<M>,
        value: BackedUp,
    ) -> Next {
        let AlphaBeta { alpha, beta, .. } = walk.window;
        self.worth = value.of_the_position();
        let worth = if iterations.is_exact() { self.worth.proved() } else { self.worth }.lower();
        // A move that looks better than the best is one that the game knows to leave out.
        if let Some(mv) =
            walk.only.filter(|_| self.place.is_some() && alpha < worth && worth < beta)
        {
            (self.picked, self.place) = (Some((mv, worth)), None);
        }
        self.go_on(game, walk, iterations)
    }

    /// The best move is always good enough, so the round ends there at the latest.
    fn go_on<G: Game<Move = M>>(
        &mut self,
        game: &G,
        walk: &mut Walk<G>,
        iterations: &Iterations<M>,
    ) -> Next {
        walk.only = None;
        while let Some(place) = self.place {
            let mv = nth_move(game, place.into());
            if mv == iterations.best_move(walk) {
                break;
            } else if mv.is_some() {
                (walk.only, self.place) = (mv, place.checked_add(1));
                return Next::Pass;
            }
            self.place = (place > 0).then_some(0);
        }
        (walk.window, self.place) = (self.resumed_window, None);
        Next::Stop(self.resumed_status)
    }
}
