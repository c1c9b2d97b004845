//! Games with dice or cards in the arena, and their players.

use plybound::{Level, MonteCarloOptions, Player, Random, Tabletop, TabletopSearch, Verdict};
use plybound_host::{HeapTabletopSearch, Size};

use super::{
    Contest, Contestant, Deadline, PlayerError, RandomPlayer, Turn,
    contest::verdict_of,
    deadline::think,
    players::{NEEDS_TIME, NO_MOVE},
    search_player::PlayOptions,
};

/// A [`Tabletop`] and its dice. One side has the seat of player 0 and the other side has all the
/// rest. The lead is the reward of player 0 less the best of the others'.
#[derive(Clone, Debug)]
pub struct Dealt<T> {
    position: T,
    dice: Random,
}

impl<T> Dealt<T> {
    /// A game that begins at `position`, and whose later chance follows from `seed`.
    pub fn new(position: T, seed: u64) -> Self {
        // The position may have been dealt from the same seed, and must not foretell the dice.
        Self { position, dice: Random::new(!seed) }
    }
}

fn legal_moves<T: Tabletop>(position: &T) -> Vec<T::Move> {
    let mut moves = Vec::new();
    position.moves(|mv| moves.push(mv));
    moves
}

impl<T: Tabletop + Clone> Contest for Dealt<T> {
    type Move = T::Move;
    type View = T::View;

    fn view(&self) -> T::View {
        self.position.view()
    }

    fn mover(&self) -> Player {
        if self.position.mover() == 0 { Player::First } else { Player::Second }
    }

    fn moves(&self) -> Vec<T::Move> {
        legal_moves(&self.position)
    }

    fn play(&mut self, mv: T::Move) {
        self.position.play(mv, &mut self.dice);
    }

    fn outcome(&self) -> Option<Verdict> {
        self.position.is_over().then(|| verdict_of(self.lead()))
    }

    fn lead(&self) -> i64 {
        let reward = |player| i64::from(self.position.reward(player));
        reward(0) - (1..self.position.players()).map(reward).max().unwrap_or(0)
    }
}

impl<T: Tabletop + Clone> Contestant<Dealt<T>> for RandomPlayer {
    fn begin(&mut self, seed: u64) {
        self.0 = Random::new(seed);
    }

    fn choose(&mut self, view: T::View) -> Result<Turn<T::Move>, PlayerError> {
        let position = T::deal(&view, &mut self.0);
        self.one_of(&legal_moves(&position))
    }
}

/// The Monte Carlo search of a [`Dealt`] game. Its cost is in nodes.
pub struct TabletopPlayer<T: Tabletop> {
    options: MonteCarloOptions,
    size: Size,
    search: Option<HeapTabletopSearch<T>>,
    /// Whether the search is of the game in hand.
    is_ready: bool,
}

impl<T: Tabletop> TabletopPlayer<T> {
    /// A player with these options, but the arena's seeds. It needs a level, a budget or a match
    /// with a [time limit](super::Arena::time_per_move).
    pub fn new(options: MonteCarloOptions, size: Size) -> Self {
        Self { options, size, search: None, is_ready: false }
    }

    fn start(&mut self, view: T::View) -> Result<&mut HeapTabletopSearch<T>, PlayerError> {
        let options = self.options.with_a_budget();
        if !self.is_ready {
            let search = match self.search.take() {
                Some(old) => TabletopSearch::new(view, old.into_parts().1, options),
                None => plybound_host::tabletop_search(view, self.size, options)?,
            };
            self.is_ready = true;
            return Ok(self.search.insert(search));
        }
        let search = self.search.as_mut().ok_or(NO_MOVE)?;
        search.start(view);
        Ok(search)
    }

    fn turn(
        &mut self,
        view: T::View,
        deadline: Option<Deadline>,
    ) -> Result<Turn<T::Move>, PlayerError> {
        let search = self.start(view)?;
        think(deadline, MonteCarloOptions::SLICES, &mut |visits| {
            plybound_host::step(search, visits)
        })?;
        let advice = search.advice();
        Ok(Turn::new(advice.best_move.ok_or(NO_MOVE)?, advice.stats.nodes))
    }
}

impl<T: Tabletop + Clone> Contestant<Dealt<T>> for TabletopPlayer<T> {
    fn begin(&mut self, seed: u64) {
        (self.options, self.is_ready) = (self.options.seed(seed), false);
    }

    fn prepare(&mut self, view: T::View) -> Result<(), PlayerError> {
        self.start(view).map(drop)
    }

    fn choose(&mut self, view: T::View) -> Result<Turn<T::Move>, PlayerError> {
        if self.options == self.options.nodes(u64::MAX).playouts(u32::MAX).level(Level::FULL) {
            return Err(NEEDS_TIME.into());
        }
        self.turn(view, None)
    }

    fn choose_by(
        &mut self,
        view: T::View,
        deadline: Deadline,
    ) -> Result<Turn<T::Move>, PlayerError> {
        self.turn(view, Some(deadline))
    }
}
