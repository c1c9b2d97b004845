//! A game whose methods are C functions.

use core::{cell::Cell, ffi::c_void, ptr};

use plybound::{Bounds, Candidates, Game, Limits, Player, Verdict};

use crate::types::{self, *};

/// The widest key. The table stores only the words that `key_bits` reaches.
pub type Key = [u64; 4];
/// Bytes, so that a slot of the move stack needs no padding.
pub type Move = [u8; 4];

/// The list that a callback is filling.
pub struct MoveList<'a>(pub &'a mut dyn FnMut(Move, i16));

type Lister = Option<unsafe extern "C" fn(*const c_void, *mut MoveList)>;

/// The part of a buffer that belongs to the game.
pub struct Board {
    /// They have passed [`Rules::check`].
    pub rules: Rules,
    pub position: *mut u8,
    /// A ring of `record_count` undo records, each of `record_bytes`. A move played for good leaves
    /// its record behind, to be overwritten.
    pub records: *mut u8,
    pub record_bytes: usize,
    pub record_count: usize,
    pub is_faulty: Cell<bool>,
}

pub struct Callbacks {
    board: &'static Board,
    next_record: usize,
}

impl Callbacks {
    /// # Safety
    /// The board's pointers are to as many bytes as it says, which nothing else uses, with a
    /// position that its callbacks accept. Every `unsafe` block in this file rests on that.
    pub unsafe fn new(board: &'static Board) -> Self {
        Self { board, next_record: 0 }
    }

    fn ask<T>(&self, callback: Option<unsafe extern "C" fn(*const c_void) -> T>) -> Option<T> {
        callback.map(|callback| unsafe { callback(self.board.position.cast()) })
    }

    fn list(&self, callback: Lister, add: &mut dyn FnMut(Move, i16)) {
        if let Some(callback) = callback {
            unsafe { callback(self.board.position.cast(), &mut MoveList(add)) }
        }
    }

    fn record(&self) -> *mut u8 {
        self.board.records.wrapping_add(self.next_record * self.board.record_bytes)
    }

    /// Notes a fault, and gives something harmless to go on with until the step ends.
    fn fault<T>(&self, stand_in: T) -> T {
        self.board.is_faulty.set(true);
        stand_in
    }

    fn verdict(&self, code: types::Verdict) -> Verdict {
        match code {
            PLYBOUND_LOSS => Verdict::Loss,
            PLYBOUND_DRAW => Verdict::Draw,
            PLYBOUND_WIN => Verdict::Win,
            _ => self.fault(Verdict::Draw),
        }
    }
}

impl Game for Callbacks {
    type Move = Move;
    type Undo = ();
    type Key = Key;

    fn mover(&self) -> Player {
        match self.ask(self.board.rules.mover) {
            Some(0) => Player::First,
            Some(1) => Player::Second,
            _ => self.fault(Player::First),
        }
    }

    fn moves(&self, mut add: impl FnMut(Move)) {
        self.list(self.board.rules.moves, &mut |mv, _| add(mv));
    }

    fn play(&mut self, mv: Move) {
        let Board { rules, position, record_count, .. } = self.board;
        if rules.undo.is_none() {
            unsafe {
                ptr::copy_nonoverlapping(*position, self.record(), rules.position_bytes as usize);
            }
        }
        if let Some(play) = rules.play {
            unsafe { play(position.cast(), u32::from_ne_bytes(mv), self.record().cast()) }
        }
        self.next_record =
            Some(self.next_record + 1).filter(|next| next < record_count).unwrap_or(0);
    }

    fn undo(&mut self, mv: Move, (): ()) {
        let Board { rules, position, record_count, .. } = self.board;
        self.next_record = self.next_record.checked_sub(1).unwrap_or(record_count - 1);
        match rules.undo {
            Some(undo) => unsafe {
                undo(position.cast(), u32::from_ne_bytes(mv), self.record().cast());
            },
            None => unsafe {
                ptr::copy_nonoverlapping(self.record(), *position, rules.position_bytes as usize);
            },
        }
    }

    fn outcome(&self) -> Option<Verdict> {
        let code = self.ask(self.board.rules.outcome)?;
        (code != PLYBOUND_UNKNOWN).then(|| self.verdict(code))
    }

    fn key(&self) -> Key {
        let mut words = Key::default();
        if let Some(key) = self.board.rules.key {
            unsafe { key(self.board.position.cast(), words.as_mut_ptr()) }
        }
        words
    }

    fn limits(&self) -> Limits {
        self.board.rules.limits()
    }

    fn key_bits(&self) -> u32 {
        self.board.rules.key_bits
    }

    fn key_is_exact(&self) -> bool {
        self.board.rules.flags & PLYBOUND_HASHED == 0
    }

    fn may_repeat(&self) -> bool {
        self.board.rules.flags & PLYBOUND_ENDLESS != 0
    }

    fn bounds(&self) -> Bounds {
        let (mut least, mut most) = (PLYBOUND_LOSS, PLYBOUND_WIN);
        if let Some(bounds) = self.board.rules.bounds {
            unsafe { bounds(self.board.position.cast(), &mut least, &mut most) }
        }
        match (self.verdict(least), self.verdict(most)) {
            (least, most) if least > most => self.fault(Bounds::UNKNOWN),
            (Verdict::Loss, most) => Bounds::at_most(most),
            (least, Verdict::Win) => Bounds::at_least(least),
            _ => Bounds::exactly(Verdict::Draw),
        }
    }

    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.list(self.board.rules.moves, &mut |mv, priority| list.add(mv, priority));
    }

    fn evaluate(&self) -> i32 {
        self.ask(self.board.rules.evaluate).unwrap_or(0)
    }

    fn must_respond(&self) -> bool {
        self.ask(self.board.rules.must_respond).unwrap_or(false)
    }

    fn noisy_moves(&mut self, list: &mut Candidates<'_, Move>) {
        self.list(self.board.rules.noisy_moves, &mut |mv, priority| list.add(mv, priority));
    }
}
