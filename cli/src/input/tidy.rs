//! Takes off what people put around a position: spaces, quotes and comments.

const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];
/// Besides spaces: a byte-order mark where files were joined, a zero-width space, and the
/// end-of-file mark of DOS.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];
/// What a row of a diagram is made of.
const ROW_SYMBOLS: [char; 4] = ['.', '#', '/', '|'];

pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || INVISIBLE.contains(&c))
}

pub fn unquoted(text: &str) -> &str {
    let text = trimmed(text);
    let inside = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inside.map_or(text, trimmed)
}

/// The line without the separators of a spreadsheet's empty cells.
pub fn first_cell(line: &str, is_position: impl Fn(&str) -> bool) -> &str {
    let cell = line.trim_end_matches([',', ';', ' ', '\t']);
    if cell.len() == line.len() || is_position(line) { line } else { cell }
}

/// The line without its comment or Markdown fence. Nothing that `is_position` accepts is cut, bar `#` and `# words`.
pub fn uncommented(line: &str, is_position: impl Fn(&str) -> bool) -> &str {
    let line = trimmed(line);
    if line.starts_with("```") || line.starts_with('#') && is_hash_comment(line, &is_position) {
        return "";
    }
    let starts_word = |at: usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    let comment = line.match_indices([';', '%', '/', '#']).find(|&(at, mark)| match mark {
        "/" => starts_word(at) && line[at..].starts_with("//"),
        "#" => {
            let in_spaced_row = line[..at].split_whitespace().next_back().is_none_or(is_symbol);
            starts_word(at) && !in_spaced_row && is_hash_comment(&line[at..], |_| false)
        }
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
