//! Where each board of a JSON file starts and ends. It may have one on each line, or indent them, or
//! hold them in an array.

use crate::{
    error::Error,
    format::{Entry, Found},
    passage::Passage,
    syntax::Syntax,
    tidy::{self, excerpt, trimmed},
};

#[derive(Default)]
pub struct Json {
    open: Option<Passage>,
    /// The brackets that are open in it.
    depth: usize,
    /// Whether an array of objects awaits its `]`.
    is_in_array: bool,
}

/// Whether the line starts an object, an array of them, or a list of cells that it does not end.
pub fn starts_value(line: &str) -> bool {
    let text = trimmed(line);
    let starts_object = |text: &str| {
        let inside = text.strip_prefix('{').map(str::trim_start);
        inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '\'']))
    };
    match text.strip_prefix('[').map(str::trim_start) {
        Some(items) => {
            items.is_empty()
                || starts_object(items)
                || items.starts_with("0,") && !items.contains(']')
        }
        None => starts_object(text),
    }
}

impl Json {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the line is more of what came before. If not, that is given as it stands, so that a
    /// value that was cut short costs no later one.
    pub fn continues(&mut self, line: &str, found: &mut Found) -> bool {
        let Some(open) = &self.open else {
            return self.is_in_array && trimmed(line).starts_with([',', ']']);
        };
        let is_inner = line.starts_with(|c: char| c.is_whitespace() || "\"'}]".contains(c));
        let is_cell =
            matches!(line.split([',', ']']).next().map(trimmed), Some("" | "0" | "1" | "2"));
        let is_next_object = open.text == "[" && trimmed(line).starts_with('{');
        if !(is_inner || is_cell || is_next_object) {
            self.finish(found);
        }
        self.is_open()
    }

    pub fn take(&mut self, number: u64, line: &str, game: &dyn Syntax, found: &mut Found) {
        let mut text = trimmed(line);
        while !text.is_empty() {
            let mut open = self.open.take().unwrap_or_else(|| Passage::new(number));
            if open.text.is_empty() {
                // Between the objects of an array.
                text = text.trim_start_matches([',', ' ']);
                if let Some(rest) = text.strip_prefix(']').filter(|_| self.is_in_array) {
                    self.is_in_array = false;
                    return refuse_stray(number, rest, game, found);
                } else if !text.starts_with(['{', '[']) {
                    return refuse_stray(number, text, game, found);
                }
            }
            // Of an array, only the objects are kept.
            let opened =
                text.strip_prefix('[').map(str::trim_start).filter(|_| open.text.is_empty());
            let first = opened.or((open.text == "[").then_some(text));
            if let Some(object) = first.filter(|first| first.starts_with('{')) {
                (text, self.depth, self.is_in_array) = (object, 0, true);
                open.text.clear();
            }
            let Some(end) = self.end_in(text) else {
                open.push(number, text);
                self.open = Some(open);
                return;
            };
            open.push(number, &text[..end]);
            found.push_back(open.into_entry());
            text = text[end..].trim_start();
        }
    }

    pub fn finish(&mut self, found: &mut Found) {
        self.depth = 0;
        found.extend(self.open.take().map(Passage::into_entry));
    }

    /// The length of the text as far as the bracket that ends the value, if that is in it.
    fn end_in(&mut self, text: &str) -> Option<usize> {
        let (mut quote, mut is_escaped) = (None, false);
        let end = text.bytes().position(|byte| {
            match (quote, byte) {
                (Some(_), _) if std::mem::take(&mut is_escaped) => {}
                (Some(_), b'\\') => is_escaped = true,
                (Some(mark), _) => quote = quote.filter(|_| byte != mark),
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'{' | b'[') => self.depth += 1,
                (None, b'}' | b']') => self.depth = self.depth.saturating_sub(1),
                (None, _) => {}
            }
            self.depth == 0
        })?;
        Some(end + 1)
    }
}

fn refuse_stray(number: u64, text: &str, game: &dyn Syntax, found: &mut Found) {
    if !tidy::bare_line(text, game).is_empty() {
        let stray = Error::new(format_args!("{} follows the end of a board", excerpt(text)));
        found.push_back(Entry::new(number, Err(stray)));
    }
}
