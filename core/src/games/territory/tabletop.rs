//! Territory for the Monte Carlo search.

use super::{Dealer, Hand, Move, PublicView, Territory};
use crate::{Player, Random, Tabletop, selective::View};

/// A reward is in hundredths of a point, as an evaluation is.
const POINT: i32 = super::view::HELD as i32;
/// What it is worth to have the move: about half of what a move gains.
const TEMPO: i32 = 3 * POINT;

/// All that the player to move can know, by looking and by counting the tiles that have been dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CountedView {
    public: PublicView,
    /// The tiles of which the face-down hand is any three: all nine, or those of the bag in use that
    /// have not been turned up.
    unseen: Hand,
}

impl CountedView {
    /// What lies on the table.
    pub fn public(&self) -> PublicView {
        self.public
    }
}

impl Tabletop for Territory {
    type Move = Move;
    type View = CountedView;

    fn view(&self) -> CountedView {
        CountedView { public: self.view, unseen: self.unseen() }
    }

    fn deal(view: &CountedView, random: &mut Random) -> Self {
        let mut dealer = Dealer { bag: view.unseen, random: Random::new(random.next_u64()) };
        Self { view: view.public, face_down: dealer.deal(), dealer }
    }

    fn players(&self) -> u8 {
        2
    }

    fn mover(&self) -> u8 {
        self.view.mover() as u8
    }

    fn moves(&self, add: impl FnMut(Move)) {
        self.view.moves(add);
    }

    /// The new face-down hand comes from `random`, and not from the game's own seed.
    fn play(&mut self, mv: Move, random: &mut Random) {
        self.dealer.random = Random::new(random.next_u64());
        self.play(mv);
    }

    fn is_over(&self) -> bool {
        self.view.is_over()
    }

    /// The player's lead, in hundredths of a point. Before the end, room to grow and the move count too.
    fn reward(&self, player: u8) -> i32 {
        let worth = |player| match self.view.is_over() {
            true => POINT * self.view.score(player) as i32,
            false => self.view.evaluate(player) + TEMPO * i32::from(player == self.view.mover()),
        };
        let lead = worth(Player::First) - worth(Player::Second);
        if player == 0 { lead } else { -lead }
    }

    fn move_index(&self, mv: Move) -> Option<u32> {
        Some(mv.index())
    }
}
