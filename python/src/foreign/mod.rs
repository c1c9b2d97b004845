//! A game that is written in Python, as one Rust type, so that each search is compiled for it once.
//!
//! [`Game`]'s methods cannot fail. So an exception unwinds through the search to [`Foreign::with`],
//! and no answer can be made from what a failed call did not return.

mod answers;
mod cursor;
pub mod encoding;
mod keys;
mod moves;
mod object;
mod part;
mod settings;
mod trial;
mod twins;

use std::{cell::RefCell, fmt, rc::Rc};

use plybound::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, Notation, Player, Random, Verdict,
};
use plybound_analysis::Position;
use plybound_check::{Conformance, Fault};
use pyo3::prelude::*;

use crate::error::{GameError, Repeats, caught, raise};
use cursor::{Cursor, Node};
use moves::Move;
use object::{Object, Traits};
pub use part::Part;
pub use settings::{Settings, Work};
use twins::{Likeness, Meetings};

/// Of the memory for keys, the share that follows them for [`Foreign::test`], within these ends.
const MEETINGS_SHARE: usize = 16;
const MEETINGS_BYTES: [usize; 2] = [64 << 10, 4 << 20];
/// The lines that are played and taken back before any key is numbered.
const REHEARSED_PLIES: [u16; 2] = [1, 8];
/// How often a line is searched for a position that has come round.
const PLIES_PER_LOOK_BACK: usize = 64;

thread_local! {
    /// The root of the work in hand, for the two traits whose methods are given no position.
    static ROOT: RefCell<Option<Foreign>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Foreign {
    node: Rc<Node>,
    cursor: Rc<RefCell<Cursor>>,
    meetings: Rc<RefCell<Meetings>>,
    traits: Traits,
}

impl Foreign {
    /// Does `work` on a `plybound._game.Methods`.
    pub fn with<T>(
        methods: &Bound<PyAny>,
        settings: Settings,
        work: impl FnOnce(&Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let (object, traits) = Object::new(methods, &settings)?;
        let cursor = Rc::new(Cursor::new(object, traits.is_checked).into());
        let [least, most] = MEETINGS_BYTES;
        let bytes = (settings.key_bytes / MEETINGS_SHARE).clamp(least, most);
        let is_followed = !traits.is_checked && !traits.is_trusted && settings.work != Work::Train;
        let meetings = Rc::new(Meetings::new(if is_followed { bytes } else { 0 }).into());
        let root = Self { node: Rc::default(), cursor, meetings, traits };
        // A game's method may itself ask a question.
        let outer = ROOT.replace(Some(root.clone()));
        let result = caught(|| {
            root.rehearse();
            let result = work(&root)?;
            root.cursor.borrow_mut().go_to(methods.py(), &root.node).map(|()| result)
        });
        ROOT.set(outer);
        result
    }

    /// Tests the keys that join positions of different moves, if it has any, in about so many `positions`.
    pub fn test_loose_keys(&self, positions: usize) -> PyResult<()> {
        let has_any = self.traits.has_verdict_key || self.traits.has_scoreless_key;
        match has_any.then(|| Conformance::new(self.clone()).positions(positions).run()) {
            Some(Err(it)) if matches!(it.fault(), Fault::VerdictKey | Fault::ScorelessKey) => {
                Err(GameError::new_err(it.to_string()))
            }
            _ => Ok(()),
        }
    }

    /// This position, for a book that begins at `start`, which may be another object's.
    pub fn in_a_book_from(&self, start: &Self) -> PyResult<Position> {
        if !self.traits.has_key {
            return Err(GameError::new_err("a book needs key(), to know a position again"));
        }
        Ok(Position::for_a_book(self.clone(), start.clone(), |it| it.ask(Object::lasting_key)))
    }

    /// A number for how it encodes its keys, unless it has a kind that a book's fingerprint does not cover.
    pub fn way_with_keys(&self) -> Option<u64> {
        let has_others = self.traits.has_verdict_key || self.traits.has_scoreless_key;
        (!has_others).then(|| self.cursor.borrow().object.keys.types as u64)
    }

    pub fn encoding_of_key(&self, key: u64) -> Option<Vec<u8>> {
        self.cursor.borrow().object.keys.encoding_of(key)
    }

    pub fn key_encoded_as(&self, encoding: &[u8]) -> u64 {
        self.cursor.borrow_mut().object.keys.of_encoding(encoding)
    }

    /// Fails if another process could mean another move by some name.
    pub fn require_lasting_names(&self) -> PyResult<()> {
        self.cursor.borrow().object.moves.fleeting_name.as_ref().map_or(Ok(()), |name| {
            let reason = format!("on a cluster, str(move) must tell moves apart by their contents, and {name} does not");
            Err(GameError::new_err(reason))
        })
    }

    pub fn has_forgotten_keys(&self) -> bool {
        self.cursor.borrow().object.keys.has_forgotten
    }

    /// The game's own objects for a line of moves from here.
    pub fn objects(&self, py: Python, names: &[String]) -> PyResult<Vec<Py<PyAny>>> {
        let mut position = self.clone();
        let object = |name: &String| {
            let is_it = |(mv, _): &&(Move, _)| self.cursor.borrow().object.moves.name(*mv) == *name;
            let listed = position.legal_moves().iter().find(is_it);
            let gone = || GameError::new_err(format!("moves() no longer lists {name}"));
            let (mv, object) = listed.map(|(mv, it)| (*mv, it.clone_ref(py))).ok_or_else(gone)?;
            position.play(mv);
            Ok(object)
        };
        names.iter().map(object).collect()
    }

    /// Lets `undo` show whether the types in a key matter.
    fn rehearse(&self) {
        if !self.traits.has_key || self.traits.is_trusted {
            return;
        }
        for plies in REHEARSED_PLIES {
            let mut position = self.clone();
            for _ in 0..plies.min(self.limits().plies()) {
                let Some(&(mv, _)) = position.legal_moves().first() else { break };
                position.play(mv);
            }
            [&position, self].into_iter().for_each(|end| end.ask(|_, _| Ok(())));
        }
    }

    /// Ends a search that is going round in a game that has not said it is endless.
    fn refuse_repetition(&self) {
        let ply = self.node.ply;
        let is_due = ply > 0 && ply.is_multiple_of(PLIES_PER_LOOK_BACK);
        if !self.traits.looks_back || !is_due || self.node.follows_null_move {
            return;
        }
        let (identity, mut earlier, mut repeats) =
            ((self.key(), self.mover()), self.clone(), false);
        while let Some((parent, _)) = &earlier.node.origin {
            earlier.node = parent.clone();
            repeats |= (earlier.key(), earlier.mover()) == identity;
        }
        if repeats {
            earlier.ask(|_, _| Ok(()));
            raise(Repeats::new_err(self.cursor.borrow().plays));
        }
    }

    fn after(&self, line: &[Move]) -> Self {
        let mut position = self.clone();
        line.iter().for_each(|&mv| position.play(mv));
        position
    }

    /// None once the game is over.
    fn legal_moves(&self) -> &[(Move, Py<PyAny>)] {
        match self.outcome() {
            None => self.node.moves.get_or_init(|| self.ask(Object::legal_moves)),
            Some(_) => &[],
        }
    }

    /// A digest of the outcome, and of the moves in any order.
    fn look(&self) -> u64 {
        let digests =
            self.legal_moves().iter().map(|(mv, _)| Random::new(mv.number().into()).next_u64());
        digests.fold(self.outcome().map_or(0, |verdict| verdict as u64 ^ 4), u64::wrapping_add)
    }

    /// Asks for a key, and notes that this line has met it, if play can take this line.
    fn met(&self, likeness: Likeness, question: fn(&mut Object, Python) -> PyResult<u64>) -> u64 {
        let key = self.ask(question);
        if !self.node.follows_null_move && self.meetings.borrow().follows(key) {
            let looks = self.meetings.borrow().looks_at(key);
            let look = looks.then(|| match likeness {
                Likeness::Key => self.look(),
                Likeness::CanonicalKey => self.legal_moves().len() as u64,
            });
            let identity = (likeness, key, self.mover());
            self.meetings.borrow_mut().meet(identity, self.node.line(), look);
        }
        key
    }

    /// Calls the object in this position.
    fn ask<T>(&self, question: impl FnOnce(&mut Object, Python) -> PyResult<T>) -> T {
        let answer = Python::attach(|py| {
            let mut cursor = self.cursor.borrow_mut();
            cursor.go_to(py, &self.node)?;
            question(&mut cursor.object, py)
        });
        answer.unwrap_or_else(|exception| raise(exception))
    }

    /// In a game with no key, two positions are the same only if the same moves led to them.
    fn key_of_line(&self) -> u64 {
        let (mut node, mut unkeyed) = (&self.node, Vec::new());
        while let (None, Some((parent, mv))) = (node.key.get(), &node.origin) {
            unkeyed.push((node, mv.number()));
            node = parent;
        }
        let keys = &mut self.cursor.borrow_mut().object.keys;
        let known = *node.key.get_or_init(|| keys.of_line(None));
        let extend = |key, &(node, mv): &(&Rc<Node>, _)| {
            *node.key.get_or_init(|| keys.of_line(Some((key, mv))))
        };
        unkeyed.iter().rev().fold(known, extend)
    }
}

impl Game for Foreign {
    type Move = Move;
    type Undo = ();
    type Key = u64;

    fn mover(&self) -> Player {
        *self.node.mover.get_or_init(|| self.ask(Object::mover))
    }

    fn moves(&self, add: impl FnMut(Move)) {
        self.legal_moves().iter().map(|(mv, _)| *mv).for_each(add);
    }

    fn play(&mut self, mv: Move) {
        self.node = Rc::new(Node::after(self.node.clone(), mv));
    }

    fn undo(&mut self, _: Move, (): ()) {
        if let Some((parent, _)) = &self.node.origin {
            self.node = parent.clone();
        }
    }

    fn outcome(&self) -> Option<Verdict> {
        *self.node.outcome.get_or_init(|| self.ask(Object::outcome))
    }

    fn key(&self) -> u64 {
        match self.traits.has_key {
            true => *self.node.key.get_or_init(|| self.met(Likeness::Key, Object::key)),
            false => self.key_of_line(),
        }
    }

    fn margin(&self) -> Option<i32> {
        let counts = || self.traits.has_scoreless_key || self.outcome().is_some();
        let margin = || if counts() { self.ask(Object::margin) } else { 0 };
        self.traits.has_margin.then(|| *self.node.margin.get_or_init(margin))
    }

    fn limits(&self) -> Limits {
        self.traits.limits
    }

    fn canonical_key(&self) -> u64 {
        match self.traits.has_canonical_key {
            true => self.met(Likeness::CanonicalKey, Object::canonical_key),
            false => self.key(),
        }
    }

    fn verdict_key(&self) -> Option<u64> {
        let key = || *self.node.verdict_key.get_or_init(|| self.ask(Object::verdict_key));
        self.traits.has_verdict_key.then(key)
    }

    fn scoreless_key(&self) -> Option<u64> {
        let key = || *self.node.scoreless_key.get_or_init(|| self.ask(Object::scoreless_key));
        self.traits.has_scoreless_key.then(key)
    }

    fn may_repeat(&self) -> bool {
        self.traits.has_key && self.traits.limits.is_endless()
    }

    fn bounds(&self) -> Bounds {
        if self.traits.has_bounds { self.ask(Object::bounds) } else { Bounds::UNKNOWN }
    }

    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.refuse_repetition();
        let (mut priority, step) = (0_i16, i16::from(self.traits.is_ordered));
        self.moves(|mv| {
            list.add(mv, priority);
            priority = priority.saturating_sub(step);
        });
    }

    fn move_index(&self, mv: Move) -> Option<u32> {
        Some(mv.index())
    }

    fn evaluate(&self) -> i32 {
        if self.traits.has_evaluation { self.ask(Object::evaluate) } else { 0 }
    }

    fn feature_layout(&self) -> FeatureLayout {
        self.traits.feature_layout
    }

    fn features(&self, features: &mut Features<'_>) {
        if let count @ 1.. = self.traits.feature_layout.count() {
            self.ask(|object, py| object.features(py, count, features));
        }
    }

    fn null_move(&self) -> Option<Move> {
        if !self.traits.has_null_move {
            return None;
        }
        let offered = self.node.null_move.get_or_init(|| self.ask(Object::null_move)).as_ref()?;
        // A search does not list the moves for this, since a null move is there to spare it that.
        let legal = self.traits.is_checked.then(|| {
            let listing = self.legal_moves();
            self.ask(|object, py| object.moves.find(offered.bind(py), listing))
        });
        Some(legal.flatten().unwrap_or(Move::NULL))
    }
}

impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.node.ply {
            0 => f.write_str(&self.cursor.borrow().object.names[0]),
            _ => f.write_str(&self.ask(Object::spell)),
        }
    }
}

impl Notation for Foreign {
    const NAME: &'static str = "python";
    const START: &'static str = "";
    type Error = String;

    /// An object cannot be made from text, so the only position that can be read is the root.
    fn parse(text: &str) -> Result<Self, String> {
        let root = ROOT.with_borrow(Clone::clone).ok_or("no game is in hand")?;
        let is_root =
            text == Self::START || root.cursor.borrow().object.names.iter().any(|it| it == text);
        if is_root { Ok(root) } else { Err(format!("the game that was given is at {root}")) }
    }

    fn write_move(&self, mv: Move, out: &mut dyn fmt::Write) -> fmt::Result {
        out.write_str(&self.cursor.borrow().object.moves.name(mv))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        ROOT.with_borrow(|root| root.iter().try_for_each(|root| root.write_move(*self, f)))
    }
}
