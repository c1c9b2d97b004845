//! The tokens of the reading grammar of PDN 3.0, and the slips that published files add to it.

use crate::tidy::is_padding;

const RESULTS: [&str; 10] =
    ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "½-½", "0.5-0.5"];
const SEPARATORS: [char; 6] = ['-', '–', 'x', 'X', '×', ':'];
const QUOTES: [char; 3] = ['"', '“', '”'];
/// The tags that an answer depends on, in lower case.
pub const FEN: &str = "fen";
pub const GAME_TYPE: &str = "gametype";

#[derive(Clone, Copy)]
pub enum Token<'t> {
    /// The name and the value.
    Tag(&'t str, &'t str),
    /// What starts like a tag and is none. It takes the rest of the line.
    BadTag,
    /// `1.`, with which a game's moves begin.
    FirstNumber,
    /// `2.` or `2...`, and so on.
    LaterNumber,
    Move(&'t str),
    /// `a3-b4`.
    AlgebraicMove(&'t str),
    /// The FEN between slashes.
    Setup(&'t str),
    /// What leaves the position as it is: `1...`, an ellipsis, `!?` or `$7`.
    Annotation,
    Comment,
    OpenVariation,
    CloseVariation,
    /// `*` or a result.
    Separator,
    /// A comment that goes on past the end of the text.
    OpenComment,
    /// A tag or a move that does so.
    Unfinished,
    /// A word that is not PDN.
    Stray(&'t str),
}

/// `text` from its first token on: empty if there are only spaces and a line comment.
pub fn skip_blanks(text: &str) -> &str {
    let text = text.trim_start_matches(|c| is_padding(c) || c == ',');
    let is_comment = ["%", ";", "//", "# "].iter().any(|mark| text.starts_with(mark));
    if is_comment { "" } else { text }
}

/// The token that starts `text`, and what follows it.
pub fn split(text: &str) -> (Token<'_>, &str) {
    let mut characters = text.chars();
    let (first, rest) = (characters.next(), characters.as_str());
    let token = match first {
        Some('[') => Some(tag(rest)),
        Some('{') => Some(
            rest.split_once('}').map_or((Token::OpenComment, ""), |(_, r)| (Token::Comment, r)),
        ),
        Some('(') => Some((Token::OpenVariation, rest)),
        Some(')') => Some((Token::CloseVariation, rest)),
        Some('!' | '?' | '.' | '…') if !rest.starts_with(':') => Some((Token::Annotation, rest)),
        Some('$') => digits(rest).map(|(_, rest)| (Token::Annotation, rest)),
        Some('/') => setup(rest),
        _ => separator(text)
            .or_else(|| move_number(text))
            .or_else(|| numeric_move(text))
            .or_else(|| algebraic_move(text)),
    };
    token.unwrap_or_else(|| {
        let word = rest.find(|c: char| is_padding(c) || "{[()".contains(c)).unwrap_or(rest.len());
        (Token::Stray(before(text, &rest[word..])), &rest[word..])
    })
}

/// Whether the text is moves, with nothing but what may stand between them.
pub fn is_only_moves(mut text: &str) -> bool {
    let mut has_move = false;
    loop {
        text = text.trim_start_matches(|c| is_padding(c) || c == ',' || c == ';');
        match split(text) {
            _ if text.is_empty() => return has_move,
            (Token::Stray(_) | Token::BadTag | Token::Tag(..), _) => return false,
            (token, rest) => (has_move, text) = (has_move || matches!(token, Token::Move(_)), rest),
        }
    }
}

/// `text` follows the `[`.
fn tag(text: &str) -> (Token<'_>, &str) {
    let text = skip_spaces(text);
    let after_name = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let (name, rest) = (before(text, after_name), skip_spaces(after_name));
    let whole = match rest.strip_prefix(QUOTES) {
        _ if rest.is_empty() => return (Token::Unfinished, ""),
        Some(string) => {
            let end = escaped_string(string).map(|(value, rest)| (value, skip_spaces(rest)));
            let whole = end.and_then(|(value, rest)| Some((value, rest.strip_prefix(']')?)));
            match whole.or_else(|| careless_string(string)) {
                None if end.is_none_or(|(_, rest)| rest.is_empty()) => {
                    return (Token::Unfinished, "");
                }
                whole => whole,
            }
        }
        None if [FEN, GAME_TYPE].iter().any(|known| known.eq_ignore_ascii_case(name)) => {
            rest.split_once(']')
        }
        None => None,
    };
    whole.map_or((Token::BadTag, ""), |(value, rest)| (Token::Tag(name, value), rest))
}

/// Inside a tag, which may run over several lines.
fn skip_spaces(text: &str) -> &str {
    let mut text = text.trim_start();
    while text.starts_with('%') {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    text
}

/// Splits at the first quote that no backslash escapes.
fn escaped_string(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    text.split_once(|character| {
        let ends = !is_escaped && QUOTES.contains(&character);
        is_escaped = !is_escaped && character == '\\';
        ends
    })
}

/// Splits at the first `"]`, for `"the "Goose Walk""]` and `"C:\"]`, unless that swallows a tag.
fn careless_string(text: &str) -> Option<(&str, &str)> {
    let (value, rest) = text.match_indices(QUOTES).find_map(|(at, quote)| {
        Some((&text[..at], text[at + quote.len()..].trim_start().strip_prefix(']')?))
    })?;
    let opens_tag = |part: &str| {
        let part = part.trim_start().to_ascii_lowercase();
        part.starts_with(FEN) || part.starts_with(GAME_TYPE)
    };
    (!value.contains('\n') && !value.split('[').skip(1).any(opens_tag)).then_some((value, rest))
}

/// `text` follows the first `/`.
fn setup(text: &str) -> Option<(Token<'_>, &str)> {
    let (command, rest) = text.split_once('/').filter(|(command, _)| command.contains(':'))?;
    let command = command.trim();
    let fen = command.strip_prefix("FEN").unwrap_or(command);
    Some((Token::Setup(fen.trim().trim_matches(QUOTES)), rest))
}

fn separator(text: &str) -> Option<(Token<'_>, &str)> {
    let rest = RESULTS.iter().find_map(|result| text.strip_prefix(result))?;
    // `1-10` is a move.
    (text.starts_with('*') || digits(rest).is_none()).then_some((Token::Separator, rest))
}

fn move_number(text: &str) -> Option<(Token<'_>, &str)> {
    let (number, rest) = digits(text)?;
    let rest = rest.strip_prefix(['.', '…'])?;
    let is_reply =
        text[number.len()..].starts_with('…') || rest.trim_start().starts_with(['.', '…']);
    let token = match number.trim_start_matches('0') {
        "1" if is_reply => Token::Annotation,
        "1" => Token::FirstNumber,
        _ => Token::LaterNumber,
    };
    Some((token, rest))
}

fn numeric_move(text: &str) -> Option<(Token<'_>, &str)> {
    let (first, mut rest) = digits(text)?;
    while let Some(more) = rest.trim_start().strip_prefix(SEPARATORS).map(str::trim_start) {
        if more.is_empty() {
            return Some((Token::Unfinished, ""));
        }
        rest = digits(more)?.1;
    }
    let mv = before(text, rest);
    if mv == first || rest.starts_with(char::is_alphabetic) {
        return None;
    }
    // Books mark a forced move with `*`, and some lists have `;` between moves. Where more of the
    // game follows, neither ends it.
    let goes_on = |more: &&str| {
        let more = more.trim_start();
        let starts_game = matches!(move_number(more), Some((Token::FirstNumber, _)));
        !starts_game && (digits(more).is_some() || rest.starts_with('*'))
    };
    Some((Token::Move(mv), rest.strip_prefix(['*', ';']).filter(goes_on).unwrap_or(rest)))
}

fn algebraic_move(text: &str) -> Option<(Token<'_>, &str)> {
    fn square(text: &str) -> Option<&str> {
        text.strip_prefix(|c| matches!(c, 'a'..='h'))?.strip_prefix(|c| matches!(c, '1'..='8'))
    }
    fn next_square(text: &str) -> Option<&str> {
        square(text.strip_prefix(SEPARATORS).unwrap_or(text))
    }
    let mut rest = next_square(square(text)?)?;
    while let Some(more) = next_square(rest) {
        rest = more;
    }
    Some((Token::AlgebraicMove(before(text, rest)), rest))
}

fn digits(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then(|| (before(text, rest), rest))
}

/// The part of `text` that comes before its tail `rest`.
fn before<'t>(text: &'t str, rest: &str) -> &'t str {
    &text[..text.len() - rest.len()]
}

/// Whether two lists of pieces stand anywhere in it.
pub fn mentions_fen(text: &str) -> bool {
    let lists = text.split(':').skip(1).map(str::trim_start);
    let is_list = |list: &&str| {
        let pieces = list.strip_prefix(['W', 'w', 'B', 'b']).map(str::trim_start);
        pieces.is_some_and(|pieces| {
            pieces.starts_with(|c: char| c.is_ascii_digit() || "Kk".contains(c))
        })
    };
    lists.filter(is_list).count() >= 2
}

/// Whether it starts with a mover and a colon, as a position does even when it is mistyped.
pub fn looks_like_fen(text: &str) -> bool {
    text.strip_prefix(['W', 'w', 'B', 'b', '?']).is_some_and(|rest| rest.starts_with(':'))
}
