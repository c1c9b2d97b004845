//! Advice from the proof-number search.
//!
//! Its wins need not be the shortest, so where positions repeat, fresh advice at every turn could
//! lead round in a circle. But the first win found for a position rests only on wins found before
//! it. So the adviser keeps those moves, whatever the table forgets, and play along them must end.

use plybound::{Game, Notation, PnFrame, PnOptions, PnSolver, Status};
use plybound_host::{Heap, Pages, legal_moves};

use super::{
    adviser::{Advice, Progress},
    ledger::{Fingerprint, Ledger},
    means::Room,
    unpruned::Unpruned,
};
use crate::WriteError;

type Storage<'a, G> = Heap<PnFrame<Unpruned<G>>, <G as Game>::Move, &'a mut Pages>;

pub(super) struct ProofNumbers<'a, G: Notation> {
    search: PnSolver<Unpruned<G>, Storage<'a, G>>,
    /// The place of the first winning move found in each position, if the proof could go round in a circle.
    wins: Option<Ledger>,
}

impl<'a, G: Notation> ProofNumbers<'a, G> {
    pub fn new(game: Unpruned<G>, room: &Room, pages: &'a mut Pages) -> Result<Self, WriteError> {
        let heap = room.heap(&game, PnSolver::<Unpruned<G>, _>::needs, pages)?;
        let wins = game.loser.map(|_| room.wins());
        Ok(Self { search: PnSolver::new(game, heap, PnOptions::new()), wins })
    }

    /// The move that was kept for the position in hand.
    fn kept(&mut self) -> Result<Option<G::Move>, WriteError> {
        let (Some(wins), game) = (&mut self.wins, &self.search.game().game) else {
            return Ok(None);
        };
        let place = wins.get(Fingerprint::of_game(game))?;
        Ok(place.and_then(|place| legal_moves(game).get(usize::from(place)).copied()))
    }

    fn search_for(&mut self, visits: u32) -> Result<Status, WriteError> {
        let Some(wins) = &mut self.wins else {
            return Ok(self.search.step(visits));
        };
        for _ in 0..visits {
            let status = self.search.step(1);
            if let Some(mv) = self.search.winning_move()
                && let game = &self.search.game().game
                && let print = Fingerprint::of_game(game)
                && wins.get(print)?.is_none()
                && let Some(place) = legal_moves(game).iter().position(|&legal| legal == mv)
            {
                wins.insert(print, place as u16)?;
            } else if !status.is_running() {
                return Ok(status);
            }
        }
        Ok(Status::Running)
    }
}

impl<G: Notation> Advice<G> for ProofNumbers<'_, G> {
    fn play(&mut self, mv: G::Move) -> Option<G::Undo> {
        self.search.play(mv).ok()
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.search.undo(mv, undo);
    }

    fn aim_at(&mut self, needed: i32) -> Result<Option<G::Move>, WriteError> {
        let mover = self.search.game().mover();
        let attacker = if needed > 0 { mover } else { mover.other() };
        self.search.restart(PnOptions::new().attacker(attacker));
        self.kept()
    }

    fn step(&mut self, needed: i32, visits: u32) -> Result<Progress<G::Move>, WriteError> {
        let (status, report) = (self.search_for(visits)?, self.search.report());
        let gets_it = self.search.bounds().lower() as i32 >= needed;
        let gets_it = (status == Status::Finished).then_some(gets_it);
        Ok(Progress { status, gets_it, mv: report.best_move, nodes: report.stats.nodes })
    }
}
