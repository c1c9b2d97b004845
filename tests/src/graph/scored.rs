//! A graph whose endings have margins, with knowledge of them that is sound but patchy.

use std::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
    rc::Rc,
};

use arbitrary::{Result, Unstructured};
use plybound::{
    Bounds, Candidates, Game, Goal, Limits, MarginBounds, Notation, Player, Score, Verdict,
};

use super::Graph;
use crate::{legal_moves, oracle::MarginOracle};

/// What a node adds to its graph's.
#[derive(Clone, Copy, Debug)]
struct Points {
    /// By how much it is won or lost, if it is an ending.
    size: i32,
    /// The ends of `margin_bounds`, and of `margin_bounds_for` an odd target.
    bounds: [[i32; 2]; 2],
    /// The candidates for a margin, as bits: with a horizon, and to the end.
    kept: [u8; 2],
}

/// A position in a [`Graph`] that ends in a score.
#[derive(Clone, Debug)]
pub struct ScoredGraph {
    graph: Graph,
    points: Rc<Vec<Points>>,
}

impl ScoredGraph {
    /// Decodes a game with exact keys from any bytes.
    pub fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let sizes = [1, 1, 2, 2, 3, 4, 5, 6, 9, 30, 361, 3999, 4000, i32::MAX];
        let sizes = &sizes[..*bytes.choose(&[4, 8, 8, sizes.len()])?];
        // Drawn first, since a large graph may use up the bytes.
        let choices: [u8; 40] = bytes.arbitrary()?;
        let points = choices.map(|choice| Points {
            size: sizes[usize::from(choice) % sizes.len()],
            bounds: [[-i32::MAX, i32::MAX]; 2],
            kept: [u8::MAX; 2],
        });
        let knows = bytes.ratio(1, 2)?;
        let game = Self { graph: Graph::arbitrary(bytes)?, points: Rc::new(points.to_vec()) };
        if knows { game.with_knowledge(bytes) } else { Ok(game) }
    }

    /// The same game with keys that collide.
    pub fn hashed(&self, modulus: u8) -> Self {
        Self { graph: self.graph.hashed(modulus), ..self.clone() }
    }

    /// Lets each node know a random part of the truth.
    fn with_knowledge(self, bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (oracle, mut points) = (MarginOracle::new(&self), self.points.to_vec());
        for game in oracle.positions().filter(|game| game.outcome().is_none()) {
            let (truth, points) = (oracle.margin(game), &mut points[game.index()]);
            for bounds in &mut points.bounds {
                let slack = bytes.arbitrary::<u8>()?;
                let [below, above] =
                    [slack, slack >> 4].map(|bits| [0, 1, 3, i32::MAX][usize::from(bits % 4)]);
                *bounds = [truth.saturating_sub(below), truth.saturating_add(above)];
            }
            let best =
                legal_moves(game).into_iter().rfind(|&mv| oracle.margin_of_move(game, mv) == truth);
            let kept = !bytes.arbitrary::<u8>()?;
            points.kept =
                [kept, kept >> 4].map(|kept| kept | 1 << best.expect("some move is best"));
        }
        Ok(Self { points: Rc::new(points), ..self })
    }

    fn index(&self) -> usize {
        self.graph.number().into()
    }

    fn points(&self) -> &Points {
        &self.points[self.index()]
    }
}

impl Game for ScoredGraph {
    type Move = u8;
    type Undo = ();
    type Key = u128;

    fn mover(&self) -> Player {
        self.graph.mover()
    }

    fn moves(&self, add: impl FnMut(u8)) {
        self.graph.moves(add);
    }

    fn play(&mut self, mv: u8) {
        self.graph.play(mv);
    }

    fn undo(&mut self, mv: u8, (): ()) {
        self.graph.undo(mv, ());
    }

    fn outcome(&self) -> Option<Verdict> {
        self.graph.outcome()
    }

    fn key(&self) -> u128 {
        self.graph.key()
    }

    /// Before the end it is as misleading as the node's guess.
    fn margin(&self) -> Option<i32> {
        Some(self.graph.told_verdict() as i32 * self.points().size)
    }

    fn limits(&self) -> Limits {
        self.graph.limits()
    }

    fn key_bits(&self) -> u32 {
        self.graph.key_bits()
    }

    fn key_is_exact(&self) -> bool {
        self.graph.key_is_exact()
    }

    fn bounds(&self) -> Bounds {
        self.graph.bounds()
    }

    fn score_bounds(&self) -> RangeInclusive<Score> {
        self.graph.score_bounds()
    }

    fn margin_bounds(&self) -> MarginBounds {
        self.margin_bounds_for(0)
    }

    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        let [least, most] = self.points().bounds[(target & 1) as usize];
        MarginBounds::between(least, most)
    }

    fn candidates(&mut self, list: &mut Candidates<'_, u8>) {
        match list.goal() {
            Goal::Margin => {
                self.graph.list(self.points().kept[usize::from(list.is_to_the_end())], list)
            }
            _ => self.graph.candidates(list),
        }
    }

    fn null_move(&self) -> Option<u8> {
        self.graph.null_move()
    }

    fn evaluate(&self) -> i32 {
        self.graph.evaluate()
    }

    fn must_respond(&self) -> bool {
        self.graph.must_respond()
    }

    fn noisy_moves(&mut self, list: &mut Candidates<'_, u8>) {
        self.graph.noisy_moves(list);
    }
}

impl Display for ScoredGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.graph.fmt(f)?;
        self.points.iter().take(self.graph.nodes.len()).try_for_each(|points| {
            let Points { size, bounds: [[a, b], [c, d]], kept: [with_horizon, to_the_end] } =
                points;
            write!(f, "|{size} {a} {b} {c} {d} {with_horizon} {to_the_end}")
        })
    }
}

impl Notation for ScoredGraph {
    const NAME: &'static str = "scored-graph";
    const START: &'static str = "0 0 8 -1/0 0 0 0 0 -1 0 0 0|1 0 0 0 0 0 0";
    type Error = &'static str;

    /// Reads only what `Display` wrote.
    fn parse(text: &str) -> Result<Self, Self::Error> {
        let mut parts = text.split('|');
        let graph = Graph::parse(parts.next().unwrap_or_default())?;
        let points = parts.map(|part| {
            let numbers = part.split(' ').map(|number| number.parse().ok());
            let [size, a, b, c, d, with_horizon, to_the_end] =
                numbers.collect::<Option<Vec<i32>>>()?.try_into().ok()?;
            Some(Points {
                size,
                bounds: [[a, b], [c, d]],
                kept: [with_horizon as u8, to_the_end as u8],
            })
        });
        Ok(Self { graph, points: Rc::new(points.collect::<Option<_>>().ok_or("bad points")?) })
    }

    fn write_move(&self, mv: u8, out: &mut dyn Write) -> fmt::Result {
        self.graph.write_move(mv, out)
    }
}
