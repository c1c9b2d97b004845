//! Which squares the opponent attacks.

use crate::{
    position::{Chess, TWO_CHECKERS},
    squares::*,
};

impl Chess {
    /// The opponent's piece that attacks `target` from the direction of `step`, as if the two `vacated`
    /// squares were empty; or `NOWHERE`.
    pub(crate) fn attacker_along(
        &self,
        target: Square,
        step: isize,
        vacated: Square,
        too: Square,
    ) -> Square {
        let mut square = target;
        loop {
            square = square.wrapping_add_signed(step);
            if !is_on_board(square) {
                return NOWHERE;
            }
            let piece = self.on(square);
            if piece != EMPTY && square != vacated && square != too {
                let attacks =
                    side_of(piece) != self.side() && Line::between(square, target).suits(piece);
                return if attacks { square } else { NOWHERE };
            }
        }
    }

    /// Whether the opponent's piece on `from` attacks `target`, as if `vacated` were empty.
    #[inline(always)]
    fn attacks(&self, from: Square, target: Square, vacated: Square) -> bool {
        let line = Line::between(target, from);
        Line::between(from, target).suits(self.on(from))
            && (line.step == 0
                || self.attacker_along(target, line.step.into(), vacated, NOWHERE) == from)
    }

    /// One of the opponent's pieces that attack `target`, as if `vacated` were empty, other than that on
    /// `known`; or `NOWHERE`.
    pub(crate) fn attacker(&self, target: Square, vacated: Square, known: Square) -> Square {
        let mut first = 0;
        for &files in &self.men[self.side() ^ 1] {
            let (mut files, mut from) = (u32::from(files), first);
            while files != 0 {
                if files & 1 != 0 && self.attacks(from, target, vacated) && from != known {
                    return from;
                }
                (files, from) = (files >> 1, from + 1);
            }
            first += 16;
        }
        NOWHERE
    }

    #[inline(always)]
    pub(crate) fn is_safe(&self, target: Square, vacated: Square) -> bool {
        self.attacker(target, vacated, NOWHERE) == NOWHERE
    }

    pub(crate) fn checker(&self) -> Square {
        let king = self.king(self.side());
        let first = self.attacker(king, NOWHERE, NOWHERE);
        if self.attacker(king, NOWHERE, first) == NOWHERE { first } else { TWO_CHECKERS }
    }

    /// The same, far quicker, just after an ordinary move.
    #[inline(always)]
    pub(crate) fn checker_after(&self, from: Square, to: Square) -> Square {
        let king = self.king(self.side());
        let uncovered = match Line::between(king, from).step {
            0 => NOWHERE,
            step => self.attacker_along(king, step.into(), NOWHERE, NOWHERE),
        };
        match (self.attacks(to, king, NOWHERE), uncovered) {
            (false, _) => uncovered,
            (true, _) if uncovered == NOWHERE || uncovered == to => to,
            (true, _) => TWO_CHECKERS,
        }
    }

    /// The step from the mover's king towards the piece on `square`, if that is pinned; else 0.
    #[inline(always)]
    pub(crate) fn pin(&self, square: Square) -> i8 {
        let king = self.king(self.side());
        let step = Line::between(king, square).step;
        let pinner = if step == 0 {
            NOWHERE
        } else {
            self.attacker_along(king, step.into(), square, NOWHERE)
        };
        if pinner != NOWHERE && Line::between(square, pinner).step == step { step } else { 0 }
    }

    /// Whether a pawn of the mover's is on `from`, and may take the one that has just `passed` a square.
    /// That empties two squares, so it can uncover a check that no pin shows.
    pub(crate) fn can_take_en_passant(&self, from: Square, passed: Square) -> bool {
        let (king, victim) = (self.king(self.side()), passed ^ 0x10);
        let uncovers = |vacated| {
            let step = Line::between(king, vacated).step;
            step != 0
                && step != Line::between(king, passed).step
                && self.attacker_along(king, step.into(), from, victim) != NOWHERE
        };
        let checker = usize::from(self.state.checker);
        is_on_board(from)
            && self.on(from) == piece_of(self.side(), PAWN)
            && (checker == NOWHERE || checker == victim)
            && !uncovers(from)
            && !uncovers(victim)
    }
}
