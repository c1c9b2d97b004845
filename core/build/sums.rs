//! As much of the theory of sums of games as the strip tables need: canonical forms and
//! thermographs. Values are Left's.

use std::collections::HashMap;

/// One move, in the units of every number and temperature here.
pub const MOVE: i32 = 64;

pub type GameId = usize;

/// Left's options and Right's.
type Form = (Vec<GameId>, Vec<GameId>);

struct Game {
    form: Form,
    number: Option<i32>,
    /// The left and right stop when cooled by each temperature from 0 to one move.
    thermograph: Vec<(i32, i32)>,
}

/// Games in canonical form, each held once, so that equal games have equal ids.
#[derive(Default)]
pub struct Games {
    games: Vec<Game>,
    ids: HashMap<Form, GameId>,
    sums: HashMap<(GameId, GameId), GameId>,
    order: HashMap<(GameId, GameId), bool>,
}

impl Games {
    pub const ZERO: GameId = 0;

    pub fn new() -> Self {
        let mut games = Self::default();
        games.with_options(Vec::new(), Vec::new());
        games
    }

    /// What Left is sure of, moving second, when every move is taxed one move.
    pub fn cooled_right_stop(&self, game: GameId) -> i32 {
        self.games[game].thermograph[MOVE as usize].1
    }

    pub fn add(&mut self, a: GameId, b: GameId) -> GameId {
        let (a, b) = (a.min(b), a.max(b));
        if a == Self::ZERO {
            return b;
        }
        if let Some(&sum) = self.sums.get(&(a, b)) {
            return sum;
        }
        let (mut lefts, mut rights) = Form::default();
        for (moved, other) in [(a, b), (b, a)] {
            let (left, right) = self.form(moved);
            lefts.extend(left.into_iter().map(|option| self.add(option, other)));
            rights.extend(right.into_iter().map(|option| self.add(option, other)));
        }
        let sum = self.with_options(lefts, rights);
        self.sums.insert((a, b), sum);
        sum
    }

    /// The game in which the players have these options.
    pub fn with_options(&mut self, left: Vec<GameId>, right: Vec<GameId>) -> GameId {
        let left = self.undominated(left, Self::at_most);
        let form = (left, self.undominated(right, |games, a, b| games.at_most(b, a)));
        if let Some(&game) = self.ids.get(&form) {
            return game;
        }
        let bypassed = self.bypass_reversible_moves(&form);
        if bypassed != form {
            return self.with_options(bypassed.0, bypassed.1);
        }
        let number = self.number(&form);
        let thermograph = match number {
            Some(number) => vec![(number, number); MOVE as usize + 1],
            None => self.thermograph(&form),
        };
        self.ids.insert(form.clone(), self.games.len());
        self.games.push(Game { form, number, thermograph });
        self.games.len() - 1
    }

    fn form(&self, game: GameId) -> Form {
        self.games[game].form.clone()
    }

    fn undominated(
        &mut self,
        mut options: Vec<GameId>,
        no_better: fn(&mut Self, GameId, GameId) -> bool,
    ) -> Vec<GameId> {
        options.sort_unstable();
        options.dedup();
        let all = options.clone();
        options.retain(|&a| !all.iter().any(|&b| a != b && no_better(self, a, b)));
        options
    }

    /// A move whose reply leaves the mover no better off than before gives way to the moves after
    /// that reply.
    fn bypass_reversible_moves(&mut self, form: &Form) -> Form {
        let (mut left, mut right) = Form::default();
        for &option in &form.0 {
            let mut replies = self.form(option).1.into_iter();
            let reversal = replies.find(|&reply| self.form_at_most(&self.form(reply), form));
            left.extend(reversal.map_or(vec![option], |reply| self.form(reply).0));
        }
        for &option in &form.1 {
            let mut replies = self.form(option).0.into_iter();
            let reversal = replies.find(|&reply| self.form_at_most(form, &self.form(reply)));
            right.extend(reversal.map_or(vec![option], |reply| self.form(reply).1));
        }
        (left, right)
    }

    fn at_most(&mut self, a: GameId, b: GameId) -> bool {
        if let Some(&known) = self.order.get(&(a, b)) {
            return known;
        }
        let at_most = self.form_at_most(&self.form(a), &self.form(b));
        self.order.insert((a, b), at_most);
        at_most
    }

    /// Whether Left, moving second, wins `b - a`.
    fn form_at_most(&mut self, a: &Form, b: &Form) -> bool {
        !a.0.iter().any(|&option| self.at_least_form(option, b))
            && !b.1.iter().any(|&option| self.at_most_form(option, a))
    }

    fn at_least_form(&mut self, game: GameId, form: &Form) -> bool {
        match self.ids.get(form) {
            Some(&other) => self.at_most(other, game),
            None => self.form_at_most(form, &self.form(game)),
        }
    }

    fn at_most_form(&mut self, game: GameId, form: &Form) -> bool {
        match self.ids.get(form) {
            Some(&other) => self.at_most(game, other),
            None => self.form_at_most(&self.form(game), form),
        }
    }

    /// The number that a canonical form stands for, if any.
    fn number(&self, (left, right): &Form) -> Option<i32> {
        let number = |game: GameId| self.games[game].number;
        match (&left[..], &right[..]) {
            ([], []) => Some(0),
            (&[below], []) => Some(number(below)? + MOVE),
            ([], &[above]) => Some(number(above)? - MOVE),
            (&[below], &[above]) if number(below)? < number(above)? => {
                let sum = number(below)? + number(above)?;
                assert!(sum % 2 == 0, "a number is finer than the unit");
                Some(sum / 2)
            }
            _ => None,
        }
    }

    fn thermograph(&self, (left, right): &Form) -> Vec<(i32, i32)> {
        let mut mast = None;
        let stops = (0..=MOVE).map(|tax| {
            let cooled = |&option: &GameId| self.games[option].thermograph[tax as usize];
            let best_left = left.iter().map(cooled).map(|(_, reply)| reply - tax).max();
            let best_right = right.iter().map(cooled).map(|(reply, _)| reply + tax).min();
            let stops = best_left.zip(best_right).expect("both can move in what is not a number");
            if mast.is_none() && stops.0 <= stops.1 {
                assert_eq!(stops.0, stops.1, "a temperature is finer than the unit");
                mast = Some(stops);
            }
            mast.unwrap_or(stops)
        });
        stops.collect()
    }
}
