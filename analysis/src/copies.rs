//! Searches of one position on other threads. A game need not be `Send`, so each reads its own copy.

use std::thread::{self, JoinHandle};

use plybound::Goal;
use plybound_host::{Pages, SharedWeights, team::sample_keys};

use crate::{
    Error, Position,
    erased::{AnyPosition, AnySearch, Copier, Setup},
};

/// All that another thread needs to open a search.
pub struct Blueprint {
    copier: Copier,
    setup: Setup<'static>,
    weights: Option<SharedWeights>,
}

impl Blueprint {
    pub fn of(position: &Position, setup: Setup) -> Self {
        let (copier, weights) = (position.0.copier_with(setup.history), setup.weights.cloned());
        Self { copier, setup: Setup { weights: None, ..setup }, weights }
    }

    /// A copy of the position, with its sample of [keys](keys_of) to compare with the first thread's.
    pub fn copy(&self) -> Option<(Box<dyn AnyPosition>, u64)> {
        let copy = (self.copier)()?;
        let keys = keys_of(&*copy, self.setup, true);
        Some((copy, keys))
    }

    pub fn open<'m>(
        &self,
        copy: &dyn AnyPosition,
        pages: &'m mut Pages,
    ) -> Result<Box<dyn AnySearch + 'm>, Error> {
        copy.search(Setup { weights: self.weights.as_ref(), ..self.setup }, pages)
    }
}

pub fn keys_of(position: &dyn AnyPosition, setup: Setup, backwards: bool) -> u64 {
    let goal = if position.facts().has_margin { Goal::Margin } else { Goal::Verdict };
    sample_keys(&mut *position.explorer(goal, setup.plain), backwards)
}

pub const COPIES_DIFFER: Error = Error::Options(
    "`threads` copies the position through its text, and this game's does not \
    read back with the same keys and rules on every thread",
);

/// Passes on the panic of a helper's game.
pub fn join_all(helpers: impl IntoIterator<Item = JoinHandle<()>>) {
    for helper in helpers {
        if let Err(panic) = helper.join()
            && !thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }
}
