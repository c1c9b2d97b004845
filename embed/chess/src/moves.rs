//! The legal moves.

use core::num::NonZeroU8;

use crate::{
    position::{Chess, TWO_CHECKERS},
    squares::*,
};

/// Two squares. The bits that no square has hold a promotion, and a mark by which `None` takes no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: NonZeroU8,
    to: u8,
}

const MARK: NonZeroU8 = NonZeroU8::new(0x08).unwrap();
/// Added to a pawn's last square, for a rook, a bishop and a knight. A queen adds nothing.
const UNDERPROMOTIONS: [usize; 3] = [0x08, 0x80, 0x88];

impl Move {
    /// The null move.
    pub(crate) const PASS: Self = Self { from: MARK, to: 0 };

    #[inline(always)]
    fn new(from: Square, to: Square) -> Self {
        Self { from: MARK | from as u8, to: to as u8 }
    }

    #[inline(always)]
    pub(crate) fn from(self) -> Square {
        usize::from(self.from.get()) & 0x77
    }

    #[inline(always)]
    pub(crate) fn to(self) -> Square {
        usize::from(self.to) & 0x77
    }

    /// What a pawn becomes, if it promotes.
    #[inline(always)]
    pub(crate) fn promotion(self) -> Piece {
        QUEEN - usize::from(self.to >> 3 & 1 | self.to >> 6 & 2)
    }
}

/// Is handed each move, and says whether to stop.
type Taker<'a> = &'a mut dyn FnMut(Move) -> bool;

/// Lists the moves of one piece after another.
struct Lister<'a> {
    chess: &'a Chess,
    take: Taker<'a>,
    only_noisy: bool,
    from: Square,
    pin: i8,
    /// Whether a pin or a check rules some of this piece's moves out.
    is_bound: bool,
}

impl Chess {
    /// Hands `take` the legal moves, or only the captures and promotions, and says whether it has asked to
    /// stop. The king comes last, since its moves cost most to check.
    #[inline(never)]
    pub(crate) fn list(&self, only_noisy: bool, take: Taker<'_>) -> bool {
        let (side, checker) = (self.side(), usize::from(self.state.checker));
        let mut lister = Lister { chess: self, take, only_noisy, from: 0, pin: 0, is_bound: false };
        // From the far rank, whose men have the most moves and the best.
        for rank in (0..8).take_while(|_| checker != TWO_CHECKERS) {
            let rank = rank ^ (7 * (side ^ 1));
            let (mut files, mut from) = (u32::from(self.men[side][rank & 7]), 16 * rank);
            while files != 0 {
                if files & 1 != 0 && from != self.king(side) {
                    (lister.from, lister.pin) = (from, self.pin(from));
                    lister.is_bound = lister.pin != 0 || checker != NOWHERE;
                    let kind = kind_of(self.on(from));
                    if if kind == PAWN { lister.pawn() } else { lister.piece(kind) } {
                        return true;
                    }
                }
                (files, from) = (files >> 1, from + 1);
            }
        }
        (lister.from, lister.is_bound) = (self.king(side), true);
        lister.piece(KING) || (!only_noisy && checker == NOWHERE && lister.castling())
    }
}

impl Lister<'_> {
    #[inline(always)]
    fn offer(&mut self, to: Square) -> bool {
        (!self.is_bound || self.is_legal(to & 0x77)) && (self.take)(Move::new(self.from, to))
    }

    #[inline(never)]
    fn is_legal(&self, to: Square) -> bool {
        let (king, checker) =
            (self.chess.king(self.chess.side()), usize::from(self.chess.state.checker));
        if self.from == king {
            return self.chess.is_safe(to, king);
        }
        let step = Line::between(king, to).step;
        let blocks = step != 0 && step == Line::between(to, checker).step;
        (self.pin == 0 || self.pin == step) && (checker == NOWHERE || to == checker || blocks)
    }

    #[inline(never)]
    fn piece(&mut self, kind: Piece) -> bool {
        let (chess, slides) = (self.chess, kind != KNIGHT && kind != KING);
        let steps = match kind {
            KNIGHT => &STEPS[8..],
            BISHOP => &STEPS[..4],
            ROOK => &STEPS[4..8],
            _ => &STEPS[..8],
        };
        for &step in steps {
            let mut to = self.from.wrapping_add_signed(step.into());
            while is_on_board(to) {
                let target = chess.on(to);
                let is_wanted = if target == EMPTY {
                    !self.only_noisy
                } else {
                    side_of(target) != chess.side()
                };
                if is_wanted && self.offer(to) {
                    return true;
                } else if target != EMPTY || !slides {
                    break;
                }
                to = to.wrapping_add_signed(step.into());
            }
        }
        false
    }

    #[inline(always)]
    fn pawn(&mut self) -> bool {
        let (chess, side) = (self.chess, self.chess.side());
        let ahead = self.from.wrapping_add_signed(forward(side));
        let promotes = rank_of(ahead) == 7 * (side ^ 1);
        if chess.on(ahead) == EMPTY && (promotes || !self.only_noisy) {
            let (further, is_at_home) =
                (ahead.wrapping_add_signed(forward(side)), rank_of(self.from) == 1 + 5 * side);
            if self.pawn_to(ahead, promotes)
                || (is_at_home && chess.on(further) == EMPTY && self.pawn_to(further, false))
            {
                return true;
            }
        }
        self.pawn_takes(ahead.wrapping_sub(1), promotes) || self.pawn_takes(ahead + 1, promotes)
    }

    #[inline(always)]
    fn pawn_takes(&mut self, to: Square, promotes: bool) -> bool {
        let (chess, target) = (self.chess, self.chess.on(to));
        if target != EMPTY {
            return side_of(target) != chess.side() && self.pawn_to(to, promotes);
        }
        to == chess.state.en_passant.into()
            && is_on_board(to)
            && chess.can_take_en_passant(self.from, to)
            && (self.take)(Move::new(self.from, to))
    }

    #[inline(never)]
    fn pawn_to(&mut self, to: Square, promotes: bool) -> bool {
        self.offer(to)
            || (promotes
                && !self.only_noisy
                && UNDERPROMOTIONS.iter().any(|&bits| self.offer(to | bits)))
    }

    #[inline(never)]
    fn castling(&mut self) -> bool {
        let (chess, king, home) = (self.chess, self.from, self.from & 0x70);
        let rights = chess.state.castling >> (2 * chess.side());
        let is_clear =
            |squares: core::ops::Range<Square>| squares.into_iter().all(|at| chess.on(at) == EMPTY);
        let short =
            rights & 1 != 0 && is_clear(king + 1..king + 3) && chess.is_safe(king + 1, king);
        let long = rights & 2 != 0 && is_clear(home + 1..king) && chess.is_safe(home + 3, king);
        (short && self.offer(king + 2)) || (long && self.offer(home + 2))
    }
}
