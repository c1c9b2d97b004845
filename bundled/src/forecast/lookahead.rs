//! Sharper forecasts from a few plies of search, for choices on which much work hangs.

use std::collections::HashMap;

use plybound::games::domineering::contest::Contest;
use plybound_host::accelerated;

use super::{appraisal::Appraisal, weights::Stored};

/// The moves that get a forecast: the prover's, and the defender's, who must be answered in full.
const ANSWERS: usize = 10;
const REPLIES: usize = 20;
/// The replies that are followed further: the dearest few, if they cost near enough the most.
const FOLLOWED_REPLIES: usize = 5;
const NEAR_DEAREST: f32 = 3.0;
const NEAR_CHEAPEST: f32 = 1.5;
/// How much a position's own forecast counts beside the one that comes back from its children.
const OWN_SHARE: f32 = 0.15;
/// The positions that one visit refines, which takes a fraction of a millisecond.
const REFINED_PER_VISIT: u32 = 24;

/// The work on one position's moves. Each visit searches from the top again, and gets further because
/// it remembers all that is finished.
#[derive(Clone, Debug)]
pub struct Lookahead {
    root: Contest,
    finished: HashMap<Contest, f32>,
    allowance: u32,
}

impl Lookahead {
    /// Begins a visit.
    #[inline]
    pub fn resume(earlier: Option<Box<Self>>, root: &Contest) -> Box<Self> {
        let finished = earlier.filter(|it| it.root == *root).map(|it| it.finished);
        let finished = finished.unwrap_or_default();
        Box::new(Self { root: *root, finished, allowance: REFINED_PER_VISIT })
    }

    /// A better estimate of `cost`, the forecast for `contest` with the defender to move, from so many
    /// `rounds` of a reply and its answer. `None` if the visit is over.
    #[inline]
    pub fn refined(&mut self, contest: &Contest, cost: f32, rounds: u8) -> Option<f32> {
        if rounds == 0 {
            return Some(cost);
        } else if let Some(&refined) = self.finished.get(contest) {
            return Some(refined);
        } else if self.allowance == 0 {
            return None;
        }
        let replies = children(contest, REPLIES);
        let Some(&(dearest, _)) = replies.last() else { return Some(cost) };
        let mut total = 0.0;
        for (rank, &(mut cost, reply)) in replies.iter().rev().enumerate() {
            if rank < FOLLOWED_REPLIES && cost > (dearest - NEAR_DEAREST).max(2.0) {
                cost = blend(cost, self.best_answer(&contest.after(reply), cost, rounds - 1)?);
            }
            total = log_sum(total, cost);
        }
        self.allowance = self.allowance.saturating_sub(1);
        Some(*self.finished.entry(*contest).or_insert(blend(cost, total)))
    }

    /// The least refined cost of the prover's likeliest moves, or `cost` if there are none.
    #[inline]
    fn best_answer(&mut self, contest: &Contest, cost: f32, rounds: u8) -> Option<f32> {
        let answers = children(contest, ANSWERS);
        let Some(&(cheapest, _)) = answers.first() else { return Some(cost) };
        let mut rivals = answers.iter().take(2).filter(|it| it.0 < cheapest + NEAR_CHEAPEST);
        rivals.try_fold(f32::MAX, |least, &(cost, answer)| {
            Some(least.min(self.refined(&contest.after(answer), cost, rounds)?))
        })
    }
}

#[inline]
pub fn forecast(contest: &Contest) -> f32 {
    accelerated(
        contest,
        #[inline(always)]
        |contest| Appraisal::new(&Stored, contest, &contest.cuts()).cost(),
    )
}

/// The forecasts after the best-looking moves, each with its square, cheapest first.
#[inline]
fn children(contest: &Contest, most: usize) -> Vec<(f32, u32)> {
    accelerated(
        contest,
        #[inline(always)]
        |contest| {
            let (cuts, mut children) = (contest.cuts(), Vec::<(f32, u32)>::with_capacity(most));
            let appraisal = Appraisal::new(&Stored, contest, &cuts);
            for square in contest.contested_moves().take(most) {
                let cost = appraisal.cost_after(square);
                let place = children.iter().filter(|child| child.0 <= cost).count();
                children.insert(place, (cost, square));
            }
            children
        },
    )
}

fn blend(own: f32, backed_up: f32) -> f32 {
    OWN_SHARE * own + (1.0 - OWN_SHARE) * backed_up
}

/// Near enough log₂(2ᵃ + 2ᵇ). A true logarithm could differ from one machine to the next.
fn log_sum(a: f32, b: f32) -> f32 {
    let closeness = (1.0 - (a - b).abs() / 12.0).max(0.0);
    let cube = closeness * closeness * closeness;
    a.max(b) + cube * cube
}
