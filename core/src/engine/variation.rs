//! Reads lines and results back from the table, at any pause.

use super::{
    bounds::{SLOW_WIN, ScoreBounds},
    entry::Payload,
    frame::{EngineFrame, EngineSlices},
    objective::Objective,
    walk::Walk,
    window::{AlphaBeta, UNLIMITED},
};
use crate::{
    Candidates, Game, Goal, Player, Slot,
    line::{self, Link},
    table::Shared,
};

/// What is known of the line before it is read.
pub(super) struct Expected<M> {
    pub first: M,
    /// The root's.
    pub score: i16,
    pub plies: u16,
    /// Whether every move must be shown to keep the score.
    pub proved: bool,
}

impl<G: Game> Walk<G> {
    /// Takes the game back to the root for `look`, and then to where the pass has paused.
    pub fn at_root<T>(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        look: impl FnOnce(&mut Self, &mut G, &mut EngineSlices<'_, G>) -> T,
    ) -> T {
        // Every open frame but the top one has a move on the board.
        let (played, mut stacked) = (self.root..self.top.saturating_sub(1), self.stacked);
        let open = memory.frames.get_mut(self.root..self.top).unwrap_or_default();
        line::rewind(game, open, memory.moves, stacked);
        let seen = look(self, game, memory);
        stacked = 0;
        for EngineFrame { link, .. } in memory.frames.get_mut(played).unwrap_or_default() {
            stacked += usize::from(link.moves);
            link.undo = link.current(memory.moves, stacked).map(|mv| game.play(mv));
        }
        seen
    }

    /// What is proved of one of the root's moves without any search.
    pub fn proved_worth(
        &self,
        game: &mut G,
        tables: (&[u64], Shared<'_>),
        mv: G::Move,
    ) -> ScoreBounds {
        let (mover, objective) = (game.mover(), self.objective(game));
        let undo = game.play(mv);
        let keeps_the_turn = game.mover() == mover;
        let beta = if keeps_the_turn { SLOW_WIN } else { 1 - SLOW_WIN };
        let window = AlphaBeta { alpha: beta - 1, beta, depth: UNLIMITED };
        let range = match game.outcome() {
            Some(verdict) => objective.finished(game, verdict),
            None => {
                let stored = self.stored(game, tables);
                objective.knowledge(game, window, 0, self.options.driver).and(stored.range.proved())
            }
        };
        game.undo(mv, undo);
        objective.delayed(if keeps_the_turn { range } else { range.flipped() }, 1)
    }

    /// Hands `each` the moves of a line from the root, where `game` must be. It is laid out above any
    /// open frames, and ends early where they leave no room or the table has lost the thread.
    pub fn variation(
        &mut self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        Expected { first, score, plies, proved }: Expected<G::Move>,
        mut each: impl FnMut(&G, G::Move),
    ) {
        let memory = &mut self.learner.unused(game, memory);
        let root_mover = game.mover();
        let mut next = Some(first);
        let (mut ply, top, stacked) = (0, self.top, self.stacked);
        while let Some(mv) = next {
            each(game, mv);
            // The line is laid out as a pass would lay it, so that `rewind` takes it back.
            let (Some(frame), Some(slot)) =
                (memory.frames.get_mut(self.top), memory.moves.get_mut(self.stacked))
            else {
                break;
            };
            slot.mv = Some(mv);
            frame.link = Link { moves: 1, ..Link::default() };
            ply += 1;
            (self.top, self.stacked) = (top + ply, stacked + ply);
            frame.link.advance(game, memory.moves, self.stacked);

            let plies_left = usize::from(plies).saturating_sub(ply);
            if plies_left == 0 || game.outcome().is_some() {
                break;
            }
            let wanted = if game.mover() == root_mover { score } else { -score };
            next = self.move_scoring(game, memory, wanted, (ply, plies_left), proved);
        }
        let laid_out = memory.frames.get_mut(top..self.top).unwrap_or_default();
        line::rewind(game, laid_out, memory.moves, self.stacked);
        (self.top, self.stacked) = (top, stacked);
    }

    /// A candidate that is known to score at least `wanted`. An unfinished pass may have overwritten
    /// the entries that show it, so unless `proved` is set the table's hint will do.
    fn move_scoring(
        &self,
        game: &mut G,
        memory: &mut EngineSlices<'_, G>,
        wanted: i16,
        (ply, plies_left): (usize, usize),
        proved: bool,
    ) -> Option<G::Move> {
        let mover = game.mover();
        let child_ply = ply as i16 + 1;
        let objective = self.objective(game);
        let mut list = Candidates::new(memory.moves.get_mut(self.stacked..)?, objective.goal());
        self.list_moves(game, &mut list);
        let stored = self.stored(game, (memory.table, memory.shared));
        let in_another_order = objective == Objective::Margin && stored.depth == UNLIMITED;
        let place = stored.hinted_place().filter(|_| !proved && !in_another_order);
        let hinted = place.and_then(|place| list.iter().nth(place));
        // No distance says where such a line ends, so a guess could lead it astray anywhere.
        let needs_proof = objective == Objective::Margin && proved;
        let shown = list.iter().find(|&mv| {
            let undo = game.play(mv);
            let mut window = AlphaBeta::default();
            if needs_proof {
                let beta = if game.mover() == mover { wanted } else { 1 - wanted };
                window = AlphaBeta { alpha: beta - 1, beta, depth: UNLIMITED };
            } else if proved && wanted < -SLOW_WIN && game.mover() != mover {
                // That the opponent wins no sooner may rest on `soonest_win`, which the table does not hold.
                window.alpha = child_ply - wanted;
            }
            let range = self.recall(game, (memory.table, memory.shared), window, plies_left - 1);
            let range =
                if needs_proof { range.proved() } else { objective.delayed(range, child_ply) };
            let range = if game.mover() == mover { range } else { range.flipped() };
            game.undo(mv, undo);
            range.lower() >= wanted
        });
        if shown.is_some() || !proved || objective != Objective::Distance {
            return shown.or(hinted);
        }

        // The last plies of a line cost so little that the table soon lets them go.
        let listed = list.len();
        let (moves, spare) = memory.moves.get_mut(self.stacked..)?.split_at_mut_checked(listed)?;
        moves.iter().filter_map(|slot| slot.mv).find(|&mv| {
            let undo = game.play(mv);
            let range = self.backed_up(game, (memory.table, memory.shared), spare);
            let range = if game.mover() == mover { range } else { range.flipped() };
            game.undo(mv, undo);
            objective.delayed(range, child_ply).lower() >= wanted
        })
    }

    /// What is proved of a position by what is proved of its moves.
    fn backed_up(
        &self,
        game: &mut G,
        tables: (&[u64], Shared<'_>),
        slots: &mut [Slot<G::Move>],
    ) -> ScoreBounds {
        let mut list = Candidates::new(slots, Goal::Distance);
        if game.outcome().is_none() {
            game.moves(|mv| list.add(mv, 0));
        }
        let worths = list.iter().map(|mv| self.proved_worth(game, tables, mv));
        worths.reduce(ScoreBounds::or).filter(|_| !list.overflowed()).unwrap_or(ScoreBounds::ANY)
    }

    fn stored(&self, game: &G, tables: (&[u64], Shared<'_>)) -> Payload {
        let (key, mover) = self.table_key(game);
        let stored = self.stored_under(tables, &key, mover);
        Payload { range: self.with_lead(game, stored.range), ..stored }
    }

    pub fn stored_under(
        &self,
        (words, shared): (&[u64], Shared<'_>),
        key: &G::Key,
        mover: Player,
    ) -> Payload {
        Payload::unpack(self.table.probe(words, shared, key, mover))
    }

    /// What is known of a position with `plies_left` to search, without searching it.
    fn recall(
        &self,
        game: &G,
        tables: (&[u64], Shared<'_>),
        window: AlphaBeta,
        plies_left: usize,
    ) -> ScoreBounds {
        let objective = self.objective(game);
        if let Some(verdict) = game.outcome() {
            return objective.finished(game, verdict);
        }
        let recalled = if plies_left == 0 {
            self.estimate::<true>(game)
        } else {
            let stored = self.stored(game, tables);
            if usize::from(stored.depth) >= plies_left {
                stored.range
            } else {
                stored.range.proved()
            }
        };
        self.knowledge(game, objective, window, 0).and(recalled)
    }
}
