//! The Universal Chess Interface, on standard input and output.

mod follower;
mod go;
mod inbox;
mod output;
mod progress;
mod record;
mod search;
mod settings;
mod time;

use std::process::ExitCode;

use plybound_host::Pages;

use follower::Follower;
use go::Go;
use inbox::{Inbox, Request};
use output::{complain, say};
use record::Record;
use settings::{Change, Settings};

pub fn run() -> ExitCode {
    let record = Record::parse("startpos").ok();
    let mut session = Session { inbox: Inbox::open(), settings: Settings::default(), record };
    let mut memory = Some(Pages::default());
    while let Some(mut pages) = memory {
        match Follower::new(&mut pages, session.settings.hash_bytes) {
            Ok(follower) => memory = session.serve(follower),
            Err(cause) => output::give_up(cause),
        }
    }
    ExitCode::SUCCESS
}

struct Session {
    inbox: Inbox,
    settings: Settings,
    /// `None` after a bad position, so that no move is played from the one before.
    record: Option<Record>,
}

impl Session {
    /// Obeys until the end, or until `Hash` gives the engine other memory.
    fn serve(&mut self, mut follower: Follower) -> Option<Pages> {
        loop {
            match self.inbox.next() {
                Request::Uci => {
                    say("id name plybound\nid author the plybound maintainers");
                    Settings::announce();
                    say("uciok");
                }
                Request::IsReady => say("readyok"),
                Request::NewGame => follower.forget(),
                Request::SetOption(text) => match self.settings.set(&text) {
                    Ok(Change::None) => {}
                    Ok(Change::ClearTable) => follower.forget(),
                    Ok(Change::Memory(pages)) => return Some(pages),
                    Err(cause) => complain(cause),
                },
                Request::Position(text) => {
                    self.record = Record::parse(&text).map_err(complain).ok();
                }
                // It may have been a position.
                Request::Unreadable(cause) => {
                    complain(cause);
                    self.record = None;
                }
                Request::Go(text) => follower = self.go(Go::parse(&text), follower),
                Request::Stop | Request::PonderHit => {}
                Request::Quit | Request::End => return None,
            }
        }
    }

    fn go<'m>(&mut self, mut go: Go, mut follower: Follower<'m>) -> Follower<'m> {
        let mut line = Vec::new();
        match &self.record {
            None => complain("there is no position to search, since the last was refused"),
            Some(record) if record.legal_moves().is_empty() => output::game_over(&record.board),
            Some(record) => {
                follower = follower.follow(record, record.house_rules(&go.search_moves));
                let (engine, inbox) = (&mut follower.engine, &mut self.inbox);
                line = search::best_line(engine, record, &mut go, &self.settings, inbox);
            }
        }
        self.inbox.wait_for_leave(&mut go);
        output::best_move(&line);
        follower
    }
}
