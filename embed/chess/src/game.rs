//! Chess as plybound sees it.

use plybound::{Candidates, Game, Hashed, Limits, Player, Verdict};

use crate::{
    LIMITS,
    evaluation::WORTH,
    moves::Move,
    position::{Chess, State},
    squares::*,
};

const FIFTY_MOVES: u8 = 100;
/// Of the key.
const CLOCK_BITS: u64 = 0x7F;

impl Game for Chess {
    type Move = Move;
    type Undo = State;
    type Key = Hashed;

    #[inline(always)]
    fn mover(&self) -> Player {
        if self.state.is_black { Player::Second } else { Player::First }
    }

    fn moves(&self, mut add: impl FnMut(Move)) {
        self.list(false, &mut |mv| {
            add(mv);
            false
        });
    }

    fn play(&mut self, mv: Move) -> State {
        self.make(mv)
    }

    fn undo(&mut self, mv: Move, before: State) {
        self.unmake(mv, &before);
    }

    /// A [`Record`](crate::Record) knows of the third repetition.
    fn outcome(&self) -> Option<Verdict> {
        if !self.list(false, &mut |_| true) {
            Some(if self.must_respond() { Verdict::Loss } else { Verdict::Draw })
        } else {
            (self.state.clock >= FIFTY_MOVES || self.is_dead()).then_some(Verdict::Draw)
        }
    }

    fn key(&self) -> Hashed {
        let State { hash: [low, high], castling, en_passant, clock, .. } = self.state;
        let rights = u32::from(castling) << 8 | u32::from(en_passant);
        let hash = u64::from(high ^ rights.wrapping_mul(0x9E37_79B1)) << 32 | u64::from(low);
        Hashed(hash & !CLOCK_BITS | u64::from(clock))
    }

    #[inline(always)]
    fn limits(&self) -> Limits {
        LIMITS
    }

    #[inline(always)]
    fn is_repetition(&self, key: &Hashed, earlier: &Hashed) -> bool {
        (key.0 ^ earlier.0) & !CLOCK_BITS == 0
    }

    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.list(false, &mut |mv| {
            list.add(mv, self.priority(mv));
            false
        });
    }

    fn evaluate(&self) -> i32 {
        self.lead()
    }

    #[inline(always)]
    fn must_respond(&self) -> bool {
        usize::from(self.state.checker) != NOWHERE
    }

    fn noisy_moves(&mut self, list: &mut Candidates<'_, Move>) {
        self.list(true, &mut |mv| {
            if let priority @ 1.. = self.priority(mv) {
                list.add(mv, priority);
            }
            false
        });
    }

    /// Not with only pawns left, where passing is often the best move.
    fn null_move(&self) -> Option<Move> {
        (self.phase(self.side()) > 0 && !self.must_respond()).then_some(Move::PASS)
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> Option<u32> {
        let to = 8 * rank_of(mv.to()) + file_of(mv.to());
        Some((43 * kind_of(self.on(mv.from())) + to) as u32)
    }
}

impl Chess {
    /// The most valuable victim first, by the least valuable attacker. A quiet move is 0, and one that looks
    /// like losing material is below that.
    #[inline(always)]
    fn priority(&self, mv: Move) -> i16 {
        let (attacker, victim) = (kind_of(self.on(mv.from())), kind_of(self.on(mv.to())));
        if victim == EMPTY && attacker != PAWN { 0 } else { self.gain(mv, attacker, victim) }
    }

    #[inline(never)]
    fn gain(&self, mv: Move, attacker: Piece, victim: Piece) -> i16 {
        let (from, to) = (mv.from(), mv.to());
        let (stake, prize) = (WORTH[attacker & 7], WORTH[victim & 7]);
        if attacker == PAWN && matches!(rank_of(to), 0 | 7) {
            if mv.promotion() == QUEEN { prize + WORTH[QUEEN] } else { -2 }
        } else if victim == EMPTY {
            if file_of(from) == file_of(to) { 0 } else { WORTH[PAWN] }
        } else if stake > prize + WORTH[PAWN] / 2 && !self.is_safe(to, from) {
            -1
        } else {
            prize - attacker as i16
        }
    }

    /// Whether no mate is possible: there is one minor piece at most, or only bishops of one colour.
    fn is_dead(&self) -> bool {
        let both = |kind| self.count(0, kind) + self.count(1, kind);
        if both(PAWN) != 0 || both(ROOK) != 0 || both(QUEEN) != 0 {
            return false;
        }
        let mut colours = 0;
        for square in (0..0x78).filter(|&square| kind_of(self.on(square)) == BISHOP) {
            colours |= 1 << ((rank_of(square) ^ square) & 1);
        }
        both(KNIGHT) + both(BISHOP) <= 1 || (both(KNIGHT) == 0 && colours != 3)
    }
}
