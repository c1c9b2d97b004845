//! Moves. Each is twice its first square in the player's own `View`, plus 1 for Left or 2 for Right.

use core::num::{NonZeroU8, NonZeroU16};

use crate::Player;

/// A domino's place. [`Domineering::squares`](super::Domineering::squares) says which squares it
/// covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move(NonZeroU8);

/// A domino's place on a [`WideDomineering`](super::WideDomineering).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WideMove(NonZeroU16);

pub trait Placement: Copy + Eq {
    fn new(square: u32, player: Player) -> Self;
    fn square(self) -> u32;
    fn player(self) -> Player;
}

macro_rules! placement {
    ($name:ty, $non_zero:ty, $integer:ty) => {
        impl Placement for $name {
            #[inline(always)]
            fn new(square: u32, player: Player) -> Self {
                Self(
                    <$non_zero>::MIN.saturating_add((square << 1) as $integer | player as $integer),
                )
            }

            #[inline(always)]
            fn square(self) -> u32 {
                u32::from(self.0.get() - 1) >> 1
            }

            #[inline(always)]
            fn player(self) -> Player {
                if self.0.get() & 1 == 1 { Player::First } else { Player::Second }
            }
        }
    };
}

placement!(Move, NonZeroU8, u8);
placement!(WideMove, NonZeroU16, u16);
