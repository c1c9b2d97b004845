//! Takes one game to any position found so far, by the moves that first reached it. So a game need
//! not be copied, and is never further from the root than the shortest way there.

use plybound::Game;

pub(super) struct Cursor<G: Game> {
    pub game: G,
    /// For each position after the root, an earlier position and the move from there.
    pub origins: Vec<(u32, G::Move)>,
    /// The positions from the root to the game's, and how to leave each.
    path: Vec<(u32, G::Undo)>,
    /// Those still to be entered, last first.
    route: Vec<u32>,
}

impl<G: Game> Cursor<G> {
    /// With room for both lists to double.
    pub const BYTES_PER_PLY: usize = 2 * (size_of::<(u32, G::Undo)>() + size_of::<u32>());

    pub fn new(game: G) -> Self {
        Self { game, origins: Vec::new(), path: Vec::new(), route: Vec::new() }
    }

    /// Goes to a position that is `ply` moves from the root. Returns how many moves it played.
    #[inline(always)]
    pub fn go_to(&mut self, mut position: u32, mut ply: usize) -> usize {
        while ply > 0 && self.path.get(ply - 1).is_none_or(|&(on_path, _)| on_path != position) {
            self.route.push(position);
            (position, ply) = (self.origins[position as usize - 1].0, ply - 1);
        }
        while self.path.len() > ply
            && let Some((left, undo)) = self.path.pop()
        {
            self.game.undo(self.origins[left as usize - 1].1, undo);
        }
        let played = self.route.len();
        while let Some(entered) = self.route.pop() {
            self.path.push((entered, self.game.play(self.origins[entered as usize - 1].1)));
        }
        played
    }

    /// Goes back to the root for good, and frees its memory.
    pub fn finish(&mut self) {
        self.go_to(0, 0);
        (self.origins, self.path, self.route) = Default::default();
    }
}
