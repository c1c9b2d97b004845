//! A graph that does all that a game may do to a search by playouts, and checks what is done to it.

use std::ops::RangeInclusive;

use arbitrary::{Result, Unstructured};
use plybound::{Bounds, Game, Limits, Player, Score, Verdict};

use super::{MOST_MOVES, ScoredGraph, widened};

/// A position in a [`ScoredGraph`] that may hide its margins, evaluation and bounds, have hundreds of
/// copies of its first move, list a move twice, and change the order of its moves at every `undo`.
#[derive(Clone, Debug)]
pub struct UnrulyGraph {
    /// The same position with none of that.
    pub graph: ScoredGraph,
    /// The moves from the start.
    pub line: Vec<u16>,
    /// The moves that have ever been played.
    pub plays: u64,
    /// Whether the order of its moves changes.
    pub is_restless: bool,
    /// Whether it gives the graph's bounds.
    pub has_bounds: bool,
    /// Whether the copies are the first move itself.
    pub repeats: bool,
    has_margins: bool,
    has_evaluation: bool,
    is_hashed: bool,
    copies: u16,
    move_index: fn(u16) -> Option<u32>,
    /// How far its lists are turned round.
    rotation: u16,
}

impl UnrulyGraph {
    /// Decodes a game from any bytes.
    pub fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let indices: [fn(u16) -> _; 5] = [
            |_| None,
            |mv| Some(mv.into()),
            |_| Some(u32::MAX),
            |mv| Some(u32::from(mv) << 27),
            |mv| (mv % 2 == 0).then_some(1),
        ];
        let is_wide = bytes.arbitrary::<u8>()? >= 0xF0;
        Ok(Self {
            copies: *bytes.choose(if is_wide { &[30, 126, 254, 300] } else { &[0, 0, 1, 3] })?,
            move_index: *bytes.choose(&indices)?,
            is_restless: !bytes.ratio(3, 4)?,
            has_bounds: bytes.arbitrary()?,
            has_margins: !bytes.ratio(3, 4)?,
            has_evaluation: bytes.arbitrary()?,
            is_hashed: !bytes.ratio(9, 10)?,
            repeats: !bytes.ratio(3, 4)?,
            graph: ScoredGraph::arbitrary(bytes)?,
            line: Vec::new(),
            plays: 0,
            rotation: 0,
        })
    }

    /// The move of the graph that `mv` stands for.
    pub fn own(mv: u16) -> u8 {
        (mv % u16::from(MOST_MOVES)) as u8
    }

    /// Whether the position lists `mv`.
    pub fn allows(&self, mv: u16) -> bool {
        let (copy, own) = (mv / u16::from(MOST_MOVES), Self::own(mv));
        let is_copy = own == 0 && copy <= self.copies_here() && !self.repeats;
        u32::from(own) < self.graph.move_count() && (copy == 0 || is_copy)
    }

    fn copies_here(&self) -> u16 {
        if self.graph.evaluate() % 2 == 0 { self.copies } else { 0 }
    }
}

impl Game for UnrulyGraph {
    type Move = u16;
    /// The length of the line before the move.
    type Undo = usize;
    type Key = u128;

    fn mover(&self) -> Player {
        self.graph.mover()
    }

    fn moves(&self, mut add: impl FnMut(u16)) {
        assert_eq!(self.outcome(), None, "asked for moves after the end");
        let copies = self.copies_here();
        let width = copies + self.graph.move_count() as u16;
        for place in (0..width).map(|place| (place + self.rotation % width) % width) {
            let copy = if self.repeats { 0 } else { (place + 1) * u16::from(MOST_MOVES) };
            add(place.checked_sub(copies).unwrap_or(copy));
        }
    }

    fn play(&mut self, mv: u16) -> usize {
        assert!(self.allows(mv), "played an illegal move");
        self.graph.play(Self::own(mv));
        self.line.push(mv);
        self.plays += 1;
        self.line.len() - 1
    }

    fn undo(&mut self, mv: u16, plies: usize) {
        assert_eq!((self.line.pop(), self.line.len()), (Some(mv), plies), "undid another move");
        self.graph.undo(Self::own(mv), ());
        if self.is_restless {
            self.rotation = self.rotation.wrapping_mul(25_173).wrapping_add(13_849);
        }
    }

    fn outcome(&self) -> Option<Verdict> {
        self.graph.outcome()
    }

    fn key(&self) -> u128 {
        if self.is_hashed { 0 } else { self.graph.key() }
    }

    fn key_is_exact(&self) -> bool {
        !self.is_hashed
    }

    fn margin(&self) -> Option<i32> {
        self.graph.margin().filter(|_| self.has_margins)
    }

    fn limits(&self) -> Limits {
        widened(self.graph.limits(), self.copies)
    }

    fn bounds(&self) -> Bounds {
        Score::bounds(self.score_bounds())
    }

    fn score_bounds(&self) -> RangeInclusive<Score> {
        assert_eq!(self.outcome(), None, "asked for bounds after the end");
        if self.has_bounds { self.graph.score_bounds() } else { Score::span(Bounds::UNKNOWN) }
    }

    fn move_index(&self, mv: u16) -> Option<u32> {
        assert!(self.allows(mv), "asked for the index of an illegal move");
        (self.move_index)(mv)
    }

    fn evaluate(&self) -> i32 {
        if self.has_evaluation { self.graph.evaluate() } else { 0 }
    }
}
