//! What must hold of a cluster's worker, whatever its jobs and whatever another worker has sent it.

use arbitrary::{Result, Unstructured};
use plybound::{Notation, Random};
use plybound_analysis::{
    Error, Observer, Position, Solve,
    work::{Link, Reply, Request, work},
};
use plybound_tests::{
    after,
    graph::{Graph, RunningGraph, ScoredGraph},
    legal_moves,
    oracle::{MarginOracle, Oracle},
};
use serde_json::{Value, json};

use super::{budget, least_table, move_named};

const REQUESTS: u32 = 8;

/// Every bound and ceiling holds the truth, a move achieves its lower bound, and a job that is not open is
/// answered. Returns how many were answered by a bound alone, and how many entries were passed on.
pub fn jobs(bytes: &[u8]) -> [usize; 2] {
    check_any(&mut Unstructured::new(bytes)).expect("any bytes are a case")
}

fn check_any(bytes: &mut Unstructured<'_>) -> Result<[usize; 2]> {
    let (kind, seed) = (bytes.int_in_range(0..=3)?, bytes.arbitrary()?);
    Ok(match kind {
        0 => check(&ScoredGraph::arbitrary(bytes)?, true, 0, seed),
        1 => {
            let graph = RunningGraph::arbitrary(bytes)?;
            check(&graph, true, least_table(&graph), seed)
        }
        _ => check(&Graph::arbitrary(bytes)?, false, 0, seed),
    })
}

/// Two workers take their turns, and the second gets all that the first gave out.
fn check<G: Notation<Move = u8> + Clone + 'static>(
    root: &G,
    margin: bool,
    least_table: usize,
    seed: u64,
) -> [usize; 2] {
    let verdicts = Oracle::new(root);
    let margins = margin.then(|| MarginOracle::new(root));
    let value =
        |game: &G| margins.as_ref().map_or(verdicts.verdict(game) as i32, |it| it.margin(game));
    let (random, jobs, inbox, outbox) = (Random::new(seed), Vec::new(), Vec::new(), Vec::new());
    let mut manager =
        Manager { root, value: &value, margin, random, left: 0, jobs, inbox, outbox, bounds: 0 };
    let mut question = Solve::default();
    question.margin = margin;
    for _ in 0..2 {
        (manager.left, manager.inbox) = (REQUESTS, manager.outbox.clone());
        let table = least_table.max([0, 512, 8192][manager.random.below(3) as usize]);
        let budget = budget(table, 200_000);
        match work(&Position::new(root.clone()), &question, &budget, &mut manager) {
            Err(Error::Options(reason)) => assert!(reason.contains("4,000 points"), "{reason}"),
            worked => worked.unwrap(),
        }
    }
    [manager.bounds, manager.outbox.len()]
}

struct Manager<'m, G> {
    root: &'m G,
    value: &'m dyn Fn(&G) -> i32,
    margin: bool,
    random: Random,
    left: u32,
    /// The last request, as its positions and their targets.
    jobs: Vec<(G, i32)>,
    inbox: Vec<u64>,
    outbox: Vec<u64>,
    bounds: usize,
}

impl<G: Notation<Move = u8> + Clone> Manager<'_, G> {
    fn job(&mut self) -> Value {
        let (mut game, mut line) = (self.root.clone(), Vec::new());
        while game.outcome().is_none() && self.random.below(3) > 0 {
            let mv = legal_moves(&game)[self.random.below(game.move_count()) as usize];
            line.push(char::from(b'a' + mv));
            game.play(mv);
        }
        let least = match self.margin {
            true => (self.value)(&game).clamp(-3_990, 3_990) + self.random.below(6) as i32 - 2,
            false => self.random.below(2) as i32,
        };
        self.jobs.push((game, least));
        json!({"line": line, "least": least, "expects": self.random.below(2) == 0})
    }

    fn worth(&self, game: &G, mv: &Value) -> i32 {
        let next = after(game, move_named(mv.as_str().unwrap()));
        (self.value)(&next).saturating_mul(if next.mover() == game.mover() { 1 } else { -1 })
    }
}

impl<G> Observer for Manager<'_, G> {}

impl<G: Notation<Move = u8> + Clone> Link for Manager<'_, G> {
    fn receive(&mut self) -> Option<(Request, Vec<u64>)> {
        self.left = self.left.checked_sub(1)?;
        self.jobs.clear();
        // With no time a job stays open, and with this much the time plays no part.
        let seconds = if self.random.below(8) == 0 { 0 } else { 1_000_000 };
        let request = json!({
            "jobs": [self.job(), self.job()],
            "keeps_table": self.random.below(8) > 0,
            "seconds": seconds,
            "job_seconds": seconds,
            "shared_nodes": self.random.below(3),
            "wants_a_guess": self.margin && self.random.below(4) == 0,
        });
        Some((serde_json::from_value(request).unwrap(), std::mem::take(&mut self.inbox)))
    }

    fn send(&mut self, reply: Reply, entries: Vec<u64>) -> bool {
        self.outbox.extend(entries);
        let reply = serde_json::to_value(reply).unwrap();
        let findings = reply["findings"].as_array().unwrap();
        assert!(!findings.is_empty());
        for ((game, least), found) in self.jobs.iter().zip(findings) {
            let [lower, upper] =
                ["lower", "upper"].map(|end| found[end].as_i64().map(|it| it as i32));
            let (lower, upper) = (lower.unwrap_or(i32::MIN), upper.unwrap_or(i32::MAX));
            assert!((lower..=upper).contains(&(self.value)(game)), "{found}");
            if lower > i32::MIN && game.outcome().is_none() {
                assert!(self.worth(game, &found["move"]) >= lower, "{found}");
            }
            let is_answered = lower >= *least || upper < *least;
            assert!(
                is_answered || found["is_open"] == true || game.limits().is_endless(),
                "{found}"
            );
            self.bounds += usize::from(is_answered && lower < upper);
            for split in found["splits"].as_array().unwrap().iter().take(1) {
                let moves = split["moves"].as_array().unwrap();
                assert_eq!(moves.len(), game.move_count() as usize);
                let candidates = moves.iter().take(split["candidates"].as_u64().unwrap() as usize);
                let ceiling = split["ceiling"].as_i64().map_or(i32::MAX, |it| it as i32);
                let most =
                    candidates.map(|it| self.worth(game, &it["move"])).fold(ceiling, i32::max);
                assert!((self.value)(game) <= most, "{found}");
            }
        }
        true
    }
}
