//! `tables`.

use std::{num::NonZeroUsize, time::Instant};

use indicatif::HumanBytes;
use plybound_analysis::{Error, Rules};
use plybound_check::TableFault;
use plybound_host::{TableBuilder, TablesError};

use crate::{
    args::Tables,
    console::Console,
    error::{Exit, Result},
    prose::counted,
};

pub fn run(args: &Tables, rules: &Rules, console: &Console) -> Result<Exit> {
    let (started, mut builder) = (Instant::now(), TableBuilder::new(args.pieces));
    if let Some(threads) = args.threads.and_then(|count| NonZeroUsize::new(count.into())) {
        builder = builder.threads(threads);
    }
    let builder = builder.watch(|so_far| {
        console.measure("building", so_far.done, so_far.total);
        !console.is_interrupted()
    });
    let built = match rules.build_tables(builder, &args.out) {
        Err(Error::Tables(TablesError::Interrupted)) => {
            console.warn("interrupted; the same command goes on from here");
            return Ok(Exit::Unfinished);
        }
        Err(error @ Error::Tables(TablesError::Invalid { .. })) => {
            return Err(crate::Error::new(format_args!(
                "{error}; remove it to have it built again"
            )));
        }
        built => built?,
    };

    let tables = (0..).zip(&built.positions).filter(|&(_, &positions)| positions > 0);
    for (pieces, &positions) in tables {
        console.print(&format!(
            "{}: {}\n",
            counted(pieces, "piece"),
            counted(positions, "position")
        ))?;
    }
    let (size, seconds) = (HumanBytes(built.bytes), started.elapsed().as_secs_f64());
    let history = match built.skipped {
        0 if built.replaces_stale => {
            format!("built again in {seconds:.1} s, because the rules have changed")
        }
        0 => format!("built in {seconds:.1} s"),
        all if all == built.total => "already there".into(),
        some => {
            format!("{}% already there, the rest built in {seconds:.1} s", 100 * some / built.total)
        }
    };
    console.print(&format!("{size} in {}, {history}\n", args.out.display()))?;
    if args.check { check(args, rules, console) } else { Ok(Exit::Answered) }
}

fn check(args: &Tables, rules: &Rules, console: &Console) -> Result<Exit> {
    let checked = rules.check_tables(&args.out, args.pieces, &mut |done, total| {
        console.measure("checking", done, total);
        !console.is_interrupted()
    });
    match checked {
        Ok(entries) => {
            let entries = counted(entries, "position");
            console.print(&format!("checked: {entries}, all as the rules have them\n"))?;
            Ok(Exit::Answered)
        }
        Err(Error::TableFault(fault @ TableFault::Interrupted)) => {
            console.complain(&fault.to_string());
            Ok(Exit::Unfinished)
        }
        Err(Error::TableFault(fault)) => {
            console.complain(&format!("{fault}; remove the tables to have them built again"));
            Ok(Exit::Rejected)
        }
        Err(error) => Err(error.into()),
    }
}
