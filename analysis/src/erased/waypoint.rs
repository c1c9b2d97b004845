//! Any game as a book sees it.

use plybound::{
    FeatureLayout, Notation, Player, Verdict,
    book::format::{Waypoint, hash_words, twins_key},
    sharing::key_words,
};
use plybound_host::legal_moves;

use super::{AnyPosition, WithHistory, history::name_of};

/// A canonical key, spelled so that it means the same in every run.
#[doc(hidden)]
pub struct LastingKey {
    pub words: Vec<u64>,
    /// What the hash is made of, where that must differ.
    pub hashed: Option<Vec<u64>>,
}

/// Stands in for what a game in another language does not have: keys and an order of moves that outlast
/// the run, and a start that can be read from text.
pub struct BookView<G> {
    pub key: fn(&G) -> LastingKey,
    pub start: G,
}

/// The same for positions that are symmetric.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity {
    mover: Player,
    key: Vec<u64>,
    pub hash: u32,
}

pub trait AnyWaypoint {
    fn identity(&self) -> Identity;
    /// Tells twins apart.
    fn plain_key(&self) -> Vec<u64>;
    /// What stays the same all through one game.
    fn dimensions(&self) -> (u32, FeatureLayout);
    fn ending(&self) -> Option<(Verdict, Option<i32>)>;
    fn width(&self) -> u32;
    /// The move at this place, and the position that it leads to, with no history.
    fn nth(&self, place: u32) -> Option<(String, Box<dyn AnyPosition>)>;
    /// The start of a book, as this position's own type.
    fn book_start(&self, text: &str) -> Option<Box<dyn AnyPosition>>;
}

impl<G: Notation + Clone + 'static> AnyWaypoint for WithHistory<G> {
    fn identity(&self) -> Identity {
        let LastingKey { words, hashed } = match &self.book_view {
            Some(view) => (view.key)(&self.game),
            None => LastingKey {
                words: key_words(&twins_key(&self.game)).as_ref().into(),
                hashed: None,
            },
        };
        let mover = self.game.mover();
        Identity { mover, hash: hash_words(hashed.as_ref().unwrap_or(&words), mover), key: words }
    }

    fn plain_key(&self) -> Vec<u64> {
        key_words(&self.game.key()).as_ref().into()
    }

    fn dimensions(&self) -> (u32, FeatureLayout) {
        (self.game.key_bits(), self.game.feature_layout())
    }

    fn ending(&self) -> Option<(Verdict, Option<i32>)> {
        self.game.ending()
    }

    fn width(&self) -> u32 {
        self.game.move_count()
    }

    fn nth(&self, place: u32) -> Option<(String, Box<dyn AnyPosition>)> {
        let moves = legal_moves(&self.game);
        let index = match self.book_view {
            Some(_) => by_name(moves.iter().map(|&mv| name_of(&self.game, mv)).collect(), place)?,
            None => place as usize,
        };
        let (mv, mut next) = (*moves.get(index)?, self.game.clone());
        next.play(mv);
        Some((name_of(&self.game, mv), Box::new(self.moved_to(next))))
    }

    fn book_start(&self, text: &str) -> Option<Box<dyn AnyPosition>> {
        let given = self.book_view.as_ref().map(|view| view.start.clone());
        Some(Box::new(self.moved_to(given.or_else(|| G::parse(text).ok())?)))
    }
}

/// The index of the name that has this place in the order of the alphabet.
fn by_name(names: Vec<String>, place: u32) -> Option<usize> {
    let mut indices = Vec::from_iter(0..names.len());
    indices.sort_by_key(|&index| &names[index]);
    indices.get(place as usize).copied()
}
