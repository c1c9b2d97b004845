//! The forecasts for a position and its children, which share most of the work.

use plybound::games::domineering::contest::{Contest, Cuts, MOVE};

use super::{
    network::{INPUTS, Network, hidden_units, inputs, output},
    windows::{Domino, Windows},
};

/// The cost of a position that the bounds prove.
pub const PROVED: f32 = -2.0;

pub struct Appraisal<'a, N: Network> {
    network: &'a N,
    contest: &'a Contest,
    cuts: &'a [Cuts; 2],
    pub windows: Windows,
    sums: N::Sums,
    free: i32,
}

impl<'a, N: Network> Appraisal<'a, N> {
    /// `cuts` are those of `contest`.
    #[inline(always)]
    pub fn new(network: &'a N, contest: &'a Contest, cuts: &'a [Cuts; 2]) -> Self {
        let windows = Windows::new(contest.shape(), &cuts[1]);
        let mut sums = N::Sums::default();
        windows.each(
            #[inline(always)]
            |pattern| sums = network.with_window(sums, pattern),
        );
        Self { network, contest, cuts, windows, sums, free: contest.free_squares() }
    }

    #[inline(always)]
    pub fn inputs(&self) -> [f32; INPUTS] {
        inputs(
            N::balance(self.sums, N::Sums::default()),
            [self.cuts[0].best(), self.cuts[1].best()],
            self.free,
        )
    }

    #[inline(always)]
    pub fn cost(&self) -> f32 {
        self.forecast(self.contest.is_provers_turn(), &self.inputs())
    }

    /// The cost after the mover plays at `square`.
    #[inline(always)]
    pub fn cost_after(&self, square: u32) -> f32 {
        let ([provers, defenders], is_along) = (self.cuts, self.contest.is_provers_turn());
        let (line, offset) = self.contest.locate(square);
        let (strips, domino) = if is_along {
            let strips = [provers.after_across(offset, line), defenders.after_along(line, offset)];
            (strips, Domino { line, offset, is_along })
        } else {
            let strips = [provers.after_along(line, offset), defenders.after_across(offset, line)];
            (strips, Domino { line: offset, offset: line, is_along })
        };
        if strips[0] > if is_along { MOVE } else { 0 } {
            return PROVED;
        }
        let (mut gained, mut lost) = (self.sums, N::Sums::default());
        self.windows.each_change(
            domino,
            #[inline(always)]
            |before, after| {
                lost = self.network.with_window(lost, before);
                gained = self.network.with_window(gained, after);
            },
        );
        self.forecast(!is_along, &inputs(N::balance(gained, lost), strips, self.free - 2))
    }

    #[inline(always)]
    fn forecast(&self, is_provers_turn: bool, inputs: &[f32; INPUTS]) -> f32 {
        let layers = self.network.layers(is_provers_turn);
        output(layers, &hidden_units(layers, inputs))
    }
}
