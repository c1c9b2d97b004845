//! Picks the machine code for a search at run time.

use plybound::{Search, Status};

/// As the search's own `step`, with the same answers and counts, but using `popcnt`, BMI2 and AVX2
/// where the processor has them. A default x86-64 build may not, and bitboard games lose much by it.
///
/// Only code that is inlined into the walk gains, so mark a game's hot methods `#[inline(always)]`.
pub fn step(search: &mut impl Search, visits: u32) -> Status {
    #[cfg(target_arch = "x86_64")]
    {
        macro_rules! step_if_available {
            ($($feature:tt),*) => {
                $(#[target_feature(enable = $feature)])*
                fn step_with_features(search: &mut impl Search, visits: u32) -> Status {
                    search.step_inlined(visits)
                }

                if $(is_x86_feature_detected!($feature))&&* {
                    // SAFETY: the processor has every feature that the function was compiled for.
                    #[allow(unsafe_code)]
                    return unsafe { step_with_features(search, visits) };
                }
            };
        }
        step_if_available!("popcnt", "lzcnt", "bmi1", "bmi2", "avx2");
    }
    step_portably(search, visits)
}

#[inline(never)]
fn step_portably(search: &mut impl Search, visits: u32) -> Status {
    search.step_inlined(visits)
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
