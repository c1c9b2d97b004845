//! A cluster's worker against brute force, on random game graphs.

use crate::{answers::random_bytes, properties::jobs::jobs};

#[test]
fn every_bound_is_true_with_any_jobs_and_another_workers_entries() {
    let counts = (0..4_000).map(|seed| jobs(&random_bytes(seed)));
    let [bounds, entries] = counts.fold([0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
    assert!(bounds > 1_000 && entries > 10_000, "{bounds} {entries}");
}
