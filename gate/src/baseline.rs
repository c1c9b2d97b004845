//! The file of a gate's baseline.

/// A kind of baseline.
pub struct Format {
    pub file: &'static str,
    /// It also tells this format from any later one. The last figure must not change at all.
    pub header: &'static [&'static str],
}

#[cfg(any(test, feature = "desktop"))]
pub const DESKTOP: Format =
    Format { file: "baseline.tsv", header: &["benchmark", "instructions", "positions"] };

pub const FIRMWARE: Format = Format {
    file: "firmware.tsv",
    header: &[
        "firmware_v1",
        "flash",
        "ram",
        "stack",
        "instructions",
        "worst_step",
        "worst_start",
        "positions",
    ],
};

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: String,
    pub figures: Vec<u64>,
}

pub fn named<'a>(rows: &'a [Row], name: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.name == name)
}

impl Format {
    pub fn figures(&self) -> &'static [&'static str] {
        &self.header[1..]
    }

    pub fn write(&self, rows: &[Row]) -> String {
        let lines = rows.iter().map(|Row { name, figures }| {
            format!("{name}{}\n", String::from_iter(figures.iter().map(|n| format!("\t{n}"))))
        });
        self.header.join("\t") + "\n" + &String::from_iter(lines)
    }

    pub fn read(&self, text: &str) -> Result<Vec<Row>, String> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
        let is_header = |line: &str| line.split_whitespace().eq(self.header.iter().copied());
        if !lines.next().is_some_and(|(_, line)| is_header(line)) {
            return Err(format!("not a baseline: it must start with `{}`", self.header.join(" ")));
        }
        let (mut rows, count) = (Vec::new(), self.figures().len());
        for (number, line) in lines {
            let row = read_row(line).filter(|row| row.figures.len() == count);
            let row = row.ok_or(format!("line {number}: expected a name and {count} counts"))?;
            if named(&rows, &row.name).is_some() {
                return Err(format!("line {number}: {} is listed twice", row.name));
            }
            rows.push(row);
        }
        Ok(rows)
    }
}

fn read_row(line: &str) -> Option<Row> {
    let mut cells = line.split_whitespace();
    let name = cells.next()?.into();
    Some(Row { name, figures: cells.map(|cell| cell.parse().ok()).collect::<Option<_>>()? })
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const SAMPLE: &str =
        "benchmark\tinstructions\tpositions\nopening\t1000\t50\nending\t20\t3\n";
    const FIRMWARE_SAMPLE: &str = "firmware_v1\tflash\tram\tstack\tinstructions\tworst_step\tworst_start\t\
                                   positions\nopponent/cortex-m0\t15000\t8000\t900\t70000\t5000\t6000\t40\n";

    #[test]
    fn a_baseline_reads_back_however_it_was_saved() {
        for (format, sample) in [(DESKTOP, SAMPLE), (FIRMWARE, FIRMWARE_SAMPLE)] {
            let resaved =
                format!("\u{feff}{}\r\n", sample.replace('\n', "\r\n").replace('\t', "  "));
            for text in [sample, &resaved] {
                assert_eq!(format.write(&format.read(text).unwrap()), sample);
            }
        }
        for (text, cause) in [
            (String::new(), "not a baseline"),
            (FIRMWARE_SAMPLE.into(), "not a baseline"),
            (SAMPLE.replace("1000", "1,000"), "line 2: expected"),
            (SAMPLE.replace("\t3", ""), "line 3: expected"),
            (SAMPLE.replace("ending", "opening"), "line 3: opening is listed twice"),
        ] {
            assert!(DESKTOP.read(&text).unwrap_err().contains(cause), "{text}");
        }
    }
}
