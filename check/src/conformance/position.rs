//! What can be checked of one position without knowing its value.
//!
//! Positions are compared by how they play, not by their fields, which may hold a history.

use plybound::{
    Candidates, FeatureLayout, Features, Game, Goal, Key, Player, Random, Slot, Verdict,
};

use super::{
    spelling::Spelling,
    violation::{Finding, require},
};
use crate::Fault;
use plybound_host::legal_moves;

/// How far two positions that should be the same are played side by side.
pub(super) const LOCKSTEP_PLIES: usize = 32;

/// The moves that a game offers to searches.
pub(super) struct Offer<M> {
    /// `None` where the list need keep nothing: on a cycle, or beside a winner.
    pub for_verdict: Option<Vec<M>>,
    pub for_distance: Vec<Vec<M>>,
    /// In a game with margins: for a search with a horizon, and for one to the end.
    pub for_margin: Vec<Vec<M>>,
    pub winner: Option<M>,
}

pub(super) fn identity<G: Game>(game: &G) -> (G::Key, Player) {
    (game.key(), game.mover())
}

pub(super) fn after<G: Game + Clone>(game: &G, mv: G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}

pub(super) fn pick<M: Copy>(moves: &[M], random: &mut Random) -> Option<M> {
    moves.get(random.below(moves.len() as u32) as usize).copied()
}

/// A position as far as one move into it shows.
pub(super) struct Portrait<G: Game> {
    identity: (G::Key, Player),
    outcome: Option<Verdict>,
    /// Only at the end of the game.
    margin: Option<i32>,
    moves: Vec<G::Move>,
    /// Where each move leads.
    children: Vec<(G::Key, Player)>,
    /// The moves that do not end the game.
    going_on: Vec<G::Move>,
}

impl<G: Game + Clone> Portrait<G> {
    pub fn of(game: &G) -> Self {
        let (identity_here, outcome, moves) = (identity(game), game.outcome(), legal_moves(game));
        let margin = outcome.and_then(|_| game.margin());
        let (mut children, mut going_on) = (Vec::with_capacity(moves.len()), Vec::new());
        for &mv in &moves {
            let child = after(game, mv);
            children.push(identity(&child));
            going_on.extend(child.outcome().is_none().then_some(mv));
        }
        Self { identity: identity_here, outcome, margin, moves, children, going_on }
    }

    /// A random move. If it `lingers` it avoids ending the game, which leads to the late positions
    /// that brute force can solve.
    pub fn pick_to_play(&self, random: &mut Random, lingers: bool) -> Option<G::Move> {
        let lingers = lingers && !self.going_on.is_empty();
        pick(if lingers { &self.going_on } else { &self.moves }, random)
    }

    /// The first thing that tells two positions apart.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        if self.identity != other.identity {
            return Some("the key or the mover");
        } else if self.outcome != other.outcome {
            return Some("the outcome");
        } else if self.margin != other.margin {
            return Some("the margin");
        }
        let (ones, others) = (&self.children, &other.children);
        let covers = |some: &[_], all: &[_]| some.iter().all(|child| all.contains(child));
        let is_same = ones == others || (covers(ones, others) && covers(others, ones));
        (!is_same).then_some("the moves")
    }
}

/// The first thing that tells two positions apart within one move.
pub(super) fn difference<G: Game + Clone>(one: &G, other: &G) -> Option<&'static str> {
    Portrait::of(one).difference(&Portrait::of(other))
}

/// Plays two positions down a random line, and says what first tells them apart.
pub(super) fn later_difference<G: Game + Clone>(
    one: &G,
    other: &G,
    spelling: &Spelling<G>,
    random: &mut Random,
) -> Option<String> {
    // One after the other, since a game may be one object that has to travel between the two.
    let (mut game, mut portraits, mut line) = (one.clone(), Vec::new(), Vec::new());
    while portraits.len() < LOCKSTEP_PLIES {
        let portrait = Portrait::of(&game);
        let place = random.below(portrait.moves.len() as u32) as usize;
        let step = portrait.moves.get(place).map(|&mv| (mv, portrait.children[place]));
        portraits.push(portrait);
        let Some((mv, child)) = step else { break };
        game.play(mv);
        line.push((mv, child));
    }
    let mut other = other.clone();
    for (ply, portrait) in portraits.iter().enumerate() {
        let twin = Portrait::of(&other);
        if let Some(difference) = portrait.difference(&twin) {
            let mut game = one.clone();
            let play = |&(mv, _): &(G::Move, _)| ((spelling.mv)(&game, mv), game.play(mv)).0;
            let line: Vec<_> = line[..ply].iter().map(play).collect();
            let later = if line.is_empty() { "" } else { " once play goes on with " };
            return Some(format!("{difference}{later}{}", line.join(" ")));
        }
        let (_, wanted) = line.get(ply)?;
        other.play(twin.moves[twin.children.iter().position(|child| child == wanted)?]);
    }
    None
}

/// Checks the methods that answer about the position alone.
pub(super) fn check_answers<G: Game>(game: &G, root: &G) -> Result<(), Finding> {
    let key_bits = root.key_bits();
    require!(game.key_bits() == key_bits, KeyBits, "key_bits is no longer {key_bits}");
    let canonical = game.canonical_key();
    for (name, key) in [
        ("key", Some(game.key())),
        ("canonical key", Some(canonical)),
        ("verdict key", game.verdict_key()),
        ("scoreless key", game.scoreless_key()),
    ] {
        let bits = key.map_or(0, width);
        require!(
            bits <= key_bits,
            KeyBits,
            "the {name} has {bits} bits, and key_bits is {key_bits}"
        );
    }
    let (moves, counted) = (legal_moves(game).len(), game.move_count() as usize);
    require!(moves > 0 || game.outcome().is_some(), NoMoves, "there is no outcome and no move");
    require!(counted == moves, MoveCount, "move_count is {counted}, but there are {moves} moves");
    require!(
        game.wants_learning() == root.wants_learning(),
        Learning,
        "wants_learning has changed"
    );
    require!(game.wants_pruning() == root.wants_pruning(), Pruning, "wants_pruning has changed");
    require!(
        game.is_repetition(&canonical, &canonical),
        Repetition,
        "is_repetition denies that its canonical key repeats itself"
    );
    let is_steady = game.margin().is_some() == root.margin().is_some();
    require!(is_steady, Margin, "margin must be Some in every position or in none, over or not");
    if let (Some(margin), Some(outcome)) = (game.margin(), game.outcome()) {
        let agrees = Verdict::of_margin(margin) == outcome;
        require!(
            agrees,
            Margin,
            "the mover's margin is {margin:+}, but the outcome is a {outcome}"
        );
    }
    check_coarse_keys(game, root)?;
    check_features(game, root.feature_layout())
}

fn check_coarse_keys<G: Game>(game: &G, root: &G) -> Result<(), Finding> {
    for (fault, name, key, roots) in [
        (Fault::BookKey, "book_key", game.book_key(), root.book_key()),
        (Fault::VerdictKey, "verdict_key", game.verdict_key(), root.verdict_key()),
        (Fault::ScorelessKey, "scoreless_key", game.scoreless_key(), root.scoreless_key()),
    ] {
        if key.is_some() != roots.is_some() {
            return Err((
                fault,
                format!("{name} must be Some in every position or in none, over or not"),
            ));
        } else if key.is_some() && fault != Fault::BookKey && game.limits().is_endless() {
            return Err((
                fault,
                format!("{name} is Some, but the game's limits say that it is endless"),
            ));
        }
    }
    let has_a_score = game.scoreless_key().is_none() || game.margin().is_some();
    require!(has_a_score, ScorelessKey, "scoreless_key is Some, but margin is None");
    Ok(())
}

fn check_features(game: &impl Game, layout: FeatureLayout) -> Result<(), Finding> {
    let (count, most) = (layout.count(), FeatureLayout::MAX_FEATURES);
    require!(game.feature_layout() == layout, Features, "feature_layout has changed");
    require!(
        count <= most,
        Features,
        "feature_layout has {count} features, and the most is {most}"
    );
    let mut words = vec![0; layout.words()];
    let mut features = Features::new(&mut words);
    if game.outcome().is_none() {
        game.features(&mut features);
    }
    require!(features.fits(layout), Features, "a feature is beyond the {count} of feature_layout");
    Ok(())
}

fn width<K: Key>(key: K) -> u32 {
    let top = |index: u32| Some(64 * index + key.word(index as usize).checked_ilog2()? + 1);
    (0..K::BITS.div_ceil(64)).rev().find_map(top).unwrap_or(0)
}

/// What is quick to ask, and must be the same once a move is taken back.
fn answers<G: Game>(game: &G) -> impl PartialEq {
    (identity(game), game.outcome(), game.move_count(), game.evaluate())
}

/// Checks that every move of an unfinished position can be taken back. If it `is_played_out`, damage
/// that shows late is found too.
pub(super) fn check_undo<G: Game + Clone>(
    game: &G,
    spelling: &Spelling<G>,
    random: &mut Random,
    is_played_out: bool,
) -> Result<(), Finding> {
    let (mut used, moves) = (game.clone(), legal_moves(game));
    for mv in moves {
        let undo = used.play(mv);
        used.undo(mv, undo);
        let is_back = answers(&used) == answers(game);
        require!(is_back, Undo, "undoing {} gives another position", (spelling.mv)(game, mv));
    }
    match is_played_out.then(|| later_difference(game, &used, spelling, random)).flatten() {
        Some(difference) => Err((Fault::Undo, format!("undoing its moves changes {difference}"))),
        None => Ok(()),
    }
}

/// Checks the null move of an unfinished position, if it has one, as [`check_undo`] does its moves.
/// The null move is never spelt, since a notation need know only legal moves.
pub(super) fn check_null_move<G: Game + Clone>(
    game: &G,
    spelling: &Spelling<G>,
    random: &mut Random,
    is_played_out: bool,
) -> Result<(), Finding> {
    let Some(null) = game.null_move() else { return Ok(()) };
    require!(
        !legal_moves(game).contains(&null),
        NullMove,
        "the null move is the legal move {}",
        (spelling.mv)(game, null)
    );
    let mut used = game.clone();
    let undo = used.play(null);
    let hands_over = used.mover() != game.mover();
    require!(hands_over, NullMove, "the null move does not hand the turn to the other player");
    check_answers(&used, game)
        .map_err(|(fault, detail)| (fault, format!("once the null move is played, {detail}")))?;
    // A search looks at replies before it takes the null move back.
    if let Some(reply) = pick(&legal_moves(&used), random) {
        let undo = used.play(reply);
        used.undo(reply, undo);
    }
    used.undo(null, undo);

    let is_back = answers(&used) == answers(game) && used.null_move() == Some(null);
    require!(is_back, Undo, "undoing the null move gives another position");
    let difference = match is_played_out {
        true => later_difference(game, &used, spelling, random),
        false => difference(game, &used).map(str::to_owned),
    };
    difference
        .map_or(Ok(()), |it| Err((Fault::Undo, format!("undoing the null move changes {it}"))))
}

/// Collects the candidates of an unfinished position, and checks that they are legal.
pub(super) fn offer<G: Game + Clone>(game: &G) -> Result<Offer<G::Move>, Finding> {
    let mut for_distance = Vec::new();
    for to_the_end in [false, true] {
        let (moves, _) = listing(game, "candidates", (Goal::Distance, to_the_end), G::candidates)?;
        require!(!moves.is_empty(), Candidates, "there are no candidates for a distance");
        for_distance.push(moves);
    }
    listing(game, "noisy_moves", (Goal::Distance, false), G::noisy_moves)?;
    let mut for_margin = Vec::new();
    if game.margin().is_some() {
        listing(game, "noisy_moves", (Goal::Margin, false), G::noisy_moves)?;
        for to_the_end in [false, true].into_iter().filter(|_| !game.may_repeat()) {
            let (moves, _) =
                listing(game, "candidates", (Goal::Margin, to_the_end), G::candidates)?;
            require!(!moves.is_empty(), Candidates, "there are no candidates for a margin");
            for_margin.push(moves);
        }
    }
    if game.may_repeat() {
        return Ok(Offer { for_verdict: None, for_distance, for_margin, winner: None });
    }
    let (moves, winner) = listing(game, "candidates", (Goal::Verdict, false), G::candidates)?;
    require!(winner.is_some() || !moves.is_empty(), Candidates, "there are no candidates");
    Ok(Offer { for_verdict: winner.is_none().then_some(moves), for_distance, for_margin, winner })
}

type Listing<M> = (Vec<M>, Option<M>);

fn listing<G: Game + Clone>(
    game: &G,
    name: &str,
    (goal, to_the_end): (Goal, bool),
    fill: fn(&mut G, &mut Candidates<'_, G::Move>),
) -> Result<Listing<G::Move>, Finding> {
    let (legal, mut used) = (legal_moves(game), game.clone());
    let mut slots = vec![Slot::default(); legal.len()];
    let mut list = Candidates::new(&mut slots, goal).to_the_end(to_the_end);
    fill(&mut used, &mut list);
    let is_back = identity(&used) == identity(game) && used.outcome().is_none();
    require!(is_back, Undo, "{name} leaves the position changed");
    require!(!list.overflowed(), Candidates, "{name} lists more moves than are legal");
    let are_legal = list.iter().chain(list.winner()).all(|mv| legal.contains(&mv));
    require!(are_legal, Candidates, "{name} lists an illegal move");
    Ok((list.iter().collect(), list.winner()))
}
