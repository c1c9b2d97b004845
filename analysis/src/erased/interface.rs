//! What the rest of the crate sees of a position and its searches.

use std::{fmt::Display, io::BufRead, path::Path};

use plybound::{
    Goal, Limits, MoveError, Player, Stability, Stats, Status, Verdict, sharing::Steering,
    weights::WeightsError,
};
use plybound_check::{
    Audit, AuditError, AuditReport, Part, Proof, Summary, VerifyError, WriteError,
};
use plybound_host::{Pages, SharedWeights, team::Explorer};
use plybound_train::Trainer;

use super::{AnyWaypoint, Limit, ProofRequest, SearchKind, Setup};
use crate::{Assessment, Observer, RankedLine, Result, Step};

/// Makes a copy of a position from its text, on any thread: a game need not be `Send`.
pub type Copier = Box<dyn Fn() -> Option<Box<dyn AnyPosition>> + Send + Sync>;

/// What a position says of itself without any search.
#[derive(Clone, Copy)]
pub struct Facts {
    pub game_name: &'static str,
    pub player_name: fn(Player) -> &'static str,
    pub mover: Player,
    pub outcome: Option<Verdict>,
    pub limits: Limits,
    pub has_exact_key: bool,
    pub has_margin: bool,
    pub counts_both_sides: bool,
    pub is_in_tables: bool,
    /// How many of the last positions played a search could come back to.
    pub relevant_history: u16,
    pub least_proof_memory: usize,
}

pub trait AnyPosition: Display + AnyWaypoint {
    fn boxed_clone(&self) -> Box<dyn AnyPosition>;
    fn copier(&self) -> Copier {
        self.copier_with(0)
    }
    /// The copies also have the last so many moves of its history.
    fn copier_with(&self, history: u16) -> Copier;
    fn facts(&self) -> Facts;
    fn tables_directory(&self) -> Option<&Path>;
    fn moves(&self) -> Vec<String>;
    fn picture(&self, marked: Option<&str>) -> String;
    fn after(&self, text: &str) -> Result<(String, Box<dyn AnyPosition>), MoveError>;
    fn play(&mut self, text: &str) -> Result<String, MoveError>;
    fn undo(&mut self);
    fn occurrences(&self) -> usize;
    /// The names of the moves of its history.
    fn played(&self) -> Vec<String>;
    /// As [`bare::wins_within`](super::bare::wins_within).
    fn wins_within(&self, by: Player, plies: u8, go_on: &mut dyn FnMut() -> bool) -> Option<bool>;

    /// Differs, most likely, if the rules or the keys of the positions that can follow do.
    fn sample(&self) -> u64;
    /// Whether a sample of the game's positions has one whose evaluation is not 0.
    fn shows_an_evaluation(&self) -> bool;
    /// By the `weights`, or else by the game's own evaluation.
    fn decisive_lead(&self, weights: Option<&SharedWeights>) -> Result<u16>;
    /// A copy to walk about in, as a search for `goal` sees it.
    fn explorer(&self, goal: Goal, plain: bool) -> Box<dyn Explorer>;
    fn trainer(&self) -> Trainer<'static>;
    /// Whether the `weights` were trained from this position.
    fn check_weights(&self, weights: &SharedWeights) -> Result<(), WeightsError>;

    /// The bytes that a search needs beside its table.
    fn least_memory(&self, kind: SearchKind) -> usize;
    fn search<'m>(&self, setup: Setup, pages: &'m mut Pages) -> Result<Box<dyn AnySearch + 'm>>;
    fn retrograde(&self, bytes: usize, nodes: u64) -> Box<dyn AnyRetrograde>;
    fn guided(&self, plain: bool, bytes: usize, nodes: u64) -> Result<Box<dyn AnyGuided>>;
    fn counter(&self, depth: u8) -> Box<dyn Counter>;

    fn write_proof(&self, request: ProofRequest) -> Result<(Summary, Vec<Part>), WriteError>;
    /// Checks a proof by the rules of this position's type.
    fn verify(&self, proof: Proof<&mut dyn BufRead>) -> Result<Summary, VerifyError>;
    fn audit(
        &self,
        audit: &Audit,
        keep_going: &mut dyn FnMut(&AuditReport) -> bool,
    ) -> Result<AuditReport, AuditError>;
}

/// Work that is done in slices.
pub trait Stepper {
    fn step(&mut self, visits: u32) -> Status;
    /// Stops any work that goes on between steps.
    fn rest(&mut self) {}
    /// Whether its counts depend on where it pauses.
    fn minds_its_pauses(&self) -> bool {
        false
    }
    /// Fails if a file that it reads from has been written to.
    fn check_files(&self) -> Result<()> {
        Ok(())
    }
    fn stats(&self) -> Stats;
    fn bytes(&self) -> usize;
}

/// Any search of any game.
pub trait AnySearch: Stepper {
    /// Starts on the root, with the table as it is. Due before the first step and after each move.
    fn start(&mut self, limit: Limit);
    fn assessment(&self) -> Assessment;
    /// The expected line of play, as far as the table has it.
    fn variation(&mut self) -> Vec<String>;
    /// The [`top`](Limit::top) moves.
    fn ranking(&mut self) -> Vec<RankedLine>;
    fn stability(&self) -> Stability;
    /// The line in hand.
    fn open_steps(&mut self) -> Vec<Step>;
    fn steering(&mut self) -> Option<&mut dyn Steering>;
    /// Saves its checkpoint, if it has one and that is due.
    fn save(&mut self, _is_last_chance: bool, _observer: &mut dyn Observer) {}
    fn root(&self) -> Facts;
    /// Plays the move of this canonical name at the root.
    fn play(&mut self, name: &str) -> Result<()>;
    fn undo(&mut self);
}

/// All but `positions` are for an analysis that has finished.
pub trait AnyRetrograde: Stepper {
    /// Those found so far.
    fn positions(&self) -> u64;
    fn assessment(&self) -> Assessment;
    fn moves(&self) -> Vec<(String, Assessment)>;
    /// Best play to the end of the game or for [`Limits::MAX_PLIES`], and whether it ends.
    fn line(&self) -> (Vec<String>, bool);
}

pub trait AnyGuided: Stepper {
    fn assessment(&self) -> Assessment;
    /// Writes out the strategy that it has found, which takes no further search.
    fn write_proof(self: Box<Self>, request: ProofRequest) -> Result<Summary, WriteError>;
}

pub trait Counter: Stepper {
    /// The lines counted so far.
    fn leaves(&self) -> u64;
}
