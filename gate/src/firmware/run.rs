//! What the benchmark's executable does on the desktop.

use std::{collections::BTreeSet, env, fs, process::ExitCode};

use super::{
    Gauge,
    checks::{Benchmark, Board, Check},
    emulator,
    package::{Package, Program},
    panics,
};
use crate::{
    baseline::{FIRMWARE, Row},
    command,
    comparison::Measured,
};

/// One check on one board: a row of the baseline.
struct Job<'a> {
    name: String,
    check: &'a Check,
    board: Board,
}

pub fn main(benchmark: &Benchmark, checks: &[Check]) -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    let jobs = Vec::from_iter(checks.iter().flat_map(|check| {
        let job = move |&board: &Board| Job {
            name: format!("{}/{}", check.name, board.name()),
            check,
            board,
        };
        check.boards.iter().map(job)
    }));
    let names = Vec::from_iter(BTreeSet::from_iter(checks.iter().map(|check| check.name)));
    let package = || Package::write(benchmark, &names);
    if arguments.iter().any(|argument| argument == "--sysroot") {
        let path = package().and_then(|package| package.configuration(&boards(&jobs)));
        return path.map_or_else(command::refuse, |path| {
            println!("{}", path.display());
            ExitCode::SUCCESS
        });
    }
    command::run(benchmark.directory, &FIRMWARE, &arguments, |words| {
        let mut seen = BTreeSet::new();
        if let Some(job) = jobs.iter().find(|job| !seen.insert(&job.name)) {
            return Err(format!("{} is listed twice", job.name));
        }
        if let Some(word) =
            words.iter().find(|&word| !jobs.iter().any(|job| job.name.contains(word)))
        {
            return Err(format!(
                "{word} is no check, nor an option: use --renew, --markdown FILE, --plot FILE or --sysroot"
            ));
        }
        let is_wanted =
            |job: &Job| words.is_empty() || words.iter().any(|word| job.name.contains(word));
        let (wanted, skipped): (Vec<_>, _) = jobs.into_iter().partition(is_wanted);
        let skipped = skipped.into_iter().map(|job| job.name).collect();
        Ok(Measured { skipped, ..measure(&package()?, &wanted)? })
    })
}

fn boards(jobs: &[Job]) -> Vec<Board> {
    Board::ALL.into_iter().filter(|&board| jobs.iter().any(|job| job.board == board)).collect()
}

fn measure(package: &Package, jobs: &[Job]) -> Result<Measured, String> {
    let mut measured = Measured::default();
    for board in boards(jobs) {
        let jobs = Vec::from_iter(jobs.iter().filter(|job| job.board == board));
        let programs =
            package.build(board, &Vec::from_iter(jobs.iter().map(|job| job.check.name)))?;
        for (job, program) in jobs.iter().zip(&programs) {
            job.run(program, &mut measured)?;
        }
    }
    Ok(measured)
}

impl Job<'_> {
    fn run(&self, program: &Program, measured: &mut Measured) -> Result<(), String> {
        let (name, limits) = (&self.name, &self.check.limits);
        let code = fs::read_to_string(&program.code);
        let places =
            panics::places(&code.map_err(|cause| format!("{}: {cause}", program.code.display()))?);
        let notes =
            Vec::from_iter(places.iter().map(|place| format!("{name} can panic in {place}")));
        let figures = emulator::run(self.board, &program.image).map_err(|reason| {
            [vec![format!("{name}: {reason}")], notes.clone()].concat().join("\n")
        })?;

        let mut faults = Vec::new();
        for ((figure, most), label) in
            figures.iter().zip(limits.of_figures()).zip(FIRMWARE.figures())
        {
            faults.extend((*figure > most).then(|| format!("{label} is over its limit of {most}")));
        }
        if places.len() > limits.panics {
            faults.push(format!("panics are over their limit of {}", limits.panics));
        }
        if limits.as_on_the_desktop {
            let mut gauge = Gauge::default();
            (self.check.work)(&mut gauge);
            if gauge.unmet != 0 || Some(&gauge.positions) != figures.last() {
                faults
                    .push(format!("it differs on the desktop, with {} positions", gauge.positions));
            }
        }
        measured.faults.extend(faults.into_iter().map(|fault| (name.clone(), fault)));
        measured.notes.extend(notes);
        measured.rows.push(Row { name: name.clone(), figures });
        Ok(())
    }
}
