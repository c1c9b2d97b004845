//! Picks the machine code for a search at run time.

use plybound::{Search, Status};

/// As the search's own `step`, with the same answers and counts, but using `popcnt`, BMI2 and AVX2
/// where the processor has them. A default x86-64 build may not, and bitboard games lose much by it.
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
    #[cfg(target_arch = "x86_64")]
    {
        macro_rules! run_if_available {
            ($($feature:tt),*) => {
                $(#[target_feature(enable = $feature)])*
                fn run_with_features<S, T>(subject: S, work: impl FnOnce(S) -> T) -> T {
                    work(subject)
                }

                if $(is_x86_feature_detected!($feature))&&* {
                    // SAFETY: the processor has every feature that the function was compiled for.
                    #[allow(unsafe_code)]
                    return unsafe { run_with_features(subject, work) };
                }
            };
        }
        run_if_available!("popcnt", "lzcnt", "bmi1", "bmi2", "avx2");
    }
    run_portably(subject, work)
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
