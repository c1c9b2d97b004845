//! Playing from a book.

use std::{fs::File, io::Read, path::Path, sync::Arc};

use plybound::{
    Answer, Bounds, Level, MarginBounds, Random,
    book::{
        BookError, BookFile,
        format::{MAX_ROWS, Waypoint},
    },
};

use super::BookFault;
use crate::{Assessment, Error, Position, Result};

/// More than any book takes. A larger file is not read to its end.
const MOST_BYTES: u64 = 2 * MAX_ROWS as u64;
/// A position is taken for the book's once so many games from both have gone alike, for so many plies.
const GAMES_IN_STEP: u64 = 4;
const PLIES_IN_STEP: usize = 100;

/// An opening book, for [`Best::book`](crate::Best::book). It is cheap to clone.
#[derive(Clone, Debug)]
pub struct OpeningBook {
    file: BookFile<Arc<[u8]>>,
    path: Arc<Path>,
}

impl OpeningBook {
    /// Reads a book. Which game it is for is [checked](Self::check) when it is used.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a whole, undamaged book.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
            Ok::<_, BookFault>(BookFile::read(bytes.into())?)
        };
        Ok(Self { file: read().map_err(Error::of_book(path))?, path: path.into() })
    }

    /// Refuses a position of another game than the book's.
    ///
    /// # Errors
    /// If the book names another game, or was made for other rules or another board.
    pub fn check(&self, position: &Position) -> Result<()> {
        self.start_for(position).map(drop)
    }

    pub(crate) fn solver_nodes(&self) -> Option<u64> {
        self.file.solver_nodes()
    }

    /// The position that the book's lines begin at.
    pub(crate) fn start_for(&self, position: &Position) -> Result<Position> {
        let note = String::from_utf8_lossy(self.file.note());
        let (name, text) = note.split_once('\n').unwrap_or_default();
        if name != position.0.facts().game_name {
            return Err(Error::of_book(&self.path)(BookFault::OtherGame(name.into())));
        }
        let start = position.0.book_start(text).map(|start| Position(start, None));
        let is_the_game = |start: &Position| {
            start.0.dimensions() == position.0.dimensions()
                && self.file.check(start).is_ok()
                && (!start.is_twin_of(position) || go_alike(start, position) != Some(false))
        };
        start.filter(is_the_game).ok_or(BookError::OtherGame).map_err(Error::of_book(&self.path))
    }

    pub(crate) fn choose(
        &self,
        (start, position): (&Position, &Position),
        level: Level,
        seed: u64,
    ) -> Option<Assessment> {
        // Whatever the book did here has led back, so it would go round for ever.
        if position.occurrences() > 1 {
            return None;
        }
        let mut is_trusted = None;
        let trusts =
            |twin: &_| *is_trusted.get_or_insert_with(|| go_alike(twin, position) == Some(true));
        let advice = self.file.choose(start, position, level, seed, trusts)?;
        let answer = advice.value.answer();
        let margin = answer.proved().map_or(MarginBounds::UNKNOWN, |it| Bounds::exactly(it).into());
        Some(Assessment {
            answer,
            best_move: Some(position.0.nth(advice.place)?.0),
            margin: position.0.facts().has_margin.then_some(margin),
            score: Some(advice.value.score),
            is_forced: matches!(answer, Answer::Proved(_)),
            ..Assessment::default()
        })
    }
}

/// Equal keys mean equal positions only within one game, and a position's text can name another: a larger
/// board, or a longer row to win with. `None` if the games cannot be kept in step for another reason,
/// since twins need not have the same moves.
fn go_alike(one: &Position, other: &Position) -> Option<bool> {
    for seed in 0..GAMES_IN_STEP {
        let (mut one, mut other, mut random) = (one.clone(), other.clone(), Random::new(seed));
        for _ in 0..PLIES_IN_STEP {
            if one.ending() != other.ending() {
                return Some(false);
            }
            let place = random.below(one.width());
            let Some(next) = one.after_nth(place) else { break };
            let places = [place].into_iter().chain(0..other.width());
            // They take turns to lead, since either may have moves that the other lacks.
            one = places.filter_map(|it| other.after_nth(it)).find(|it| it.is_twin_of(&next))?;
            other = next;
            if random.below(2) == 0 {
                std::mem::swap(&mut one, &mut other);
            }
        }
    }
    Some(true)
}
