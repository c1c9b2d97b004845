//! Progress on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plybound_cli::printable;

/// A bar of `steps` on standard error, drawn only if that is a terminal and erased when dropped.
pub fn progress(label: impl Into<String>, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len} {elapsed}");
    let bar = ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(printable(&label.into()).into_owned())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        // One step can be a long search, and the clock should run meanwhile.
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}
