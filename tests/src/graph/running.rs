//! A graph whose moves score points, so that one node is reached with many leads and by either player.

use std::{
    fmt::{self, Display, Write},
    rc::Rc,
};

use arbitrary::{Result, Unstructured};
use plybound::{Candidates, Game, Goal, Limits, MarginBounds, Notation, Player, Verdict};

const MOST_NODES: usize = 14;
const MOST_MOVES: usize = 4;
/// A byte for each move, and one each for their number, the bounds, the candidates and the evaluation.
const NODE_BYTES: usize = MOST_MOVES + 4;
/// The last set takes margins past the limit of a search, and back.
const POINTS: [[i32; 4]; 4] = [[0, 0, 1, 2], [0, 1, -1, 3], [0, 5, 40, -12], [0, 1, 1999, 4000]];
const LEAD_BITS: u32 = 20;

/// A position in a game that has a scoreless key, and knowledge that is sound but patchy.
#[derive(Clone, Debug)]
pub struct RunningGraph {
    rules: Rc<Rules>,
    node: usize,
    lead: i32,
    mover: Player,
}

#[derive(Debug)]
struct Rules {
    /// Chooses the points, and which kinds of knowledge there are.
    style: u8,
    nodes: Vec<[u8; NODE_BYTES]>,
    /// What is still to be won from each node, and a move that wins it.
    remainders: Vec<(i32, u8)>,
}

struct Step {
    node: usize,
    points: i32,
    again: bool,
}

impl Rules {
    fn new(style: u8, nodes: Vec<[u8; NODE_BYTES]>) -> Self {
        let mut rules = Self { style, remainders: vec![(0, 0); nodes.len()], nodes };
        for node in (0..rules.nodes.len()).rev() {
            let worth = |mv| {
                let Step { node, points, again } = rules.step(node, mv);
                (points + rules.remainders[node].0 * if again { 1 } else { -1 }, mv)
            };
            rules.remainders[node] = (0..rules.move_count(node)).map(worth).max().unwrap_or((0, 0));
        }
        rules
    }

    fn move_count(&self, node: usize) -> u8 {
        let count = [3, 2, 4, 1, 2, 3, 4, 0][usize::from(self.nodes[node][MOST_MOVES] % 8)];
        if node + 1 == self.nodes.len() { 0 } else { count }
    }

    fn step(&self, node: usize, mv: u8) -> Step {
        let byte = usize::from(self.nodes[node][usize::from(mv)]);
        Step {
            node: (node + 1 + byte % 4).min(self.nodes.len() - 1),
            points: POINTS[usize::from(self.style % 4)][byte / 4 % 4],
            again: byte / 16 % 4 == 0,
        }
    }

    fn has(&self, bit: u32) -> bool {
        self.style >> bit & 1 == 1
    }
}

const BOUNDS: u32 = 2;
const CANDIDATES: u32 = 3;
const INDICES: u32 = 4;
/// Nodes with the same remainder share a key, however unlike they are.
const COARSE_KEYS: u32 = 5;
/// It says that positions may repeat, though none does.
const CAUTION: u32 = 6;

impl RunningGraph {
    /// Decodes a game from any bytes.
    pub fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (style, count) = (bytes.arbitrary()?, bytes.int_in_range(1..=MOST_NODES)?);
        let nodes = (0..count).map(|_| bytes.arbitrary()).collect::<Result<_>>()?;
        Ok(Self {
            rules: Rc::new(Rules::new(style, nodes)),
            node: 0,
            lead: 0,
            mover: Player::First,
        })
    }

    /// In how many ways the game can go on. Fourteen nodes can have millions of lines.
    pub fn lines(&self) -> u32 {
        let mut lines = [0; MOST_NODES];
        for node in (0..self.rules.nodes.len()).rev() {
            let moves = 0..self.rules.move_count(node);
            lines[node] = moves.map(|mv| lines[self.rules.step(node, mv).node]).sum::<u32>().max(1);
        }
        lines[self.node]
    }

    fn byte(&self, place: usize) -> u8 {
        self.rules.nodes[self.node][MOST_MOVES + place]
    }
}

impl Game for RunningGraph {
    type Move = u8;
    type Key = u32;

    plybound::copy_make!(|game, mv| {
        let Step { node, points, again } = game.rules.step(game.node, mv);
        (game.node, game.lead) = (node, game.lead + points);
        if !again {
            (game.lead, game.mover) = (-game.lead, game.mover.other());
        }
    });

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u8)) {
        (0..self.rules.move_count(self.node)).for_each(add);
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.rules.move_count(self.node) == 0).then(|| Verdict::of_margin(self.lead))
    }

    /// With no lead it is a scoreless key too, so a table that held both kinds would confuse them.
    fn key(&self) -> u32 {
        (self.lead as u32 % (1 << LEAD_BITS)) << 4 | self.node as u32
    }

    fn margin(&self) -> Option<i32> {
        Some(self.lead)
    }

    fn limits(&self) -> Limits {
        Limits::new(self.rules.nodes.len() as u16, MOST_MOVES as u16)
    }

    fn may_repeat(&self) -> bool {
        self.rules.has(CAUTION)
    }

    fn scoreless_key(&self) -> Option<u32> {
        let remainders = &self.rules.remainders;
        let twin = remainders.iter().position(|other| other.0 == remainders[self.node].0);
        Some(twin.filter(|_| self.rules.has(COARSE_KEYS)).unwrap_or(self.node) as u32)
    }

    fn margin_bounds(&self) -> MarginBounds {
        self.margin_bounds_for(0)
    }

    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        if !self.rules.has(BOUNDS) {
            return MarginBounds::UNKNOWN;
        }
        let truth = self.lead + self.rules.remainders[self.node].0;
        let slack = self.byte(1) >> (4 * (target & 1));
        let [below, above] =
            [slack, slack >> 2].map(|bits| [0, 1, 3, i32::MAX][usize::from(bits % 4)]);
        MarginBounds::between(truth.saturating_sub(below), truth.saturating_add(above))
    }

    fn candidates(&mut self, list: &mut Candidates<'_, u8>) {
        let prunes = self.rules.has(CANDIDATES) && list.goal() == Goal::Margin;
        let kept =
            if prunes { self.byte(2) | 1 << self.rules.remainders[self.node].1 } else { u8::MAX };
        self.moves(|mv| {
            if kept >> mv & 1 == 1 {
                list.add(mv, (self.rules.nodes[self.node][usize::from(mv)] / 100).into());
            }
        });
    }

    /// It moves with the lead, but not in step with it.
    fn evaluate(&self) -> i32 {
        i32::from(self.byte(3) as i8) * (self.lead % 7 + 3)
    }

    fn move_index(&self, mv: u8) -> Option<u32> {
        self.rules.has(INDICES).then_some(u32::from(mv) << 27 | self.node as u32)
    }
}

impl Display for RunningGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.node, self.lead, self.mover as u8, self.rules.style)?;
        self.rules.nodes.as_flattened().iter().try_for_each(|byte| write!(f, " {byte}"))
    }
}

impl Notation for RunningGraph {
    const NAME: &'static str = "running-graph";
    const START: &'static str = "0 0 0 0 0 0 0 0 0 0 0 0";
    type Error = &'static str;

    /// Reads only what `Display` wrote.
    fn parse(text: &str) -> Result<Self, Self::Error> {
        let numbers: Option<Vec<i32>> = text.split(' ').map(|number| number.parse().ok()).collect();
        let numbers = numbers.ok_or("not a number")?;
        let (&[node, lead, mover, style], bytes) =
            numbers.split_first_chunk().ok_or("no header")?;
        let nodes = bytes.as_chunks().0.iter().map(|node| node.map(|byte| byte as u8)).collect();
        let mover = if mover == 0 { Player::First } else { Player::Second };
        Ok(Self {
            rules: Rc::new(Rules::new(style as u8, nodes)),
            node: node as usize,
            lead,
            mover,
        })
    }

    fn write_move(&self, mv: u8, out: &mut dyn Write) -> fmt::Result {
        out.write_char(char::from(b'a' + mv))
    }
}
