//! A game whose methods are C functions.

use core::ffi::c_void;

use plybound::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, Player, Verdict,
};

use crate::{
    types::{self, *},
    values::{FeatureSet, Key, Move, MoveList},
};

type Lister = Option<unsafe extern "C" fn(*const c_void, *mut MoveList)>;

/// Where a position of a C game is kept: in a search's buffer, or on the heap for the conformance check.
///
/// # Safety
/// The address is always of a position that the rules' callbacks accept. Every `unsafe` block in
/// this file rests on that.
pub unsafe trait Position {
    type Undo;

    fn rules(&self) -> &Rules;
    fn address(&self) -> *const c_void;
    fn play(&mut self, mv: u32) -> Self::Undo;
    fn undo(&mut self, mv: u32, undo: Self::Undo);
    /// Notes that a callback has given an impossible answer.
    fn note_fault(&self, what: &'static str);
}

#[derive(Clone)]
pub struct Callbacks<P>(pub P);

impl<P: Position> Callbacks<P> {
    fn ask<T>(&self, callback: Option<unsafe extern "C" fn(*const c_void) -> T>) -> Option<T> {
        callback.map(|callback| unsafe { callback(self.0.address()) })
    }

    /// Lets a callback narrow a range.
    fn narrow(
        &self,
        callback: Option<unsafe extern "C" fn(*const c_void, *mut i32, *mut i32)>,
        (mut least, mut most): (i32, i32),
    ) -> (i32, i32) {
        if let Some(callback) = callback {
            unsafe { callback(self.0.address(), &mut least, &mut most) }
        }
        (least, most)
    }

    fn list(&self, callback: Lister, add: &mut dyn FnMut(Move, i16)) {
        if let Some(callback) = callback {
            unsafe { callback(self.0.address(), &mut MoveList(add)) }
        }
    }

    /// Notes a fault, and gives something harmless to go on with until the step ends.
    #[inline(always)]
    fn fault<T>(&self, what: &'static str, stand_in: T) -> T {
        self.0.note_fault(what);
        stand_in
    }

    fn verdict(&self, code: types::Verdict) -> Verdict {
        match code {
            PLYBOUND_LOSS => Verdict::Loss,
            PLYBOUND_DRAW => Verdict::Draw,
            PLYBOUND_WIN => Verdict::Win,
            _ => self.fault("outcome or bounds gives a number that is no verdict", Verdict::Draw),
        }
    }

    /// Out of line, since a search asks for the margin in many places only to see if there is one.
    #[inline(never)]
    fn final_margin(&self) -> i32 {
        let Some(verdict) = self.outcome() else { return 0 };
        match self.ask(self.0.rules().margin) {
            Some(margin) if margin.signum() == verdict as i32 => margin,
            _ => self.fault("the sign of margin does not agree with outcome", verdict as i32),
        }
    }
}

pub fn limits(rules: &Rules) -> Limits {
    let (plies, moves) = (rules.max_plies as u16, rules.max_moves as u16);
    let limits = if rules.flags & PLYBOUND_ENDLESS != 0 {
        Limits::endless(plies, moves)
    } else {
        Limits::new(plies, moves)
    };
    match rules.stacked_moves {
        0 => limits,
        total => limits.with_stacked_moves(total),
    }
}

fn fits(key: &Key, bits: u32) -> bool {
    let (word, bit) = (bits as usize / 64, bits % 64);
    let mut beyond = key.iter().skip(word);
    beyond.next().is_none_or(|partly| partly >> bit == 0) && beyond.all(|&word| word == 0)
}

impl<P: Position> Game for Callbacks<P> {
    type Move = Move;
    type Undo = P::Undo;
    type Key = Key;

    fn mover(&self) -> Player {
        match self.ask(self.0.rules().mover) {
            Some(0) => Player::First,
            Some(1) => Player::Second,
            _ => self.fault("mover gives neither 0 nor 1", Player::First),
        }
    }

    fn moves(&self, mut add: impl FnMut(Move)) {
        self.list(self.0.rules().moves, &mut |mv, _| add(mv));
    }

    fn play(&mut self, mv: Move) -> P::Undo {
        self.0.play(mv.into())
    }

    fn undo(&mut self, mv: Move, undo: P::Undo) {
        self.0.undo(mv.into(), undo);
    }

    fn outcome(&self) -> Option<Verdict> {
        let code = self.ask(self.0.rules().outcome)?;
        (code != PLYBOUND_UNKNOWN).then(|| self.verdict(code))
    }

    fn key(&self) -> Key {
        let mut words = Key::default();
        if let Some(key) = self.0.rules().key {
            unsafe { key(self.0.address(), words.as_mut_ptr()) }
        }
        if !fits(&words, self.key_bits()) {
            self.0.note_fault("a key is wider than key_bits");
        }
        words
    }

    #[inline(always)]
    fn margin(&self) -> Option<i32> {
        let has_one = cfg!(feature = "margins") && self.0.rules().margin.is_some();
        has_one.then(|| self.final_margin())
    }

    fn limits(&self) -> Limits {
        limits(self.0.rules())
    }

    fn key_bits(&self) -> u32 {
        self.0.rules().key_bits
    }

    fn key_is_exact(&self) -> bool {
        self.0.rules().flags & PLYBOUND_HASHED == 0
    }

    fn may_repeat(&self) -> bool {
        self.0.rules().is_endless()
    }

    fn bounds(&self) -> Bounds {
        let (least, most) = self.narrow(self.0.rules().bounds, (PLYBOUND_LOSS, PLYBOUND_WIN));
        match (self.verdict(least), self.verdict(most)) {
            (least, most) if least > most => self.fault("bounds are crossed", Bounds::UNKNOWN),
            (Verdict::Loss, most) => Bounds::at_most(most),
            (least, Verdict::Win) => Bounds::at_least(least),
            _ => Bounds::exactly(Verdict::Draw),
        }
    }

    fn margin_bounds(&self) -> MarginBounds {
        let (least, most) = self.narrow(self.0.rules().margin_bounds, (i32::MIN, i32::MAX));
        let by_verdict = MarginBounds::from(self.bounds());
        let least = least.max(by_verdict.lower().unwrap_or(i32::MIN));
        let most = most.min(by_verdict.upper().unwrap_or(i32::MAX));
        if least > most {
            self.0.note_fault("margin_bounds are crossed, or contradict bounds");
        }
        MarginBounds::between(least, most)
    }

    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.list(self.0.rules().moves, &mut |mv, priority| list.add(mv, priority));
    }

    fn move_index(&self, mv: Move) -> Option<u32> {
        Some(match self.0.rules().move_index {
            Some(index) => unsafe { index(self.0.address(), mv.into()) },
            None => mv.into(),
        })
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        cfg!(feature = "learning")
    }

    fn evaluate(&self) -> i32 {
        self.ask(self.0.rules().evaluate).unwrap_or(0)
    }

    fn decisive_lead(&self) -> u16 {
        match self.0.rules().decisive_lead {
            0 => 100,
            lead => lead as u16,
        }
    }

    fn feature_layout(&self) -> FeatureLayout {
        let &Rules { columns, rows, planes, extra_features, .. } = self.0.rules();
        FeatureLayout::board(columns, rows, planes).with_extra(extra_features.into())
    }

    fn features(&self, features: &mut Features<'_>) {
        if let Some(list) = self.0.rules().features {
            unsafe { list(self.0.address(), &mut FeatureSet(features)) }
        }
    }

    fn must_respond(&self) -> bool {
        self.ask(self.0.rules().must_respond).unwrap_or(false)
    }

    fn noisy_moves(&mut self, list: &mut Candidates<'_, Move>) {
        self.list(self.0.rules().noisy_moves, &mut |mv, priority| list.add(mv, priority));
    }

    fn null_move(&self) -> Option<Move> {
        let (offers, mut mv) = (self.0.rules().null_move?, 0);
        unsafe { offers(self.0.address(), &mut mv) }.then(|| mv.into())
    }

    #[inline(always)]
    fn wants_pruning(&self) -> bool {
        cfg!(feature = "pruning")
    }

    fn waiting_move_count(&self) -> Option<u32> {
        self.ask(self.0.rules().waiting_move_count)
    }
}
