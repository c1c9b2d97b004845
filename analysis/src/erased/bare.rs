//! A search that uses neither keys nor knowledge, so that its answer is a proof even if the keys are hashed.

use plybound::{Game, Player, Verdict};
use plybound_host::legal_moves;

/// Whether `player` can force a win within `plies`. `None` if `may_expand` refuses a position.
pub fn wins_within<G: Game>(
    mut game: G,
    player: Player,
    plies: u8,
    may_expand: &mut dyn FnMut() -> bool,
) -> Option<bool> {
    wins(&mut game, player, &mut vec![None; plies.into()], may_expand)
}

/// `killers` has a place for each ply that is left: the move that last settled a position there.
fn wins<G: Game>(
    game: &mut G,
    player: Player,
    killers: &mut [Option<G::Move>],
    may_expand: &mut dyn FnMut() -> bool,
) -> Option<bool> {
    let is_to_move = game.mover() == player;
    if let Some(verdict) = game.outcome() {
        return Some(verdict == if is_to_move { Verdict::Win } else { Verdict::Loss });
    }
    let Some((killer, later)) = killers.split_first_mut() else { return Some(false) };
    may_expand().then_some(())?;
    let mut moves = legal_moves(game);
    if let Some(place) = moves.iter().position(|&mv| Some(mv) == *killer) {
        moves.swap(0, place);
    }
    for mv in moves {
        let undo = game.play(mv);
        let found = wins(game, player, later, may_expand);
        game.undo(mv, undo);
        if found? == is_to_move {
            *killer = Some(mv);
            return found;
        }
    }
    Some(!is_to_move)
}
