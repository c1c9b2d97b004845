//! What a ply and a move cost in memory. Users size their arrays by these, so none may grow unnoticed.

use core::num::NonZeroU8;

use crate::{
    EngineFrame, Game, MonteCarloFrame, Player, PlayoutFrame, PnFrame, Slot, SolverFrame, Verdict,
};

/// A game with one-byte moves, eight-byte keys and nothing to keep for an undo.
enum Specimen {}

impl Game for Specimen {
    type Move = u8;
    type Undo = ();
    type Key = u64;

    fn mover(&self) -> Player {
        match *self {}
    }

    fn moves(&self, _: impl FnMut(u8)) {}

    fn play(&mut self, _: u8) {}

    fn undo(&mut self, _: u8, (): ()) {}

    fn outcome(&self) -> Option<Verdict> {
        match *self {}
    }

    fn key(&self) -> u64 {
        match *self {}
    }
}

const _: () = {
    assert!(size_of::<SolverFrame<Specimen>>() <= 32);
    assert!(size_of::<PnFrame<Specimen>>() <= 40);
    assert!(size_of::<EngineFrame<Specimen>>() <= 56);
    assert!(size_of::<MonteCarloFrame<Specimen>>() <= 12);
    assert!(size_of::<PlayoutFrame<u8>>() <= 12);
    assert!(size_of::<Slot<u8>>() == 4);
    assert!(size_of::<Slot<NonZeroU8>>() == 3);
};
