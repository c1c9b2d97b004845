//! Takes off what people put around a position: spaces, quotes and comments.

use super::syntax::Syntax;

pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];
/// Besides spaces: a byte-order mark where files were joined, a zero-width space, and the
/// end-of-file mark of DOS.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];
/// What a row of a diagram is made of.
const ROW_SYMBOLS: [char; 4] = ['.', '#', '/', '|'];
const EXCERPT_LENGTH: usize = 40;

pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || INVISIBLE.contains(&character)
}

pub fn trimmed(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// The start of some text, in quotes, for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_LENGTH) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub fn unquoted(text: &str) -> &str {
    let text = trimmed(text);
    let inside = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inside.map_or(text, trimmed)
}

/// Whether it is nothing but digits.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn move_number(text: &str) -> Option<&str> {
    let (number, _) = text.split_once('.').filter(|(number, _)| is_number(number))?;
    Some(number.trim_start_matches('0'))
}

/// Whether it starts with `1.`, and not with the `1...` of a reply.
pub fn starts_game(text: &str) -> bool {
    text.split_once('.')
        .is_some_and(|(_, rest)| move_number(text) == Some("1") && !rest.starts_with('.'))
}

/// The line with nothing around it, and no comment but one that follows a `;`.
pub fn bare_line<'l>(line: &'l str, game: &dyn Syntax) -> &'l str {
    let line = trimmed(line);
    let starts_with_mark = line.starts_with(['%', ';', '/', '#', ',']);
    if starts_with_mark && game.canonical(line).is_ok_and(|spelling| spelling == line) {
        return line;
    }
    first_cell(uncommented(unfenced(line), |text| game.is_position(unquoted(text))), game)
}

/// Nothing, if the line opens or closes a Markdown code block; but ```` ```4x4``` ```` is `4x4`.
fn unfenced(line: &str) -> &str {
    let Some(rest) = line.strip_prefix("```") else { return line };
    let inside = trimmed(rest.trim_matches('`'));
    let is_language = inside.starts_with(char::is_alphabetic)
        && inside.chars().all(|c| c.is_alphanumeric() || "+-_".contains(c));
    if is_language && !rest.ends_with('`') { "" } else { inside }
}

/// The text without the separators of a spreadsheet's empty cells, and without its quotes.
pub fn first_cell<'t>(text: &'t str, game: &dyn Syntax) -> &'t str {
    let cell = text.trim_end_matches([',', ';', ' ', '\t']);
    let text =
        if cell.len() == text.len() || game.is_position(unquoted(text)) { text } else { cell };
    // The quotes at the ends of `"4x4";"easy"` are not a pair.
    let quotes_cell = text.split_once(';').is_some_and(|(cell, _)| unquoted(cell) != trimmed(cell));
    if quotes_cell { text } else { unquoted(text) }
}

/// The line without its comment. What `is_position` accepts is cut only if it starts as a comment.
fn uncommented(line: &str, is_position: impl Fn(&str) -> bool) -> &str {
    if line.starts_with('#') && is_hash_comment(line, &is_position) {
        return "";
    }
    let starts_word = |at: usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    let comment = line.match_indices([';', '%', '/', '#']).find(|&(at, mark)| match mark {
        "/" => starts_word(at) && line[at..].starts_with("//"),
        "#" => {
            let in_spaced_row = line[..at].split_whitespace().next_back().is_none_or(is_symbol);
            starts_word(at) && !in_spaced_row && is_hash_comment(&line[at..], &is_position)
        }
        ";" => at == 0,
        _ => starts_word(at),
    });
    match comment {
        Some((at, _)) if !is_position(line) || at == 0 => trimmed(&line[..at]),
        _ => line,
    }
}

/// `#` also means a covered square, and a mistyped row must be reported, not dropped.
fn is_hash_comment(text: &str, is_position: impl Fn(&str) -> bool) -> bool {
    let mut words = text.split_whitespace();
    let (first, second) = (words.next().unwrap_or(""), words.next());
    let attached = first.trim_start_matches('#');
    if !attached.is_empty() {
        let starts_a_word = attached.chars().take_while(|c| c.is_alphabetic()).count() >= 2;
        return starts_a_word && !attached.contains(ROW_SYMBOLS) && !is_position(text);
    }
    match second {
        Some(second) if is_symbol(second) => false,
        _ if first == "#" && second.is_none_or(|word| word.len() > 1) => true,
        _ => !is_position(text),
    }
}

fn is_symbol(word: &str) -> bool {
    word.len() == 1 && word.starts_with(ROW_SYMBOLS)
}
