//! A game that is written in Python, as one Rust type, so that each search is compiled for it once.
//!
//! [`Game`]'s methods cannot fail. So an exception unwinds through the search to [`Foreign::with`],
//! and no answer can be made from what a failed call did not return.

mod cursor;
mod keys;
mod moves;
mod object;

use std::{
    cell::RefCell,
    fmt,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    rc::Rc,
};

use plybound::{Bounds, Candidates, Game, Limits, Notation, Player, Verdict};
use pyo3::{prelude::*, types::PyDict};

use cursor::{Cursor, Node};
use moves::Move;
use object::{Object, Traits};

thread_local! {
    /// The root of the work in hand, for the two traits whose methods are given no position.
    static ROOT: RefCell<Option<Foreign>> = const { RefCell::new(None) };
}

pub struct Settings {
    /// The memory in which to number keys.
    pub key_bytes: usize,
    /// Whether to check every `undo`, and not just those that return to the root.
    pub checks_undo: bool,
}

#[derive(Clone)]
pub struct Foreign {
    node: Rc<Node>,
    cursor: Rc<RefCell<Cursor>>,
    traits: Traits,
}

impl Foreign {
    /// Does `work` on a `plybound._game.Methods`.
    pub fn with<T>(
        methods: &Bound<PyAny>,
        settings: Settings,
        work: impl FnOnce(&Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let (object, traits) = Object::new(methods, settings.key_bytes)?;
        let cursor = Cursor::new(object, if settings.checks_undo { usize::MAX } else { 1 });
        let root = Self { node: Rc::default(), cursor: Rc::new(cursor.into()), traits };
        // A game's method may itself ask a question.
        let outer = ROOT.replace(Some(root.clone()));
        let result = catch_unwind(AssertUnwindSafe(|| {
            let result = work(&root)?;
            root.cursor.borrow_mut().go_to(methods.py(), &root.node).map(|()| result)
        }));
        ROOT.set(outer);
        result.unwrap_or_else(|thrown| match thrown.downcast::<PyErr>() {
            Ok(exception) => Err(*exception),
            Err(panic) => resume_unwind(panic),
        })
    }

    pub fn has_forgotten_keys(&self) -> bool {
        self.cursor.borrow().object.keys.has_forgotten
    }

    pub fn named_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.cursor.borrow().object.moves.by_name(py)
    }

    /// Calls the object in this position.
    fn ask<T>(&self, question: fn(&mut Object, Python) -> PyResult<T>) -> T {
        let answer = Python::attach(|py| {
            let mut cursor = self.cursor.borrow_mut();
            cursor.go_to(py, &self.node)?;
            question(&mut cursor.object, py)
        });
        answer.unwrap_or_else(|exception| resume_unwind(Box::new(exception)))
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
        self.node.moves.get_or_init(|| self.ask(Object::legal_moves)).iter().copied().for_each(add);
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
            true => *self.node.key.get_or_init(|| self.ask(Object::key)),
            false => self.key_of_line(),
        }
    }

    fn margin(&self) -> Option<i32> {
        let at_the_end = || self.outcome().map_or(0, |_| self.ask(Object::margin));
        self.traits.has_margin.then(at_the_end)
    }

    fn limits(&self) -> Limits {
        self.traits.limits
    }

    fn canonical_key(&self) -> u64 {
        if self.traits.has_canonical_key { self.ask(Object::canonical_key) } else { self.key() }
    }

    fn may_repeat(&self) -> bool {
        self.traits.has_key && self.traits.limits.is_endless()
    }

    fn bounds(&self) -> Bounds {
        if self.traits.has_bounds { self.ask(Object::bounds) } else { Bounds::UNKNOWN }
    }

    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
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
}

impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.ask(Object::spell))
    }
}

impl Notation for Foreign {
    const NAME: &'static str = "python";
    const START: &'static str = "";
    type Error = String;

    /// An object cannot be made from text, so the only position that can be read is the root.
    fn parse(text: &str) -> Result<Self, String> {
        let root = ROOT.with_borrow(Clone::clone).ok_or("no game is in hand")?;
        match root.to_string() {
            spelling if spelling == text || text == Self::START => Ok(root),
            spelling => Err(format!("the game that was given is at {spelling}")),
        }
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
