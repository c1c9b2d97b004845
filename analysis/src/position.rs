//! A position of any game.

use std::{fmt, rc::Rc};

use plybound::{MoveError, Notation, Player, Verdict, sum::Sum};
use plybound_train::Trainer;

use crate::{
    Error, Result,
    erased::{AnyPosition, AnySum, BookView, LastingKey, SumReader, WithHistory, read_sum},
};

/// A position of any game, with the moves that have been [played](Self::play) on it. It displays
/// as its canonical spelling.
pub struct Position(pub(crate) Box<dyn AnyPosition>, pub(crate) Option<SumReader>);

impl Position {
    /// `game`, with no history.
    pub fn new<G: Notation + Clone + 'static>(game: G) -> Self {
        Self(Box::new(WithHistory::new(game, None)), None)
    }

    /// `game`, whose own keys and order of moves last for only one run, for a book that begins at `start`.
    #[doc(hidden)]
    pub fn for_a_book<G: Notation + Clone + 'static>(
        game: G,
        start: G,
        key: fn(&G) -> LastingKey,
    ) -> Self {
        let mut position = WithHistory::new(game, None);
        position.book_view = Some(Rc::new(BookView { key, start }));
        Self(Box::new(position), None)
    }

    /// The same position, which can also be searched by its parts as a `G`. That may be its own type, and
    /// must read its text and spell its moves.
    #[must_use]
    pub fn splitting<G: Notation + Sum + 'static>(self) -> Self {
        Self(self.0, Some(read_sum::<G>))
    }

    pub(crate) fn sum(&self) -> Option<Box<dyn AnySum>> {
        self.1?(&self.to_string())
    }

    /// A trainer whose games begin here. It notes the game's name and this position in its file.
    pub fn trainer(&self) -> Trainer<'static> {
        self.0.trainer().named(self.0.facts().game_name, &self.to_string())
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.0.facts().mover
    }

    /// What people call a player of this game.
    pub fn player_name(&self, player: Player) -> &'static str {
        (self.0.facts().player_name)(player)
    }

    /// The player that a person means by `first`, `second` or a player's name, or `None` for `both`.
    ///
    /// # Errors
    /// For any other text, a list of those.
    pub fn side_named(&self, text: &str) -> Result<Option<Player>, String> {
        let [first, second] = [Player::First, Player::Second].map(|it| self.player_name(it));
        let (one, other) = (Some(Player::First), Some(Player::Second));
        let sides =
            [("first", one), (first, one), ("second", other), (second, other), ("both", None)];
        let found = sides.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name));
        found.map(|it| it.1).ok_or_else(|| format!("first ({first}), second ({second}) or both"))
    }

    /// The result for the mover, if the game is over.
    pub fn outcome(&self) -> Option<Verdict> {
        self.0.facts().outcome
    }

    /// Every legal move, in the game's own order.
    pub fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    /// The board for people, with the move `marked` picked out.
    pub fn picture(&self, marked: Option<&str>) -> String {
        self.0.picture(marked)
    }

    /// Plays the move that a person means by `text`, and returns its canonical name. The position
    /// before it joins the history.
    ///
    /// # Errors
    /// If the text fits no legal move, or several.
    pub fn play(&mut self, text: &str) -> Result<String> {
        self.0.play(text).map_err(|cause| Error::Move { text: text.into(), cause })
    }

    /// The canonical name of the move that a person means by `text`, and the position that it leads
    /// to, with no history.
    ///
    /// # Errors
    /// If the text fits no legal move, or several.
    pub fn after(&self, text: &str) -> Result<(String, Self), MoveError> {
        self.0.after(text).map(|(name, next)| (name, Self(next, self.1)))
    }

    /// As [`after`](Self::after), for a move that must be legal.
    pub(crate) fn reached_by(&self, text: &str) -> Result<Self> {
        let next = self.after(text).map_err(|cause| Error::Move { text: text.into(), cause });
        next.map(|(_, next)| next)
    }

    /// How many times this position has stood in the game, now included, as
    /// [`is_repetition`](plybound::Game::is_repetition) counts.
    pub fn occurrences(&self) -> usize {
        self.0.occurrences()
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self(self.0.boxed_clone(), self.1)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.to_string()).finish()
    }
}
