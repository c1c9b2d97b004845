//! Any game behind one set of traits, with moves as text, so that only the searches are compiled
//! once for each game.

mod perft;
mod search;

use std::{fmt::Display, path::Path, sync::Arc};

use plybound::{Method, MoveError, Notation, Plain, Player, Verdict};
use plybound_check::{Proof, ProofWriter, Summary, VerifyError, WriteError};
use plybound_host::{Pages, Size, legal_moves};

pub use perft::Counter;
pub use search::{Findings, Kind, Limit, Searcher, Setup, Stepper};

use crate::{
    error::{Error, Result},
    input::decode::Reader,
};

pub type Parser = dyn Fn(&str) -> Result<Box<dyn Position>> + Send + Sync;

/// A game that the command knows.
pub struct Rules {
    pub name: &'static str,
    pub start: &'static str,
    pub parse: Box<Parser>,
}

impl Rules {
    /// `erase` chooses the type that searches each position.
    pub fn new<G: Notation>(
        erase: impl Fn(G) -> Box<dyn Position> + Send + Sync + 'static,
    ) -> Self {
        let parse = Box::new(move |text: &str| G::parse(text).map(&erase).map_err(Error::new));
        Self { name: G::NAME, start: G::START, parse }
    }

    pub fn named<'g>(games: &'g [Arc<Self>], name: &str) -> Option<&'g Arc<Self>> {
        games.iter().find(|rules| rules.name.eq_ignore_ascii_case(name))
    }

    pub fn first(games: &[Arc<Self>]) -> Result<&Arc<Self>> {
        games.first().ok_or_else(|| Error::new("this program knows no game"))
    }
}

/// What proof to write, and where.
pub struct Order<'o> {
    pub verdict: Verdict,
    pub path: &'o Path,
    pub plain: bool,
    /// Whether the verdict came from a search that stops short of the game's end.
    pub deepens: bool,
    pub size: Size,
    pub keep_going: &'o dyn Fn(&Summary) -> bool,
}

impl Order<'_> {
    fn fill<G: Notation>(&self, game: &G) -> Result<Summary, WriteError> {
        let method = if self.deepens { Method::Bracket } else { Method::Exact };
        let writer = ProofWriter::new(self.size).method(method).watch(self.keep_going);
        writer.save(game, self.verdict, self.path)
    }
}

pub trait Position: Display {
    fn mover(&self) -> Player;
    fn player_name(&self, player: Player) -> &'static str;
    fn outcome(&self) -> Option<Verdict>;
    fn is_endless(&self) -> bool;
    fn has_exact_key(&self) -> bool;
    fn counts_both_sides(&self) -> bool;
    fn moves(&self) -> Vec<String>;
    /// The canonical name of the move that a person means by `text`, and the position after it.
    fn after(&self, text: &str) -> Result<(String, Box<dyn Position>), MoveError>;
    fn picture(&self, marked: Option<&str>) -> String;
    fn searcher<'m>(&self, setup: Setup, pages: &'m mut Pages) -> Result<Box<dyn Searcher + 'm>>;
    fn counter(&self, depth: u8) -> Box<dyn Counter>;
    fn write_proof(&self, order: &Order) -> Result<Summary, WriteError>;
    /// Checks a proof by the rules of this position's type.
    fn verify(&self, proof: Proof<Reader>) -> Result<Summary, VerifyError>;
}

impl<G: Notation + Clone + 'static> Position for G {
    fn mover(&self) -> Player {
        plybound::Game::mover(self)
    }

    fn player_name(&self, player: Player) -> &'static str {
        <G as Notation>::player_name(player)
    }

    fn outcome(&self) -> Option<Verdict> {
        plybound::Game::outcome(self)
    }

    fn is_endless(&self) -> bool {
        self.limits().is_endless()
    }

    fn has_exact_key(&self) -> bool {
        self.key_is_exact()
    }

    fn counts_both_sides(&self) -> bool {
        self.waiting_move_count().is_some()
    }

    fn moves(&self) -> Vec<String> {
        legal_moves(self).into_iter().map(|mv| name_of(self, mv)).collect()
    }

    fn after(&self, text: &str) -> Result<(String, Box<dyn Position>), MoveError> {
        let (mv, mut next) = (self.read_move(text)?, self.clone());
        next.play(mv);
        Ok((name_of(self, mv), Box::new(next)))
    }

    fn picture(&self, marked: Option<&str>) -> String {
        let mut picture = String::new();
        // Writing to a string cannot fail.
        let _ = self.draw(marked.and_then(|name| move_named(self, name)), &mut picture);
        picture
    }

    fn searcher<'m>(&self, setup: Setup, pages: &'m mut Pages) -> Result<Box<dyn Searcher + 'm>> {
        if setup.plain {
            search::open(self, Plain, setup, pages)
        } else {
            search::open(self, |game| game, setup, pages)
        }
    }

    fn counter(&self, depth: u8) -> Box<dyn Counter> {
        Box::new(perft::Perft::new(self.clone(), depth))
    }

    fn write_proof(&self, order: &Order) -> Result<Summary, WriteError> {
        if order.plain { order.fill(&Plain(self.clone())) } else { order.fill(self) }
    }

    fn verify(&self, proof: Proof<Reader>) -> Result<Summary, VerifyError> {
        proof.verify::<G>()
    }
}

fn name_of<G: Notation>(game: &G, mv: G::Move) -> String {
    let mut name = String::new();
    let _ = game.write_move(mv, &mut name);
    name
}

fn move_named<G: Notation>(game: &G, name: &str) -> Option<G::Move> {
    legal_moves(game).into_iter().find(|&mv| name_of(game, mv) == name)
}
