//! Writes proof files.

mod adviser;
mod draft;
mod strategy;
mod text;

use std::{
    fmt,
    io::{Seek, Write},
    path::Path,
};

use plybound::{MarginBounds, Method, Notation, Verdict};
use plybound_host::{Pages, Size};

use crate::{Summary, WriteError, aim::Aim, allowance::Allowance, verify::Identity};
use adviser::Adviser;
use draft::Draft;
use strategy::Strategy;
use text::Text;

type Watcher<'a> = dyn FnMut(&Summary) -> bool + 'a;

/// Writes the proof of a verdict or a margin that a search has found.
///
/// A proof answers every legal move, those that a search prunes included, so the writer searches
/// again as it goes. It cites the game's [`bounds`](plybound::Game::bounds) wherever they suffice;
/// for a proof by the rules alone, wrap the game in [`Plain`](plybound::Plain).
pub struct ProofWriter<'a, G> {
    size: Size,
    method: Method<G>,
    max_bytes: u64,
    max_memory: usize,
    watcher: Box<Watcher<'a>>,
}

impl<'a, G: Notation> ProofWriter<'a, G> {
    /// A writer whose search has memory of this `size`. Any table will do, but a small one is slow.
    pub fn new(size: Size) -> Self {
        let (method, watcher) = (Method::Exact, Box::new(|_: &Summary| true));
        Self { size, method, max_bytes: 1 << 30, max_memory: Allowance::DEFAULT_BYTES, watcher }
    }

    /// Names the method that proved the verdict; the default is the exact search. After any other,
    /// the writer deepens too, and so can prove a short win in a game that is too large to solve.
    #[must_use]
    pub fn method(self, method: Method<G>) -> Self {
        Self { method, ..self }
    }

    /// Gives up on a proof longer than `bytes`. The default is 1 GiB.
    #[must_use]
    pub fn max_bytes(self, bytes: u64) -> Self {
        Self { max_bytes: bytes, ..self }
    }

    /// Gives up on a proof whose positions need more than `bytes` of memory, beside the search's.
    /// The default is 1 GiB, as in [`Proof::max_memory`](crate::Proof::max_memory).
    #[must_use]
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Shows `keep_going` the proof's size so far, at every position and every few milliseconds of
    /// search. If it returns false, writing ends with [`WriteError::Interrupted`].
    #[must_use]
    pub fn watch(self, keep_going: impl FnMut(&Summary) -> bool + 'a) -> Self {
        Self { watcher: Box::new(keep_going), ..self }
    }

    /// The least [`Size::Memory`] with which any verdict or margin of `game` can be written.
    pub fn least_memory(game: &G) -> usize {
        Adviser::least_memory(game)
    }

    /// Finds out before a long search whether [`save`](Self::save) could make its file.
    ///
    /// # Errors
    /// If `path` is not a regular file, or its folder is missing or cannot be written to.
    pub fn check_path(path: impl AsRef<Path>) -> Result<(), WriteError> {
        Ok(Draft::create(path.as_ref()).map(drop)?)
    }

    /// Writes the proof to a file, which appears whole or not at all. A symbolic link is written
    /// through, and an older file keeps its permissions.
    ///
    /// # Errors
    /// As [`write`](Self::write), or if `path` is not a regular file. An older file is then untouched.
    pub fn save(
        self,
        game: &G,
        verdict: Verdict,
        path: impl AsRef<Path>,
    ) -> Result<Summary, WriteError> {
        let mut draft = Draft::create(path.as_ref())?;
        let summary = self.write(game, verdict, draft.file())?;
        draft.commit()?;
        Ok(summary)
    }

    /// Writes the proof that `game` is a `verdict` for its mover.
    ///
    /// # Errors
    /// If the verdict cannot be proved, a limit is reached, the watcher says stop or `out` fails.
    pub fn write(
        self,
        game: &G,
        verdict: Verdict,
        out: impl Write + Seek,
    ) -> Result<Summary, WriteError> {
        self.write_claim(game, verdict, None, out)
    }

    /// As [`save`](Self::save), for [`write_margin`](Self::write_margin).
    ///
    /// # Errors
    /// As those two.
    pub fn save_margin(
        self,
        game: &G,
        margin: i32,
        path: impl AsRef<Path>,
    ) -> Result<Summary, WriteError> {
        let mut draft = Draft::create(path.as_ref())?;
        let summary = self.write_margin(game, margin, draft.file())?;
        draft.commit()?;
        Ok(summary)
    }

    /// Writes the proof that the mover's final [`margin`](plybound::Game::margin) in `game` is exactly
    /// `margin`: a strategy for each player. The [`method`](Self::method) plays no part.
    ///
    /// # Errors
    /// As [`write`](Self::write), or if the game has no margins or its keys are hashed.
    pub fn write_margin(
        self,
        game: &G,
        margin: i32,
        out: impl Write + Seek,
    ) -> Result<Summary, WriteError> {
        if game.margin().is_none() {
            Err(WriteError::NoMargin("the game does not end in a score"))
        } else if !game.key_is_exact() {
            Err(WriteError::NoMargin("the game's keys are hashed"))
        } else if MarginBounds::exactly(margin).exact().is_none() {
            Err(WriteError::NoMargin("it is too large for a search to tell from the next"))
        } else {
            self.write_claim(game, Verdict::of_margin(margin), Some(margin), out)
        }
    }

    fn write_claim(
        mut self,
        game: &G,
        verdict: Verdict,
        margin: Option<i32>,
        out: impl Write + Seek,
    ) -> Result<Summary, WriteError> {
        let mut root = read_back(game)?;
        let mut text = Text::begin(out, game, verdict, margin, self.max_bytes)?;
        let mut pages = Pages::default();
        let mut adviser = match margin {
            Some(_) => Adviser::for_margins(read_back(game)?, self.size, &mut pages)?,
            None => Adviser::new(read_back(game)?, verdict, self.method, self.size, &mut pages)?,
        };
        for aim in Aim::all(game.mover(), verdict, margin) {
            text.begin_strategy(aim.name)?;
            let strategy = Strategy {
                game: &mut root,
                verdict,
                margin,
                aim,
                adviser: &mut adviser,
                text: &mut text,
                watcher: &mut self.watcher,
                max_memory: self.max_memory,
                listed: hashbrown::HashMap::new(),
            };
            strategy.write()?;
        }
        text.end()
    }
}

impl<G> fmt::Debug for ProofWriter<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ProofWriter");
        fields.field("size", &self.size).field("method", &self.method).finish_non_exhaustive()
    }
}

/// A copy of the position, made as the checker will make its own.
fn read_back<G: Notation>(game: &G) -> Result<G, WriteError> {
    let text = game.to_string();
    match G::parse(text.trim()) {
        Ok(copy) if Identity::of(&copy) == Identity::of(game) && !text.contains('\n') => Ok(copy),
        _ => {
            Err(WriteError::Notation(format!("{text:?} is not one line that reads back the same")))
        }
    }
}
