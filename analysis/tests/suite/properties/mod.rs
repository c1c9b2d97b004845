//! What must hold in any game. The tests feed these seeded random bytes, and the fuzzer its own.

pub mod books;
pub mod jobs;
pub mod puzzles;
pub mod reviews;

use plybound_analysis::Budget;
use plybound_host::Size;
use plybound_tests::graph::RunningGraph;

pub fn move_named(name: &str) -> u8 {
    name.as_bytes()[0] - b'a'
}

/// The bytes without which an ample budget of nodes might not be enough.
pub fn least_table(graph: &RunningGraph) -> usize {
    if graph.lines() > 1_000 { 1024 } else { 0 }
}

pub fn budget(table: usize, nodes: u64) -> Budget {
    let mut budget = Budget::default();
    (budget.memory, budget.nodes) = (Size::Table(table), Some(nodes));
    budget
}
