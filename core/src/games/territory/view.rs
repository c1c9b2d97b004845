//! The rules and the evaluation, which need nothing hidden.

use core::fmt;

use super::{
    squares::{self, BOARD, SIDE, Squares},
    tiles::{Hand, Move},
};
use crate::{Player, selective::View};

const WELL_POINTS: u32 = 5;
/// In the evaluation, a point held is worth this much…
pub(super) const HELD: u32 = 100;
/// …and a point on a free square that touches the player's land, this much.
const IN_REACH: u32 = 25;

/// All that the player to move may know: the board, their own hand and the opponent's next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PublicView {
    /// The first player's land, then the second's.
    land: [Squares; 2],
    wells: Squares,
    /// The mover's hand, then the opponent's. One that is still face down is empty.
    hands: [Hand; 2],
    mover: Player,
    passes_in_a_row: u8,
}

impl PublicView {
    pub(super) const HOME: Squares = squares::square(2, 2);

    pub(super) fn new(wells: Squares, hands: [Hand; 2]) -> Self {
        let land = [Self::HOME, squares::opposite(Self::HOME)];
        Self { land, wells, hands, mover: Player::First, passes_in_a_row: 0 }
    }

    pub(super) fn turn_up(&mut self, hand: Hand) {
        self.hands[1] = hand;
    }

    /// A player's points: 1 for each square of their land, but 5 for a well.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn score(&self, player: Player) -> u32 {
        self.points(self.land[player as usize])
    }

    /// Whether both players have passed, one after the other.
    pub fn is_over(&self) -> bool {
        self.passes_in_a_row >= 2
    }

    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn points(&self, squares: Squares) -> u32 {
        squares.count_ones() + (WELL_POINTS - 1) * (squares & self.wells).count_ones()
    }

    fn free(&self) -> Squares {
        BOARD & !(self.land[0] | self.land[1])
    }

    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn in_reach(&self, player: Player) -> Squares {
        squares::around(self.land[player as usize]) & self.free()
    }
}

impl View for PublicView {
    type Move = Move;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut(Move)) {
        let [hand, _] = self.hands;
        if self.is_over() || hand == Hand::EMPTY {
            return;
        }
        let mut must_pass = true;
        hand.placements(self.free(), self.in_reach(self.mover), |mv| {
            must_pass = false;
            add(mv);
        });
        if must_pass {
            add(Move::PASS);
        }
    }

    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn after(&self, mv: Move) -> Self {
        let (us, them) = (self.mover as usize, self.mover.other() as usize);
        let (laid, mut land) = (mv.squares(), self.land);
        let captured = squares::between(laid, land[us] | laid) & land[them];
        land[us] |= laid | captured;
        land[them] &= !captured;
        Self {
            land,
            wells: self.wells,
            hands: [self.hands[1], Hand::EMPTY],
            mover: self.mover.other(),
            passes_in_a_row: if mv == Move::PASS {
                self.passes_in_a_row.saturating_add(1)
            } else {
                0
            },
        }
    }

    /// Each player minds their own land and their own room to grow, not the opponent's.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn evaluate(&self, player: Player) -> i32 {
        (HELD * self.score(player) + IN_REACH * self.points(self.in_reach(player))) as i32
    }
}

/// The board, with `x` and `o` for the two players' land, capitals for their wells and `*` for a
/// free well; then the scores and the open hands.
impl fmt::Display for PublicView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "   a b c d e f g h i j")?;
        for row in 0..SIDE {
            write!(f, "{:2}", row + 1)?;
            for square in (0..SIDE).map(|column| squares::square(column, row)) {
                let (plain, well) = match self.land.map(|land| land & square != 0) {
                    [true, _] => ('x', 'X'),
                    [_, true] => ('o', 'O'),
                    _ => ('.', '*'),
                };
                write!(f, " {}", if self.wells & square == 0 { plain } else { well })?;
            }
            writeln!(f)?;
        }
        for (player, hand) in [self.mover, self.mover.other()].into_iter().zip(self.hands) {
            let name = if player == Player::First { 'x' } else { 'o' };
            writeln!(f, "{name}: score {}, hand{hand}", self.score(player))?;
        }
        Ok(())
    }
}
