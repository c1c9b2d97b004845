//! The gate on instructions, on the desktop.

#[doc(hidden)]
mod callgrind;
#[doc(hidden)]
mod run;

use plybound::{EngineOptions, Game, Searcher, SolverOptions};
use plybound_host::{MemoryError, Size};

/// Work that is set up and ready. Only the call is counted, on all threads. It returns the positions
/// expanded, or any other number that must not change.
pub type Work = Box<dyn FnMut() -> u64>;

const TABLE: Size = Size::Table(256 << 10);

/// A [`Solver`](plybound::Solver)'s search of `game`, with a table of 256 KiB.
pub fn solve<G: Game + 'static>(game: G, options: SolverOptions<G>) -> Work {
    search(plybound_host::solver(game, TABLE, options))
}

/// An [`Engine`](plybound::Engine)'s search of `game`, with a table of 256 KiB.
pub fn choose<G: Game + 'static>(game: G, options: EngineOptions) -> Work {
    search(plybound_host::engine(game, TABLE, options))
}

/// Any search, as `plybound_host` makes it. It runs as portable code, whatever the processor can do.
///
/// # Panics
/// If the search could not have its memory.
pub fn search(searcher: Result<impl Searcher + 'static, MemoryError>) -> Work {
    let mut searcher = searcher.unwrap_or_else(|error| panic!("{error}"));
    Box::new(move || {
        while searcher.step(u32::MAX).is_running() {}
        searcher.report().stats.nodes
    })
}

/// Defines `main` as the gate on these functions, each of which returns a [`Work`]. Its baseline is
/// `baseline.tsv`, and it needs `valgrind` and `iai-callgrind-runner` 0.16.1.
///
/// ```ignore
/// fn opening() -> plybound_gate::Work {
///     plybound_gate::solve(MyGame::default(), Default::default())
/// }
///
/// plybound_gate::gate!(opening);
/// ```
///
/// One whose name ends in `_avx2` is left out on a processor that lacks the features of
/// [`plybound_host::step`].
#[macro_export]
#[allow(clippy::crate_in_macro_def, reason = "the functions are the caller's")]
macro_rules! gate {
    ($($name:ident),+ $(,)?) => {
        mod __gate {
            use $crate::{Work as __Work, __private::{iai_callgrind, print_positions as __print}};

            #[iai_callgrind::library_benchmark(teardown = __print)]
            $(#[bench::$name(stringify!($name), crate::$name())])+
            fn __work(name: &'static str, mut work: __Work) -> (&'static str, u64, __Work) {
                (name, work(), work)
            }

            iai_callgrind::library_benchmark_group!(name = __group; benchmarks = __work);
            iai_callgrind::main!(
                config = $crate::__private::config();
                library_benchmark_groups = __group
            );

            pub(super) const __BENCHMARKS: fn() = main;
        }

        fn main() -> ::std::process::ExitCode {
            $crate::__private::main(env!("CARGO_MANIFEST_DIR"), __gate::__BENCHMARKS)
        }
    };
}

pub mod hidden {
    pub use iai_callgrind;

    pub use super::{
        callgrind::{config, print_positions},
        run::main,
    };
}
