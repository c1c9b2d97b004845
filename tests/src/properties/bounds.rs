//! The bundled games' bounds hold on full-size boards, where the oracle cannot list the positions.
//!
//! A game is played that keeps away from positions which the bounds decide, so the decided ones
//! beside it are those that they only just decide. Their claims are searched by the rules alone,
//! from the end of the game backwards, until a budget is spent.

use std::collections::HashMap;

use arbitrary::{Result, Unstructured};
use plybound::{
    Game, MarginBounds, Notation, Player, Score, Verdict,
    games::{
        checkers::Checkers,
        connect4::{AnyConnect4, Connect4},
        domineering::{Domineering, WideDomineering},
        reversi::Reversi,
    },
};

use crate::{after, legal_moves, oracle::final_score};

/// The positions that one case may expand for each [`Measure`].
const NODES: u32 = 3_000;
const LONGEST_GAME: usize = 160;

/// No bound claims more than best play gives. Returns the game's name, and how many claims of
/// its bounds were searched to the end.
#[inline]
pub fn bounds(bytes: &[u8]) -> (&'static str, u32) {
    check_any(&mut Unstructured::new(bytes)).expect("any bytes are a case")
}

fn check_any(bytes: &mut Unstructured<'_>) -> Result<(&'static str, u32)> {
    match bytes.int_in_range(0..=7)? {
        0..=1 => check::<Domineering>(&["8x8", "8x8 R", "7x9", "9x7", "4x16", "6x6"], bytes),
        2 => check::<WideDomineering>(&["11x12", "12x12 R", "2x65", "16x16"], bytes),
        3 => {
            check::<plybound_bundled::Forecast>(&["9x9", "8x10", "10x10", "11x11 R", "3x42"], bytes)
        }
        4 => check::<Connect4>(&["start"], bytes),
        5 => check::<AnyConnect4>(&["6x7", "7x5", "8x7", "8x8", "9x6", "10x11", "12x4"], bytes),
        6 => check::<Reversi>(&["8x8", "6x6"], bytes),
        _ => check::<Checkers>(&["start"], bytes),
    }
}

fn check<G: Notation + Clone>(
    starts: &[&str],
    bytes: &mut Unstructured<'_>,
) -> Result<(&'static str, u32)> {
    let start = bytes.choose(starts)?;
    let mut game = G::parse(start).unwrap_or_else(|error| panic!("{start}: {error}"));
    let (mut line, mut borderline) = (Vec::new(), Vec::new());
    while game.outcome().is_none() && line.len() < LONGEST_GAME {
        let children = Vec::from_iter(legal_moves(&game).into_iter().map(|mv| after(&game, mv)));
        let (open, decided): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|child| known(child).is_none());
        if !open.is_empty() || decided.iter().any(|child| known(child) != known(&game)) {
            borderline.extend(decided.iter().cloned());
        }
        let next = bytes.choose(if open.is_empty() { &decided } else { &open })?.clone();
        borderline.push(game.clone());
        line.push(std::mem::replace(&mut game, next));
    }
    let confirmed = Referee::check(Measure::Verdict, &borderline)
        + Referee::check(Measure::Distance, &line)
        + Referee::check(Measure::Margin, &line);
    Ok((G::NAME, confirmed))
}

/// The first player's verdict, if it takes no search.
fn known(game: &impl Game) -> Option<Verdict> {
    let verdict = game.outcome().or_else(|| game.bounds().verdict())?;
    Some(if game.mover() == Player::First { verdict } else { -verdict })
}

/// What a position is worth to its mover, as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Measure {
    Verdict,
    /// A [`Score`]'s value.
    Distance,
    Margin,
}

impl Measure {
    /// The least and the most that the game claims, where it claims anything.
    fn claimed(self, game: &impl Game) -> [Option<i32>; 2] {
        match self {
            Self::Verdict => {
                let bounds = MarginBounds::from(game.bounds());
                [bounds.lower(), bounds.upper()]
            }
            Self::Distance => {
                let scores = game.score_bounds();
                let soonest = (1..10).map(|deadline| Score::win_in(game.soonest_win(deadline)));
                let most = soonest.fold(*scores.end(), Score::min);
                [
                    Some(*scores.start()).filter(|&least| least > Score::loss_in(1)),
                    Some(most).filter(|&most| most < Score::win_in(1)),
                ]
                .map(|score| score.map(Score::value))
            }
            Self::Margin if game.margin().is_some() => {
                let for_targets = (-65..=65).map(|target| game.margin_bounds_for(target));
                let all = Vec::from_iter(for_targets.chain([game.margin_bounds()]));
                let lower = all.iter().filter_map(|bounds| bounds.lower()).max();
                [lower, all.iter().filter_map(|bounds| bounds.upper()).min()]
            }
            Self::Margin => [None; 2],
        }
    }
}

/// Null-window minimax with a memo, which reads only the rules and shares no code with the searches.
struct Referee<G: Game> {
    measure: Measure,
    /// The least and the most that each position is worth.
    memo: HashMap<(G::Key, Player), [i32; 2]>,
    nodes_left: u32,
}

impl<G: Notation + Clone> Referee<G> {
    /// Checks the positions from the last to the first, and counts the claims that it got through.
    fn check(measure: Measure, positions: &[G]) -> u32 {
        let mut referee = Self { measure, memo: HashMap::new(), nodes_left: NODES };
        let mut confirmed = 0;
        for game in positions.iter().rev().filter(|game| game.outcome().is_none()) {
            let [least, most] = measure.claimed(game);
            let claims = [least.map(|least| (least, true)), most.map(|most| (most + 1, false))];
            for (target, claim) in claims.into_iter().flatten() {
                let Some(truth) = referee.reaches(game, target) else { return confirmed };
                assert_eq!(claim, truth, "{game}: {measure:?} bounds of {least:?} to {most:?}");
                confirmed += 1;
            }
        }
        confirmed
    }

    /// Whether the mover gets at least `target`. `None` once the budget is spent.
    fn reaches(&mut self, game: &G, target: i32) -> Option<bool> {
        if let Some(outcome) = game.outcome() {
            let worth = match self.measure {
                Measure::Verdict => outcome as i32,
                Measure::Distance => final_score(outcome).value(),
                Measure::Margin => game.margin().expect("it has margins"),
            };
            return Some(worth >= target);
        }
        let identity = (game.key(), game.mover());
        let widest = [Score::loss_in(1).value(), Score::win_in(1).value()];
        let [least, most] = self.memo.get(&identity).copied().unwrap_or(widest);
        if least >= target || most < target {
            return Some(least >= target);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;

        let is_distance = self.measure == Measure::Distance && target.abs() > 1;
        let next = if is_distance { target + target.signum() } else { target };
        let mut children = Vec::from_iter(legal_moves(game).into_iter().map(|mv| after(game, mv)));
        children.sort_by_cached_key(|child| {
            2 * child.move_count() as i32 - child.waiting_move_count().unwrap_or(0) as i32
        });
        for child in &children {
            let does = match child.mover() == game.mover() {
                true => self.reaches(child, next)?,
                false => !self.reaches(child, 1 - next)?,
            };
            if does {
                self.memo.insert(identity, [target, most]);
                return Some(true);
            }
        }
        self.memo.insert(identity, [least, target - 1]);
        Some(false)
    }
}
