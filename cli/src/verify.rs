//! `verify`.

use std::{path::Path, thread};

use plybound_analysis::{Error, Rules, Verified};
use plybound_check::{ROOT_PART, VerifyError};
use plybound_host::TablesError;

use crate::{
    args::Endgames,
    console::Console,
    error::{Exit, Result, refuse_if},
    input::{self, decode},
    prose,
};

pub fn run(
    path: &Path,
    threads: Option<u16>,
    endgames: &Endgames,
    games: &[Rules],
    console: &Console,
) -> Result<Exit> {
    let verified = if path.join(ROOT_PART).exists() {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.map_or_else(cores, usize::from);
        plybound_analysis::verify_parts(&with_tables(games, endgames)?, path, threads, &mut ())
    } else {
        let no_root = format!("{} is a folder with no {ROOT_PART}", path.display());
        refuse_if(path.is_dir() && path != Path::new("-"), &no_root)?;
        let file = decode::open(path).map_err(|cause| input::unreadable(path, &cause))?;
        plybound_analysis::verify(&with_tables(games, endgames)?, file, &mut ())
    };
    match verified {
        Ok(Verified { claim, position, summary, .. }) => {
            let (mover, size) = (position.player_name(position.mover()), prose::proof(&summary));
            let by = claim.margin.map_or(String::new(), prose::by_margin);
            let claim = format!("{} {position} is a {}{by} for {mover}", claim.game, claim.verdict);
            console.print(&format!("verified: {claim}\n{size}\n")).map(|()| Exit::Answered)
        }
        Err(error @ Error::Verify(VerifyError::Rejected { .. })) => {
            console.complain(&format!("proof rejected: {error}"));
            Ok(Exit::Rejected)
        }
        Err(error @ Error::Verify(VerifyError::NeedsTables { .. })) => {
            Err(crate::Error::new(format_args!("{error}; name their directory with --tables")))
        }
        Err(error) => Err(error.into()),
    }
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
