//! The windows that slide over a board. Every window of one shape looks its pattern up in one table.

use plybound::FeatureLayout;

/// Where a window that hangs off the board starts: so far past the table that no pattern brings it back.
const HANGING: u16 = 1 << 15;
/// Each family is a rectangle, lying and standing, and the length of lines in four directions.
/// The richest comes first.
pub const FAMILIES: [((u16, u16), u16); 7] =
    [((3, 3), 7), ((2, 4), 6), ((2, 3), 5), ((2, 2), 5), ((2, 2), 4), ((2, 2), 3), ((1, 2), 2)];

/// One shape, at every square.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Where its windows start, among all of them. Each is numbered by its first square.
    pub first_window: usize,
    /// How far each of its squares lies beyond the first, and the value of a digit there.
    pub squares: Vec<(usize, u16)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Windows {
    /// The planes that make up a pattern. A square's digit is one more than its plane, or 0.
    pub planes: u16,
    pub shapes: Vec<Shape>,
    /// Each window's place in the table while it is empty.
    pub empty: Vec<u16>,
    /// The length of the table, whose last entry is a 0 for the windows that hang off the board.
    pub patterns: usize,
}

impl Windows {
    /// `None` if no shape fits the board, or the windows or the patterns are too many to number.
    pub fn new(layout: FeatureLayout, planes: u16, family: ((u16, u16), u16)) -> Option<Self> {
        let [columns, rows, _] = layout.shape().map(isize::try_from).map(Result::unwrap_or_default);
        let mut windows = Self { planes, ..Self::default() };
        for cells in cells_of(family, columns, rows) {
            let offset = |&(row, column): &(isize, isize)| (row * columns + column) as usize;
            let place_values = (0..).map(|digit| (planes + 1).checked_pow(digit));
            let squares = cells.iter().map(offset).zip(place_values);
            let squares: Vec<_> =
                squares.map(|(at, value)| Some((at, value?))).collect::<Option<_>>()?;
            let table = u16::try_from(windows.patterns).ok()?;
            windows.patterns += usize::from((planes + 1).checked_pow(cells.len() as u32)?);

            // The last windows of one shape all hang off the board, and so serve the next as its first.
            let reach = cells.iter().map(offset).max()?;
            let hanging = windows.empty.iter().rev().take_while(|&&it| it == HANGING).count();
            windows.empty.resize(windows.empty.len() - hanging + reach.max(hanging), HANGING);
            windows.shapes.push(Shape { first_window: windows.empty.len(), squares });
            windows.empty.extend((0..rows * columns).map(|square| {
                let is_on_board = |&(row, column): &(isize, isize)| {
                    square / columns + row < rows
                        && (0..columns).contains(&(square % columns + column))
                };
                if cells.iter().all(is_on_board) { table } else { HANGING }
            }));
        }
        windows.patterns += 1;
        let is_numbered = windows.patterns.max(windows.empty.len()) < usize::from(HANGING / 2);
        (is_numbered && !windows.shapes.is_empty()).then_some(windows)
    }

    /// For each window that holds a square: how far beyond that square it is numbered, and the value
    /// of the square's digit in it.
    pub fn taps(&self) -> impl Iterator<Item = [u16; 2]> {
        self.shapes.iter().flat_map(|Shape { first_window, squares }| {
            squares.iter().map(move |&(at, value)| [(first_window - at) as u16, value])
        })
    }
}

/// The rows and columns of each shape's squares, from its first. Lines shrink to fit the board.
fn cells_of(
    ((short, long), line): ((u16, u16), u16),
    columns: isize,
    rows: isize,
) -> Vec<Vec<(isize, isize)>> {
    let rectangle = |height: isize, width: isize| {
        let (height, width) = (height.min(rows), width.min(columns));
        Vec::from_iter((0..height * width).map(|at| (at / width, at % width)))
    };
    let (short, long, line) = (short as isize, long as isize, line as isize);
    let diagonal = |way| Vec::from_iter((0..line.min(rows).min(columns)).map(|at| (at, way * at)));
    let all = [
        rectangle(short, long),
        rectangle(long, short),
        rectangle(1, line),
        rectangle(line, 1),
        diagonal(1),
        diagonal(-1),
    ];
    let mut shapes = Vec::new();
    for cells in all {
        if cells.len() > 1 && !shapes.contains(&cells) {
            shapes.push(cells);
        }
    }
    shapes
}
