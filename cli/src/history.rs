//! `--moves`.

use plybound_analysis::Position;

use crate::{
    error::{Error, Result},
    input::is_number,
};

/// Plays the moves of `list`. Commas may part them, and move numbers such as `1.` are passed over.
pub fn replay(position: &mut Position, list: Option<&str>) -> Result<()> {
    let Some(list) = list else { return Ok(()) };
    let has_numerals = position.moves().iter().any(|mv| is_number(mv));
    let mut replay = Replay { position, played: 0, has_numerals, number: None, doubt: None };
    for word in list.split_whitespace() {
        // A game's own moves may hold commas and dots, so the whole word comes first.
        if replay.is_one_move(word) {
            replay.play(word)?;
            continue;
        }
        for part in word.split(',') {
            let (number, dots, mv) = match replay.is_one_move(part) {
                true => ("", 0, part),
                false => split_number(part),
            };
            if !number.is_empty() {
                replay.pass_number(number, dots)?;
            }
            if !mv.is_empty() {
                replay.play(mv)?;
            }
        }
    }
    replay.finish()
}

struct Replay<'p> {
    position: &'p mut Position,
    played: usize,
    /// Where moves are numerals, a move number is known only by its place among the others.
    has_numerals: bool,
    /// The last move number, and how many moves came before it.
    number: Option<(u64, usize)>,
    /// A first number other than 1, until the next one bears it out.
    doubt: Option<u64>,
}

impl Replay<'_> {
    /// A game may ignore separators in a move, but `1,2` and `1-2` are not the move `12`.
    fn is_one_move(&self, text: &str) -> bool {
        let numerals = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
        let (first, is_list) = (text.split(',').next().unwrap_or(text), text.contains(','));
        self.position.after(text).is_ok_and(|(mv, _)| {
            let joins_numerals = is_number(&mv) && numerals.count() > 1;
            let joins_moves = is_list && !mv.contains(',') && self.position.after(first).is_ok();
            !joins_numerals && !joins_moves
        })
    }

    fn play(&mut self, text: &str) -> Result<()> {
        self.played += 1;
        let fault = match self.is_one_move(text) {
            true => return Ok(self.position.play(text).map(drop)?),
            false => self.position.after(text).err().unwrap_or(plybound::MoveError::Illegal),
        };
        let legal = match self.position.moves() {
            legal if legal.is_empty() => "the game is over".into(),
            legal => format!("try {}", legal.join(" ")),
        };
        let Self { played, position, .. } = self;
        Err(Error::new(format_args!(
            "--moves, move {played}: {text:?} {fault} in {position}; {legal}"
        )))
    }

    fn pass_number(&mut self, digits: &str, dots: usize) -> Result<()> {
        let number = digits.parse().unwrap_or(u64::MAX);
        let is_in_step = match self.number {
            Some((last, before)) => {
                let is_next = number.checked_sub(last) == Some(1) || number == last && dots > 1;
                is_next && self.played > before
            }
            None if self.played == 0 => true,
            None => {
                (number, dots > 1, self.played) == (1, true, 1) || number == 2 && self.played <= 2
            }
        };
        if self.has_numerals && !is_in_step {
            return Err(move_or_number(self.doubt.unwrap_or(number)));
        }
        let may_be_move = self.number.is_none() && self.played == 0 && number != 1 && dots == 1;
        self.doubt = (may_be_move && self.position.after(digits).is_ok()).then_some(number);
        self.number = Some((number, self.played));
        Ok(())
    }

    fn finish(self) -> Result<()> {
        let last = self.number.filter(|&(_, before)| self.has_numerals && before == self.played);
        self.doubt.or(last.map(|(number, _)| number)).map_or(Ok(()), |n| Err(move_or_number(n)))
    }
}

/// The digits of a move number, how many dots follow them, and the rest.
fn split_number(word: &str) -> (&str, usize, &str) {
    let (digits, dotted) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let rest = dotted.trim_start_matches('.');
    if rest == dotted { ("", 0, word) } else { (digits, dotted.len() - rest.len(), rest) }
}

fn move_or_number(number: u64) -> Error {
    Error::new(format_args!(
        "--moves: \"{number}.\" could be a move or a move number: write a move with no dot, or \
         leave the numbers out"
    ))
}
