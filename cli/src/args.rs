//! The command line. The doc comments here are the help text.

use std::{path::PathBuf, time::Duration};

use clap::{
    ArgGroup, Args, Parser,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use plybound::{Driver, Level};
use plybound_analysis::{
    self as analysis, Budget, GuessRule, Named, OpeningBook, PlayingSearch, Rules, SolveMethod,
    WindowRule,
    limits::{MAX_DEPTH, MAX_FRAMES, MAX_MOVE_SLOTS, MAX_SAMPLE, MAX_THREADS},
    units::{parse_count, parse_duration, parse_size},
};
use plybound_check::Audit;
use plybound_host::Size;

use crate::book::Book;

/// Game-tree search that fits in the memory you give it, stops when you say, and tells you whether
/// its answer is proved or a guess.
#[derive(Parser)]
pub enum Subcommand {
    /// Prove whether a position is won, drawn or lost
    Solve(Solve),
    /// Choose a move, proved or not
    Best(Best),
    /// Go over a game: what each move was worth, and where the result changed
    Review(crate::review::Options),
    /// Find positions in which exactly one move wins in time
    Puzzles(crate::puzzles::Options),
    /// Take jobs from a cluster's manager
    #[command(hide = true)]
    Work(crate::work::Options),
    /// Count the lines of play of a given length
    Perft(Perft),
    /// List each legal move, with the position that it leads to
    Moves(Input),
    /// Check a proof file
    Verify(Verify),
    /// Build endgame tables, or go on with a build that was stopped
    Tables(Tables),
    /// Learn an evaluation by self-play, or go on with one
    Train(Train),
    /// Make an opening book, or go on with one that was stopped
    Book(Book),
    /// Play against the engine in the terminal
    Play(Play),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub input: Input,
    /// How to search [default: exact; with --depth, a kept bracket; in an endless game, several in turn]
    #[arg(long, ignore_case = true, value_parser = one_of::<SolveMethod>())]
    pub method: Option<SolveMethod>,
    /// Where a cut guesses; for the other methods a cap; alone, "is there a win within D plies?"
    #[arg(long, value_name = "D", value_parser = depth())]
    pub depth: Option<u8>,
    /// The guess of a cut [default: count, in a game that has it]
    #[arg(long, ignore_case = true, value_parser = one_of::<GuessRule>())]
    pub guess: Option<GuessRule>,
    /// Where a window declines to guess [default: one]
    #[arg(long, ignore_case = true, value_parser = one_of::<WindowRule>())]
    pub window: Option<WindowRule>,
    /// Keep the table from one iteration of a bracket or a window to the next
    #[arg(long)]
    pub keep: bool,
    /// Use the rules alone: no bounds, symmetry or pruning
    #[arg(long, conflicts_with = "tables")]
    pub plain: bool,
    /// Also find the length of the game under best play, and its line
    #[arg(long)]
    pub distance: bool,
    /// Find the exact final margin, in a game that ends in a score
    #[arg(long)]
    pub margin: bool,
    /// Find the Grundy value, in an impartial game that falls into parts
    #[arg(long)]
    pub nimber: bool,
    /// Give the verdict of every legal move
    #[arg(long)]
    pub all_moves: bool,
    /// Write a proof that `verify` can check
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    pub proof: Option<PathBuf>,
    /// Make the proof a folder of files, each of about N positions [default: 2m]
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "proof")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "2m")]
    pub parts: Option<u64>,
    /// Search each position on this many threads, which share its memory and nodes
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = threads())]
    pub threads: u16,
    /// Save the work there as it goes, and resume if the file exists
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    pub checkpoint: Option<PathBuf>,
    /// Write the state of the search to standard error as JSON lines, this often [default: 10s]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, conflicts_with = "file")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "10s")]
    pub progress: Option<Duration>,
    #[command(flatten)]
    pub endgames: Endgames,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub resources: Resources,
}

impl Solve {
    pub fn question(&self) -> analysis::Solve {
        let mut question = analysis::Solve::default();
        question.method = self.method;
        question.depth = self.depth;
        question.guess = self.guess;
        question.window = self.window;
        question.keep = self.keep;
        question.plain = self.plain;
        question.distance = self.distance;
        question.margin = self.margin;
        question.nimber = self.nimber;
        question.all_moves = self.all_moves;
        question.proof = self.proof.clone();
        question.parts = self.parts;
        question.threads = self.threads;
        question.checkpoint = self.checkpoint.clone();
        question
    }
}

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    pub input: Input,
    /// Give the best N moves, each with its score and its line
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub top: Option<u16>,
    #[command(flatten)]
    pub strength: Strength,
    #[command(flatten)]
    pub endgames: Endgames,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub resources: Resources,
}

impl Best {
    pub fn question(&self, rules: &Rules) -> Result<analysis::Best, analysis::Error> {
        let mut question = self.strength.question(rules)?;
        question.top = self.top.map(usize::from);
        Ok(question)
    }
}

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    pub input: Input,
    /// The length of the lines, in plies
    #[arg(long, value_name = "D", value_parser = depth())]
    pub depth: u8,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub target: Target,
    /// The side that you play: first, second, a player's name, or both [default: the side to move]
    #[arg(long)]
    pub side: Option<String>,
    #[command(flatten)]
    pub strength: Strength,
    #[command(flatten)]
    pub endgames: Endgames,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args)]
pub struct Verify {
    /// Written by `solve --proof`: a file, or a folder of parts; - is standard input
    pub file: PathBuf,
    /// Check this many parts, or audit this many positions, at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub endgames: Endgames,
    /// Print the result as a JSON object
    #[arg(long)]
    pub json: bool,
    /// Audit at length too: prove again N of the positions that the game's bounds settle [default: 100]
    #[arg(long, value_name = "N", value_parser = sample_size)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "100")]
    audit: Option<usize>,
    /// Chooses the audit's positions
    #[arg(long, value_name = "S", value_parser = parse_count, default_value = "0", requires = "audit")]
    seed: u64,
    /// Let the audit expand at most this many positions for each one of its sample
    #[arg(long, value_name = "N", value_parser = parse_count, default_value = "1m", requires = "audit")]
    nodes: u64,
    /// Memory for each of the audit's threads
    #[arg(long, value_name = "SIZE", value_parser = parse_size, default_value = "64MiB", requires = "audit")]
    memory: usize,
}

impl Verify {
    /// What is asked for beyond the brief audit that every proof gets.
    pub fn audit(&self) -> Audit {
        let audit = Audit::new(self.audit.unwrap_or(0), self.seed);
        audit.nodes(self.nodes).memory(Size::Memory(self.memory))
    }
}

fn sample_size(text: &str) -> Result<usize, String> {
    match parse_count(text)? {
        size @ 1..=MAX_SAMPLE => Ok(size as usize),
        _ => Err(format!("an audit takes from 1 to {MAX_SAMPLE} positions")),
    }
}

#[derive(Args)]
pub struct Tables {
    /// The game
    pub game: Option<String>,
    /// Every position of up to this many pieces
    #[arg(long, value_name = "N")]
    pub pieces: u8,
    /// The directory for the files, which is made if need be
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Build on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<u16>,
    /// Then check every entry against the rules
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("length").args(["time", "games"]).multiple(true).required(true))]
pub struct Train {
    #[command(flatten)]
    pub target: Target,
    /// The file for the weights; if it exists, training goes on from it
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Learn for this long: 30s, 5m
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    pub time: Option<Duration>,
    /// Stop once the weights have learned from this many games in all
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub games: Option<u64>,
    /// The largest that the file may be [default: 16KiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub bytes: Option<usize>,
    /// Chooses the games; with --games, the same seed writes the same file
    #[arg(long, value_name = "S", value_parser = parse_count, default_value = "0")]
    pub seed: u64,
    /// Play on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<u16>,
    /// Print the result as a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Endgames {
    /// Use the endgame tables that `tables` built there; they are mapped, beside --memory
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
}

impl Endgames {
    /// The game, with its tables if they are asked for.
    pub fn apply(&self, rules: &Rules) -> Result<Rules, analysis::Error> {
        self.tables.as_ref().map_or(Ok(rules.clone()), |directory| rules.with_tables(directory))
    }
}

#[derive(Args)]
pub struct Target {
    /// The game
    pub game: Option<String>,
    /// The position [default: the game's start]
    pub position: Vec<String>,
    /// Play these from the position first; they are the game's history
    #[arg(long, value_name = "\"M1 M2 ...\"")]
    pub moves: Option<String>,
}

#[derive(Args)]
pub struct Input {
    #[command(flatten)]
    pub target: Target,
    /// Read positions, games or a spreadsheet; - is standard input
    #[arg(long, value_name = "F")]
    pub file: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub spreadsheet: crate::spreadsheet::Options,
}

#[derive(Args)]
pub struct Jobs {
    /// Work on this many lines of --file at once, each with its own memory
    #[arg(long = "jobs", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = threads())]
    pub count: u16,
}

#[derive(Args)]
#[command(next_help_heading = "Budget of each position")]
pub struct Resources {
    /// Memory for the table, frames and move lists; k, KB and KiB are all 1,024
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = parse_size)]
    memory: usize,
    /// Memory for the table alone, to reproduce a device's counts
    #[arg(long, value_name = "SIZE", value_parser = parse_size, conflicts_with = "memory")]
    table: Option<usize>,
    /// Search with this many frames, to reproduce a device that has fewer than the game needs
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=i64::from(MAX_FRAMES)))]
    frames: Option<u16>,
    /// The same, for its move slots
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_MOVE_SLOTS)))]
    move_slots: Option<u32>,
    /// Expand at most this many positions: 5000, 10k, 1e6
    #[arg(long, value_name = "N", value_parser = parse_count)]
    nodes: Option<u64>,
    /// Stop after this long: 500ms, 2s, 1m30s
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time: Option<Duration>,
}

impl Resources {
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        budget.memory = self.table.map_or(Size::Memory(self.memory), Size::Table);
        budget.nodes = self.nodes;
        budget.time = self.time;
        budget.frames = self.frames;
        budget.move_slots = self.move_slots;
        budget
    }
}

#[derive(Args)]
pub struct Strength {
    /// Alpha-beta's windows, or playouts [default: aspiration; with no evaluation, monte-carlo]
    #[arg(long, ignore_case = true, value_parser = one_of::<(PlayingSearch, Driver)>())]
    driver: Option<(PlayingSearch, Driver)>,
    /// Evaluate by the file that `train` wrote, in place of the game's own evaluation
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play the opening from the file that `book` wrote; levels below 10 use it less, or not at all
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// From 1, which a beginner can beat, to 10, full strength [default: 10]
    #[arg(long, value_name = "1..10", value_parser = value_parser!(u8).range(1..=10))]
    level: Option<u8>,
    /// Stop after the iteration at this depth [with no limit at all: --nodes 5m]
    #[arg(long, value_name = "D", value_parser = depth())]
    depth: Option<u8>,
    /// Search every move alike, as --depth and the levels below 10 always do
    #[arg(long)]
    no_pruning: bool,
    /// How much a move may give away on average, where 100 is a decisive lead [default: the level's]
    #[arg(long, value_name = "N")]
    noise: Option<u16>,
    /// Chooses the errors that a level makes, among equally good moves, and the playouts
    #[arg(long, value_name = "S", value_parser = parse_count)]
    seed: Option<u64>,
    /// The time left for the whole game, of which each move takes a share
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    clock: Option<Duration>,
    /// What each move adds to --clock
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, requires = "clock")]
    increment: Option<Duration>,
    /// Think on this many threads, which share the memory and the nodes; only at level 10
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads())]
    threads: u16,
}

impl Strength {
    pub fn question(&self, rules: &Rules) -> Result<analysis::Best, analysis::Error> {
        let mut question = analysis::Best::default();
        question.weights =
            self.weights.as_ref().map(|path| rules.read_weights(path)).transpose()?;
        question.book = self.book.as_deref().map(OpeningBook::read).transpose()?;
        (question.search, question.driver) = self.driver.unwrap_or_default();
        question.level = self.level.and_then(Level::new).unwrap_or(Level::FULL);
        question.depth = self.depth;
        question.pruning = !self.no_pruning;
        question.noise = self.noise;
        question.seed = self.seed;
        question.threads = self.threads;
        question.clock = self.clock;
        question.increment = self.increment.unwrap_or_default();
        Ok(question)
    }
}

fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(T::NAMES.iter().map(|(name, _)| *name));
    names.try_map(|name| T::named(&name).ok_or("not a known name"))
}

pub fn depth() -> clap::builder::RangedI64ValueParser<u8> {
    value_parser!(u8).range(0..=i64::from(MAX_DEPTH))
}

pub fn threads() -> clap::builder::RangedI64ValueParser<u16> {
    value_parser!(u16).range(1..=i64::from(MAX_THREADS))
}
