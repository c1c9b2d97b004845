//! What a pruning search measures of the game's evaluation as it goes, so that nobody has to tune it.

/// The swing and the gain are kept to this fraction of a unit, as they change by little at a time.
const FRACTION_BITS: u32 = 8;
const MOST: i32 = 4000;

#[derive(Clone, Copy, Default)]
pub(super) struct Calibration {
    /// The mean change in the evaluation from one position to the next.
    swing: i32,
    /// The median of what a good move gains.
    gain: i32,
    /// The share of positions in which the mover must respond, out of 65,536.
    forced: u16,
    /// What having the move is worth. An evaluation that ignores it favours whoever moved last, so
    /// lines of odd and even length could not be compared. It is fixed for the length of a pass.
    pub tempo: i16,
}

impl Calibration {
    /// Whether the evaluation has lately changed at all. If not, no move looks poorer than another.
    #[inline(always)]
    pub fn varies(&self) -> bool {
        self.swing > 0
    }

    /// So many eighths of the swing, and at least 1.
    #[inline(always)]
    pub fn margin(&self, eighths: i32) -> i32 {
        (((self.swing >> 3) * eighths) >> FRACTION_BITS) + 1
    }

    /// Those of the power of two that is nearest to the swing.
    #[inline(always)]
    pub fn swing_bits(&self) -> u8 {
        (self.margin(12) as u32 | 1).ilog2() as u8
    }

    /// Half of a move's gain would split it fairly between the players, but 7/16 plays better.
    #[inline(always)]
    pub fn renew_tempo(&mut self) {
        self.tempo = ((self.gain * 7) >> (4 + FRACTION_BITS)) as i16;
    }

    /// Where forced moves are everywhere, as captures are in checkers, extending them all costs more
    /// than it finds.
    #[inline(always)]
    pub fn is_seldom_forced(&self) -> bool {
        self.forced < u16::MAX / 5
    }

    #[inline(always)]
    pub fn observe_position(&mut self, is_forced: bool) {
        self.forced = self.forced - (self.forced >> 8) + 255 * u16::from(is_forced);
    }

    #[inline(always)]
    pub fn observe_change(&mut self, change: i32, decisive_lead: u16) {
        if !self.varies() && change != 0 {
            self.swing = i32::from(decisive_lead).min(MOST) << (FRACTION_BITS - 1);
        }
        self.swing += ((change.abs().min(MOST) << FRACTION_BITS) - self.swing) >> 8;
    }

    /// A position one ply from the horizon stood `lead` above beta. Whenever the gain would have
    /// foretold wrongly whether it cuts off, it takes a step.
    #[inline(always)]
    pub fn observe_result(&mut self, lead: i32, cut_off: bool) {
        let foretold = lead - 2 * i32::from(self.tempo) + (self.gain >> FRACTION_BITS) >= 0;
        let step = (i32::from(cut_off) - i32::from(foretold)) * (self.swing >> 6);
        self.gain = (self.gain + step).clamp(-MOST << FRACTION_BITS, MOST << FRACTION_BITS);
    }
}
