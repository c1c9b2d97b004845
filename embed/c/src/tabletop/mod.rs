//! The Monte Carlo search of a `plybound_tabletop`.

#[cfg(feature = "conformance")]
pub mod conformance;
pub mod game;
mod layout;

use game::Dealt;
use layout::OnBoard;
use plybound::{Limits, Needs, PlayoutFrame, SampledMove, Score, Status, TabletopSearch};

use crate::{
    board::Board,
    findings::{code, stability_code},
    memory::{Lent, Memory},
    monte_carlo,
    searches::{AnySearch, Sampler, Tenant},
    types::*,
    values::Move,
};

pub type CTabletop = TabletopSearch<Dealt<OnBoard>, Lent<PlayoutFrame<Move>>>;

impl Tenant for CTabletop {
    type Description = TabletopRules;
    type Frame = PlayoutFrame<Move>;

    #[inline(always)]
    fn needs(limits: Limits) -> Needs {
        TabletopSearch::<Dealt<OnBoard>, ()>::needs(limits)
    }

    fn check_options(_: &TabletopRules, options: &Options) -> Result<(), Code> {
        monte_carlo::options(options).map(drop)
    }

    #[inline(never)]
    unsafe fn start(
        place: *mut Self,
        board: &'static Board,
        memory: &'static Memory,
        view: *const u8,
        options: &Options,
    ) -> Result<(), Code> {
        let options = monte_carlo::options(options)?;
        // SAFETY: by the contract, and the old search is overwritten without being read.
        board.while_busy(|| unsafe {
            board.set_up(view);
            Self::new_in(&mut *place.cast(), OnBoard::root(board), Lent::new(memory), options);
        });
        Ok(())
    }
}

impl AnySearch for CTabletop {
    fn step(&mut self, visits: u32) -> Status {
        self.step(visits)
    }

    fn findings(&self) -> Findings {
        let advice = self.advice();
        let reward = advice.reward.unwrap_or(0);
        Findings {
            status: code(advice.status),
            has_move: advice.best_move.is_some(),
            score: Score::estimate(reward).value() as i16,
            best_move: advice.best_move.map_or(0, u32::from),
            depth: -1,
            plies: -1,
            nodes: advice.stats.nodes,
            evictions: advice.stats.evictions,
            stability: stability_code(advice.stability),
            playouts: advice.playouts,
            reward,
            ..Findings::default()
        }
    }

    fn as_sampler(&mut self) -> Option<&mut dyn Sampler> {
        Some(self)
    }

    /// It has no position to play the move in.
    fn play(&mut self, _: Move) -> Code {
        PLYBOUND_ERROR_RANGE
    }

    fn undo(&mut self, _: Move) {}

    fn restart(&mut self, _: &Rules, options: &Options) -> Result<(), Code> {
        monte_carlo::options(options).map(|options| self.restart(options))
    }

    unsafe fn reset(
        &mut self,
        board: &'static Board,
        memory: &'static Memory,
        view: *const u8,
        options: &Options,
    ) -> Result<(), Code> {
        // SAFETY: by the contract.
        unsafe { Tenant::start(self, board, memory, view, options) }
    }
}

impl Sampler for CTabletop {
    fn rank(&mut self, list: &mut [Option<SampledMove<Move>>]) {
        self.rank(list);
    }

    unsafe fn next_view(&mut self, view: *const u8) -> Result<(), Code> {
        let board = self.view().0.board;
        // SAFETY: by the contract.
        unsafe {
            board.set_up(view);
            self.start(OnBoard::root(board));
        }
        Ok(())
    }
}
