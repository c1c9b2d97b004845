//! The little that a book asks of a position.

use crate::{Game, Key, Player, Random, Verdict, game::nth_move, key::sealed::Words};

const GAMES: u64 = 8;
const MOST_PLIES: u32 = 100;

/// A position whose moves go by their places in a list. Any game is one, and so is a host's erased game.
pub trait Waypoint: Clone {
    /// A hash that twins share, and that is the same in every run.
    fn hash(&self) -> u32;
    /// Whether both have the same mover and [`twins_key`].
    fn is_twin_of(&self, other: &Self) -> bool;
    /// The outcome and the margin, once the game is over.
    fn ending(&self) -> Option<(Verdict, Option<i32>)>;
    /// The number of moves.
    fn width(&self) -> u32;
    /// Where the move at this place leads.
    fn after(&self, place: u32) -> Option<Self>;

    /// Hands `each` the place of every move that leads to a twin of `wanted`.
    fn places_of(&self, wanted: &Self, each: impl FnMut(u32)) {
        let leads_there = |&place: &u32| self.after(place).is_some_and(|it| it.is_twin_of(wanted));
        (0..self.width()).filter(leads_there).for_each(each);
    }
}

impl<G: Game + Clone> Waypoint for G {
    fn hash(&self) -> u32 {
        hash_of(&twins_key(self), self.mover())
    }

    #[inline(never)]
    fn is_twin_of(&self, other: &Self) -> bool {
        self.mover() == other.mover() && twins_key(self) == twins_key(other)
    }

    fn ending(&self) -> Option<(Verdict, Option<i32>)> {
        self.outcome().map(|verdict| (verdict, self.margin()))
    }

    fn width(&self) -> u32 {
        self.move_count()
    }

    #[inline(never)]
    fn after(&self, place: u32) -> Option<Self> {
        let (mv, mut next) = (nth_move(self, place)?, self.clone());
        next.play(mv);
        Some(next)
    }
}

/// The key that a position shares with its symmetric images.
pub fn twins_key<G: Game>(game: &G) -> G::Key {
    game.book_key().unwrap_or_else(|| game.canonical_key())
}

fn hash_of<K: Key>(key: &K, mover: Player) -> u32 {
    hash_words(Words::words(key).as_ref(), mover)
}

/// Words of zero add nothing, so a wider type of key gives the same hash.
#[inline(never)]
pub fn hash_words(words: &[u64], mover: Player) -> u32 {
    let terms = words.iter().zip(2..).filter(|(word, _)| **word != 0);
    let sum = terms.fold(mover as u64, |sum, (word, index)| mix(mix(sum, index), *word));
    mix(sum, 0) as u32
}

/// Tells one game from another, by a few games from `start`. It also changes with the keys and with the
/// order of the moves, on both of which a book depends.
pub fn fingerprint(start: &impl Waypoint) -> u64 {
    let mut sum = 0;
    for seed in 0..GAMES {
        let (mut position, mut random) = (start.clone(), Random::new(seed));
        for _ in 0..MOST_PLIES {
            let width = position.width();
            let ending = position.ending().map_or(0, |(verdict, margin)| {
                4 * i64::from(margin.unwrap_or(0)) + 2 + verdict as i64
            });
            sum = mix(mix(sum, u64::from(position.hash()) << 32 | u64::from(width)), ending as u64);
            let Some(next) = position.after(random.below(width)) else { break };
            position = next;
        }
    }
    sum
}

#[inline(never)]
fn mix(sum: u64, word: u64) -> u64 {
    Random::new(sum ^ word).next_u64()
}
