//! A plot for the terminal.

use std::fmt::Write;

const ROWS: usize = 8;
const COLUMNS: usize = 60;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The area under the line through `points`, which are seconds in rising order and a value for each.
/// It is empty unless there are two.
pub fn over_time(points: &[(f64, f64)]) -> String {
    let &[_, .., (end, _)] = points else { return String::new() };
    let values = || points.iter().map(|&(_, value)| value);
    let (least, most) = (values().fold(0.0, f64::min), values().fold(1.0, f64::max));
    let value_at = |time: f64| {
        let next = points.partition_point(|&(at, _)| at < time).min(points.len() - 1);
        let ((from, before), (to, after)) = (points[next.saturating_sub(1)], points[next]);
        if to > from { before + (after - before) * (time - from) / (to - from) } else { after }
    };
    let heights = Vec::from_iter((1..=COLUMNS).map(|column| {
        let share = (value_at(end * column as f64 / COLUMNS as f64) - least) / (most - least);
        (share * (8 * ROWS) as f64).round() as usize
    }));

    let mut chart = String::new();
    for row in (0..ROWS).rev() {
        let top = least + (most - least) * (row + 1) as f64 / ROWS as f64;
        let cells = heights.iter().map(|height| EIGHTHS[height.saturating_sub(8 * row).min(8)]);
        // Writing to a string cannot fail.
        let _ = writeln!(chart, "{top:>+6.0} ┤{}", String::from_iter(cells).trim_end());
    }
    chart + &format!("{least:>+6.0} └ 0 s{:>1$}\n", format!("{end:.1} s"), COLUMNS - 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_rise_is_a_slope_to_the_top_right_corner() {
        let chart = over_time(&[(0.0, -400.0), (10.0, 400.0)]);
        let lines = Vec::from_iter(chart.lines());
        assert!(lines[0].starts_with("  +400 ┤    ") && lines[0].ends_with('█'), "{chart}");
        assert!(lines[3].starts_with("  +100 ┤") && lines[8].starts_with("  -400 └"), "{chart}");
        let filled = Vec::from_iter(lines[..ROWS].iter().map(|line| line.matches('█').count()));
        assert!(filled.is_sorted() && filled[4] == COLUMNS / 2 + 1, "{chart}");
    }
}
