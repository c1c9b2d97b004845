//! What a search asks of a game with dice, cards or more than two players.

use core::hash::{Hash, Hasher};

use crate::{Game, Random};

/// A position of a turn-based game for up to eight players, in which there may be chance and secrets.
///
/// The position itself holds everything, but a [`TabletopSearch`](crate::TabletopSearch) is given only
/// a [`View`](Self::View). It makes up positions to fit that, so it cannot see what the player may not know.
///
/// ```
/// use plybound::{MonteCarloOptions, Random, Tabletop, TabletopMemory, TabletopSearch};
///
/// /// Roll as often as you dare: a 1 loses the turn's points. The first to 20 wins.
/// #[derive(Clone, Default, Hash, PartialEq)]
/// struct Pig { banked: [u8; 2], turn: u8, mover: u8 }
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// enum Move { Roll, Hold }
///
/// impl Tabletop for Pig {
///     type Move = Move;
///     type View = Self; // Nothing is hidden.
///
///     fn view(&self) -> Self { self.clone() }
///     fn deal(view: &Self, _: &mut Random) -> Self { view.clone() }
///     fn players(&self) -> u8 { 2 }
///     fn mover(&self) -> u8 { self.mover }
///     fn moves(&self, add: impl FnMut(Move)) { [Move::Roll, Move::Hold].into_iter().for_each(add) }
///     fn play(&mut self, mv: Move, random: &mut Random) {
///         match mv {
///             Move::Hold => self.banked[usize::from(self.mover)] += self.turn,
///             Move::Roll => match 1 + random.below(6) as u8 {
///                 1 => {}
///                 pips => return self.turn = (self.turn + pips).min(20),
///             },
///         }
///         (self.turn, self.mover) = (0, 1 - self.mover);
///     }
///     fn is_over(&self) -> bool { self.banked.iter().any(|&points| points >= 20) }
///     fn reward(&self, player: u8) -> i32 { (self.banked[usize::from(player)] >= 20).into() }
/// }
///
/// // With the opponent a roll from winning, nine points are not worth banking.
/// let game = Pig { banked: [0, 19], turn: 9, mover: 0 };
/// let memory = TabletopMemory::<Pig, 512, 64, 200>::new();
/// let options = MonteCarloOptions::default().playouts(3_000);
/// let mut search = TabletopSearch::<Pig, _>::new(game.view(), memory, options);
/// assert_eq!(search.run().best_move, Some(Move::Roll));
/// ```
pub trait Tabletop: Sized {
    /// One choice of a player's.
    type Move: Copy + Eq;
    /// All that the player to move knows, and no more. Where nothing is hidden, that is `Self`.
    type View: Hash;

    /// What the player to move knows. It settles who that is, and which moves are legal.
    fn view(&self) -> Self::View;

    /// A position with this `view`, in which all that is hidden is drawn afresh from `random`.
    fn deal(view: &Self::View, random: &mut Random) -> Self;

    /// How many play: from 1 to 8, and the same all through one game.
    fn players(&self) -> u8;

    /// Whose turn it is, counting from 0. Players may take their turns in any order.
    fn mover(&self) -> u8;

    /// Hands every legal move to `add`. Called only while the game is not over, and then there must
    /// be at least one.
    fn moves(&self, add: impl FnMut(Self::Move));

    /// Plays a legal move, and then rolls whatever dice come before the next choice. All chance
    /// must come from `random`.
    fn play(&mut self, mv: Self::Move, random: &mut Random);

    /// Whether the game has ended.
    fn is_over(&self) -> bool;

    /// What `player` gets from the game. Each player tries to raise the mean of their own, on any
    /// scale up to 2²⁸ either way: 1 for the winner and 0 for the others will do.
    ///
    /// It is also asked of a game that is not over,
    /// where a playout is [cut short](crate::MonteCarloOptions::playout_plies) or reaches 2,000 plies.
    fn reward(&self, player: u8) -> i32;

    /// As [`Game::move_index`].
    #[inline(always)]
    fn move_index(&self, mv: Self::Move) -> Option<u32> {
        let _ = mv;
        None
    }
}

/// Any [`Game`] as a [`Tabletop`] for two, with no chance and nothing hidden. A win is worth 1 and a
/// loss -1. A [`MonteCarlo`](crate::MonteCarlo) takes the same walk through the game itself, and proves results too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AsTabletop<G>(pub G);

impl<G: Game> Hash for AsTabletop<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.key(), self.0.mover()).hash(state);
    }
}

impl<G: Game + Clone> Tabletop for AsTabletop<G> {
    type Move = G::Move;
    type View = Self;

    fn view(&self) -> Self {
        self.clone()
    }

    fn deal(view: &Self, _: &mut Random) -> Self {
        view.clone()
    }

    fn players(&self) -> u8 {
        2
    }

    fn mover(&self) -> u8 {
        self.0.mover() as u8
    }

    fn moves(&self, add: impl FnMut(G::Move)) {
        self.0.moves(add);
    }

    fn play(&mut self, mv: G::Move, _: &mut Random) {
        self.0.play(mv);
    }

    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    fn reward(&self, player: u8) -> i32 {
        let for_mover = self.0.outcome().map_or(0, |verdict| verdict as i32);
        if player == self.mover() { for_mover } else { -for_mover }
    }

    fn move_index(&self, mv: G::Move) -> Option<u32> {
        self.0.move_index(mv)
    }
}
