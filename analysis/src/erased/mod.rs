//! Any game behind one trait, with moves as text, so that little but the searches is compiled once
//! for each game.

mod particulars;
mod perft;
mod proof;
mod retrograde;
mod sample;
mod search;
mod session;
mod tables;

use std::{
    fmt::{self, Display},
    io::BufRead,
    path::Path,
    sync::Arc,
};

use plybound::{
    Game, Goal, Limits, MoveError, Notation, Plain, Player, Verdict, weights::WeightsError,
};
use plybound_check::{
    Audit, AuditError, AuditReport, Part, Proof, ProofWriter, Summary, VerifyError, WriteError,
};
use plybound_host::{
    Pages, Retrograde, SharedWeights, Weighted, legal_moves,
    team::{Cursor, Explorer},
    with_weights,
};
use plybound_train::Trainer;

pub use perft::Counter;
pub use proof::{ProofRequest, Target};
pub use retrograde::AnyRetrograde;
pub use search::{AnySearch, Limit, SearchKind, Setup, Stepper};
pub use tables::AnyTables;

use crate::Result;

/// Makes a copy of a position from its text, on any thread: a game need not be `Send`.
pub type Copier = Box<dyn Fn() -> Option<Box<dyn AnyPosition>> + Send + Sync>;

pub trait AnyPosition: Display {
    fn boxed_clone(&self) -> Box<dyn AnyPosition>;
    fn copier(&self) -> Copier;
    /// Differs, most likely, if the rules or the keys of the positions that can follow do.
    fn sample(&self) -> u64;
    /// A copy to walk about in, as a search for `goal` sees it.
    fn explorer(&self, goal: Goal, plain: bool) -> Box<dyn Explorer>;
    fn game_name(&self) -> &'static str;
    fn mover(&self) -> Player;
    fn player_name(&self, player: Player) -> &'static str;
    fn outcome(&self) -> Option<Verdict>;
    fn limits(&self) -> Limits;
    fn has_exact_key(&self) -> bool;
    fn has_margin(&self) -> bool;
    /// Whether a sample of the game's positions has one whose evaluation is not 0.
    fn shows_an_evaluation(&self) -> bool;
    fn is_in_tables(&self) -> bool;
    fn tables_directory(&self) -> Option<&Path>;
    fn counts_both_sides(&self) -> bool;
    fn moves(&self) -> Vec<String>;
    fn picture(&self, marked: Option<&str>) -> String;

    fn after(&self, text: &str) -> Result<(String, Box<dyn AnyPosition>), MoveError>;
    fn play(&mut self, text: &str) -> Result<String, MoveError>;
    fn undo(&mut self);
    fn occurrences(&self) -> usize;
    /// How many of the last positions played a search could come back to.
    fn relevant_history(&self) -> u16;

    fn trainer(&self) -> Trainer<'static>;
    /// Whether the `weights` were trained from this position.
    fn check_weights(&self, weights: &SharedWeights) -> Result<(), WeightsError>;
    /// A copy, with its history, that the `weights` evaluate.
    fn weighted(&self, weights: &SharedWeights) -> Result<Box<dyn AnyPosition>, WeightsError>;

    /// The bytes that a search needs beside its table.
    fn least_memory(&self, kind: SearchKind) -> usize;
    fn search<'m>(&self, setup: Setup, pages: &'m mut Pages) -> Result<Box<dyn AnySearch + 'm>>;
    fn retrograde(&self, bytes: usize, nodes: u64) -> Box<dyn AnyRetrograde>;
    fn counter(&self, depth: u8) -> Box<dyn Counter>;

    /// The least memory of the proof writer, if it could write to `path`.
    fn check_proof(&self, path: &Path, is_in_parts: bool) -> Result<usize, WriteError>;
    fn write_proof(&self, request: ProofRequest) -> Result<(Summary, Vec<Part>), WriteError>;
    /// Checks a proof by the rules of this position's type.
    fn verify(&self, proof: Proof<&mut dyn BufRead>) -> Result<Summary, VerifyError>;
    fn audit(
        &self,
        audit: &Audit,
        keep_going: &mut dyn FnMut(&AuditReport) -> bool,
    ) -> Result<AuditReport, AuditError>;
}

#[derive(Clone)]
pub struct WithHistory<G: Notation> {
    game: G,
    /// Each earlier position, and the move made in it.
    past: Vec<(G, G::Move)>,
    tables: Option<Arc<dyn AnyTables<G>>>,
}

impl<G: Notation + Clone> WithHistory<G> {
    pub fn new(game: G) -> Self {
        Self { game, past: Vec::new(), tables: None }
    }

    pub fn with_tables(game: G, tables: impl AnyTables<G> + 'static) -> Self {
        Self { tables: Some(Arc::new(tables)), ..Self::new(game) }
    }

    fn push(&mut self, mv: G::Move) {
        self.past.push((self.game.clone(), mv));
        self.game.play(mv);
    }

    fn pop(&mut self) -> Option<G::Move> {
        let (before, mv) = self.past.pop()?;
        self.game = before;
        Some(mv)
    }
}

impl<G: Notation> Display for WithHistory<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}

/// Every game can take weights, so that no search is compiled a second time for them.
impl<G: Notation + Clone + 'static> AnyPosition for WithHistory<Weighted<G>> {
    fn boxed_clone(&self) -> Box<dyn AnyPosition> {
        Box::new(self.clone())
    }

    fn copier(&self) -> Copier {
        let (text, tables) = (self.to_string(), self.tables.clone());
        Box::new(move || {
            let game = Notation::parse(&text).ok()?;
            Some(Box::new(Self { tables: tables.clone(), ..Self::new(game) }))
        })
    }

    fn sample(&self) -> u64 {
        sample::of(&self.game)
    }

    fn explorer(&self, goal: Goal, plain: bool) -> Box<dyn Explorer> {
        match plain {
            true => Box::new(Cursor::new(Plain(self.game.clone()), goal)),
            false => Box::new(Cursor::new(self.game.clone(), goal)),
        }
    }

    fn game_name(&self) -> &'static str {
        G::NAME
    }

    fn mover(&self) -> Player {
        self.game.mover()
    }

    fn player_name(&self, player: Player) -> &'static str {
        G::player_name(player)
    }

    fn outcome(&self) -> Option<Verdict> {
        self.game.outcome()
    }

    fn limits(&self) -> Limits {
        self.game.limits()
    }

    fn has_exact_key(&self) -> bool {
        self.game.key_is_exact()
    }

    fn has_margin(&self) -> bool {
        self.game.margin().is_some()
    }

    fn shows_an_evaluation(&self) -> bool {
        // Late in a game, all that can follow may be level.
        sample::shows_an_evaluation(&self.game)
            || Weighted::<G>::parse(G::START).is_ok_and(|start| sample::shows_an_evaluation(&start))
    }

    fn is_in_tables(&self) -> bool {
        self.tables.as_ref().is_some_and(|tables| tables.hold(&self.game))
    }

    fn tables_directory(&self) -> Option<&Path> {
        self.tables.as_ref().map(|tables| tables.directory())
    }

    fn counts_both_sides(&self) -> bool {
        self.game.waiting_move_count().is_some()
    }

    fn moves(&self) -> Vec<String> {
        legal_moves(&self.game).into_iter().map(|mv| name_of(&self.game, mv)).collect()
    }

    fn picture(&self, marked: Option<&str>) -> String {
        let mut picture = String::new();
        // Writing to a string cannot fail.
        let _ = self.game.draw(marked.and_then(|name| move_named(&self.game, name)), &mut picture);
        picture
    }

    fn after(&self, text: &str) -> Result<(String, Box<dyn AnyPosition>), MoveError> {
        let (mv, mut next) = (self.game.read_move(text)?, self.game.clone());
        next.play(mv);
        Ok((
            name_of(&self.game, mv),
            Box::new(Self { tables: self.tables.clone(), ..Self::new(next) }),
        ))
    }

    fn play(&mut self, text: &str) -> Result<String, MoveError> {
        let mv = self.game.read_move(text)?;
        let name = name_of(&self.game, mv);
        self.push(mv);
        Ok(name)
    }

    fn undo(&mut self) {
        self.pop();
    }

    fn occurrences(&self) -> usize {
        // Not the canonical key: a mirror image is no repetition by any game's rules.
        let (key, mover) = (self.game.key(), self.game.mover());
        let earlier = self.past.iter().filter(|(earlier, _)| {
            earlier.mover() == mover && self.game.is_repetition(&key, &earlier.key())
        });
        1 + if self.game.may_repeat() { earlier.count() } else { 0 }
    }

    fn relevant_history(&self) -> u16 {
        // An engine gives its history at most as many frames as its search.
        let limits = self.game.limits();
        if limits.is_endless() { self.past.len().min(limits.plies().into()) as u16 } else { 0 }
    }

    fn trainer(&self) -> Trainer<'static> {
        let text = self.to_string();
        Trainer::from_fn(move || G::parse(&text).ok())
    }

    fn check_weights(&self, weights: &SharedWeights) -> Result<(), WeightsError> {
        weights.check(self.game.game.clone())
    }

    fn weighted(&self, weights: &SharedWeights) -> Result<Box<dyn AnyPosition>, WeightsError> {
        let mut copy = self.clone();
        for game in copy.past.iter_mut().map(|(game, _)| game).chain([&mut copy.game]) {
            *game = with_weights(game.game.clone(), weights)?;
        }
        Ok(Box::new(copy))
    }

    fn least_memory(&self, kind: SearchKind) -> usize {
        search::least_memory::<Weighted<G>>(kind, self.game.limits())
    }

    fn search<'m>(&self, setup: Setup, pages: &'m mut Pages) -> Result<Box<dyn AnySearch + 'm>> {
        if let SearchKind::Playouts(options) = setup.kind {
            search::open_monte_carlo(self, options, setup, pages)
        } else if setup.plain {
            search::open(self, &Plain, setup, pages)
        } else if let Some(tables) = &self.tables {
            tables.search(self, setup, pages)
        } else {
            search::open(self, &|game| game, setup, pages)
        }
    }

    fn retrograde(&self, bytes: usize, nodes: u64) -> Box<dyn AnyRetrograde> {
        let analysis = Retrograde::new(self.game.clone(), bytes).max_nodes(nodes);
        Box::new(retrograde::Listing { analysis, root: self.game.clone() })
    }

    fn counter(&self, depth: u8) -> Box<dyn Counter> {
        Box::new(perft::Perft::new(self.game.clone(), depth))
    }

    fn check_proof(&self, path: &Path, is_in_parts: bool) -> Result<usize, WriteError> {
        let checked = if is_in_parts {
            Part::check_folder(path)
        } else {
            ProofWriter::<Weighted<G>>::check_path(path)
        };
        checked.map(|()| ProofWriter::least_memory(&self.game))
    }

    fn write_proof(&self, request: ProofRequest) -> Result<(Summary, Vec<Part>), WriteError> {
        if request.setup.plain {
            request.save(&Plain(self.game.clone()), None)
        } else {
            request.save(&self.game, self.tables.as_deref())
        }
    }

    fn verify(&self, proof: Proof<&mut dyn BufRead>) -> Result<Summary, VerifyError> {
        match &self.tables {
            Some(tables) => tables.verify(proof),
            None => proof.verify::<Weighted<G>>(),
        }
    }

    fn audit(
        &self,
        audit: &Audit,
        keep_going: &mut dyn FnMut(&AuditReport) -> bool,
    ) -> Result<AuditReport, AuditError> {
        audit.run::<Weighted<G>>(keep_going)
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
