//! The prover's moves, read from a retrograde analysis.

use plybound::{Game, Status};
use plybound_host::Retrograde;

use super::adviser::{Advice, SLICE};
use crate::WriteError;

pub(super) struct Settled<G: Game> {
    analysis: Retrograde<G>,
    game: G,
}

impl<G: Game> Settled<G> {
    /// Analyses all that follows a position, which is given twice. `None` if that does not fit.
    pub fn new(
        [root, game]: [G; 2],
        memory: usize,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Self>, WriteError> {
        let mut analysis = Retrograde::new(root, memory);
        loop {
            match analysis.step(SLICE) {
                Status::Running if keep_going() => {}
                Status::Running => return Err(WriteError::Interrupted),
                status => {
                    return Ok((status == Status::Finished).then_some(Self { analysis, game }));
                }
            }
        }
    }
}

impl<G: Game> Advice<G> for Settled<G> {
    fn play(&mut self, mv: G::Move) -> Option<G::Undo> {
        Some(self.game.play(mv))
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.game.undo(mv, undo);
    }

    fn aim_at(&mut self, _: i32) {}

    /// The best move is the shortest win, so it cannot lead round a cycle.
    fn step(&mut self, needed: i32) -> (Status, Option<bool>, Option<G::Move>) {
        let best = self.analysis.moves(&mut self.game).into_iter().max_by_key(|&(_, score)| score);
        let gets_it = best.map(|(_, score)| score.value().signum() >= needed);
        (Status::Finished, gets_it, best.map(|(mv, _)| mv))
    }
}
