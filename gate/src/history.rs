//! Plots a baseline's history in git: a chart for each figure of each benchmark.

use std::{io, path::Path, process::Command};

use plotters::{coord::Shift, prelude::*};

use crate::{
    baseline::{Format, Row, named},
    process::output_of,
};

const CHART: (u32, u32) = (360, 170);
const FONT: &str = "sans-serif";
/// So that a figure which never moves lies across the middle.
const MARGIN: f64 = 0.01;

struct Revision {
    commit: String,
    rows: Vec<Row>,
}

/// The SVG document, for the benchmarks of the last commit.
pub fn plot(baseline: &Path, format: &Format) -> Result<String, String> {
    let revisions = revisions(baseline, format)?;
    let last = revisions.last().filter(|last| !last.rows.is_empty());
    let last = last.ok_or(format!("{} has no history: commit it first", baseline.display()))?;
    let (rows, columns) = (last.rows.len(), format.figures().len());

    let mut svg = String::new();
    let size = (CHART.0 * columns as u32, CHART.1 * rows as u32);
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let mut drawn = page.fill(&WHITE);
    for (place, area) in page.split_evenly((rows, columns)).iter().enumerate() {
        let (name, figure) = (&last.rows[place / columns].name, place % columns);
        let value = |revision: &Revision| Some(named(&revision.rows, name)?.figures[figure] as f64);
        let values = revisions.iter().enumerate().filter_map(|(at, it)| Some((at, value(it)?)));
        let title = format!("{name}: {}", format.figures()[figure]);
        drawn = drawn.and_then(|()| chart(area, &title, &revisions, &Vec::from_iter(values)));
    }
    drawn.and_then(|()| page.present()).map_err(|cause| format!("cannot plot: {cause}"))?;
    drop(page);
    Ok(svg)
}

/// From the oldest. One that deletes the file, or cannot be read, is passed over.
fn revisions(baseline: &Path, format: &Format) -> Result<Vec<Revision>, String> {
    let git = |arguments: &[&str]| {
        output_of(Command::new("git").current_dir(baseline.with_file_name("")).args(arguments))
    };
    let log = git(&["log", "--first-parent", "--reverse", "--format=%h", "--", format.file])?;
    let revision = |commit: &str| {
        let text = git(&["show", &format!("{commit}:./{}", format.file)]).ok()?;
        Some(Revision { commit: commit.into(), rows: format.read(&text).ok()? })
    };
    Ok(log.lines().filter_map(revision).collect())
}

fn chart(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    revisions: &[Revision],
    points: &[(usize, f64)],
) -> Result<(), DrawingAreaErrorKind<io::Error>> {
    let values = || points.iter().map(|point| point.1);
    let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
    let room = (most * MARGIN).max(2.0);
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 15))
        .margin(6)
        .margin_right(28)
        .x_label_area_size(22)
        .y_label_area_size(76)
        .build_cartesian_2d(
            0..(revisions.len() - 1).max(1),
            (least - room).max(0.0)..most + room,
        )?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .x_labels(5)
        .y_labels(4)
        .x_label_formatter(&|&at| revisions.get(at).map(|it| it.commit.clone()).unwrap_or_default())
        .y_label_formatter(&|value| format!("{value:.0}"))
        .draw()?;
    chart.draw_series(LineSeries::new(points.iter().copied(), BLUE.filled()).point_size(2))?;
    Ok(())
}
