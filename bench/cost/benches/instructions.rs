//! Instruction counts, under Callgrind. `bench/gate` runs this and compares them with the baseline.
#![allow(missing_docs)]

mod workloads;

use iai_callgrind::{library_benchmark, library_benchmark_group, main};
use workloads::Work;

/// Outside the count, as are setting the search up and freeing its memory.
fn print_positions((name, positions, _): (&str, u64, Work)) {
    println!("positions {name} {positions}");
}

macro_rules! benchmark {
    ($($name:ident),*) => {
        #[library_benchmark(teardown = print_positions)]
        $(#[bench::$name(stringify!($name), workloads::$name())])*
        fn search(name: &'static str, mut work: Work) -> (&'static str, u64, Work) {
            (name, work(), work)
        }
    };
}
workloads::with_workloads!(benchmark);

library_benchmark_group!(name = gate; benchmarks = search);
main!(library_benchmark_groups = gate);
