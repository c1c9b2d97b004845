//! Tests a game against the contract of [`Game`], by brute force.

mod atlas;
mod claims;
mod coarse_keys;
mod fuzz;
mod margins;
mod notation;
mod position;
mod searches;
mod shape;
mod spelling;
mod tabletop;
mod truth;
mod twins;
mod violation;

use std::fmt::{self, Debug};

use plybound::{Game, Notation, Random};

use atlas::Atlas;
pub use fuzz::fuzz;
use position::Portrait;
use spelling::Spelling;
pub use tabletop::check_tabletop;
pub use violation::{Fault, Violation};

/// The random games played.
const SAMPLES: usize = 100;
/// Where a random game is broken off.
const LONGEST_SAMPLE: usize = 400;

/// A test of your game: a proof is only as good as its keys, bounds, candidates and symmetry.
///
/// A game that fits the budget of positions is walked whole and solved by brute force. A larger one
/// is sampled: its opening, and random games solved backwards from their ends. Every violation is
/// real, but sampling can miss one, so test small boards too. [`Fault`] lists what it looks for.
///
/// ```
/// use plybound::{Notation, games::domineering::Domineering};
/// use plybound_check::Conformance;
///
/// let coverage = Conformance::with_notation(<Domineering>::parse("3x4")?).run()?;
/// assert!(coverage.is_exhaustive);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is tested until `run`"]
pub struct Conformance<G: Game> {
    root: G,
    spelling: Spelling<G>,
    positions: usize,
    seed: u64,
}

/// How much of a game a [`Conformance`] test saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The different positions reached.
    pub positions: usize,
    /// Those that are not over and whose exact score brute force found. Of the others it has bounds.
    pub solved: usize,
    /// Whether every position that can follow the root was reached.
    pub is_exhaustive: bool,
}

impl<G: Game + Clone> Conformance<G> {
    /// A test of `game` and the positions that can follow it.
    pub fn new(game: G) -> Self
    where
        G::Move: Debug,
    {
        Self::spelt(game, Spelling::debug())
    }

    /// The same, and of the game's [`Notation`], in which it then gives its counter-examples.
    pub fn with_notation(game: G) -> Self
    where
        G: Notation,
    {
        Self::spelt(game, notation::spelling())
    }

    fn spelt(root: G, spelling: Spelling<G>) -> Self {
        Self { root, spelling, positions: 100_000, seed: 0 }
    }

    /// Walks the whole game if it has at most so many positions, and otherwise samples about as many
    /// again. A copy of each is kept. The default is 100,000.
    pub fn positions(self, positions: usize) -> Self {
        Self { positions, ..self }
    }

    /// Chooses the samples. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs the test.
    ///
    /// # Errors
    /// The first violation found, with the moves that lead to it.
    pub fn run(self) -> Result<Coverage, Violation> {
        let mut random = Random::new(self.seed);
        let mut atlas = Atlas::new(self.root, Vec::new(), self.spelling, random.next_u64())?;
        let is_exhaustive = atlas.explore(0, self.positions)?;
        let (is_endless, mut plies) = (atlas.nodes[0].game.limits().is_endless(), 0);
        // Even a game that has been walked whole has not yet had long lines taken back.
        for sample in 0..if is_exhaustive { SAMPLES / 10 } else { SAMPLES } {
            // Endless lines would go round a small game again and again.
            if is_exhaustive && is_endless && plies >= LONGEST_SAMPLE.max(atlas.expanded) {
                break;
            }
            let line =
                play_line(&mut atlas, |here| here.pick_to_play(&mut random, sample % 4 != 0))?;
            plies += line.len();
            let limit = atlas.nodes.len() + self.positions / SAMPLES;
            for &node in line.iter().rev() {
                if is_exhaustive || !atlas.explore(node, limit)? {
                    break;
                }
            }
        }
        let scores = check_knowledge(&atlas)?.scores;
        let is_solved = |&node: &usize| {
            atlas.nodes[node].game.outcome().is_none()
                && scores.of(node).least == scores.of(node).most
        };
        let positions = atlas.nodes.len();
        Ok(Coverage { positions, solved: (0..positions).filter(is_solved).count(), is_exhaustive })
    }
}

impl<G: Game> Debug for Conformance<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Conformance");
        fields.field("positions", &self.positions).field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// What brute force has found of every node.
struct Truths {
    scores: truth::Truth,
    margins: Option<margins::Truth>,
}

/// Solves the atlas, and checks all that needs the positions' values or what follows them.
fn check_knowledge<G: Game + Clone>(atlas: &Atlas<G>) -> Result<Truths, Violation> {
    let components = shape::components(atlas);
    shape::check(atlas, &components)?;
    let order = components.concat();
    let truths =
        Truths { scores: claims::check(atlas, &order)?, margins: margins::check(atlas, &order)? };
    coarse_keys::check(atlas, &truths, &order).map(|()| truths)
}

/// Plays a game in place with the legal moves that `choose` picks, takes it all back, and returns
/// its nodes.
fn play_line<G: Game + Clone>(
    atlas: &mut Atlas<G>,
    mut choose: impl FnMut(&Portrait<G>) -> Option<G::Move>,
) -> Result<Vec<usize>, Violation> {
    let (mut game, mut nodes) = (atlas.nodes[0].game.clone(), vec![0]);
    let (mut line, mut history) = (Vec::new(), Vec::new());
    let mut here = Portrait::of(&game);
    while game.outcome().is_none() && line.len() < LONGEST_SAMPLE {
        atlas.expand(nodes[line.len()])?;
        let Some(mv) = choose(&here) else { break };
        let undo = game.play(mv);
        history.push((std::mem::replace(&mut here, Portrait::of(&game)), undo));
        line.push(mv);
        nodes.push(atlas.find(&game, &here, &line)?);
    }
    while let Some((before, undo)) = history.pop() {
        let depth = history.len();
        game.undo(line[depth], undo);
        if let Some(difference) = before.difference(&Portrait::of(&game)) {
            let detail =
                format!("taking back the last {} moves changes {difference}", line.len() - depth);
            return Err(atlas.violation_after(&line, Fault::Undo, detail));
        }
    }
    Ok(nodes)
}
