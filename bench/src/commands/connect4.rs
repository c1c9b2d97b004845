//! `plybound-bench connect4`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use plybound_analysis::units;
use plybound_bench::{
    Lab,
    studies::{self, TestSet},
};
use plybound_host::Size;

use super::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Test files, or directories of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Check only the first N positions of each file
    #[arg(long, value_name = "N", value_parser = units::parse_count)]
    first: Option<u64>,
    /// The most positions that one search may expand
    #[arg(long, value_name = "N", value_parser = units::parse_count)]
    nodes: Option<u64>,
    /// The memory of one search
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = units::parse_size)]
    memory: usize,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    /// Fails if any answer is wrong or missing.
    pub fn run(&self) -> Result<ExitCode> {
        let first = self.first.and_then(|first| first.try_into().ok()).unwrap_or(usize::MAX);
        let mut inputs = Vec::new();
        for path in &self.paths {
            inputs.extend(files(path).with_context(|| format!("cannot read {}", path.display()))?);
        }
        self.output.spare(&inputs)?;
        let sets = inputs.iter().map(|file| TestSet::read(file, first));
        let sets = sets.collect::<Result<Vec<_>, _>>()?;
        let lab = &mut Lab::new(Size::Memory(self.memory), 0);
        let (report, failures) = studies::connect4(lab, &sets, self.nodes.unwrap_or(u64::MAX))?;
        self.output.emit(&report)?;
        Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// `path` itself, or the files in it by name.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.is_file());
    files.sort();
    ensure!(!files.is_empty(), "it holds no files");
    Ok(files)
}
