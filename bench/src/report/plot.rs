//! Line plots as SVG.

use std::{io, ops::Range};

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use plybound_cli::printable;

const SIZE: (u32, u32) = (820, 420);
const LEGEND_WIDTH: u32 = 210;
const FONT: &str = "sans-serif";
const MOST_TICKS: f64 = 11.0;
/// Okabe and Ito's colours, which stay distinct to the colour-blind.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 0, 0),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(150, 150, 150),
];

/// An axis of a [`Plot`], with its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axis {
    /// Evenly spaced values.
    Linear(&'static str),
    /// Evenly spaced whole numbers.
    Whole(&'static str),
    /// Powers of ten. Points at zero are left out.
    Log(&'static str),
    /// Powers of two, as sizes. Zero stands at 32 bytes, below any size that holds a table.
    Bytes(&'static str),
}

impl Axis {
    const ZERO_BYTES: f64 = 5.0;

    fn label(self) -> &'static str {
        let (Self::Linear(label) | Self::Whole(label) | Self::Log(label) | Self::Bytes(label)) =
            self;
        label
    }

    /// Where `value` lies along the axis.
    fn place(self, value: f64) -> Option<f64> {
        let place = match self {
            Self::Linear(_) | Self::Whole(_) => value,
            Self::Log(_) => value.log10(),
            Self::Bytes(_) => value.log2().max(Self::ZERO_BYTES),
        };
        place.is_finite().then_some(place)
    }

    fn tick_text(self, place: f64) -> String {
        let (value, base, units): (_, f64, &[_]) = match self {
            Self::Bytes(_) if place <= Self::ZERO_BYTES => return "0".into(),
            Self::Bytes(_) => (place.exp2(), 1024.0, &[" B", " KiB", " MiB", " GiB"]),
            Self::Log(_) => (10f64.powf(place), 1000.0, &["", "k", "M", "G"]),
            Self::Linear(_) | Self::Whole(_) => (place, 1000.0, &["", "k", "M", "G"]),
        };
        let power = ((value.abs().log(base) + 1e-9) as usize).min(units.len() - 1);
        let digits = format!("{:.6}", value / base.powi(power as i32));
        format!("{}{}", digits.trim_end_matches('0').trim_end_matches('.'), units[power])
    }

    /// A range that holds `places` and ends on round values, and the ticks along it.
    fn scale(self, places: impl Iterator<Item = f64> + Clone) -> (Range<f64>, Vec<f64>) {
        let low = places.clone().reduce(f64::min).unwrap_or(0.0);
        let high = places.reduce(f64::max).filter(|&high| high > low).unwrap_or(low + 1.0);
        let least = (high - low) / MOST_TICKS;
        let least = if matches!(self, Self::Linear(_)) { least } else { least.max(1.0) };
        let decade = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * decade >= least).unwrap_or(10.0);
        let step = step * decade;
        if let Self::Bytes(_) = self {
            let ticks = (0..).map(|tick| low.floor() + f64::from(tick) * step);
            return (low.floor()..high, ticks.take_while(|&tick| tick <= high).collect());
        }
        let (first, last) = ((low / step).floor() as i64, (high / step).ceil() as i64);
        let ticks = (first..=last).map(|tick| tick as f64 * step).collect();
        (first as f64 * step..last as f64 * step, ticks)
    }
}

/// Named lines over two axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    title: String,
    x: Axis,
    y: Axis,
    lines: Vec<(String, Vec<(f64, f64)>)>,
}

impl Plot {
    /// A plot with no lines yet.
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: printable(&title.into()).into(), x, y, lines: Vec::new() }
    }

    /// Adds a line through `points`.
    pub fn line(&mut self, name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) {
        let places = points.into_iter().filter_map(|(x, y)| self.x.place(x).zip(self.y.place(y)));
        self.lines.push((printable(&name.into()).into(), places.collect()));
    }

    /// The plot as an SVG document.
    ///
    /// # Errors
    /// If it cannot be laid out.
    pub fn to_svg(&self) -> io::Result<String> {
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, SIZE)).map_err(io::Error::other)?;
        Ok(svg)
    }

    fn draw(&self, backend: SVGBackend<'_>) -> Result<(), DrawingAreaErrorKind<io::Error>> {
        let page = backend.into_drawing_area();
        page.fill(&WHITE)?;
        let body = page.margin(8, 0, 0, 0).titled(&self.title, (FONT, 20))?;
        let (area, legend) = body.split_horizontally(SIZE.0 - LEGEND_WIDTH);

        let points = self.lines.iter().flat_map(|(_, points)| points);
        let (x_range, x_ticks) = self.x.scale(points.clone().map(|point| point.0));
        let (y_range, y_ticks) = self.y.scale(points.map(|point| point.1));
        let mut chart = ChartBuilder::on(&area)
            .margin(14)
            .margin_right(24)
            .x_label_area_size(42)
            .y_label_area_size(60)
            .build_cartesian_2d(x_range.clone(), y_range.clone())?;
        chart
            .configure_mesh()
            .disable_mesh()
            .x_labels(0)
            .y_labels(0)
            .x_desc(self.x.label())
            .y_desc(self.y.label())
            .axis_desc_style((FONT, 16))
            .draw()?;
        let (left, right, bottom, top) = (x_range.start, x_range.end, y_range.start, y_range.end);
        let below = ((0, 8), Pos::new(HPos::Center, VPos::Top));
        let beside = ((-8, 0), Pos::new(HPos::Right, VPos::Center));
        let x_grid = x_ticks.iter().map(|&x| ([(x, bottom), (x, top)], self.x.tick_text(x), below));
        let y_grid =
            y_ticks.iter().map(|&y| ([(left, y), (right, y)], self.y.tick_text(y), beside));
        for (ends, text, (offset, anchor)) in x_grid.chain(y_grid) {
            let (x, y) = chart.backend_coord(&ends[0]);
            let style = TextStyle::from((FONT, 14)).pos(anchor);
            chart.draw_series([PathElement::new(ends, BLACK.mix(0.12))])?;
            page.draw(&Text::new(text, (x + offset.0, y + offset.1), style))?;
        }

        for (index, (name, points)) in self.lines.iter().enumerate() {
            let colour = COLOURS[index % COLOURS.len()];
            let style = colour.stroke_width(if index < COLOURS.len() { 2 } else { 1 });
            chart.draw_series(LineSeries::new(points.iter().copied(), style))?;
            chart.draw_series(points.iter().map(|&at| Circle::new(at, 3, colour.filled())))?;
            let y = 24 + 22 * index as i32;
            legend.draw(&PathElement::new([(0, y), (22, y)], style))?;
            legend.draw(&Text::new(name.as_str(), (28, y - 6), (FONT, 16)))?;
        }
        page.present()
    }
}
