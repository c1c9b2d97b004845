//! What a check measures with.

use core::hint::black_box;

use plybound::{Game, Report, Searcher, Status};

/// Counts what a check does on the board. Only what goes through it counts as instructions, but all of a
/// check counts as flash, RAM and stack.
#[derive(Default)]
#[repr(C)]
pub struct Gauge {
    pub(super) ticks: u64,
    pub(super) positions: u64,
    /// In ticks, for each kind of call.
    pub(super) worst: [u32; 2],
    pub(super) unmet: u32,
    begun: u32,
}

#[derive(Clone, Copy)]
enum Call {
    Step,
    Start,
}

impl Gauge {
    /// Has `search` play against itself, a visit at a time, for so many `moves` or to the end of the game.
    #[inline(always)]
    pub fn play(&mut self, search: &mut impl Searcher, moves: u32) {
        self.play_in_steps(search, moves, 1);
    }

    /// The same, with so many `visits` in each step.
    #[inline(always)]
    pub fn play_in_steps(&mut self, search: &mut impl Searcher, moves: u32, visits: u32) {
        for _ in 0..moves {
            self.step_to_the_end(|| search.step(visits));
            if !self.plays_its_choice(search) {
                return;
            }
        }
    }

    /// Runs `search` a visit at a time until it stops.
    #[inline(always)]
    pub fn finish<S: Searcher>(&mut self, search: &mut S) -> Report<<S::Game as Game>::Move> {
        self.step_to_the_end(|| search.step(1));
        let report = search.report();
        self.count(report.stats.nodes);
        report
    }

    /// Counts `work` as one step. It must take under two billion instructions.
    #[inline(always)]
    pub fn step<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.timed(Call::Step, work)
    }

    /// Counts `work` as one call that starts a search, such as `new`, `play`, `undo` or `restart`.
    #[inline(always)]
    pub fn start<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.timed(Call::Start, work)
    }

    /// Counts each call of `step` as one, until the search stops.
    #[inline(always)]
    pub fn step_to_the_end(&mut self, mut step: impl FnMut() -> Status) {
        while self.step(&mut step).is_running() {}
    }

    /// Adds to the positions, which must not change from the baseline's.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".gauges"), allow(unsafe_code))]
    pub fn count(&mut self, positions: u64) {
        self.positions = self.positions.wrapping_add(positions);
    }

    /// Fails the check unless `condition` holds. Unlike `assert!`, it is no place that can panic.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".gauges"), allow(unsafe_code))]
    pub fn expect(&mut self, condition: bool) {
        self.unmet |= u32::from(!condition);
    }

    /// Out of line, so that the report is not on the stack beneath a step.
    #[inline(never)]
    fn plays_its_choice(&mut self, search: &mut impl Searcher) -> bool {
        let report = search.report();
        self.count(report.stats.nodes);
        let Some(mv) = report.best_move else { return false };
        let is_legal = self.start(|| search.play(mv).is_ok());
        self.expect(is_legal);
        true
    }

    #[inline(always)]
    fn timed<T>(&mut self, call: Call, work: impl FnOnce() -> T) -> T {
        self.begin();
        let result = black_box(work());
        self.end(call);
        result
    }

    /// Out of line, so that what it takes to start is off the stack before the search begins. The position
    /// is hidden from the optimiser, which could otherwise leave out code that others need.
    #[doc(hidden)]
    #[inline(never)]
    pub fn set_up<P, S>(&mut self, position: impl FnOnce() -> P, start: impl FnOnce(P) -> S) -> S {
        let mut position = out_of_line(position);
        black_box(&mut position);
        self.start(|| start(position))
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".gauges"), allow(unsafe_code))]
    fn begin(&mut self) {
        self.begun = ticks();
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".gauges"), allow(unsafe_code))]
    fn end(&mut self, call: Call) {
        let ticks = ticks().wrapping_sub(self.begun);
        self.ticks = self.ticks.wrapping_add(ticks.into());
        let worst = &mut self.worst[call as usize];
        *worst = ticks.max(*worst);
    }
}

#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// On the desktop only the positions are counted.
#[inline(always)]
fn ticks() -> u32 {
    cfg_select! {
        target_os = "none" => { super::board::ticks() }
        _ => { 0 }
    }
}
