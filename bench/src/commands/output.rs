//! Where a report goes.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use plybound_bench::report::Report;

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

/// Refuses a hopeless path before a long study rather than after it.
fn file_to_write(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    ensure!(!path.is_dir(), "it is a directory");
    let folder = path.parent().context("it is empty")?;
    let exists = folder.as_os_str().is_empty() || folder.is_dir();
    ensure!(exists, "there is no directory {}", folder.display());
    Ok(path)
}
