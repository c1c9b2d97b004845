//! The symmetries of a grid, against images that are drawn square by square.

use arbitrary::{Result, Unstructured};
use plybound::{Grid, Squares, Symmetry};

/// Each image is numbered by three bits: left to right, top to bottom, and about the diagonal.
pub const IMAGES: [(Symmetry, &[u8]); 6] = [
    (Symmetry::None, &[0]),
    (Symmetry::LeftRight, &[0, 1]),
    (Symmetry::TopBottom, &[0, 2]),
    (Symmetry::HalfTurn, &[0, 3]),
    (Symmetry::Mirrors, &[0, 1, 2, 3]),
    (Symmetry::All, &[0, 1, 2, 3, 4, 5, 6, 7]),
];

/// A board's least image is the least of just those that its symmetry allows.
pub fn symmetries(bytes: &[u8]) {
    let bytes = &mut Unstructured::new(bytes);
    let checks = [check::<u16>, check::<u32>, check::<u64>, check::<u128>];
    checks.iter().try_for_each(|check| check(bytes)).expect("any bytes are a case");
}

fn check<S: Squares + Into<u128> + for<'a> arbitrary::Arbitrary<'a>>(
    bytes: &mut Unstructured<'_>,
) -> Result<()> {
    let bits = 8 * size_of::<S>() as u32;
    let short = bytes.int_in_range(1..=bits.isqrt() + 1)?.min(11);
    let long = bytes.int_in_range(1..=bits / short)?;
    let (rows, columns) = *bytes.choose(&[(short, long), (long, short), (short, short)])?;
    let (layers, &(symmetry, images)) = (bytes.arbitrary::<[S; 2]>()?, bytes.choose(&IMAGES)?);

    let moved = |square: u32, image: u8| {
        let flip = |at, count, bit| if image & bit == 0 { at } else { count - 1 - at };
        if square >= rows * columns || rows * columns > bits {
            return square;
        }
        let (row, column) = (flip(square / columns, rows, 2), flip(square % columns, columns, 1));
        if image & 4 != 0 && rows == columns { column * rows + row } else { row * columns + column }
    };
    let drawn = |&image: &u8| {
        layers.map(|it| Grid::each(it.into()).map(|at| 1u128 << moved(at.into(), image)).sum())
    };
    let least = Grid::new(rows, columns).expect("it fits").least_image(layers, symmetry);
    let wanted: Option<[u128; 2]> = images.iter().map(drawn).min();
    assert_eq!(Some(least.map(S::into)), wanted, "{rows}x{columns}, {symmetry:?}");
    Ok(())
}
