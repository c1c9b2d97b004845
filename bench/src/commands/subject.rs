//! The game and the boards that a study runs on.

use anyhow::{Result, anyhow};
use clap::Args;
use plybound::{
    Game, Notation, Plain,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi},
};
use plybound_analysis::units;
use plybound_bench::{Board, Error, Lab, Prover, Sample, report::Report};
use plybound_host::Size;

use super::output::Output;

const LARGEST_SAMPLE: u64 = 1_000_000;

/// A study that runs on whichever game the command line names.
pub trait Study {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report>;
}

#[derive(Args)]
pub struct NodeBudget {
    /// The most positions that one search may expand
    #[arg(long, value_name = "N", default_value = "10m", value_parser = units::parse_count)]
    pub nodes: u64,
}

/// The built-in methods that the boards' game allows.
pub fn provers<G: Game>(boards: &[Board<G>], keep: bool) -> Vec<Prover<G>> {
    let first = boards.iter().flat_map(Board::starts).next();
    first.map_or_else(Vec::new, |game| Prover::all_for(game, keep))
}

/// The methods that a study compares, and their budget.
#[derive(Args)]
pub struct Contest {
    /// Run only these methods, and compare with the first: exact,window-one-keep [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    methods: Vec<String>,
    #[command(flatten)]
    pub budget: NodeBudget,
}

impl Contest {
    pub fn provers<G: Game + Clone>(&self, boards: &[Board<G>]) -> Result<Vec<Prover<G>>> {
        let all = provers(boards, true);
        if self.methods.is_empty() {
            return Ok(all);
        }
        let known = all.iter().map(Prover::name).collect::<Vec<_>>().join(", ");
        let chosen = self.methods.iter().map(|name| {
            let prover = all.iter().find(|prover| prover.name() == name).cloned();
            prover.ok_or_else(|| anyhow!("unknown method {name:?}: choose from {known}"))
        });
        chosen.collect()
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    Domineering,
    Connect4,
    Checkers,
    Reversi,
}

#[derive(Args)]
pub struct Subject {
    /// Positions, as `plybound` reads them. A Domineering board with no mover means both movers
    #[arg(value_name = "BOARD", required = true)]
    boards: Vec<String>,
    /// The game that the boards belong to
    #[arg(long, value_enum, default_value = "domineering")]
    game: GameName,
}

impl Subject {
    /// Runs `study` on the boards as given, with all the game's knowledge.
    pub fn run(&self, study: &impl Study) -> Result<Report> {
        self.run_in(&mut Lab::default(), None, study)
    }

    fn run_in(&self, lab: &mut Lab, sample: Option<Sample>, study: &impl Study) -> Result<Report> {
        match self.game {
            GameName::Domineering => study.study(lab, self.parse(domineering_starts, sample)?),
            GameName::Connect4 => study.study(lab, self.parse(one_start::<Connect4>, sample)?),
            GameName::Checkers => study.study(lab, self.parse(one_start::<Checkers>, sample)?),
            GameName::Reversi => study.study(lab, self.parse(one_start::<Reversi>, sample)?),
        }
    }

    fn parse<G: Game + Clone>(
        &self,
        starts: fn(&str) -> Result<Vec<G>>,
        sample: Option<Sample>,
    ) -> Result<Vec<Board<G>>> {
        let boards = self.boards.iter().map(|text| {
            let board = Board::new(text.trim(), starts(text)?);
            Ok(if let Some(sample) = sample { board.sample(sample)? } else { board })
        });
        boards.collect()
    }
}

/// A study's own arguments, with those that name its boards and its output.
#[derive(Args)]
pub struct OnBoards<S: Args> {
    #[command(flatten)]
    study: S,
    #[command(flatten)]
    subject: Subject,
    /// Start from N positions that random play reaches from each board, not from the board
    #[arg(long, value_name = "N", value_parser = sample_size)]
    sample: Option<usize>,
    /// The random moves that lead to each sampled position
    #[arg(long, default_value_t = 4, requires = "sample")]
    plies: u16,
    /// Chooses the sample
    #[arg(long, default_value_t = 1, requires = "sample")]
    seed: u64,
    /// The memory of one search
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = units::parse_size)]
    memory: usize,
    /// The memory for enumerating a board; a larger board is refused
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = units::parse_size)]
    room: usize,
    #[command(flatten)]
    output: Output,
}

impl<S: Args + Study> OnBoards<S> {
    pub fn run(&self) -> Result<()> {
        self.run_as(&self.study)
    }

    fn run_as(&self, study: &impl Study) -> Result<()> {
        self.output.spare(&[])?;
        let lab = &mut Lab::new(Size::Memory(self.memory), self.room);
        let sample = self.sample.map(|positions| Sample::new(positions, self.plies, self.seed));
        self.output.emit(&self.subject.run_in(lab, sample, study).map_err(with_remedy)?)
    }
}

/// As [`OnBoards`], with the game stripped to its rules unless asked otherwise.
#[derive(Args)]
pub struct OnPlainBoards<S: Args> {
    /// Use the game's bounds, symmetry and ordering, not its rules alone
    #[arg(long)]
    tuned: bool,
    #[command(flatten)]
    rest: OnBoards<S>,
}

impl<S: Args + Study> OnPlainBoards<S> {
    pub fn run(&self) -> Result<()> {
        if self.tuned { self.rest.run() } else { self.rest.run_as(&ByRules(&self.rest.study)) }
    }
}

struct ByRules<'a, S>(&'a S);

impl<S: Study> Study for ByRules<'_, S> {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        self.0.study(lab, boards.into_iter().map(|board| board.map(Plain)).collect())
    }
}

fn with_remedy(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::TooLarge { .. }) => {
            anyhow!(
                "{error}; raise --room, or start from later positions with --sample and --plies"
            )
        }
        Some(Error::NeedsDepth(_)) => anyhow!("{error} with --depth"),
        _ => error,
    }
}

fn sample_size(text: &str) -> Result<usize, String> {
    match units::parse_count(text)? {
        count @ 1..=LARGEST_SAMPLE => Ok(count as usize),
        _ => Err(format!("a sample holds from 1 to {LARGEST_SAMPLE} positions")),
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
