//! Territory: a game with dealt tiles and separate scores, for the [selective](crate::selective)
//! search. It is a [`Tabletop`](crate::Tabletop) too.
//!
//! - The board is 10×10. The players start with c3 and h8. Eight wells are scattered at random, the
//!   same for both sides.
//! - Each turn comes with a new hand of three tiles from a bag of nine: the polyominoes of one to
//!   four squares. The opponent's next hand lies face up, and the mover's own next hand face down.
//! - The mover lays one tile, turned or flipped at will, on free squares that touch their land by a
//!   side or a corner, and discards the other two. A player who cannot must pass.
//! - An opposing square is captured if, along a row or a column, it now has the new tile on one
//!   side and the mover's land on the other.
//! - Two passes in a row end the game. A square of land scores 1 and a well 5.
//!
//! ```
//! use plybound::games::territory::{PublicView, Territory};
//! use plybound::selective::{Selective, Settings};
//!
//! let mut game = Territory::new(1);
//! let mut search = Selective::<PublicView>::new();
//! search.start(game.view(), Settings::SELECTIVE, 2)?;
//! game.play(search.run().best.expect("the game has only begun"));
//! # Ok::<(), plybound::selective::SettingsError>(())
//! ```

mod squares;
mod tabletop;
mod tiles;
mod view;

pub use tabletop::CountedView;
pub use tiles::Move;
pub use view::PublicView;

use self::{
    squares::{BOARD, Squares},
    tiles::Hand,
};
use crate::{Random, selective::View};

const HAND_SIZE: u32 = 3;
const WELL_PAIRS: u32 = 4;

/// A whole game, secrets included. A search gets only its [`view`](Territory::view).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Territory {
    view: PublicView,
    face_down: Hand,
    dealer: Dealer,
}

impl Territory {
    /// The start of the game whose wells and deals follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let mut dealer = Dealer { bag: Hand::ALL, random: Random::new(seed) };
        let mut wells = 0;
        for _ in 0..WELL_PAIRS {
            let homes = PublicView::HOME | squares::opposite(PublicView::HOME);
            let well = dealer.pick(BOARD & !homes & !wells);
            wells |= well | squares::opposite(well);
        }
        let view = PublicView::new(wells, [dealer.deal(), dealer.deal()]);
        Self { view, face_down: dealer.deal(), dealer }
    }

    /// What the player to move may know.
    pub fn view(&self) -> PublicView {
        self.view
    }

    /// Plays one of the view's moves, turns up the next hand and deals another face down.
    pub fn play(&mut self, mv: Move) {
        self.view = self.view.after(mv);
        self.view.turn_up(self.face_down);
        self.face_down = self.dealer.deal();
    }

    /// Replaces all that is hidden: the face-down hand goes back in the bag, and it and every later
    /// hand are dealt from `seed`. The result is another game that the players cannot tell from this one.
    pub fn redeal(&mut self, seed: u64) {
        self.dealer = Dealer { bag: self.unseen(), random: Random::new(seed) };
        self.face_down = self.dealer.deal();
    }

    fn unseen(&self) -> Hand {
        Hand(self.dealer.bag.0 | self.face_down.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Dealer {
    bag: Hand,
    random: Random,
}

impl Dealer {
    fn deal(&mut self) -> Hand {
        if self.bag == Hand::EMPTY {
            self.bag = Hand::ALL;
        }
        let before = self.bag.0;
        for _ in 0..HAND_SIZE {
            self.bag.0 ^= self.pick(self.bag.0.into()) as u16;
        }
        Hand(before ^ self.bag.0)
    }

    /// One of the set bits, at random.
    fn pick(&mut self, bits: Squares) -> Squares {
        let place = self.random.below(bits.count_ones());
        squares::each(bits).nth(place as usize).map_or(0, |bit| 1 << bit)
    }
}
