//! `plybound-bench match`: named players at equal processor time.

use std::time::Duration;

use anyhow::Result;
use plybound::{Verdict, games::territory::Territory};
use plybound_bench::{
    arena::{
        Contest, Contestant, Dealt, Decision, Estimate, Open, Results, Sprt, rivals::RivalHints,
    },
    report::{Axis, Cell, Plot, Report, Table},
    row,
};

use super::{
    arena::Terms,
    output::Output,
    roster::{Entry, GameName, Job, Outfit, PlayerName, USUAL_GAMES, name, territory_player},
};

const LONGEST_MOVE_MS: f64 = 3_600_000.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player whose score is shown
    challenger: PlayerName,
    /// Its opponents, with commas between
    #[arg(value_name = "BASELINES", value_delimiter = ',', required = true)]
    baselines: Vec<PlayerName>,
    /// The games to play, with commas between
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = USUAL_GAMES)]
    game: Vec<GameName>,
    /// Each side's processor time for a move, in milliseconds
    #[arg(long = "ms", value_name = "MS", default_value = "2", value_parser = milliseconds)]
    time: Duration,
    /// Stop each match once it shows the challenger's lead in Elo to be ELO0, or to be ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = hypotheses)]
    sprt: Option<Sprt>,
    /// The chance of accepting ELO1 where ELO0 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of accepting ELO0 where ELO1 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    #[command(flatten)]
    outfit: Outfit,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    output: Output,
}

fn milliseconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse() {
        Ok(ms @ 0.001..=LONGEST_MOVE_MS) => Ok(Duration::from_secs_f64(ms / 1e3)),
        _ => Err(format!("expected a number of milliseconds from 0.001 to {LONGEST_MOVE_MS}")),
    }
}

fn hypotheses(text: &str) -> Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse().ok();
    let both = text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1)));
    both.map(|(elo0, elo1)| Sprt::new(elo0, elo1)).ok_or("expected two leads in Elo, such as 0,20")
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        self.output.spare(&[])?;
        self.game.iter().try_for_each(|game| game.run(&RollCall(self)))?;
        let ms = self.time.as_secs_f64() * 1e3;
        let title = format!("{} at {ms} ms a move", name(self.challenger));
        let mut table = Table::new(
            format!("{title} (score in % of the points; 95% interval; median depths)"),
            ["baseline", "game", "score", "score_low", "score_high"],
        )
        .with_columns(DETAILS);
        let mut plot = Plot::new(title, Axis::Whole("game"), Axis::Linear("score, %"));
        for &baseline in &self.baselines {
            let mut add_row = |game: &str, score: Estimate, details: Vec<Cell>| {
                let score = [score.value, score.low, score.high].map(|end| Cell::Real(end, 1));
                table.push(row![name(baseline), game].into_iter().chain(score).chain(details));
            };
            let mut scores = Vec::new();
            for &game in &self.game {
                let played = game.run(&Match { arguments: self, baseline })?;
                let score = played.results.score().scaled(100.0);
                add_row(&name(game), score, played.details());
                scores.push(score);
            }
            add_row("mean", Estimate::average(&scores), vec![Cell::Missing; DETAILS.len()]);
            plot.line(name(baseline), (1..).map(f64::from).zip(scores.iter().map(|it| it.value)));
        }
        self.output.emit(&Report::new(table, plot))
    }
}

/// Finds a player that cannot play before any match has been played in vain.
struct RollCall<'a>(&'a Arguments);

impl RollCall<'_> {
    fn call<P>(&self, make: impl Fn(PlayerName, &Outfit) -> Result<P>) -> Result<()> {
        let mut players = self.0.baselines.iter().chain([&self.0.challenger]);
        players.try_for_each(|&player| make(player, &self.0.outfit).map(drop))
    }
}

impl Job for RollCall<'_> {
    type Output = ();

    fn on<G: RivalHints + 'static>(&self, entry: &Entry<G>) -> Result<()> {
        self.call(|player, outfit| entry.player(player, outfit))
    }

    fn on_territory(&self) -> Result<()> {
        self.call(territory_player)
    }
}

struct Match<'a> {
    arguments: &'a Arguments,
    baseline: PlayerName,
}

impl Job for Match<'_> {
    type Output = Played;

    fn on<G: RivalHints + 'static>(&self, entry: &Entry<G>) -> Result<Played> {
        let deal = |_| Open::new(entry.start.clone());
        self.play(entry.opening, deal, |player, outfit| entry.player(player, outfit))
    }

    fn on_territory(&self) -> Result<Played> {
        self.play(0, |seed| Dealt::new(Territory::new(seed), seed), territory_player)
    }
}

impl Match<'_> {
    fn play<C: Contest>(
        &self,
        opening: u8,
        deal: impl Fn(u64) -> C,
        make: impl Fn(PlayerName, &Outfit) -> Result<Box<dyn Contestant<C>>>,
    ) -> Result<Played> {
        let Arguments { challenger, time, sprt, alpha, beta, ref outfit, ref terms, .. } =
            *self.arguments;
        let arena = terms.arena(opening).time_per_move(time);
        let (challenger, baseline) =
            (&mut *make(challenger, outfit)?, &mut *make(self.baseline, outfit)?);
        let Some(sprt) = sprt else {
            return Ok(Played { results: arena.play(deal, challenger, baseline)?, test: None });
        };
        let trial = arena.test(sprt.error_rates(alpha, beta), deal, challenger, baseline)?;
        Ok(Played { results: trial.results, test: Some((trial.llr, trial.decision)) })
    }
}

const DETAILS: [&str; 10] = [
    "wins",
    "losses",
    "draws",
    "unfinished",
    "ms",
    "baseline_ms",
    "depth",
    "baseline_depth",
    "llr",
    "decision",
];

struct Played {
    results: Results,
    test: Option<(f64, Decision)>,
}

impl Played {
    fn details(&self) -> Vec<Cell> {
        let endings = [Some(Verdict::Win), Some(Verdict::Loss), Some(Verdict::Draw), None];
        let efforts = self.results.efforts().each_ref();
        let ms = |time: Duration| Cell::Real(time.as_secs_f64() * 1e3, 2);
        let mut cells = Vec::from(endings.map(|ending| self.results.count(ending).into()));
        cells.extend(efforts.map(|effort| effort.time_per_move().map(ms).into()));
        cells.extend(efforts.map(|effort| effort.median_depth().into()));
        cells.push(self.test.map(|(llr, _)| Cell::Real(llr, 2)).into());
        cells.push(self.test.map(|(_, decision)| decision.to_string()).into());
        cells
    }
}
