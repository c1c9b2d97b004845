//! What a study is run on.

use plybound::{Game, Random};
pub(crate) use plybound_host::legal_moves;

use crate::Error;

/// Random games tried for each position of a sample before giving up.
const ATTEMPTS: usize = 1000;

/// One or more starting positions of one game, under one name.
#[derive(Clone, Debug)]
pub struct Board<G> {
    pub(crate) name: String,
    pub(crate) starts: Vec<G>,
}

/// Positions reached by random play. The same seed gives the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// How many. Each is drawn on its own, so one may come twice.
    pub positions: usize,
    /// The random moves that lead to each.
    pub plies: u16,
    /// Chooses the moves.
    pub seed: u64,
}

impl Sample {
    /// `positions` positions, each `plies` random moves from a start.
    pub fn new(positions: usize, plies: u16, seed: u64) -> Self {
        Self { positions, plies, seed }
    }
}

impl<G> Board<G> {
    /// A board that tables call `name`.
    pub fn new(name: impl Into<String>, starts: impl IntoIterator<Item = G>) -> Self {
        Self { name: name.into(), starts: starts.into_iter().collect() }
    }

    /// The same positions as another game, such as [`Plain`](plybound::Plain).
    pub fn map<H>(self, convert: impl FnMut(G) -> H) -> Board<H> {
        Board::new(self.name, self.starts.into_iter().map(convert))
    }

    /// The positions that a study starts from.
    pub fn starts(&self) -> &[G] {
        &self.starts
    }

    /// A name for one of this board's lines in a plot of `all` boards.
    pub(crate) fn line_name(&self, all: &[Self], line: &str) -> String {
        if all.len() > 1 { format!("{} {line}", self.name) } else { line.into() }
    }

    pub(crate) fn lacks(&self, wanted: impl Into<String>) -> Error {
        Error::NoPositions { board: self.name.clone(), wanted: wanted.into() }
    }

    pub(crate) fn first(&self) -> Result<&G, Error> {
        self.starts.first().ok_or_else(|| self.lacks("starting position"))
    }
}

impl<G: Game + Clone> Board<G> {
    /// A board whose starts are unfinished positions, sampled from each of these starts in turn.
    ///
    /// # Errors
    /// If random games hardly ever last long enough.
    pub fn sample(&self, sample: Sample) -> Result<Self, Error> {
        let mut random = Random::new(sample.seed);
        let mut starts = Vec::new();
        for start in self.starts.iter().cycle().take(sample.positions) {
            let found = (0..ATTEMPTS).find_map(|_| play_out(start, sample.plies, &mut random));
            let wanted = || format!("random game that lasts over {} plies", sample.plies);
            starts.push(found.ok_or_else(|| self.lacks(wanted()))?);
        }
        Ok(Self::new(&self.name, starts))
    }

    /// The first start, if the game's keys tell positions apart for certain.
    pub(crate) fn first_with_exact_keys(&self) -> Result<&G, Error> {
        let first = self.first()?;
        first.key_is_exact().then_some(first).ok_or_else(|| Error::HashedKeys(self.name.clone()))
    }
}

fn play_out<G: Game + Clone>(start: &G, plies: u16, random: &mut Random) -> Option<G> {
    let mut game = start.clone();
    for _ in 0..plies {
        game.play(pick(&legal_moves(&game), random)?);
    }
    game.outcome().is_none().then_some(game)
}

#[inline]
pub(crate) fn pick<M: Copy>(moves: &[M], random: &mut Random) -> Option<M> {
    moves.get(random.below(moves.len() as u32) as usize).copied()
}
