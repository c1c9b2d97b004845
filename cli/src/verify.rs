//! `verify`.

use std::path::Path;

use plybound_analysis::{Error, Rules, Verified};
use plybound_check::{ROOT_PART, VerifyError};
use plybound_host::TablesError;
use serde_json::json;

use crate::{
    args::{Endgames, Verify},
    console::Console,
    error::{Exit, Result, refuse_if},
    input::{self, decode},
    prose::{self, json_line},
};

/// The refutations that people are shown. The JSON has them all.
const SHOWN: usize = 10;

pub fn run(args: &Verify, games: &[Rules], console: &Console) -> Result<Exit> {
    let (path, endgames) = (args.file.as_path(), &args.endgames);
    let threads = args.threads.map_or_else(plybound_host::cores, usize::from);
    let audit = args.audit().threads(threads);
    let verified = if path.join(ROOT_PART).exists() {
        let games = with_tables(games, endgames)?;
        plybound_analysis::verify_parts(&games, path, threads, Some(&audit), &mut ())
    } else {
        let no_root = format!("{} is a folder with no {ROOT_PART}", path.display());
        refuse_if(path.is_dir() && path != Path::new("-"), &no_root)?;
        let file = decode::open(path).map_err(|cause| input::unreadable(path, &cause))?;
        plybound_analysis::verify(&with_tables(games, endgames)?, file, Some(&audit), &mut ())
    };
    match verified {
        Ok(verified) => {
            let refuted = verified.audit.as_ref().map_or(&[][..], |audit| &audit.refuted);
            for refutation in refuted.iter().take(SHOWN) {
                console.complain(&format!("proof refuted: {refutation}"));
            }
            let has_passed = refuted.is_empty();
            let text =
                if args.json { json_line(&verified) } else { describe(&verified, has_passed) };
            conclude(&text, has_passed, console)
        }
        Err(Error::Verify(error @ VerifyError::Rejected { .. })) => {
            console.complain(&format!("proof rejected: {error}"));
            let record =
                json!({"verified": false, "line": error.line(), "error": error.to_string()});
            conclude(&if args.json { json_line(&record) } else { String::new() }, false, console)
        }
        Err(error @ Error::Verify(VerifyError::NeedsTables { .. })) => {
            Err(crate::Error::new(format_args!("{error}; name their directory with --tables")))
        }
        Err(error) => Err(error.into()),
    }
}

/// A failed proof keeps its status even if the output is closed, which otherwise counts as success.
fn conclude(text: &str, has_passed: bool, console: &Console) -> Result<Exit> {
    let printed = console.print(text);
    if has_passed { printed.map(|()| Exit::Answered) } else { Ok(Exit::Rejected) }
}

fn describe(verified: &Verified, has_passed: bool) -> String {
    let Verified { claim, position, summary, audit, .. } = verified;
    let (mover, size) = (position.player_name(position.mover()), prose::proof(summary));
    let by = claim.margin.map_or(String::new(), prose::by_margin);
    let nimber = claim.nimber.map_or(String::new(), |nimber| format!(", with nimber {nimber}"));
    let claim = format!("{} {position} is a {}{by} for {mover}{nimber}", claim.game, claim.verdict);
    let standing = if has_passed { "verified" } else { "not shown" };
    let audit = audit.as_ref().map(prose::audit).unwrap_or_default();
    let trusted = [
        (verified.trusts_bounds(), "the game's bounds, wherever the audit did not confirm them"),
        (verified.trusts_tables(), "the endgame tables, which `tables --check` checks in full"),
        (verified.trusts_splitting(), "the game's splitting, of which small positions were tested"),
    ];
    let trusted = trusted.into_iter().filter(|&(is_trusted, _)| is_trusted && has_passed);
    let trusted = String::from_iter(trusted.map(|(_, what)| format!("taken on trust: {what}\n")));
    format!("{standing}: {claim}\n{size}\n{audit}{trusted}")
}

/// The file has yet to name its game, so each game gets its tables if the directory has them.
fn with_tables(games: &[Rules], endgames: &Endgames) -> Result<Vec<Rules>> {
    let (mut games, mut has_any, mut absence) = (games.to_vec(), false, None);
    for rules in &mut games {
        match endgames.apply(rules) {
            Ok(with_tables) => (*rules, has_any) = (with_tables, true),
            Err(error @ Error::NoTables(_)) => absence = absence.or(Some(error)),
            Err(error @ Error::Tables(TablesError::Absent { .. })) => absence = Some(error),
            Err(error) => return Err(error.into()),
        }
    }
    absence.filter(|_| !has_any).map_or(Ok(games), |error| Err(error.into()))
}
