//! Searches one sampled position with the game's knowledge stripped away.

use plybound::{
    Driver, Engine, EngineOptions, Game, MarginBounds, Report, Searcher, Solver, SolverOptions,
    Status,
};
use plybound_host::{Heap, Hosted, MemoryError, Pages, Size};

use crate::verify::aim::Aim;

/// The visits between two chances to interrupt.
const SLICE: u32 = 20_000;

#[derive(Default)]
pub(super) struct Found {
    /// Whether the prover gets what the proof needs, if the search has settled that.
    pub is_met: Option<bool>,
    pub nodes: u64,
}

/// The searches have the types of the command's, so that it holds one copy of each walk.
pub(super) fn by_the_rules<G: Game>(
    game: G,
    aim: Aim,
    nodes: u64,
    size: Size,
    pages: &mut Pages,
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<Found, MemoryError> {
    let (limits, mover) = (game.limits(), game.mover());
    let judge = |movers| aim.is_decided_by(mover, movers);
    if aim.by_margin {
        let options = EngineOptions::new(Driver::Margin).history(0).nodes(nodes);
        let needs = |limits| Engine::<Hosted<G>, _>::needs(limits, &options);
        let heap = Heap::within(pages, needs(size.limits_for(&game, needs)), size)?;
        let mut engine = Engine::new(Hosted::new(game).plain(true), heap, options);
        engine.aim_at(aim.target_for(mover));
        Ok(settle(engine, keep_going, |report| judge(report.margin)))
    } else {
        let needs = Solver::<Hosted<G>, _>::needs;
        let heap = Heap::within(pages, needs(size.limits_for(&game, needs)), size)?;
        let solver = Solver::new(
            Hosted::new(game).plain(true),
            heap,
            SolverOptions::for_game(limits).nodes(nodes),
        );
        Ok(settle(solver, keep_going, |report| {
            // With hashed keys, a search that has seen the game to its end still only guesses.
            let last_word = report.answer.verdict().filter(|_| report.status == Status::Finished);
            let exactly = last_word.map(|verdict| MarginBounds::exactly(verdict as i32));
            judge(exactly.unwrap_or(report.certificate.bounds().into()))
        }))
    }
}

fn settle<S: Searcher>(
    mut search: S,
    keep_going: &mut dyn FnMut() -> bool,
    judge: impl Fn(&Report<<S::Game as Game>::Move>) -> Option<bool>,
) -> Found {
    loop {
        let status = plybound_host::step(&mut search, SLICE);
        let report = search.report();
        let is_met = judge(&report);
        if is_met.is_some() || !status.is_running() || !keep_going() {
            return Found { is_met, nodes: report.stats.nodes };
        }
    }
}
