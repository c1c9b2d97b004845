//! The baseline's file, and the comparison with it.

/// It also tells this format from any later one.
const HEADER: [&str; 3] = ["benchmark", "instructions", "positions"];
const ALLOWED_PERCENT: f64 = 2.0;

#[derive(Debug, PartialEq)]
pub struct Row {
    pub name: String,
    pub instructions: u64,
    pub positions: u64,
}

pub fn write(rows: &[Row]) -> String {
    let lines =
        rows.iter().map(|row| format!("{}\t{}\t{}\n", row.name, row.instructions, row.positions));
    HEADER.join("\t") + "\n" + &String::from_iter(lines)
}

pub fn read(text: &str) -> Result<Vec<Row>, String> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
    if !lines.next().is_some_and(|(_, line)| line.split_whitespace().eq(HEADER)) {
        return Err(format!("not a baseline: it must start with `{}`", HEADER.join(" ")));
    }
    let mut rows: Vec<Row> = Vec::new();
    for (number, line) in lines {
        let row = read_row(line).ok_or(format!("line {number}: expected a name and two counts"))?;
        if rows.iter().any(|earlier| earlier.name == row.name) {
            return Err(format!("line {number}: {} is listed twice", row.name));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn read_row(line: &str) -> Option<Row> {
    let [name, instructions, positions] = Vec::from_iter(line.split_whitespace())[..] else {
        return None;
    };
    let (instructions, positions) = (instructions.parse().ok()?, positions.parse().ok()?);
    Some(Row { name: name.into(), instructions, positions })
}

/// A table of all that has moved, and whether the gate is passed.
pub fn compare(before: &[Row], now: &[Row]) -> (String, bool) {
    let named = |rows: &[Row], name: &str| rows.iter().position(|row| row.name == name);
    let mut moved = Vec::new();
    for row in now {
        match named(before, &row.name).map(|index| &before[index]) {
            None => moved.push((row.name.clone(), Some("not in the baseline"))),
            Some(was) if was != row => moved.push(change(was, row)),
            Some(_) => {}
        }
    }
    let missing = before.iter().filter(|row| named(now, &row.name).is_none());
    moved.extend(missing.map(|row| (row.name.clone(), Some("did not run"))));

    let mut report = String::new();
    if !moved.is_empty() {
        report = columns(["benchmark", "instructions", "now", "change", "positions", "now"]) + "\n";
    }
    for (line, fault) in &moved {
        report += &fault.map_or(format!("{line}\n"), |fault| format!("{line}  FAIL: {fault}\n"));
    }
    let failed = moved.iter().filter(|(_, fault)| fault.is_some()).count();
    report += &format!("{} benchmarks, {} moved, {failed} failed\n", now.len(), moved.len());
    if failed > 0 {
        report += "If the change is meant, run the gate with --renew and commit the baseline.\n";
    }
    (report, failed == 0)
}

fn change(was: &Row, now: &Row) -> (String, Option<&'static str>) {
    let rise = now.instructions as f64 - was.instructions as f64;
    let percent = 100.0 * rise / was.instructions as f64;
    let [old, new, expanded, expands] =
        [was.instructions, now.instructions, was.positions, now.positions].map(|n| n.to_string());
    let line = columns([&now.name, &old, &new, &format!("{percent:+.2}%"), &expanded, &expands]);
    let fault = if was.positions != now.positions {
        Some("positions changed")
    } else {
        (percent > ALLOWED_PERCENT).then_some("more instructions")
    };
    (line, fault)
}

fn columns([name, old, new, change, expanded, expands]: [&str; 6]) -> String {
    format!("{name:24} {old:>14} {new:>14} {change:>8} {expanded:>10} {expands:>10}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "benchmark\tinstructions\tpositions\nopening\t1000\t50\nending\t20\t3\n";

    #[test]
    fn a_baseline_reads_back_however_it_was_saved() {
        let resaved = format!("\u{feff}{}\r\n", SAMPLE.replace('\n', "\r\n").replace('\t', "  "));
        for text in [SAMPLE, &resaved] {
            assert_eq!(write(&read(text).unwrap()), SAMPLE);
        }
        for (text, cause) in [
            (String::new(), "not a baseline"),
            (SAMPLE.replace("1000", "1,000"), "line 2: expected"),
            (SAMPLE.replace("ending", "opening"), "line 3: opening is listed twice"),
        ] {
            assert!(read(&text).unwrap_err().contains(cause), "{text}");
        }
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
            let now = read(&SAMPLE.replace(from, to)).unwrap();
            let (report, passed) = compare(&read(SAMPLE).unwrap(), &now);
            assert_eq!(passed, fault.is_none(), "{report}");
            assert!(report.contains(fault.unwrap_or("1 moved, 0 failed")), "{report}");
        }
    }
}
