//! Tests a game's keys and its `undo` where a search has relied on them.
//!
//! Every fault that it reports is real. It works within an allowance, so it can miss one.

use std::time::Instant;

use hashbrown::HashMap;
use plybound::{Game, Limits, Player, Random, Verdict};
use pyo3::prelude::*;

use super::{
    Foreign,
    moves::Move,
    object::{Object, Sight},
    twins::{Likeness, Twins},
};
use crate::error::GameError;

/// The moves that may be played: these, eight for each of the search's first, and a share of the rest.
const LEAST_PLAYS: u64 = 512;
const MOST_EARLY_PLAYS: u64 = 4096;
const PLAYS_PER_PLAY: u64 = 32;

/// The random games that are played again on a new copy of the object.
const COPIES: usize = 8;
/// How often the same twins are played out side by side.
const ROUNDS: usize = 8;
/// Where a random game is broken off, if it may be endless. The first goes on, for a rule that ends
/// long games.
const ENDLESS_PLIES: usize = 128;
const BRUTE_FORCE_PLIES: u32 = 64;

/// A position as far as one move into it shows: its own facts, and those of its children.
type Portrait = (Sight, Vec<(Sight, Move)>);

pub struct Trial<'r> {
    root: &'r Foreign,
    random: Random,
    /// The count of plays at which the step in hand must end.
    last_play: u64,
    deadline: Option<Instant>,
    has_played_out: bool,
    /// What brute force has found, for the first player.
    values: HashMap<(u64, Player), i32>,
}

impl<'r> Trial<'r> {
    pub fn run(root: &'r Foreign, deadline: Option<Instant>) -> PyResult<()> {
        let searched = root.plays();
        let allowance =
            LEAST_PLAYS + (8 * searched).min(MOST_EARLY_PLAYS) + searched / PLAYS_PER_PLAY;
        let (random, values) = (Random::new(0), HashMap::new());
        let mut trial = Self {
            root,
            random,
            last_play: searched + allowance / 4,
            deadline,
            has_played_out: false,
            values,
        };
        trial.compare_with_copies()?;
        trial.last_play = searched + allowance;
        trial.compare_twins()
    }

    fn goes_on(&self) -> bool {
        self.root.plays() < self.last_play && self.deadline.is_none_or(|end| Instant::now() < end)
    }

    /// Finds what `undo` has failed to put back, though neither the key nor the moves show it.
    fn compare_with_copies(&mut self) -> PyResult<()> {
        for _ in 0..COPIES {
            if !self.goes_on() {
                break;
            }
            let positions = self.play_out(self.root.clone());
            let line = positions[positions.len() - 1].0.node.line();
            let on_copy = self.root.ask(|object, py| object.replay(py, &line));
            for ((position, sight), (fresh, moves)) in positions.iter().zip(on_copy) {
                if !sight.ends_like(&fresh) || position.legal_moves().len() != moves {
                    return Err(GameError::new_err(format!(
                        "{}: the position is not as on a new copy of the game, so undo() does not \
                         put back all that play() changes",
                        position.place()
                    )));
                }
            }
        }
        Ok(())
    }

    fn compare_twins(&mut self) -> PyResult<()> {
        let (suspects, mut all) = {
            let meetings = &mut *self.root.meetings.borrow_mut();
            (meetings.suspects.take(), meetings.others.take())
        };
        let whole = self.last_play;
        for sample in [&suspects, &all] {
            self.last_play = self.root.plays().midpoint(whole);
            for twins in sample.iter().rev() {
                self.compare(twins, false)?;
            }
        }
        self.last_play = whole;
        all.extend(suspects);
        for _ in 0..ROUNDS {
            for left in (1..=all.len()).rev() {
                all.swap(self.random.below(left as u32) as usize, left - 1);
                self.compare(&all[left - 1], true)?;
                // Playing out meets twins of its own.
                let suspects = self.root.meetings.borrow_mut().suspects.take();
                suspects.first().map_or(Ok(()), |twins| self.compare(twins, false))?;
            }
        }
        Ok(())
    }

    fn compare(&mut self, twins: &Twins, plays_out: bool) -> PyResult<()> {
        let (random, last_play) = (self.random.clone(), self.last_play);
        if !self.goes_on() || self.fault(twins, plays_out).is_none() {
            return Ok(());
        }
        // The blame may be `undo`'s, or it may have put back equal values of other types. Both show
        // if it is checked at every move, and once types are ignored the keys must be read anew.
        self.root.cursor.borrow_mut().checks_every_undo = true;
        self.last_play = u64::MAX;
        let [_, fault] = [(); 2].map(|()| {
            self.random = random.clone();
            self.root.ask(|_, _| Ok(()));
            self.fault(twins, plays_out)
        });
        self.root.cursor.borrow_mut().checks_every_undo = false;
        self.last_play = last_play;
        fault.map_or(Ok(()), |fault| Err(GameError::new_err(fault)))
    }

    fn fault(&mut self, twins: &Twins, plays_out: bool) -> Option<String> {
        let [one, other] = twins.lines.each_ref().map(|line| self.root.after(line));
        let is_one_key = self.root.traits.has_key
            && (twins.likeness == Likeness::Key || one.sight().key == other.sight().key);
        let (method, difference) = match is_one_key {
            true => ("key", self.difference(&one, &other, plays_out)?),
            false => ("canonical_key", self.difference_in_value(&one, &other)?),
        };
        Some(format!(
            "{method}() leaves out part of the position: it is the same {} and {}, but they differ \
             in {difference}",
            one.place(),
            other.place()
        ))
    }

    /// What tells two positions apart within one move, or down one random line.
    fn difference(&mut self, one: &Foreign, other: &Foreign, plays_out: bool) -> Option<String> {
        if !plays_out {
            return contrast(&portrait(one), &portrait(other)).map(str::to_owned);
        }
        let (positions, mut other) = (self.play_out(one.clone()), other.clone());
        for (ply, (position, sight)) in positions.iter().enumerate() {
            let next = positions.get(ply + 1);
            let looks_alike = other.sight() == *sight && other.look() == position.look();
            if looks_alike {
                let (next, its_sight) = next?;
                let twin = other.after(next.node.origin.as_ref().map(|(_, mv)| *mv).as_slice());
                if twin.sight() == *its_sight {
                    other = twin;
                    continue;
                }
            }
            // Twins may name their moves differently, as reflections do.
            let theirs = portrait(&other);
            if let Some(difference) = contrast(&portrait(position), &theirs) {
                let later = &position.node.line()[one.node.ply..];
                let later = self.root.cursor.borrow().place(later).replacen("after", "with", 1);
                let once = format!(" once the first goes on {later}");
                return Some(format!("{difference}{}", if ply == 0 { "" } else { &once }));
            }
            let wanted = &next.filter(|_| self.goes_on())?.1;
            other = other.after(&[theirs.1.iter().find(|(child, _)| child == wanted)?.1]);
        }
        None
    }

    /// The positions of a random game, from `position` on.
    fn play_out(&mut self, mut position: Foreign) -> Vec<(Foreign, Sight)> {
        let limits = position.limits();
        let is_short = std::mem::replace(&mut self.has_played_out, true) && limits.is_endless();
        let further = if is_short { ENDLESS_PLIES } else { Limits::MAX_PLIES.into() };
        let is_stated = limits.plies() != Limits::DEFAULT.plies();
        let stated = if is_stated { limits.plies().into() } else { usize::MAX };
        let last_ply = stated.min(position.node.ply + further);
        let mut positions = Vec::new();
        loop {
            // Asking for the key meets any twin.
            position.key();
            positions.push((position.clone(), position.sight()));
            let moves = position.legal_moves();
            if moves.is_empty() || position.node.ply >= last_ply || !self.goes_on() {
                return positions;
            }
            position.play(moves[self.random.below(moves.len() as u32) as usize].0);
        }
    }

    /// A canonical key may join any positions that are worth the same.
    fn difference_in_value(&mut self, one: &Foreign, other: &Foreign) -> Option<String> {
        let whole = self.last_play;
        self.last_play = whole.min(self.root.plays() + LEAST_PLAYS / 2);
        let values = [one, other].map(|position| self.value(position, BRUTE_FORCE_PLIES));
        self.last_play = whole;
        (values[0]? != values[1]?).then(|| "their results under best play".into())
    }

    /// The first player's margin or verdict by brute force, if that is quick.
    fn value(&mut self, position: &Foreign, plies: u32) -> Option<i32> {
        let sign = if position.mover() == Player::First { 1 } else { -1 };
        if let Some(outcome) = position.outcome() {
            let verdict = outcome.cmp(&Verdict::Draw) as i32;
            return Some(position.margin().unwrap_or(verdict).saturating_mul(sign));
        }
        let identity = (position.key(), position.mover());
        if let Some(&value) = self.values.get(&identity) {
            return Some(value);
        }
        let (plies, mut best) = (plies.checked_sub(1).filter(|_| self.goes_on())?, None);
        for (mv, _) in position.legal_moves() {
            best = best.max(Some(self.value(&position.after(&[*mv]), plies)?.saturating_mul(sign)));
            if best == Some(1) && !position.traits.has_margin {
                break;
            }
        }
        let value = best?.saturating_mul(sign);
        self.values.insert(identity, value);
        Some(value)
    }
}

fn portrait(position: &Foreign) -> Portrait {
    let child = |&(mv, _): &(Move, _)| (position.after(&[mv]).sight(), mv);
    (position.sight(), position.legal_moves().iter().map(child).collect())
}

fn contrast(one: &Portrait, other: &Portrait) -> Option<&'static str> {
    let children = |(_, children): &Portrait| -> hashbrown::HashSet<Sight> {
        children.iter().map(|(sight, _)| sight.clone()).collect()
    };
    if one.0.key != other.0.key {
        // A fault of `undo`, which has tests of its own.
        None
    } else if !one.0.ends_like(&other.0) {
        Some("the outcome or the margin")
    } else {
        (children(one) != children(other)).then_some("where their moves lead")
    }
}

impl Foreign {
    /// Tests the keys and the `undo` that the work so far has relied on, for a small share of its
    /// cost.
    pub fn test(&self, deadline: Option<Instant>) -> PyResult<()> {
        if self.traits.is_trusted { Ok(()) } else { Trial::run(self, deadline) }
    }

    fn sight(&self) -> Sight {
        self.ask(Object::sight)
    }

    fn place(&self) -> String {
        self.cursor.borrow().place(&self.node.line())
    }

    fn plays(&self) -> u64 {
        self.cursor.borrow().plays
    }
}
