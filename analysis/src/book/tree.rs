//! The positions of a book, each reached by one of its shortest lines.

use std::{collections::HashMap, ops::Range};

use plybound::Player;

use super::{
    BookPlan,
    finding::{Finding, Worth},
};
use crate::{Position, Result, erased::Identity};

/// The symmetries of a cube. A game with more has only so many images of a position tried.
const MOST_IMAGES: usize = 48;

pub struct Node {
    /// The places of the moves from the start.
    pub line: Vec<u32>,
    /// Its symmetric images that a game can reach, by their keys and lines, if the solver has to try them.
    pub images: Vec<(Vec<u64>, Vec<u32>)>,
    /// The node before the last of its `line`.
    pub parent: usize,
    pub mover: Player,
    pub hash: u32,
    /// The moves of the line that the book would not have played.
    detours: u8,
    /// Its worth, if the game is over.
    pub ending: Option<Worth>,
    pub finding: Option<Finding>,
    /// A place for each node that a move leads to.
    pub children: Vec<(u32, usize)>,
    /// Whether those are all that there are.
    pub has_every_child: bool,
}

pub struct Tree {
    pub nodes: Vec<Node>,
    known: HashMap<Identity, usize>,
    /// The nodes of the last ply.
    frontier: Range<usize>,
    side: Option<Player>,
    keeps_images: bool,
}

impl Tree {
    pub fn new(start: &Position, plan: &BookPlan) -> Self {
        let (side, keeps_images) = (plan.side, plan.solver_nodes.is_some());
        let (nodes, known) = Default::default();
        let mut tree = Self { nodes, known, frontier: 0..1, side, keeps_images };
        tree.reach(start, 0, Vec::new(), 0);
        tree
    }

    /// Whether a game can go on from the last ply.
    pub fn goes_on(&self) -> bool {
        self.nodes[self.frontier.clone()].iter().any(|node| !node.is_a_leaf())
    }

    /// The nodes of the last ply that need a move, the likeliest first.
    pub fn wanted(&self) -> Vec<usize> {
        let needs_a_move = |&index: &usize| {
            let node = &self.nodes[index];
            node.ending.is_none() && self.side.is_none_or(|side| side == node.mover)
        };
        let mut wanted = Vec::from_iter(self.frontier.clone().filter(needs_a_move));
        wanted.sort_by_key(|&index| self.nodes[index].detours);
        wanted
    }

    /// Adds a ply.
    pub fn grow(&mut self, start: &Position) -> Result<()> {
        let end = self.nodes.len();
        for index in
            self.frontier.clone().filter(|&it| !self.nodes[it].is_a_leaf()).collect::<Vec<_>>()
        {
            let Node { line, detours, finding, .. } = &self.nodes[index];
            let (line, detours) = (line.clone(), *detours);
            let chosen = finding.as_ref().map(|finding| finding.moves.clone());
            let follows_the_book = self.side.is_some() && chosen.is_some();
            let position = start.along(&line)?;
            let mut children = Vec::<(u32, usize)>::new();
            for (place, _, next) in position.children() {
                let is_detour = chosen.as_ref().is_some_and(|moves| !moves.contains(&place));
                if is_detour && follows_the_book {
                    continue;
                }
                let line = [&line[..], &[place]].concat();
                let child = self.reach(&next, index, line, detours + u8::from(is_detour));
                if children.iter().all(|&(_, known)| known != child) {
                    children.push((place, child));
                }
            }
            let node = &mut self.nodes[index];
            (node.children, node.has_every_child) = (children, !follows_the_book);
            if self.keeps_images {
                self.pass_on_images(start, index)?;
            }
        }
        self.frontier = end..self.nodes.len();
        Ok(())
    }

    /// A solver may take thousands of times as long over a position as over its mirror image.
    fn pass_on_images(&mut self, start: &Position, parent: usize) -> Result<()> {
        let Node { line, images, children, .. } = &self.nodes[parent];
        let mut lines =
            Vec::from_iter([line].into_iter().chain(images.iter().map(|it| &it.1)).cloned());
        lines.dedup();
        let children = Vec::from_iter(children.iter().map(|&(_, child)| child));
        for line in lines {
            for (place, _, next) in start.along(&line)?.children() {
                let child = self.known.get(&next.0.identity()).filter(|it| children.contains(it));
                let Some(Node { images, .. }) = child.map(|&it| &mut self.nodes[it]) else {
                    continue;
                };
                let key = next.0.plain_key();
                if images.len() < MOST_IMAGES && images.iter().all(|(known, _)| *known != key) {
                    images.push((key, [&line[..], &[place]].concat()));
                }
            }
        }
        Ok(())
    }

    fn reach(&mut self, position: &Position, parent: usize, line: Vec<u32>, detours: u8) -> usize {
        let (identity, new) = (position.0.identity(), self.nodes.len());
        let hash = identity.hash;
        let index = *self.known.entry(identity).or_insert(new);
        if index == new {
            let ending = position.0.ending();
            self.nodes.push(Node {
                line,
                images: Vec::new(),
                parent,
                mover: position.mover(),
                hash,
                detours,
                ending: ending.map(|(verdict, margin)| Worth::forced(verdict, Some(0), margin)),
                finding: None,
                children: Vec::new(),
                has_every_child: false,
            });
        }
        self.nodes[index].detours = self.nodes[index].detours.min(detours);
        index
    }
}

impl Node {
    pub fn is_left_to_the_solver(&self) -> bool {
        self.finding.as_ref().is_some_and(|finding| finding.moves.is_empty())
    }

    fn is_a_leaf(&self) -> bool {
        self.ending.is_some() || self.is_left_to_the_solver()
    }
}
