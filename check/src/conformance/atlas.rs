//! The part of a game's graph that has been walked. Each position is checked as it is added.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use plybound::{Game, Player, Random};

use super::{
    Fault, Violation, position,
    position::{Offer, Portrait},
    spelling::Spelling,
    violation::{Finding, place},
};
use plybound_host::legal_moves;

/// How many later arrivals at a position are played out beside the first; the rest are compared
/// one move deep.
const DEEP_COMPARISONS: u32 = 2;
/// One position in so many is played out after its moves are undone.
const UNDOS_PER_PLAYOUT: u32 = 8;
/// In an endless game no playout is short. So after the first few, they are rationed to one for
/// so many positions expanded.
const FIRST_PLAYOUTS: usize = 2;
const POSITIONS_PER_PLAYOUT: usize = 100;

pub(super) struct Node<G: Game> {
    pub game: G,
    /// Each legal move and where it leads, once the node is expanded.
    pub children: Vec<(G::Move, usize)>,
    pub parents: Vec<usize>,
    pub offer: Option<Offer<G::Move>>,
    /// The node and the move by which it was first reached.
    origin: Option<(usize, G::Move)>,
    arrivals: u32,
    /// Made when another position is first compared with it.
    portrait: Option<Box<Portrait<G>>>,
    /// Whether all that follows it is expanded.
    is_explored: bool,
}

/// Node 0 is the root.
pub(super) struct Atlas<G: Game> {
    pub nodes: Vec<Node<G>>,
    pub spelling: Spelling<G>,
    /// The moves that led to the root, with which every counter-example starts.
    opening: Vec<String>,
    numbers: HashMap<(G::Key, Player), usize>,
    random: Random,
    /// The positions whose children have been added.
    pub expanded: usize,
    playouts: usize,
}

impl<G: Game + Clone> Atlas<G> {
    pub fn new(
        root: G,
        opening: Vec<String>,
        spelling: Spelling<G>,
        seed: u64,
    ) -> Result<Self, Violation> {
        let (nodes, numbers, random) = (Vec::new(), HashMap::new(), Random::new(seed));
        let mut atlas =
            Self { nodes, spelling, opening, numbers, random, expanded: 0, playouts: 0 };
        atlas.add(root, None)?;
        Ok(atlas)
    }

    /// Expands what follows `start`, nearest first, until there are more than `limit` nodes. Says
    /// whether it came to the end.
    pub fn explore(&mut self, start: usize, limit: usize) -> Result<bool, Violation> {
        let (mut queue, mut seen) = (VecDeque::from([start]), HashSet::<_>::from([start]));
        while let Some(node) = queue.pop_front() {
            if self.nodes.len() > limit {
                return Ok(false);
            }
            self.expand(node)?;
            let children = self.nodes[node].children.iter().map(|&(_, child)| child);
            queue.extend(
                children.filter(|&child| !self.nodes[child].is_explored && seen.insert(child)),
            );
        }
        seen.into_iter().for_each(|node| self.nodes[node].is_explored = true);
        Ok(true)
    }

    /// Adds the children of a node, unless it has them or is over.
    pub fn expand(&mut self, node: usize) -> Result<(), Violation> {
        if self.nodes[node].offer.is_some() || self.nodes[node].game.outcome().is_some() {
            return Ok(());
        }
        let game = self.nodes[node].game.clone();
        for mv in legal_moves(&game) {
            let child = self.arrive(position::after(&game, mv), node, mv)?;
            self.nodes[node].children.push((mv, child));
            self.nodes[child].parents.push(node);
        }
        self.expanded += 1;
        let is_played_out = self.random.below(UNDOS_PER_PLAYOUT) == 0 && self.affords_playout();
        let Self { spelling, random, .. } = self;
        let offer = position::check_undo(&game, spelling, random, is_played_out)
            .and_then(|()| position::check_null_move(&game, spelling, random, is_played_out))
            .and_then(|()| position::offer(&game));
        self.nodes[node].offer = Some(offer.map_err(|finding| self.violation(node, finding))?);
        Ok(())
    }

    /// The node for `game`, which ends `line` and follows a position whose node is expanded.
    pub fn find(
        &mut self,
        game: &G,
        portrait: &Portrait<G>,
        line: &[G::Move],
    ) -> Result<usize, Violation> {
        let node = self.numbers.get(&position::identity(game)).copied();
        let detail =
            "the position before the last move shares its key with one that has other moves";
        let node = node.ok_or_else(|| self.violation_after(line, Fault::Key, detail.into()))?;
        match portrait.difference(self.portrait(node)) {
            Some(difference) => Err(self.collision(line, node, difference)),
            None => Ok(node),
        }
    }

    fn arrive(&mut self, game: G, parent: usize, mv: G::Move) -> Result<usize, Violation> {
        let Some(&number) = self.numbers.get(&position::identity(&game)) else {
            return self.add(game, Some((parent, mv)));
        };
        self.nodes[number].arrivals += 1;
        let is_deep = self.nodes[number].arrivals <= DEEP_COMPARISONS && self.affords_playout();
        let difference = if is_deep {
            let first = &self.nodes[number].game;
            position::later_difference(&game, first, &self.spelling, &mut self.random)
        } else {
            Portrait::of(&game).difference(self.portrait(number)).map(str::to_owned)
        };
        difference.map_or(Ok(number), |difference| {
            Err(self.collision(&[self.line(parent), vec![mv]].concat(), number, &difference))
        })
    }

    fn portrait(&mut self, node: usize) -> &Portrait<G> {
        let Node { game, portrait, .. } = &mut self.nodes[node];
        portrait.get_or_insert_with(|| Box::new(Portrait::of(game)))
    }

    /// Whether two positions may be played out side by side now. If so, that is counted.
    fn affords_playout(&mut self) -> bool {
        let ration = FIRST_PLAYOUTS + self.expanded / POSITIONS_PER_PLAYOUT;
        let affords = self.playouts < ration || !self.nodes[0].game.limits().is_endless();
        self.playouts += usize::from(affords);
        affords
    }

    fn add(&mut self, game: G, origin: Option<(usize, G::Move)>) -> Result<usize, Violation> {
        let number = self.nodes.len();
        self.numbers.insert(position::identity(&game), number);
        let (children, parents) = (Vec::new(), Vec::new());
        self.nodes.push(Node {
            game,
            children,
            parents,
            offer: None,
            origin,
            arrivals: 0,
            portrait: None,
            is_explored: false,
        });
        let game = &self.nodes[number].game;
        position::check_answers(game, &self.nodes[0].game)
            .and_then(|()| (self.spelling.check)(game))
            .map_err(|finding| self.violation(number, finding))?;
        Ok(number)
    }

    fn collision(&self, line: &[G::Move], node: usize, difference: &str) -> Violation {
        let (key, other) = (self.nodes[node].game.key(), self.place(node));
        let detail =
            format!("the position {other} has the same key, {key:?}, but differs in {difference}");
        self.violation_after(line, Fault::Key, detail)
    }

    /// Names a node by the moves that lead to it.
    pub fn place(&self, node: usize) -> String {
        place(&self.replay(&self.line(node)).1)
    }

    pub fn violation(&self, node: usize, (fault, detail): Finding) -> Violation {
        self.violation_after(&self.line(node), fault, detail)
    }

    pub fn violation_after(&self, line: &[G::Move], fault: Fault, detail: String) -> Violation {
        let (game, line) = self.replay(line);
        Violation { fault, line, position: (self.spelling.position)(&game), detail }
    }

    fn line(&self, node: usize) -> Vec<G::Move> {
        let origin = |node: usize| self.nodes[node].origin;
        let steps = std::iter::successors(origin(node), |&(parent, _)| origin(parent));
        let mut line: Vec<_> = steps.map(|(_, mv)| mv).collect();
        line.reverse();
        line
    }

    fn replay(&self, line: &[G::Move]) -> (G, Vec<String>) {
        let (mut game, mut words) = (self.nodes[0].game.clone(), self.opening.clone());
        for &mv in line {
            words.push((self.spelling.mv)(&game, mv));
            game.play(mv);
        }
        (game, words)
    }
}
