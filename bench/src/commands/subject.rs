//! The game and the boards that a study runs on.

use anyhow::{Result, anyhow};
use plybound::{
    Notation, Plain,
    games::{checkers::Checkers, domineering::Domineering},
};
use plybound_bench::{Board, Lab, report::Report};

/// A study that runs on whichever game the command line names.
pub trait Study {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report>;
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    Domineering,
    Checkers,
}

#[derive(clap::Args)]
pub struct Subject {
    /// Positions, as `plybound` reads them. A Domineering board with no mover means both movers
    #[arg(value_name = "BOARD", required = true)]
    boards: Vec<String>,
    /// The game that the boards belong to
    #[arg(long, value_enum, default_value = "domineering")]
    game: GameName,
}

impl Subject {
    /// Runs `study` on the game with all its knowledge.
    pub fn run(&self, study: &impl Study) -> Result<Report> {
        let lab = &mut Lab::default();
        match self.game {
            GameName::Domineering => study.study(lab, self.parse(domineering_starts)?),
            GameName::Checkers => study.study(lab, self.parse(one_start::<Checkers>)?),
        }
    }

    fn parse<G>(&self, starts: fn(&str) -> Result<Vec<G>>) -> Result<Vec<Board<G>>> {
        self.boards.iter().map(|text| Ok(Board::new(text.trim(), starts(text)?))).collect()
    }
}

/// A [`Subject`] that is stripped to its rules unless asked otherwise.
#[derive(clap::Args)]
pub struct PlainSubject {
    #[command(flatten)]
    subject: Subject,
    /// Use the game's bounds, symmetry and ordering, not its rules alone
    #[arg(long)]
    tuned: bool,
}

impl PlainSubject {
    pub fn run(&self, study: &impl Study) -> Result<Report> {
        if self.tuned { self.subject.run(study) } else { self.subject.run(&ByRules(study)) }
    }
}

struct ByRules<'a, S>(&'a S);

impl<S: Study> Study for ByRules<'_, S> {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        self.0.study(lab, boards.into_iter().map(|board| board.map(Plain)).collect())
    }
}

fn one_start<G: Notation>(text: &str) -> Result<Vec<G>> {
    let game =
        G::parse(text).map_err(|cause| anyhow!("bad {} position {text:?}: {cause}", G::NAME));
    Ok(vec![game?])
}

fn domineering_starts(text: &str) -> Result<Vec<Domineering>> {
    let mut starts = one_start(text)?;
    // Only a board that names no mover can have one appended.
    starts.extend(Domineering::parse(&format!("{text} R")));
    Ok(starts)
}
