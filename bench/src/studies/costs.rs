//! What proofs cost: the measurement that `budget`, `ranking` and `memory` share.

use indicatif::HumanBytes;
use plybound::{Game, Status, Verdict};
use plybound_host::Size;

use crate::{
    Board, Error, Lab, Prover, progress,
    report::{Axis, Cell, Plot},
};

/// Positions to prove. Every proof is checked against the truth, or else against earlier proofs.
pub(super) struct Trial<'a, G> {
    board: &'a str,
    positions: Vec<(&'a G, Option<Verdict>)>,
    /// Whether a search that runs out of nodes ends the trial, as one lost in endless play.
    must_end: bool,
}

impl<'a, G: Game + Clone> Trial<'a, G> {
    pub fn to_the_end(
        board: &'a str,
        positions: impl Iterator<Item = (&'a G, Option<Verdict>)>,
    ) -> Self {
        Self { board, positions: positions.collect(), must_end: true }
    }

    pub fn of_starts(board: &'a Board<G>) -> Result<Self, Error> {
        board.first_with_exact_keys()?;
        let positions = board.starts.iter().map(|game| (game, None)).collect();
        Ok(Self { board: &board.name, positions, must_end: false })
    }

    /// Runs each prover on each position, in `size` and within `nodes`.
    pub fn run(
        &mut self,
        lab: &mut Lab,
        provers: &[Prover<G>],
        size: Size,
        nodes: u64,
    ) -> Result<Vec<Costs>, Error> {
        let label = match size {
            Size::Table(bytes) => format!("{}, table of {}", self.board, HumanBytes(bytes as u64)),
            _ => self.board.into(),
        };
        let bar = progress(label, provers.len() * self.positions.len());
        let mut all = Vec::new();
        for prover in provers {
            let mut costs = Costs { proofs: Vec::new(), evicted: false };
            for (game, known) in bar.wrap_iter(self.positions.iter_mut()) {
                let solution = lab.solve_in(size, *game, prover.options.nodes(nodes))?;
                if self.must_end && solution.status == Status::OutOfNodes {
                    return Err(Error::Endless(self.board.into()));
                }
                let proved = solution.answer.proved();
                confirm(self.board, &prover.name, proved, *known)?;
                *known = known.or(proved);
                costs.proofs.push(proved.map(|_| solution.stats.nodes));
                costs.evicted |= solution.stats.evictions > 0;
            }
            all.push(costs);
        }
        Ok(all)
    }
}

/// Fails if a proof contradicts what is known.
pub(super) fn confirm(
    board: &str,
    method: &str,
    proved: Option<Verdict>,
    known: Option<Verdict>,
) -> Result<(), Error> {
    match proved.zip(known) {
        Some((proved, expected)) if proved != expected => {
            Err(Error::WrongProof { board: board.into(), method: method.into(), proved, expected })
        }
        _ => Ok(()),
    }
}

/// What one method spent on each position of a trial.
pub(super) struct Costs {
    /// `None` where it found no proof.
    proofs: Vec<Option<u64>>,
    /// Whether its table was ever too small.
    pub evicted: bool,
}

impl Costs {
    pub fn positions(&self) -> usize {
        self.proofs.len()
    }

    /// The sum, if every position was proved.
    pub fn total(&self) -> Option<u64> {
        self.proofs.iter().copied().sum()
    }

    /// How many positions were proved within `budget`.
    pub fn within(&self, budget: u64) -> usize {
        self.proofs.iter().filter(|&&cost| is_within(cost, budget)).count()
    }

    /// How many were proved within `budget` where `rival`, given the same, has no proof.
    pub fn ahead_of(&self, rival: &Self, budget: u64) -> usize {
        let ahead = |&(own, rival): &_| is_within(own, budget) && !is_within(rival, budget);
        self.beside(rival).filter(ahead).count()
    }

    /// How many were proved for less than `rival` spent, whether or not it found a proof.
    pub fn cheaper_than(&self, rival: &Self) -> usize {
        let cheaper =
            |&(own, rival): &(Option<u64>, _)| own.is_some_and(|own| !is_within(rival, own));
        self.beside(rival).filter(cheaper).count()
    }

    /// The geometric mean of its cost over `rival`'s, on the positions that both proved.
    pub fn ratio_to(&self, rival: &Self) -> Cell {
        let both = self.beside(rival).filter_map(|(own, rival)| own.zip(rival));
        let logs: Vec<_> = both.map(|(own, rival)| (own as f64 / rival as f64).ln()).collect();
        let mean = || (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        (!logs.is_empty()).then(|| Cell::Real(mean(), 2)).into()
    }

    /// The cost that `percent` of the positions stay within, halfway between two costs where it
    /// falls between them. Missing if that many were not proved.
    pub fn percentile(&self, percent: usize) -> Cell {
        let mut sorted: Vec<_> = self.proofs.iter().flatten().collect();
        sorted.sort_unstable();
        let rank = self.positions().saturating_sub(1) * percent;
        match sorted.get(rank / 100).zip(sorted.get(rank.div_ceil(100))) {
            Some((&low, &high)) if (low + high) % 2 == 0 => Cell::Count((low + high) / 2),
            Some((&low, &high)) => Cell::Real((low + high) as f64 / 2.0, 1),
            None => Cell::Missing,
        }
    }

    /// The percentage proved within each power of two, up to the dearest proof.
    pub fn curve(&self) -> impl Iterator<Item = (f64, f64)> {
        let dearest = self.proofs.iter().flatten().max().map_or(0, |cost| cost.ilog2() + 1);
        (0..=dearest).map(|power| {
            let budget = 1 << power;
            (budget as f64, 100.0 * self.within(budget) as f64 / self.positions() as f64)
        })
    }

    fn beside(&self, rival: &Self) -> impl Iterator<Item = (Option<u64>, Option<u64>)> {
        self.proofs.iter().copied().zip(rival.proofs.iter().copied())
    }
}

fn is_within(cost: Option<u64>, budget: u64) -> bool {
    cost.is_some_and(|cost| cost <= budget)
}

/// The plot of [`Costs::curve`]s.
pub(super) fn curves() -> Plot {
    Plot::new("Proofs within a node budget", Axis::Log("node budget"), Axis::Linear("% proved"))
}
