//! Keeps a spreadsheet from taking text for a formula, a number or a date. Quotes do not stop it,
//! but a leading apostrophe does.

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// A spreadsheet shows a longer number with an exponent, and saves it so.
const MAX_DIGITS: usize = 11;

/// A cell that is text whatever it looks like, such as a position or a move.
pub fn as_text(cell: &str) -> String {
    if would_be_converted(cell) { format!("'{cell}") } else { cell.into() }
}

/// A cell of the user's. A plain number stays one, since a spreadsheet gives it back as it was.
pub fn as_typed(cell: &str, separator: u8) -> String {
    // Semicolons are used where the decimal mark is a comma, and 1.5 is the first of May.
    let point = if separator == b';' { ',' } else { '.' };
    if is_plain_number(cell, point) { cell.into() } else { as_text(cell) }
}

fn is_plain_number(cell: &str, point: char) -> bool {
    let unsigned = cell.strip_prefix('-').unwrap_or(cell);
    let (whole, fraction) = unsigned.split_once(point).unwrap_or((unsigned, "1"));
    [whole, fraction].into_iter().all(crate::input::is_number)
        && (whole == "0" || !whole.starts_with('0'))
        && !fraction.ends_with('0')
        && unsigned.len() <= MAX_DIGITS
}

fn would_be_converted(cell: &str) -> bool {
    let text = cell.trim_start().to_lowercase();
    let is_month =
        |word: &str| word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    let follows_number = |word: &str| {
        matches!(word, "e" | "t" | "z" | "am" | "pm") && !text.starts_with(char::is_alphabetic)
    };
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_number_or_date = text.contains(|c: char| c.is_ascii_digit())
        && !text.starts_with('\'')
        && words.all(|word| is_month(word) || follows_number(word));
    text.starts_with(['=', '+', '-', '@'])
        || cell.starts_with('\t')
        || matches!(text.trim_end(), "true" | "false")
        || is_number_or_date
}
