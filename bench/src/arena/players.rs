//! Who can play in the arena.

use plybound::{
    Game, Random,
    selective::{Selective, Settings, View},
};

use super::{Contest, Deadline, Open, PlayerError};
use crate::board::{legal_moves, pick};

/// A player of the game `C`. It is shown a position only when it is to move.
pub trait Contestant<C: Contest> {
    /// Forgets the last game. All its chance in the next must come from `seed`.
    fn begin(&mut self, seed: u64);

    /// Is shown the position just before its first turn in a game, to make or clear its tables
    /// while no clock runs.
    ///
    /// # Errors
    /// If it cannot play, which ends the match.
    fn prepare(&mut self, view: C::View) -> Result<(), PlayerError> {
        let _ = view;
        Ok(())
    }

    /// Picks a move.
    ///
    /// # Errors
    /// If it cannot, which ends the match.
    fn choose(&mut self, view: C::View) -> Result<Turn<C::Move>, PlayerError>;

    /// Picks a move in a match with a time limit. Being late is no foul, but shows in its
    /// [`Effort`](super::Effort). The default ignores the deadline.
    ///
    /// # Errors
    /// As [`choose`](Self::choose).
    fn choose_by(
        &mut self,
        view: C::View,
        deadline: Deadline,
    ) -> Result<Turn<C::Move>, PlayerError> {
        let _ = deadline;
        self.choose(view)
    }

    /// Hears of each move played after the opening, its own included.
    fn observe(&mut self, mv: C::Move) {
        let _ = mv;
    }
}

/// A move, and the work that went into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn<M> {
    /// The move.
    pub mv: M,
    /// A count, such as nodes or calls. Time would make results differ from run to run.
    pub cost: u64,
    /// How many plies it looked ahead, if that means anything.
    pub depth: Option<u16>,
}

impl<M> Turn<M> {
    /// A move that took `cost`.
    pub fn new(mv: M, cost: u64) -> Self {
        Self { mv, cost, depth: None }
    }

    /// The same, from a search of this depth.
    #[must_use]
    pub fn at_depth(self, depth: Option<u16>) -> Self {
        Self { depth, ..self }
    }
}

pub(super) const NO_MOVE: &str = "it found no move";
pub(super) const NEEDS_TIME: &str = "it stops only at a deadline, and the match has no time limit";

/// Plays any legal move of an [`Open`] or a [`Dealt`](super::Dealt) game, at no cost.
#[derive(Clone, Debug)]
pub struct RandomPlayer(pub(super) Random);

impl RandomPlayer {
    pub(super) fn one_of<M: Copy>(&mut self, moves: &[M]) -> Result<Turn<M>, PlayerError> {
        Ok(Turn::new(pick(moves, &mut self.0).ok_or(NO_MOVE)?, 0))
    }
}

impl Default for RandomPlayer {
    fn default() -> Self {
        Self(Random::new(0))
    }
}

impl<G: Game + Clone> Contestant<Open<G>> for RandomPlayer {
    fn begin(&mut self, seed: u64) {
        self.0 = Random::new(seed);
    }

    fn choose(&mut self, view: G) -> Result<Turn<G::Move>, PlayerError> {
        self.one_of(&legal_moves(&view))
    }
}

/// The selective search. Its cost is in calls.
#[derive(Clone, Debug)]
pub struct SelectivePlayer {
    settings: Settings,
    seeds: Random,
}

impl SelectivePlayer {
    /// The most near-ties, and the largest sample, that its settings may ask for.
    pub const ROOM: usize = 1024;

    /// A player with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, seeds: Random::new(0) }
    }
}

impl<C: Contest<View: View<Move = C::Move>>> Contestant<C> for SelectivePlayer {
    fn begin(&mut self, seed: u64) {
        self.seeds = Random::new(seed);
    }

    fn choose(&mut self, view: C::View) -> Result<Turn<C::Move>, PlayerError> {
        let mut search = Selective::<C::View, { Self::ROOM }, { Self::ROOM }>::new();
        search.start(view, self.settings, self.seeds.next_u64())?;
        plybound_host::finish(&mut search);
        let choice = search.choice();
        Ok(Turn::new(choice.best.ok_or(NO_MOVE)?, choice.calls.into()))
    }
}

/// Lets a player of the game `V` play the game `G`, which has the same moves. The two may differ in
/// their evaluation, for example.
pub struct Viewing<G, V, P> {
    convert: fn(G) -> V,
    player: P,
}

impl<G, V, P> Viewing<G, V, P> {
    /// Shows `player` each position as `convert` makes it.
    pub fn new(convert: fn(G) -> V, player: P) -> Self {
        Self { convert, player }
    }
}

impl<G, V, P> Contestant<Open<G>> for Viewing<G, V, P>
where
    G: Game + Clone,
    V: Game<Move = G::Move> + Clone,
    P: Contestant<Open<V>>,
{
    fn prepare(&mut self, view: G) -> Result<(), PlayerError> {
        self.player.prepare((self.convert)(view))
    }

    fn choose(&mut self, view: G) -> Result<Turn<G::Move>, PlayerError> {
        self.player.choose((self.convert)(view))
    }

    fn choose_by(&mut self, view: G, deadline: Deadline) -> Result<Turn<G::Move>, PlayerError> {
        self.player.choose_by((self.convert)(view), deadline)
    }

    delegate::delegate! {
        to self.player {
            fn begin(&mut self, seed: u64);
            fn observe(&mut self, mv: G::Move);
        }
    }
}
