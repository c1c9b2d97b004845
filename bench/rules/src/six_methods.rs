//! A game with nothing but what `Game` requires.

use plybound::{Game, Player, Verdict};

/// Hides all of a game's optional methods, `move_index` among them.
#[derive(Clone, Copy)]
pub struct SixMethods<G>(pub G);

impl<G: Game> Game for SixMethods<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    delegate::delegate! {
        to self.0 {
            fn mover(&self) -> Player;
            fn moves(&self, add: impl FnMut(G::Move));
            fn play(&mut self, mv: G::Move) -> G::Undo;
            fn undo(&mut self, mv: G::Move, undo: G::Undo);
            fn outcome(&self) -> Option<Verdict>;
            fn key(&self) -> G::Key;
        }
    }
}
