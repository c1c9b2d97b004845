//! The interface's commands, which are read even while the engine thinks.

use std::{
    collections::VecDeque,
    io::ErrorKind,
    sync::mpsc::{self, Receiver},
    thread,
};

use super::{
    go::Go,
    output::{self, say},
};

pub enum Request {
    Uci,
    IsReady,
    NewGame,
    SetOption(String),
    Position(String),
    Go(String),
    Stop,
    PonderHit,
    Quit,
    Unreadable(String),
    /// Of the input.
    End,
}

impl Request {
    /// The protocol passes over any words before the first that it knows.
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        loop {
            let word = words.next()?.to_ascii_lowercase();
            let mut rest = || Vec::from_iter(words.by_ref()).join(" ");
            return Some(match word.as_str() {
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "ucinewgame" => Self::NewGame,
                "setoption" => Self::SetOption(rest()),
                "position" => Self::Position(rest()),
                "go" => Self::Go(rest()),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "quit" => Self::Quit,
                "debug" | "register" => return None,
                _ => continue,
            });
        }
    }
}

pub struct Inbox {
    arrivals: Receiver<Request>,
    /// Those that came during a search, and wait for its end.
    waiting: VecDeque<Request>,
}

impl Inbox {
    pub fn open() -> Self {
        let (sender, arrivals) = mpsc::sync_channel(64);
        let read = move || {
            let requests = plybound_cli::stdin_lines().filter_map(|line| match line {
                Ok(line) => Request::parse(&line),
                Err(cause) if cause.kind() == ErrorKind::InvalidData => {
                    Some(Request::Unreadable(format!("cannot read a line: {cause}")))
                }
                Err(cause) => output::give_up(format_args!("cannot read the input: {cause}")),
            });
            requests.chain([Request::End]).try_for_each(|request| sender.send(request))
        };
        thread::Builder::new().spawn(read).unwrap_or_else(|cause| output::give_up(cause));
        Self { arrivals, waiting: VecDeque::new() }
    }

    pub fn next(&mut self) -> Request {
        self.waiting.pop_front().unwrap_or_else(|| self.arrivals.recv().unwrap_or(Request::End))
    }

    /// Obeys what has come for the search of `go`, and does not wait for more.
    pub fn poll(&mut self, go: &mut Go) {
        let mut place = 0;
        while !go.is_stopped {
            if place == self.waiting.len() {
                let Ok(request) = self.arrivals.try_recv() else { return };
                self.waiting.push_back(request);
            }
            match self.waiting[place] {
                Request::IsReady => say("readyok"),
                Request::Stop => go.is_stopped = true,
                Request::PonderHit => go.is_pondering = false,
                // In a script, what follows is meant for the next search.
                Request::Go(_) if go.will_end() => return,
                ref other => {
                    let is_abandoned = matches!(other, Request::End) && !go.will_end();
                    go.is_stopped = is_abandoned || matches!(other, Request::Quit);
                    place += 1;
                    continue;
                }
            }
            self.waiting.remove(place);
        }
    }

    /// Returns once the protocol allows a move to be sent.
    pub fn wait_for_leave(&mut self, go: &mut Go) {
        while go.must_wait() {
            self.poll(go);
            if go.must_wait() {
                self.waiting.push_back(self.arrivals.recv().unwrap_or(Request::End));
            }
        }
    }
}
