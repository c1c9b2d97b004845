//! Several matches as tables.

use plybound::Verdict;

use super::{Estimate, Results};
use crate::{
    report::{Cell, Plot, Report, Table},
    row,
};

const ENDINGS: [Option<Verdict>; 4] =
    [Some(Verdict::Win), Some(Verdict::Loss), Some(Verdict::Draw), None];
const ENDING_NAMES: [&str; 4] = ["wins", "losses", "draws", "unfinished"];

/// Collects matches into a [`Report`], one row each.
#[derive(Clone, Debug)]
pub struct Scoreboard {
    counts: Table,
    shares: Table,
    scores: Table,
}

impl Scoreboard {
    /// An empty scoreboard.
    pub fn new(title: &str) -> Self {
        let table = |title: &str| Table::new(title, ["challenger", "baseline"]);
        Self {
            counts: table(&format!(
                "{title} (net is wins minus losses, in % of games; 95% interval)"
            ))
            .with_columns(ENDING_NAMES)
            .with_columns(["net", "net_low", "net_high"]),
            shares: table("Shares of games, in %").with_columns(ENDING_NAMES),
            scores: table(
                "Score difference per game, its sum over the turns, and relative compute",
            )
            .with_columns(["difference", "area", "compute"]),
        }
    }

    /// Adds a match.
    pub fn add(&mut self, challenger: &str, baseline: &str, results: &Results) {
        let names = || row![challenger, baseline].into_iter();
        let Estimate { value, low, high } = results.net_wins().scaled(100.0);
        let net = [value, low, high].map(|percent| Cell::Real(percent, 1));
        self.counts.push(names().chain(ENDINGS.map(|end| results.count(end).into())).chain(net));

        let share = |end| format!("{:.1}", results.share(end).scaled(100.0)).into();
        self.shares.push(names().chain(ENDINGS.map(share)));
        self.scores.push(names().chain(row![
            format!("{:+.2}", results.lead()),
            format!("{:+.1}", results.area()),
            results.compute().map(|compute| format!("{compute:.2}")),
        ]));
    }

    /// The tables, with `plot`.
    pub fn report(self, plot: Plot) -> Report {
        Report { table: self.counts, details: vec![self.shares, self.scores], plot }
    }
}
