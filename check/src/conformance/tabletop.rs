//! Tests a game against the contract of [`Tabletop`], by random play.

use std::{
    fmt::Debug,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use plybound::{Limits, Random, Tabletop};

use super::{
    Fault, Violation,
    position::{LOCKSTEP_PLIES, pick},
    violation::{Finding, place, require},
};

const MOST_PLAYERS: u8 = 8;
/// A search tells apart all rewards that are no further from 0 than this.
const MOST_REWARD: u32 = 1 << 28;
/// Moves can only be compared one by one, so of a longer list only so many are looked for.
const MOVES_SOUGHT: usize = 64;
/// One pair of deals in so many is played on for long, and the others for one move.
const DEALS_PER_LOCKSTEP: u32 = 8;

/// A test of your game with dice, cards or more players: a search of it is only as good as its
/// `view` and `deal`.
///
/// It plays whole random games until it has seen so many `positions`: the first from `game`, and the
/// others from deals of its view. It deals the view of every position twice, compares the deals with the
/// position, and plays them on side by side. It returns the number of games that came to an end.
///
/// It cannot know what your rules keep secret, so a view that shows too much will pass.
///
/// ```
/// use plybound::{AsTabletop, Notation, games::domineering::Domineering};
///
/// let game = AsTabletop(<Domineering>::parse("4x4")?);
/// assert!(plybound_check::check_tabletop(game, 1_000, 0)? > 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The first violation found, with the moves that lead to it. The same `seed` finds it again.
pub fn check_tabletop<T: Tabletop<Move: Debug, View: PartialEq>>(
    mut game: T,
    positions: usize,
    seed: u64,
) -> Result<usize, Violation> {
    let violation = |line: &[_], (fault, detail)| Violation {
        fault,
        line: spelt(line),
        position: None,
        detail,
    };
    let (root, players, random) = (game.view(), game.players(), &mut Random::new(seed));
    let (root_digest, mut seen, mut ended) = (digest(&root), 0, 0);
    loop {
        let mut line = Vec::new();
        play_game(&mut game, players, &mut line, random)
            .map_err(|finding| violation(&line, finding))?;
        if digest(&root) != root_digest {
            let detail = "play changes a view that was taken earlier, so they share some state";
            return Err(violation(&[], (Fault::View, detail.into())));
        }
        seen += line.len() + 1;
        ended += usize::from(game.is_over());
        if seen >= positions || line.is_empty() {
            break;
        }
        game = T::deal(&root, random);
    }
    if ended == 0 {
        let plies = Limits::MAX_PLIES;
        let detail = format!("no random game is over within {plies} plies, where a playout stops");
        return Err(violation(&[], (Fault::Endless, detail)));
    }
    Ok(ended)
}

/// Plays at random as far as a playout would, and notes the moves in `line`.
fn play_game<T: Tabletop<Move: Debug, View: PartialEq>>(
    game: &mut T,
    players: u8,
    line: &mut Vec<T::Move>,
    random: &mut Random,
) -> Result<(), Finding> {
    while line.len() < Limits::MAX_PLIES.into() {
        let here = Portrait::of(game, players, random)?;
        let Some(mv) = pick(&here.moves, random) else { break };
        check_deals(game, &here, players, random)?;
        game.play(mv, random);
        line.push(mv);
    }
    Ok(())
}

/// Deals the view of `game` twice from the same random numbers.
fn check_deals<T: Tabletop<Move: Debug, View: PartialEq>>(
    game: &T,
    here: &Portrait<T>,
    players: u8,
    random: &mut Random,
) -> Result<(), Finding> {
    let view = game.view();
    let (hash, dice) = (digest(&view), Random::new(random.next_u64()));
    let mut twins = [dice.clone(), dice].map(|mut dice| (T::deal(&view, &mut dice), dice));
    let dealt = &twins[0].0;
    let (mover, dealt_view) = (dealt.mover(), dealt.view());
    require!(!dealt.is_over(), View, "the game goes on, but a deal of its view is over");
    require!(
        dealt.players() == players,
        View,
        "a deal of its view has {} players",
        dealt.players()
    );
    require!(mover == game.mover(), View, "in a deal of its view, player {mover} is to move");
    require!(dealt_view == view, View, "a deal of its view has another view");
    require!(digest(&dealt_view) == hash, Hash, "two views are equal, but their hashes are not");
    let moves = moves_of(dealt);
    if let Some(mv) = missing(&moves, &here.moves, random) {
        return Err((Fault::View, format!("{mv:?} is not legal, but in a deal of its view it is")));
    } else if let Some(mv) = missing(&here.moves, &moves, random) {
        return Err((Fault::View, format!("{mv:?} is legal, but in a deal of its view it is not")));
    }

    let plies = if random.below(DEALS_PER_LOCKSTEP) == 0 { LOCKSTEP_PLIES } else { 1 };
    let mut line = Vec::new();
    let agreement = play_side_by_side(&mut twins, plies, players, &mut line, random);
    require!(
        digest(&view) == hash && digest(&game.view()) == hash,
        View,
        "play in a deal changes the view that it was dealt from, so they share some state"
    );
    agreement.map_err(|(fault, detail)| {
        (fault, format!("in a deal of its view, {}: {detail}", place(&spelt(&line))))
    })
}

/// Plays the same moves in two deals, each with its own copy of the random numbers.
fn play_side_by_side<T: Tabletop<Move: Debug, View: PartialEq>>(
    twins: &mut [(T, Random); 2],
    plies: usize,
    players: u8,
    line: &mut Vec<T::Move>,
    random: &mut Random,
) -> Result<(), Finding> {
    loop {
        let [(one, dice), (other, other_dice)] = &*twins;
        let portrait = Portrait::of(one, players, random)?;
        let is_same =
            dice == other_dice && portrait.is_like(&Portrait::of(other, players, random)?);
        let culprits = if line.is_empty() { "deal or moves" } else { "deal, moves or play" };
        require!(is_same, Chance, "{culprits} gives another result from the same random numbers");
        let Some(mv) = pick(&portrait.moves, random).filter(|_| line.len() < plies) else {
            return Ok(());
        };
        twins.iter_mut().for_each(|(twin, dice)| twin.play(mv, dice));
        line.push(mv);
    }
}

/// All that a search can ask of a position.
struct Portrait<T: Tabletop> {
    rewards: Vec<i32>,
    /// The mover and the view, unless the game is over.
    turn: Option<(u8, T::View)>,
    moves: Vec<T::Move>,
    indices: Vec<Option<u32>>,
}

impl<T: Tabletop<Move: Debug, View: PartialEq>> Portrait<T> {
    /// Checks the methods that answer about the position alone.
    fn of(game: &T, players: u8, random: &mut Random) -> Result<Self, Finding> {
        let is_allowed = (1..=MOST_PLAYERS).contains(&players);
        require!(is_allowed, Players, "there are {players} players, and not 1 to {MOST_PLAYERS}");
        require!(game.players() == players, Players, "players is no longer {players}");
        let rewards: Vec<_> = (0..players).map(|player| game.reward(player)).collect();
        for (player, reward) in rewards.iter().enumerate() {
            require!(
                reward.unsigned_abs() <= MOST_REWARD,
                Reward,
                "the reward of player {player} is {reward}, which is beyond ±{MOST_REWARD}"
            );
        }
        if game.is_over() {
            return Ok(Self { rewards, turn: None, moves: Vec::new(), indices: Vec::new() });
        }

        let (mover, moves) = (game.mover(), moves_of(game));
        require!(mover < players, Players, "the mover is {mover}, of players 0 to {}", players - 1);
        require!(!moves.is_empty(), NoMoves, "the game is not over, and there is no move");
        for mv in some_of(&moves, random) {
            let count = moves.iter().filter(|&other| other == mv).count();
            require!(count == 1, DuplicateMove, "{mv:?} is listed {count} times");
        }
        let indices = moves.iter().map(|&mv| game.move_index(mv)).collect();
        Ok(Self { rewards, turn: Some((mover, game.view())), moves, indices })
    }

    fn is_like(&self, other: &Self) -> bool {
        (&self.rewards, &self.turn, &self.moves, &self.indices)
            == (&other.rewards, &other.turn, &other.moves, &other.indices)
    }
}

fn moves_of<T: Tabletop>(game: &T) -> Vec<T::Move> {
    let mut moves = Vec::new();
    game.moves(|mv| moves.push(mv));
    moves
}

/// A random stretch of the moves, which is all of a short list.
fn some_of<'a, M>(moves: &'a [M], random: &mut Random) -> impl Iterator<Item = &'a M> + use<'a, M> {
    let (before, after) = moves.split_at(random.below(moves.len() as u32) as usize);
    after.iter().chain(before).take(MOVES_SOUGHT)
}

/// One of `moves` that is not among `others`.
fn missing<'a, M: Eq>(moves: &'a [M], others: &[M], random: &mut Random) -> Option<&'a M> {
    some_of(moves, random).find(|mv| !others.contains(mv))
}

fn digest(view: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(view)
}

fn spelt(line: &[impl Debug]) -> Vec<String> {
    line.iter().map(|mv| format!("{mv:?}")).collect()
}
