//! The guesses and the proving methods that studies compare.

use std::fmt;

use plybound::{Game, Method, SolverOptions, horizon};

use crate::{Board, Error};

/// What a cut search assumes where it stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Guess {
    /// The mover wins exactly when it has more moves than the opponent.
    Count,
    /// Any mover with a move wins.
    Any,
}

impl Guess {
    /// The guesses that mean something in `game`.
    pub fn all_for(game: &impl Game) -> &'static [Self] {
        if has_margin(game) { &[Self::Count, Self::Any] } else { &[Self::Any] }
    }

    pub(crate) fn check<G: Game>(self, board: &Board<G>) -> Result<(), Error> {
        let applies = Self::all_for(board.first()?).contains(&self);
        if applies { Ok(()) } else { Err(Error::NoMargin(board.name.clone())) }
    }

    /// The search that makes this guess after `depth` plies.
    pub fn cut<G: Game>(self, depth: u8) -> Method<G> {
        match self {
            Self::Count => Method::Cut { depth, guess: horizon::count },
            Self::Any => Method::Cut { depth, guess: horizon::any },
        }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Count => "count",
            Self::Any => "any",
        })
    }
}

/// A named method that ends in a proof.
#[derive(Clone, Debug)]
pub struct Prover<G> {
    pub(crate) name: String,
    pub(crate) options: SolverOptions<G>,
}

impl<G: Game> Prover<G> {
    /// A method that tables call `name`. Studies set its node budget themselves.
    pub fn new(name: impl Into<String>, options: SolverOptions<G>) -> Self {
        Self { name: name.into(), options }
    }

    /// What tables call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The exact search, then the bracket and the windows that `game` allows, then with `keep`
    /// each of those again keeping its table.
    pub fn all_for(game: &G, keep: bool) -> Vec<Self> {
        let mut certificates = vec![("bracket", Method::Bracket)];
        if has_margin(game) {
            certificates.push(("window-one", Method::Window { declines: horizon::one_sided }));
            certificates.push(("window-sym", Method::Window { declines: horizon::symmetric }));
        }
        let afresh =
            certificates.iter().map(|&(name, method)| Self::new(name, SolverOptions::new(method)));
        let keeping = certificates.iter().filter(|_| keep).map(|&(name, method)| {
            Self::new(format!("{name}-keep"), SolverOptions::new(method).keep(true))
        });
        let exact = Self::new("exact", SolverOptions::default());
        [exact].into_iter().chain(afresh).chain(keeping).collect()
    }
}

fn has_margin(game: &impl Game) -> bool {
    game.waiting_move_count().is_some()
}
