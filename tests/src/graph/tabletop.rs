//! Any small game with dice, secret cards and up to eight players, as a graph.

use std::{
    hash::{Hash, Hasher},
    ops::RangeInclusive,
    rc::Rc,
};

use arbitrary::{Result, Unstructured};
use plybound::{Random, Tabletop};

const CARDS: u8 = 3;
/// What a small, a large and a rare result is worth.
const PRIZES: [[i32; 3]; 8] = [
    [0, 1, 1],
    [-1, 1, 0],
    [0, 0, 0],
    [-90, -3, -40],
    [0, 1, 100_000],
    [1, 200, -250_000_000],
    [1_000_000, 1_000_001, 1_000_002],
    [i32::MIN, i32::MAX, 0],
];

#[derive(Debug)]
struct Rules {
    players: u8,
    nodes: Vec<Node>,
    prizes: [i32; 3],
    /// The moves that the highest card adds.
    extra_moves: u16,
    has_indices: bool,
    hashes_collide: bool,
}

#[derive(Debug)]
struct Node {
    mover: u8,
    /// Empty if the game is over.
    children: Vec<u8>,
    /// A bit for each player whose result is large.
    winners: u8,
}

/// A position in a graph. The mover's card decides which moves are legal, and the next player's card
/// and a die where they lead.
#[derive(Clone, Debug)]
pub struct TabletopGraph {
    rules: Rc<Rules>,
    number: u8,
    cards: [u8; 8],
    is_lucky: bool,
}

/// A position with all cards but the mover's blanked.
#[derive(Clone, Debug)]
pub struct GraphView(TabletopGraph);

impl Hash for GraphView {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (!self.0.rules.hashes_collide).then_some((self.0.number, self.0.cards)).hash(state);
    }
}

impl TabletopGraph {
    /// Decodes a game from any bytes.
    pub fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (players, last) = (bytes.int_in_range(1..=8)?, bytes.int_in_range(0..=15)?);
        let (prizes, extra_moves) = (*bytes.choose(&PRIZES)?, *bytes.choose(&[0, 1, 1, 9, 140])?);
        let (has_indices, hashes_collide) = bytes.arbitrary()?;
        let cyclic = !bytes.ratio(3, 4)?;
        let cards = bytes.arbitrary::<[u8; 8]>()?.map(|card| card % CARDS);
        let node = |number| {
            let is_over = number == last || (number > 0 && bytes.ratio(1, 5)?);
            let moves = if is_over { 0 } else { bytes.int_in_range(1..=4)? };
            let targets = if cyclic { 0..=last } else { number + 1..=last };
            let children = (0..moves).map(|_| bytes.int_in_range(targets.clone()));
            let children = children.collect::<Result<_>>()?;
            let (mover, winners) = (bytes.int_in_range(0..=players - 1)?, bytes.arbitrary()?);
            Ok(Node { mover, children, winners })
        };
        let nodes = (0..=last).map(node).collect::<Result<_>>()?;
        let rules = Rules { players, nodes, prizes, extra_moves, has_indices, hashes_collide };
        Ok(Self { rules: Rc::new(rules), number: 0, cards, is_lucky: false })
    }

    /// The same position, but for the mover's card.
    pub fn with_another_card(&self) -> Self {
        let mut other = self.clone();
        let card = &mut other.cards[usize::from(self.mover())];
        *card = (*card + 1) % CARDS;
        other
    }

    /// The legal moves.
    pub fn legal(&self) -> std::ops::Range<u16> {
        let card = self.cards[usize::from(self.mover())];
        let extra = if card == CARDS - 1 { self.rules.extra_moves } else { 0 };
        let count = if self.is_over() { 0 } else { self.node().children.len() as u16 + extra };
        card.into()..u16::from(card) + count
    }

    /// From the least reward to the greatest.
    pub fn rewards(&self) -> RangeInclusive<i32> {
        let [a, b, c] = self.rules.prizes;
        a.min(b).min(c)..=a.max(b).max(c)
    }

    fn node(&self) -> &Node {
        &self.rules.nodes[usize::from(self.number)]
    }
}

impl Tabletop for TabletopGraph {
    type Move = u16;
    type View = GraphView;

    fn view(&self) -> GraphView {
        let (mut cards, mover) = ([0; 8], usize::from(self.mover()));
        cards[mover] = self.cards[mover];
        GraphView(Self { cards, is_lucky: false, ..self.clone() })
    }

    fn deal(GraphView(known): &GraphView, random: &mut Random) -> Self {
        let mut game = known.clone();
        for player in (0..known.players()).filter(|&player| player != known.mover()) {
            game.cards[usize::from(player)] = random.below(CARDS.into()) as u8;
        }
        game
    }

    fn players(&self) -> u8 {
        self.rules.players
    }

    fn mover(&self) -> u8 {
        self.node().mover
    }

    fn moves(&self, add: impl FnMut(u16)) {
        assert!(!self.is_over(), "asked for moves after the end");
        self.legal().for_each(add);
    }

    fn play(&mut self, mv: u16, random: &mut Random) {
        assert!(self.legal().contains(&mv), "played an illegal move");
        let (roll, children) = (random.below(24), &self.node().children);
        let secret = self.cards[usize::from((self.mover() + 1) % self.players())];
        let slip = if roll < 8 { secret } else { u8::from(roll < 12) };
        self.number = children[(usize::from(mv) + usize::from(slip)) % children.len()];
        self.is_lucky = roll == 0;
    }

    fn is_over(&self) -> bool {
        self.node().children.is_empty()
    }

    fn reward(&self, player: u8) -> i32 {
        assert!(player < self.players(), "asked for the reward of no player");
        let result = if self.is_lucky { 2 } else { self.node().winners >> player & 1 };
        self.rules.prizes[usize::from(result)]
    }

    fn move_index(&self, mv: u16) -> Option<u32> {
        assert!(self.legal().contains(&mv), "asked for the index of an illegal move");
        self.rules.has_indices.then_some(mv.into())
    }
}
