//! Each search on a board, under the gate. `embed/check firmware` runs this.

mod bundled;
mod handheld;
mod sampling;
mod whole_games;

use bundled::*;
use handheld::*;
use sampling::*;
use whole_games::*;

const STACK: u64 = 1024;
/// The search by parts works on copies of the game.
const SUM_STACK: u64 = 2048;
/// The flash of `handheld_by_hand` and its instructions for each position, and the flash of `handheld_rules`.
const BY_HAND: u64 = 4_844;
const EACH_BY_HAND: u64 = 8_792;
const RULES: u64 = 1_538;
/// About the worst step of `ultimate_unlearned`. Learning and starting a search may take twice that.
const UNLEARNED: u64 = 8_831;

/// Every check fits in a micro:bit's RAM, and counts the positions that the desktop does.
macro_rules! checks {
    ($($name:ident on $($board:ident),+ { $($limits:tt)* })+) => {
        plybound_gate::firmware! {
            $($name on $($board),+ { ram: 15 * 1024, as_on_the_desktop: true, $($limits)* })+
        }
    };
}

checks! {
    exact_domineering on CortexM0 { stack: STACK, panics: 0, flash: 15_000 }
    exact_domineering on RiscV { stack: STACK, panics: 0 }
    standard_domineering on CortexM0 { stack: STACK, panics: 0 }
    horizon_domineering on CortexM0, RiscV { stack: STACK, panics: 0 }
    best_domineering on CortexM0, RiscV { stack: STACK, panics: 0 }
    sum_domineering on CortexM0, RiscV { stack: SUM_STACK, panics: 0 }
    exact_connect4 on CortexM0, RiscV { stack: STACK, panics: 0 }
    best_connect4 on CortexM0, RiscV { stack: STACK, panics: 0 }
    weights_connect4 on CortexM0, RiscV { stack: STACK, panics: 0 }
    book_connect4 on CortexM0, RiscV { stack: STACK, panics: 0 }
    exact_checkers on CortexM0, RiscV { stack: STACK, panics: 0 }
    best_checkers on CortexM0, RiscV { stack: STACK, panics: 0 }
    pn_checkers on CortexM0, RiscV { stack: STACK, panics: 0 }
    tables_checkers on CortexM0, RiscV { stack: STACK, panics: 0 }
    best_reversi on CortexM0, RiscV { stack: STACK, panics: 0 }
    margin_reversi on CortexM0, RiscV { stack: STACK, panics: 0 }
    monte_carlo_connect4 on CortexM0, RiscV { stack: STACK, panics: 0 }
    tabletop_ludo on CortexM0, RiscV { stack: STACK, panics: 0 }
    selective_territory on CortexM0, RiscV { stack: STACK, panics: 0 }

    chess on CortexM0, CortexM4, RiscV { stack: STACK, panics: 0, flash: 32_000 }
    ultimate_unlearned on CortexM0 { stack: STACK }
    ultimate on CortexM0 { stack: STACK, worst_step: 2 * UNLEARNED, worst_start: 2 * UNLEARNED }
    ultimate_unindexed on CortexM0 { stack: STACK, worst_step: 2 * UNLEARNED, worst_start: 2 * UNLEARNED }
    ultimate_tiny on CortexM0 { stack: STACK, worst_step: 2 * UNLEARNED, worst_start: 2 * UNLEARNED }

    handheld_by_hand on CortexM0 {}
    handheld_no_table on CortexM0 {
        stack: STACK, panics: 0, flash: BY_HAND + 6_800, instructions: 47_030 * EACH_BY_HAND * 120 / 100
    }
    handheld_table on CortexM0 {
        stack: STACK, panics: 0, flash: BY_HAND + 10_100, instructions: 26_150 * EACH_BY_HAND * 120 / 100
    }
    handheld_learning on CortexM0 {
        stack: STACK, panics: 0, flash: BY_HAND + 12_700, instructions: 22_331 * EACH_BY_HAND * 140 / 100
    }
    handheld_default on CortexM0 { stack: STACK, panics: 0, flash: BY_HAND + 16_400 }
    handheld_rules on CortexM0 {}
    handheld_monte_carlo on CortexM0 { stack: STACK, panics: 0, flash: RULES + 7_350 }
}
