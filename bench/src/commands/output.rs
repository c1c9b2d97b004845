//! Where a report goes.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use plybound_bench::report::Report;
use same_file::Handle;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write the first table as CSV
    #[arg(long, value_name = "FILE", value_parser = file_to_write)]
    csv: Option<PathBuf>,
    /// Draw a plot as SVG
    #[arg(long, visible_alias = "plot", value_name = "FILE", value_parser = file_to_write)]
    svg: Option<PathBuf>,
}

impl Output {
    /// Refuses, before the study starts, to write over one of its `inputs` or to one file twice.
    pub fn spare(&self, inputs: &[PathBuf]) -> Result<()> {
        for output in self.csv.iter().chain(&self.svg) {
            let is_input = inputs.iter().any(|input| overwrites(output, input));
            ensure!(!is_input, "{} is an input, and would be overwritten", output.display());
        }
        if let (Some(csv), Some(svg)) = (&self.csv, &self.svg) {
            ensure!(!overwrites(svg, csv), "--csv and --svg both name {}", csv.display());
        }
        Ok(())
    }

    /// Prints the report, then writes the files asked for.
    pub fn emit(&self, report: &Report) -> Result<()> {
        match write!(io::stdout(), "{report}") {
            // A reader such as `head` has seen enough, and the files are still wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed.context("cannot print the report")?,
        }
        let save = |path: &Option<PathBuf>, write: &dyn Fn(&Path) -> io::Result<()>| {
            let Some(path) = path else { return Ok(()) };
            write(path).with_context(|| format!("cannot write {}", path.display()))
        };
        let csv = save(&self.csv, &|path| report.table.write_csv(fs::File::create(path)?));
        let svg = save(&self.svg, &|path| fs::write(path, report.plot.to_svg()?));
        csv.and(svg)
    }
}

/// Whether writing `output` would replace `other`, under any name or link. `-` is standard input.
fn overwrites(output: &Path, other: &Path) -> bool {
    if !output.exists() {
        let place = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        return place(output).is_some_and(|output| Some(output) == place(other));
    }
    // Opening a pipe could wait for ever, and nothing is lost by writing to one.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let other = if other == Path::new("-") { Handle::stdin().ok() } else { handle(other) };
    other.is_some() && other == handle(output)
}

/// Refuses a hopeless path before a long study rather than after it.
fn file_to_write(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    ensure!(!path.is_dir(), "it is a directory");
    let folder = path.parent().context("it is empty")?;
    let exists = folder.as_os_str().is_empty() || folder.is_dir();
    ensure!(exists, "there is no directory {}", folder.display());
    Ok(path)
}
