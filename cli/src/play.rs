//! `play`: a game in the terminal.

use std::path::Path;

use plybound::{Answer, Driver, Player, Verdict};
use plybound_host::Pages;

use crate::{
    args::Play,
    best,
    console::Console,
    erased::{Findings, Kind, Position, Searcher, Setup},
    error::{Error, Exit, Result},
    input::{self, Line, Lines, decode},
    report::prose,
};

const HELP: &str = "Type a move, or: moves, hint, undo, help, quit.";

struct Table<'t> {
    args: &'t Play,
    search: Box<dyn Searcher + 't>,
    /// `None` if people play both sides.
    engine: Option<Player>,
    /// Who made each move so far.
    movers: Vec<Player>,
    console: &'t Console,
}

pub fn run(args: &Play, position: &dyn Position, console: &Console) -> Result<Exit> {
    let engine = engine_side(args.side.as_deref(), position)?;
    let kind = Kind::Scored(args.strength.options(Driver::default()));
    let mut pages = Pages::default();
    let setup = Setup { kind, plain: false, size: args.resources.size() };
    let search = position.searcher(setup, &mut pages)?;
    let mut table = Table { args, search, engine, movers: Vec::new(), console };

    let stdin = Path::new("-");
    let unreadable = |cause| input::unreadable(stdin, &cause);
    let mut lines = Lines::new(decode::open(stdin).map_err(unreadable)?);
    table.say(HELP)?;
    table.carry_on()?;
    loop {
        console.print("> ")?;
        match lines.next().map_err(unreadable)? {
            Some(Line::Text(line)) if table.obey(line.trim())? => {}
            Some(Line::TooLong) => table.say(HELP)?,
            _ => return table.say("").map(|()| Exit::Answered),
        }
    }
}

fn engine_side(side: Option<&str>, position: &dyn Position) -> Result<Option<Player>> {
    let Some(side) = side else { return Ok(Some(position.mover().other())) };
    let names = |player, ordinal| [ordinal, position.player_name(player)];
    let (first, second) = (names(Player::First, "first"), names(Player::Second, "second"));
    let is = |name: &&str| side.eq_ignore_ascii_case(name);
    if first.iter().any(is) {
        Ok(Some(Player::Second))
    } else if second.iter().any(is) {
        Ok(Some(Player::First))
    } else if is(&"both") {
        Ok(None)
    } else {
        let (first, second) = (first[1], second[1]);
        Err(Error::new(format_args!("--side is first ({first}), second ({second}) or both")))
    }
}

impl Table<'_> {
    /// Whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let legal = self.search.root().moves();
        let fault = match self.search.root().after(line) {
            Ok((mv, _)) => return self.play(&mv).and_then(|()| self.carry_on()).map(|()| true),
            Err(fault) => fault,
        };
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => return Ok(false),
            "help" | "?" => self.say(HELP)?,
            "undo" | "u" => self.undo()?,
            _ if legal.is_empty() => self.say("The game is over: undo or quit.")?,
            "moves" | "m" => self.say(&format!("Legal moves: {}", legal.join(" ")))?,
            "hint" | "h" => {
                let (mv, opinion) = self.think()?;
                self.say(&format!("Try {mv} ({opinion})."))?;
            }
            _ => self.say(&format!("{line:?} {fault}. Try: {}", legal.join(" ")))?,
        }
        Ok(true)
    }

    /// Lets the engine move for as long as it is its turn, then shows where the game stands.
    fn carry_on(&mut self) -> Result<()> {
        while self.search.root().outcome().is_none()
            && self.engine == Some(self.search.root().mover())
        {
            let (mv, opinion) = self.think()?;
            let root = self.search.root();
            let (picture, name) = (root.picture(Some(&mv)), root.player_name(root.mover()));
            self.say(&format!("\n{picture}{name} plays {mv} ({opinion})."))?;
            self.play(&mv)?;
        }
        let root = self.search.root();
        let mover = root.player_name(root.mover());
        let state = match root.outcome() {
            None => format!("{mover} to move."),
            Some(Verdict::Win) => format!("Game over: {mover} wins."),
            Some(Verdict::Loss) => {
                format!("Game over: {} wins.", root.player_name(root.mover().other()))
            }
            Some(Verdict::Draw) => "Game over: a draw.".into(),
        };
        self.say(&format!("\n{}{state}", root.picture(None)))
    }

    /// The engine's move, and what it makes of the position.
    fn think(&mut self) -> Result<(String, String)> {
        let report =
            best::think(&mut *self.search, &self.args.resources, None, self.console, false)?;
        let opinion = opinion(&report.findings);
        Ok((report.findings.best_move.ok_or(Error::new(plybound::Status::NoMoves))?, opinion))
    }

    fn play(&mut self, mv: &str) -> Result<()> {
        self.movers.push(self.search.root().mover());
        self.search.play(mv)
    }

    /// Takes back the last move that a person made, and the engine's since.
    fn undo(&mut self) -> Result<()> {
        let Some(last) = self.movers.iter().rposition(|&mover| Some(mover) != self.engine) else {
            return self.say("There is no move of yours to undo.");
        };
        self.movers.drain(last..).for_each(|_| self.search.undo());
        self.carry_on()
    }

    fn say(&self, text: &str) -> Result<()> {
        self.console.print(&format!("{text}\n"))
    }
}

fn opinion(findings: &Findings) -> String {
    match (findings.answer, findings.score, findings.depth) {
        (Answer::Unknown, Some(score), Some(depth)) => format!("score {score} at depth {depth}"),
        _ => prose::verdict(findings),
    }
}
