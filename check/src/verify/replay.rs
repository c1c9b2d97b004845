//! The checker. It trusts a game's rules, its notation, its exact keys and, where the file says
//! `basis tuned`, its `bounds` or `margin_bounds_for`. Where the file says `tables`, it trusts the
//! endgame tables. It uses no search, no transposition table, no candidates and no symmetry.
//!
//! A strategy shows that one player, the prover, gets at least some verdict or margin: see `aim`.
//! A line `N a b …` goes back to the position `N` moves from the root and plays on from there.
//! A position is checked as the file leaves it. It passes if it is *settled* (over, proved earlier, or
//! known), if the prover has made a move from it, or if every move of the other player leads to a
//! settled position.
//!
//! A win cites only positions that are finished with, so it cannot go round in circles. Endless play
//! is a draw, so "does not lose" may also cite a position that is still being proved.
//!
//! A line `part NAME` takes the position in hand on trust. `parts` checks that the file deserves it.

use std::{fmt, hash::Hash, io::BufRead, sync::Arc};

use hashbrown::HashMap;
use plybound::{Game, Limits, Notation, Verdict};
use plybound_host::legal_moves;

use super::{
    Claim, Summary, VerifyError,
    aim::Aim,
    allowance::{Allowance, Shortage},
    identity::Identity,
    lines::Lines,
    trust::{Auditor, Citation, KnowledgeStep, Links, Route, is_part_name},
};

/// Finds a position's verdict in endgame tables.
pub(crate) type Lookup<'l, G> = dyn Fn(&G) -> Option<Verdict> + 'l;

/// Checks everything after the claim against the aims in `links`, and adds the citations to it.
pub(crate) fn verify<G: Notation>(
    mut game: G,
    claim: &Claim,
    tables: Option<&Lookup<G>>,
    links: &mut Links,
    lines: &mut Lines<impl BufRead>,
    memory: usize,
    auditors: &[Arc<dyn Auditor>],
) -> Result<Summary, VerifyError> {
    let (mut summary, mut moves) = (Summary::default(), 0u64);
    lines.require()?;
    for &aim @ Aim { name, .. } in &links.aims {
        if lines.field("strategy") != Some(name) {
            let claimed = claim.margin.map_or(claim.verdict.to_string(), |_| "margin".into());
            return Err(lines.rejected(format!("a {claimed} needs `strategy {name}` here")));
        }
        let mut replay = Replay {
            game: &mut game,
            aim,
            cites_knowledge: claim.cites_knowledge,
            tables,
            auditors,
            root: claim.position.as_str().into(),
            finished: HashMap::new(),
            path: Vec::new(),
            here: Visit { line: lines.number, place: 0, has_moves: false },
            allowance: Allowance::new(memory),
            summary: &mut summary,
        };
        loop {
            lines.require()?;
            if let Some(part) = lines.field("part") {
                links.citations.push(replay.cite(part, lines.number)?);
                continue;
            }
            let mut words = lines.text().split_whitespace();
            let Some(Ok(ply)) = words.next().map(str::parse::<usize>) else { break };
            if ply > replay.path.len() {
                return Err(lines.rejected(format!("play has not reached ply {ply}")));
            }
            replay.back_to(ply)?;
            for word in words {
                replay.play(word, lines.number)?;
                moves += 1;
            }
        }
        if lines.field("strategy").or(lines.field("end")).is_none() {
            return Err(lines.rejected("expected a ply and moves, `strategy` or `end`"));
        }
        replay.back_to(0)?;
        replay.check_here()?;
    }
    if lines.field("end") != Some(&moves.to_string()) {
        return Err(lines.rejected(format!("expected `end {moves}`, the number of moves listed")));
    }
    if lines.advance()? {
        return Err(lines.rejected("text after the `end` line"));
    }
    Ok(Summary { bytes: lines.bytes, ..summary })
}

/// A position on the line of play.
struct Visit {
    /// The line of the file that reached it.
    line: u64,
    /// That of the move into it, among the legal ones.
    place: usize,
    has_moves: bool,
}

struct Replay<'a, G: Game> {
    game: &'a mut G,
    aim: Aim,
    cites_knowledge: bool,
    tables: Option<&'a Lookup<'a, G>>,
    auditors: &'a [Arc<dyn Auditor>],
    root: Arc<str>,
    /// Every position whose proof has begun, and whether it has ended.
    finished: HashMap<Identity<G::Key>, bool>,
    path: Vec<(Visit, G::Move, G::Undo)>,
    here: Visit,
    allowance: Allowance,
    summary: &'a mut Summary,
}

impl<G: Notation> Replay<'_, G> {
    fn play(&mut self, word: &str, line: u64) -> Result<(), VerifyError> {
        let game = &*self.game;
        let mut moves = legal_moves(game).into_iter().enumerate();
        let Some((place, mv)) = moves.find(|&(_, mv)| is_spelt(game, mv, word)) else {
            let reason = format!("illegal move: {word:?} cannot be played in {game}");
            return Err(VerifyError::rejected(line, reason));
        };
        self.summary.steps += u64::from(game.mover() == self.aim.prover);
        if !self.here.has_moves {
            self.open(line)?;
        }
        let parent = std::mem::replace(&mut self.here, Visit { line, place, has_moves: false });
        self.path.push((parent, mv, self.game.play(mv)));
        Ok(())
    }

    /// Counts the position in hand as proved.
    fn cite(&mut self, part: &str, line: u64) -> Result<Citation, VerifyError> {
        if !is_part_name(part) {
            let reason = format!("{part:?} is not the name of a file beside this one");
            return Err(VerifyError::rejected(line, reason));
        }
        let position = self.game.to_string();
        // Twice over for the list that grows, and the name again for the list of parts.
        let bytes = 2 * (size_of::<Citation>() + part.len()) + position.len();
        if self.allowance.pay(bytes).is_err() {
            let reason = "the proof's citations need more memory than the limit".into();
            return Err(VerifyError::TooLarge { line, reason });
        }
        self.open(line)?;
        self.summary.positions -= 1;
        self.finished.insert(Identity::of(self.game), true);
        self.here.has_moves = false;
        Ok(Citation { part: part.into(), line, position, aim: self.aim })
    }

    /// Starts the proof of the position in hand.
    fn open(&mut self, line: u64) -> Result<(), VerifyError> {
        let identity = Identity::of(self.game);
        if let Err(short) =
            self.allowance.admit::<G, _>(&identity, &mut self.finished, &mut self.path)
        {
            let reason = match short {
                Shortage::Limit => "the proof's positions need more memory than the limit".into(),
                Shortage::Machine => {
                    "this machine has no more memory for the proof's positions".into()
                }
            };
            return Err(VerifyError::TooLarge { line, reason });
        }
        if self.finished.insert(identity, false).is_some() {
            return Err(VerifyError::rejected(line, format!("{} is proved twice", self.game)));
        }
        self.here.has_moves = true;
        self.summary.positions += 1;
        Ok(())
    }

    fn back_to(&mut self, ply: usize) -> Result<(), VerifyError> {
        while self.path.len() > ply {
            self.check_here()?;
            if let Some((parent, mv, undo)) = self.path.pop() {
                self.game.undo(mv, undo);
                self.here = parent;
            }
        }
        Ok(())
    }

    /// Checks the position in hand, given that the moves listed from it have passed.
    fn check_here(&mut self) -> Result<(), VerifyError> {
        let line = self.here.line;
        if !self.here.has_moves {
            if self.is_settled(None) {
                return Ok(());
            }
            let is_new = !self.finished.contains_key(&Identity::of(self.game));
            if !is_new || self.game.mover() == self.aim.prover || legal_moves(self.game).is_empty()
            {
                return Err(VerifyError::rejected(line, self.fault()));
            }
            self.open(line)?;
        }
        if self.game.mover() != self.aim.prover {
            for (place, mv) in legal_moves(self.game).into_iter().enumerate() {
                self.summary.steps += 1;
                let undo = self.game.play(mv);
                let fault = (!self.is_settled(Some(place))).then(|| self.fault());
                self.game.undo(mv, undo);
                if let Some(fault) = fault {
                    let reply = fmt::from_fn(|f| self.game.write_move(mv, f));
                    return Err(VerifyError::rejected(line, format!("reply {reply}: {fault}")));
                }
            }
        }
        self.finished.entry(Identity::of(self.game)).and_modify(|finished| *finished = true);
        Ok(())
    }

    /// Whether the prover is already known to get what they need from the position in hand. If
    /// that is one `reply` past the line of play, this is its place.
    fn is_settled(&mut self, reply: Option<usize>) -> bool {
        let game = &*self.game;
        if let Some(outcome) = game.outcome() {
            return self.aim.is_met_by(game, outcome);
        }
        let finished = self.finished.get(&Identity::of(game));
        if finished.is_some_and(|&finished| finished || self.aim.allows_cycles()) {
            return true;
        }
        if self.aim.is_met_in_tables(game, self.tables.and_then(|verdict| verdict(game))) {
            self.summary.table_steps += 1;
            return true;
        }
        let known = self.cites_knowledge && self.aim.is_known_at(game);
        self.summary.knowledge_steps += u64::from(known);
        for auditor in self.auditors.iter().filter(|_| known) {
            auditor.offer(&KnowledgeStep {
                aim: self.aim,
                prover: G::player_name(self.aim.prover),
                position: game,
                identify: &|mut hasher| Identity::of(game).hash(&mut hasher),
                route: &|| self.route(reply),
            });
        }
        known
    }

    /// None for the very long lines of an endless draw, which would take quadratic time.
    fn route(&self, reply: Option<usize>) -> Option<Route> {
        let visits = self.path.iter().map(|(visit, ..)| visit).chain([&self.here]);
        let places = visits.skip(1).map(|visit| visit.place).chain(reply);
        let is_short = self.path.len() <= Limits::MAX_PLIES.into();
        is_short.then(|| Route { root: self.root.clone(), places: places.collect() })
    }

    /// Why the position in hand is not settled.
    fn fault(&self) -> String {
        let (game, needed, prover) = (&*self.game, self.aim, G::player_name(self.aim.prover));
        if game.outcome().is_some() {
            format!("the game ends without {needed} for {prover} at {game}")
        } else if self.finished.contains_key(&Identity::of(game)) {
            format!("a cycle in a win: play returns to {game}")
        } else {
            format!("missing moves: nothing shows {needed} for {prover} at {game}")
        }
    }
}

/// Whether `mv` is written as `word`. Stops at the first difference.
fn is_spelt<G: Notation>(game: &G, mv: G::Move, word: &str) -> bool {
    struct Rest<'a>(Option<&'a str>);
    impl fmt::Write for Rest<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 = self.0.and_then(|rest| rest.strip_prefix(text));
            self.0.map(drop).ok_or(fmt::Error)
        }
    }
    let mut rest = Rest(Some(word));
    game.write_move(mv, &mut rest).is_ok() && rest.0 == Some("")
}
