//! Wall time for the work that `instructions.rs` counts.
#![allow(missing_docs)]

mod workloads;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

macro_rules! benchmark {
    ($($name:ident),*) => {
        fn searches(criterion: &mut Criterion) {
            $(criterion.bench_function(stringify!($name), |bencher| {
                bencher.iter_batched_ref(workloads::$name, |work| work(), BatchSize::PerIteration);
            });)*
        }
    };
}
workloads::with_workloads!(benchmark);

criterion_group!(name = time; config = Criterion::default().sample_size(20); targets = searches);
criterion_main!(time);
