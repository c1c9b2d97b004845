//! Lets one Python object stand for any number of positions.
//!
//! A position is a line of moves from the root, with the answers that the object has given about it.
//! The object is moved there, by `undo` and `play`, only when there is something new to ask.

use std::{cell::OnceCell, rc::Rc};

use plybound::{Player, Verdict};
use pyo3::prelude::*;

use super::{moves::Move, object::Object};
use crate::error::GameError;

#[derive(Default)]
pub struct Node {
    /// The position before, and the move from there.
    pub origin: Option<(Rc<Node>, Move)>,
    ply: usize,
    pub mover: OnceCell<Player>,
    pub outcome: OnceCell<Option<Verdict>>,
    pub key: OnceCell<u64>,
    pub moves: OnceCell<Vec<Move>>,
}

impl Node {
    pub fn after(parent: Rc<Self>, mv: Move) -> Self {
        let mut node = Self::default();
        node.ply = parent.ply + 1;
        node.origin = Some((parent, mv));
        node
    }
}

// A line can be too long to free by recursion.
impl Drop for Node {
    fn drop(&mut self) {
        while let Some(mut parent) = self.origin.take().and_then(|(node, _)| Rc::into_inner(node)) {
            self.origin = parent.origin.take();
        }
    }
}

/// What `undo` must put back.
#[derive(PartialEq)]
struct Snapshot {
    mover: Player,
    outcome: Option<Verdict>,
    /// Not its number, which may be forgotten meanwhile.
    key: Vec<u8>,
    moves: Vec<Move>,
}

pub struct Cursor {
    pub object: Object,
    /// The line that the object has played, after the root.
    line: Vec<(Rc<Node>, Move)>,
    route: Vec<(Rc<Node>, Move)>,
    /// Taken before each move of the line that is among the first `checked_plies`.
    snapshots: Vec<Snapshot>,
    checked_plies: usize,
}

impl Cursor {
    pub fn new(object: Object, checked_plies: usize) -> Self {
        let (line, route, snapshots) = Default::default();
        Self { object, line, route, snapshots, checked_plies }
    }

    pub fn go_to(&mut self, py: Python, mut node: &Rc<Node>) -> PyResult<()> {
        while let Some((parent, mv)) = &node.origin
            && !self.line.get(parent.ply).is_some_and(|(played, _)| Rc::ptr_eq(played, node))
        {
            self.route.push((node.clone(), *mv));
            node = parent;
        }
        // A move that has just been looked at need not be taken back to be played again.
        let mut shared = node.ply;
        while let Some(played) = self.line.get_mut(shared)
            && let Some(step) = self.route.pop_if(|(_, mv)| *mv == played.1)
        {
            *played = step;
            shared += 1;
        }
        while self.line.len() > shared {
            self.undo(py)?;
        }
        while let Some((node, mv)) = self.route.pop() {
            if self.line.len() < self.checked_plies {
                let snapshot = self.snapshot(py)?;
                self.snapshots.push(snapshot);
            }
            self.object.play(py, mv)?;
            self.line.push((node, mv));
        }
        Ok(())
    }

    fn undo(&mut self, py: Python) -> PyResult<()> {
        let Some((_, mv)) = self.line.pop() else { return Ok(()) };
        self.object.undo(py, mv)?;
        if self.line.len() >= self.checked_plies || self.snapshots.pop() == Some(self.snapshot(py)?)
        {
            return Ok(());
        }
        let names = self.line.iter().map(|&(_, mv)| self.object.moves.name(mv));
        let place = match Vec::from_iter(names).join(" ") {
            line if line.is_empty() => "at the root".into(),
            line => format!("after {line}"),
        };
        let mv = self.object.moves.name(mv);
        Err(GameError::new_err(format!("{place}: undoing {mv} gives another position")))
    }

    fn snapshot(&mut self, py: Python) -> PyResult<Snapshot> {
        let object = &mut self.object;
        let outcome = object.outcome(py)?;
        let mut moves = if outcome.is_none() { object.legal_moves(py)? } else { Vec::new() };
        moves.sort_unstable();
        let key = object.key_bytes(py)?;
        Ok(Snapshot { mover: object.mover(py)?, outcome, key, moves })
    }
}
