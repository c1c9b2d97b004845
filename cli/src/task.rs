//! What `solve`, `best` and `perft` share: each answers one position, or a file of them.

use std::sync::Arc;

use plybound_host::Pages;

use crate::{
    batch,
    console::Console,
    erased::{Position, Rules},
    error::{Exit, Result, refuse_if},
    input::{self, Entries},
    report::{Report, json, prose},
};

pub trait Task: Send + Sync + 'static {
    /// Refuses options that make no sense, or none for such a position.
    fn vet(&self, _position: &dyn Position) -> Result<()> {
        Ok(())
    }

    fn answer(&self, position: &dyn Position, desk: &mut Desk) -> Result<Report>;
}

/// What one thread works with.
pub struct Desk<'c> {
    pub pages: Pages,
    pub console: &'c Console,
    /// Whether a person is following this one search.
    pub narrates: bool,
}

/// The positions to answer, and how.
pub struct Request {
    pub rules: Arc<Rules>,
    pub position: Option<String>,
    pub file: Option<std::path::PathBuf>,
    pub json: bool,
    pub jobs: usize,
}

pub fn run(task: Box<dyn Task>, request: Request, console: &Arc<Console>) -> Result<Exit> {
    let Request { rules, position, file, json, jobs } = request;
    refuse_if(file.is_some() && position.is_some(), "give a POSITION or --file, not both")?;
    refuse_if(
        file.is_none() && jobs > 1,
        "--jobs needs --file: one position is searched by one thread",
    )?;
    let position = input::position(&rules, position.as_deref())?;
    task.vet(&*position)?;

    if let Some(path) = file {
        let entries = Entries::open(&path, Arc::clone(&rules))?;
        return batch::run(task, rules, entries, json, jobs, console);
    }
    let mut desk = Desk { pages: Pages::default(), console, narrates: !json };
    let report = task.answer(&*position, &mut desk)?;
    console.finish();
    let render = if json { json::answer } else { prose::page };
    console.print(&render(&*position, &report))?;
    Ok(report.exit)
}
