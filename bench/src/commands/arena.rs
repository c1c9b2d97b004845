//! `plybound-bench replies`, `levels` and `strength`: the studies that play matches.

use anyhow::Result;
use plybound::{Notation, games::territory::Territory, selective::Settings};
use plybound_analysis::units;
use plybound_bench::{Board, Lab, arena::Arena, report::Report, studies};
use plybound_rules::Knowing;

use super::{
    output::Output,
    subject::{Study, Subject},
};

/// Enough for over a thousand different openings in Connect Four or checkers.
const OPENING: u8 = 4;
const MOST_GAMES: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Matches")]
pub struct Terms {
    /// Games in each match, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value = "200", value_parser = game_count)]
    games: u32,
    /// Chooses the deals, the openings and the players' own chance
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Random moves that start each pair [default: 4, but 2 in Hex and Amazons, and 0 in a dealt game]
    #[arg(long, value_name = "PLIES")]
    opening: Option<u8>,
    /// Stop a game as unfinished after this many turns
    #[arg(long, value_name = "TURNS", default_value_t = 400)]
    turn_cap: u16,
}

impl Terms {
    pub fn arena(&self, usual_opening: u8) -> Arena {
        let opening = self.opening.unwrap_or(usual_opening);
        Arena::new(self.games.div_ceil(2), self.seed)
            .opening(opening.into())
            .turn_cap(self.turn_cap.into())
    }
}

fn game_count(text: &str) -> Result<u32, String> {
    match units::parse_count(text)? {
        count @ 1..=MOST_GAMES => Ok(count as u32),
        _ => Err(format!("a match has from 1 to {MOST_GAMES} games")),
    }
}

#[derive(clap::Args)]
pub struct Replies {
    /// The most moves whose replies are examined
    #[arg(long, default_value_t = Settings::SELECTIVE.near_ties)]
    near_ties: u16,
    /// The most replies sampled for each
    #[arg(long, default_value_t = Settings::SELECTIVE.sample)]
    sample: u16,
    /// For `selective`: how far below the best a near-tie may be
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::SELECTIVE.margin_percent)]
    margin: u16,
    /// For `selective`: how many of the opponent's best replies count
    #[arg(long, default_value_t = Settings::SELECTIVE.strongest)]
    strongest: u16,
    /// The most calls for one move
    #[arg(long, default_value_t = Settings::SELECTIVE.ceiling)]
    ceiling: u32,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    output: Output,
}

impl Replies {
    pub fn run(&self) -> Result<()> {
        let mut selective = Settings::SELECTIVE;
        (selective.margin_percent, selective.strongest) = (self.margin, self.strongest);
        let mut challengers = [
            ("selective", selective),
            ("rational", Settings::RATIONAL),
            ("spite", Settings::SPITE),
        ];
        for (_, settings) in &mut challengers {
            (settings.near_ties, settings.sample) = (self.near_ties, self.sample);
            settings.ceiling = self.ceiling;
        }
        self.output.spare(&[])?;
        self.output.emit(&studies::replies(self.terms.arena(0), Territory::new, &challengers)?)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Leveled {
    Engine,
    MonteCarlo,
}

#[derive(clap::Args)]
pub struct Levels {
    #[command(flatten)]
    subject: Subject,
    /// The search whose levels play
    #[arg(long, value_enum, default_value = "engine")]
    player: Leveled,
    /// The most positions that any level may expand for one move [default: 20k, but 1m for monte-carlo]
    #[arg(long, value_name = "N", value_parser = units::parse_count)]
    nodes: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    output: Output,
}

impl Levels {
    pub fn run(&self) -> Result<()> {
        self.output.spare(&[])?;
        self.output.emit(&self.subject.run(self)?)
    }
}

impl Study for Levels {
    fn study<G: Notation + Clone>(&self, _: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        let arena = self.terms.arena(OPENING);
        Ok(match self.player {
            Leveled::Engine => studies::levels(arena, &boards, self.nodes.unwrap_or(20_000))?,
            Leveled::MonteCarlo => {
                // As `match` sees the game, so that the two share one compiled search.
                let boards = Vec::from_iter(boards.into_iter().map(|it| it.map(Knowing::all)));
                studies::monte_carlo_levels(arena, &boards, self.nodes.unwrap_or(1_000_000))?
            }
        })
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Resource {
    Nodes,
    Memory,
}

#[derive(clap::Args)]
pub struct Strength {
    #[command(flatten)]
    subject: Subject,
    /// What the challengers have more or less of
    #[arg(long, value_enum, default_value = "nodes")]
    vary: Resource,
    /// The positions that the baseline may expand for one move
    #[arg(long, value_name = "N", default_value = "1k", value_parser = units::parse_count)]
    nodes: u64,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    output: Output,
}

impl Strength {
    pub fn run(&self) -> Result<()> {
        self.output.spare(&[])?;
        self.output.emit(&self.subject.run(self)?)
    }
}

impl Study for Strength {
    fn study<G: Notation + Clone>(&self, _: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        let study = match self.vary {
            Resource::Nodes => studies::strength_by_nodes,
            Resource::Memory => studies::strength_by_memory,
        };
        Ok(study(self.terms.arena(OPENING), &boards, self.nodes)?)
    }
}
