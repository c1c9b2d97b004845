//! Judges what was measured against the baseline, and shows it as a table.

use std::iter::once;

use crate::baseline::{Format, Row, named};

const ALLOWED_PERCENT: f64 = 2.0;

/// What one run of a gate has found.
#[derive(Default)]
pub struct Measured {
    pub rows: Vec<Row>,
    /// The benchmarks that were left out on purpose.
    pub skipped: Vec<String>,
    /// A benchmark's name, and a limit that it has passed.
    pub faults: Vec<(String, String)>,
    pub notes: Vec<String>,
}

pub struct Comparison {
    header: Vec<String>,
    lines: Vec<Line>,
    notes: Vec<String>,
    /// Whether renewing the baseline would mend a failure.
    is_stale: bool,
}

struct Line {
    cells: Vec<String>,
    faults: Vec<String>,
    has_moved: bool,
}

impl Comparison {
    pub fn new(format: &Format, before: &[Row], now: &Measured) -> Self {
        let mut lines = Vec::from_iter(now.rows.iter().map(|row| match named(before, &row.name) {
            Some(was) => Line::changed(format, was, row),
            None => Line {
                has_moved: true,
                faults: vec!["not in the baseline".into()],
                ..Line::changed(format, row, row)
            },
        }));
        let is_missing =
            |row: &&Row| named(&now.rows, &row.name).is_none() && !now.skipped.contains(&row.name);
        lines.extend(before.iter().filter(is_missing).map(|row| Line {
            cells: once(row.name.clone()).chain(row.figures.iter().map(|_| "-".into())).collect(),
            faults: vec!["did not run".into()],
            has_moved: true,
        }));
        let is_stale = lines.iter().any(|line| !line.faults.is_empty());
        for line in &mut lines {
            let own = now.faults.iter().filter(|(name, _)| *name == line.cells[0]);
            line.faults.extend(own.map(|(_, fault)| fault.clone()));
        }
        let header = once(&"benchmark").chain(format.figures()).map(|&word| word.into()).collect();
        Self { header, lines, notes: now.notes.clone(), is_stale }
    }

    pub fn has_passed(&self) -> bool {
        self.lines.iter().all(|line| line.faults.is_empty())
    }

    pub fn text(&self) -> String {
        let rows = || once(&self.header).chain(self.lines.iter().map(|line| &line.cells));
        let width = |column: usize| rows().map(|cells| cells[column].len()).max().unwrap_or(0);
        let padded = |cells: &[String]| {
            let figures = (1..cells.len()).map(|at| format!("  {:>1$}", cells[at], width(at)));
            format!("{:1$}", cells[0], width(0)) + &String::from_iter(figures)
        };
        let lines = self.lines.iter().map(|line| padded(&line.cells) + &line.verdict("  FAIL: "));
        let all = once(padded(&self.header)).chain(lines).chain(self.notes.clone());
        String::from_iter(all.chain([self.summary()]).map(|line| line + "\n"))
    }

    pub fn markdown(&self) -> String {
        let lines = self.lines.iter().map(|line| {
            let figures = line.cells[1..].join(" | ");
            format!("| `{}` | {figures} | {} |\n", line.cells[0], line.verdict("**FAIL:** "))
        });
        let (header, rule) = (self.header.join(" | "), " ---: |".repeat(self.header.len() - 1));
        let notes = String::from_iter(self.notes.iter().map(|note| format!("    {note}\n")));
        let table = format!("| {header} | |\n| --- |{rule} --- |\n{}", String::from_iter(lines));
        format!("{table}\n{}\n\n{notes}", self.summary())
    }

    fn summary(&self) -> String {
        let moved = self.lines.iter().filter(|line| line.has_moved).count();
        let failed = self.lines.iter().filter(|line| !line.faults.is_empty()).count();
        let advice = match self.is_stale {
            true => ". If the change is meant, run the gate with --renew and commit the baseline.",
            false => "",
        };
        format!("{} benchmarks, {moved} moved, {failed} failed{advice}", self.lines.len())
    }
}

impl Line {
    fn changed(format: &Format, was: &Row, now: &Row) -> Self {
        let mut line =
            Self { cells: vec![now.name.clone()], faults: Vec::new(), has_moved: was != now };
        for ((&old, &new), figure) in was.figures.iter().zip(&now.figures).zip(format.figures()) {
            let percent = 100.0 * (new as f64 - old as f64) / old as f64;
            let change = match old {
                _ if old == new => String::new(),
                0 => " (was 0)".into(),
                _ => format!(" ({percent:+.2}%)"),
            };
            line.cells.push(format!("{new}{change}"));
            if Some(figure) == format.figures().last() {
                line.faults.extend((old != new).then(|| format!("{figure} changed from {old}")));
            } else if percent > ALLOWED_PERCENT {
                line.faults.push(format!("more {figure}"));
            }
        }
        line
    }

    fn verdict(&self, failure: &str) -> String {
        if self.faults.is_empty() {
            String::new()
        } else {
            format!("{failure}{}", self.faults.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::baseline::{DESKTOP, tests::SAMPLE};

    fn compared(from: &str, to: &str, measured: Measured) -> Comparison {
        let rows = DESKTOP.read(&SAMPLE.replace(from, to)).unwrap();
        Comparison::new(&DESKTOP, &DESKTOP.read(SAMPLE).unwrap(), &Measured { rows, ..measured })
    }

    #[test]
    fn each_kind_of_change_is_judged() {
        for (from, to, fault) in [
            ("1000", "1020", None),
            ("1000", "500", None),
            ("1000", "1021", Some("more instructions")),
            ("1000\t50", "900\t49", Some("positions changed")),
            ("ending\t20\t3", "", Some("did not run")),
            ("ending", "new\t1\t1\nending", Some("not in the baseline")),
        ] {
            let comparison = compared(from, to, Measured::default());
            for report in [comparison.text(), comparison.markdown()] {
                assert_eq!(comparison.has_passed(), fault.is_none(), "{report}");
                assert!(report.contains(fault.unwrap_or("1 moved, 0 failed")), "{report}");
            }
        }
    }

    #[test]
    fn a_limit_fails_a_row_that_has_not_moved_and_a_skipped_row_passes() {
        let faults = vec![("opening".into(), "too long".into())];
        let measured = Measured { faults, skipped: vec!["ending".into()], ..Measured::default() };
        let comparison = compared("ending\t20\t3", "", measured);
        assert!(!comparison.has_passed());
        assert_eq!(
            comparison.markdown(),
            "| benchmark | instructions | positions | |\n| --- | ---: | ---: | --- |\n\
             | `opening` | 1000 | 50 | **FAIL:** too long |\n\n1 benchmarks, 0 moved, 1 failed\n\n"
        );
    }
}
