//! A position, with its moves by their places.

use plybound::{Status, Verdict, book::format::Waypoint};

use crate::{Error, Position, Result};

impl Waypoint for Position {
    fn hash(&self) -> u32 {
        self.0.identity().hash
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        self.0.identity() == other.0.identity()
    }

    fn ending(&self) -> Option<(Verdict, Option<i32>)> {
        self.0.ending()
    }

    fn width(&self) -> u32 {
        self.0.width()
    }

    fn after(&self, place: u32) -> Option<Self> {
        self.0.nth(place).map(|(_, next)| Self(next, self.1))
    }
}

impl Position {
    pub(super) fn along(&self, line: &[u32]) -> Result<Self> {
        let end = line.iter().try_fold(self.clone(), |position, &place| position.after_nth(place));
        // These moves have been played before.
        end.ok_or(Error::FaultyGame(Status::NoMoves))
    }

    pub(super) fn after_nth(&self, place: u32) -> Option<Self> {
        Waypoint::after(self, place)
    }

    pub(super) fn children(&self) -> impl Iterator<Item = (u32, String, Self)> {
        (0..self.width()).map_while(|place| {
            self.0.nth(place).map(|(name, next)| (place, name, Self(next, self.1)))
        })
    }
}
