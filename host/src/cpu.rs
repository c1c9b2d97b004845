//! Picks the machine code for a search at run time.

use plybound::{Search, Status};

/// As the search's own `step`, with the same answers and counts, but using `popcnt`, BMI2 and AVX2
/// where the processor has them, unless debug assertions are on. A default x86-64 build may not, and bitboard games lose much by it.
///
/// Only code that is inlined into the walk gains, so mark a game's hot methods `#[inline(always)]`.
pub fn step(search: &mut impl Search, visits: u32) -> Status {
    accelerated(
        search,
        #[inline(always)]
        |search| search.step_inlined(visits),
    )
}

/// Runs `work`, and whatever is inlined into it, with the features that [`step`] uses. The `subject`
/// is an argument so that the compiler still knows that nothing else points to it.
#[inline(always)]
pub fn accelerated<S, T>(subject: S, work: impl FnOnce(S) -> T) -> T {
    Cpu::detect().run(subject, work)
}

/// Whether this processor has the features that [`step`] uses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    has_features: bool,
}

#[cfg(target_arch = "x86_64")]
macro_rules! cpu_with {
    ($($feature:tt),*) => {
        impl Cpu {
            #[inline]
            pub fn detect() -> Self {
                Self { has_features: $(is_x86_feature_detected!($feature))&&* }
            }

            /// Each `work` is compiled at most twice, however many places run it. The compiler may
            /// still inline it where it is small.
            #[inline(always)]
            pub fn run<S, T>(self, subject: S, work: impl FnOnce(S) -> T) -> T {
                $(#[target_feature(enable = $feature)])*
                fn run_with_features<S, T>(subject: S, work: impl FnOnce(S) -> T) -> T {
                    work(subject)
                }

                // A debug build would rather compile quickly, and have only the portable copy.
                if cfg!(not(debug_assertions)) && self.has_features {
                    // SAFETY: the processor has every feature that the function was compiled for.
                    #[allow(unsafe_code)]
                    return unsafe { run_with_features(subject, work) };
                }
                #[cfg(not(debug_assertions))]
                std::hint::cold_path();
                run_portably(subject, work)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
cpu_with!("popcnt", "lzcnt", "bmi1", "bmi2", "avx2");

#[cfg(not(target_arch = "x86_64"))]
impl Cpu {
    pub fn detect() -> Self {
        Self {}
    }

    #[inline(always)]
    pub fn run<S, T>(self, subject: S, work: impl FnOnce(S) -> T) -> T {
        run_portably(subject, work)
    }
}

#[inline(never)]
fn run_portably<S, T>(subject: S, work: impl FnOnce(S) -> T) -> T {
    work(subject)
}

/// Calls [`step`] until the search stops.
pub fn finish(search: &mut impl Search) -> Status {
    loop {
        let status = step(search, u32::MAX);
        if !status.is_running() {
            return status;
        }
    }
}
