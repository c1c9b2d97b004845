//! `work`, by which a cluster's worker talks to this program. Each message is a line of JSON, and then a
//! line with the words of some entries in hexadecimal.

use std::io::{self, BufRead, StdinLock, Write};

use clap::Args;
use plybound_analysis::{
    Observer, Position, Solve,
    work::{Link, Reply, Request, work},
};

use crate::{
    args::{Endgames, Resources, Target, threads},
    error::{Error, Exit, Result},
    prose::json_line,
};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub target: Target,
    #[arg(long)]
    margin: bool,
    #[arg(long)]
    plain: bool,
    #[arg(long, value_parser = threads(), default_value = "1")]
    threads: u16,
    #[command(flatten)]
    pub endgames: Endgames,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(options: &Options, root: &Position) -> Result<Exit> {
    let mut question = Solve::default();
    (question.margin, question.plain, question.threads) =
        (options.margin, options.plain, options.threads);
    let mut pipes = Pipes { input: io::stdin().lock().lines(), is_garbled: false };
    work(root, &question, &options.resources.budget(), &mut pipes)?;
    match pipes.is_garbled {
        true => Err(Error::new("`work` is for a cluster's manager of the same release")),
        false => Ok(Exit::Answered),
    }
}

struct Pipes {
    input: io::Lines<StdinLock<'static>>,
    is_garbled: bool,
}

impl Observer for Pipes {}

impl Link for Pipes {
    fn receive(&mut self) -> Option<(Request, Vec<u64>)> {
        let request = serde_json::from_str(&self.input.next()?.ok()?).ok();
        let words = self.input.next().and_then(|line| line.ok()).unwrap_or_default();
        let words = words.split_ascii_whitespace().map(|word| u64::from_str_radix(word, 16).ok());
        let message = request.zip(words.collect());
        self.is_garbled = message.is_none();
        message
    }

    fn send(&mut self, reply: Reply, entries: Vec<u64>) -> bool {
        let mut text = json_line(&reply).into_bytes();
        let words = entries.iter().try_for_each(|word| write!(text, "{word:x} "));
        words.and_then(|()| writeln!(text)).and_then(|()| io::stdout().write_all(&text)).is_ok()
    }
}
