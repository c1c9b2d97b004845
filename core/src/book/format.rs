//! What the reader and the writer of books share. It is no part of the public API.
//! `docs/books.md` defines the format.

pub use super::waypoint::{Waypoint, fingerprint, hash_words, twins_key};
use crate::{Answer, Score, Verdict, endgame::format::read};

pub const MAGIC: &[u8; 16] = b"plybound-book\r\n\0";
pub const VERSION: u32 = 1;
/// After the magic, the version and the file's length.
const FIELDS_AT: usize = MAGIC.len() + 8;
pub const HEADER_BYTES: usize = FIELDS_AT + 25;
pub const CHECKSUM_BYTES: usize = 8;
pub const VALUE_BYTES: usize = 3;

/// So that any field can be read from four bytes.
pub const MAX_FIELD_BITS: u8 = 24;
pub const MAX_ROWS: u32 = (1 << MAX_FIELD_BITS) - 1;
/// The bits of its position's hash that a row keeps. They spare most of a bucket's rows from being played.
pub const CHECK_BITS: u8 = 6;
/// A bucket has up to so many rows, on average.
const BUCKET_ROWS: u32 = 8;

/// What a book makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    /// `None` unless it is proved.
    pub verdict: Option<Verdict>,
    pub score: Score,
}

impl Value {
    pub fn answer(self) -> Answer {
        let guess = self.score.decision().map_or(Answer::Unknown, Answer::Guess);
        self.verdict.map_or(guess, Answer::Proved)
    }

    pub fn to_bytes(self) -> [u8; VALUE_BYTES] {
        let [low, high] = self.score.0.to_le_bytes();
        [self.verdict.map_or(0, |verdict| (verdict as i8 + 2) as u8), low, high]
    }

    pub fn from_bytes([verdict, low, high]: [u8; VALUE_BYTES]) -> Self {
        let verdict = match verdict {
            1 => Some(Verdict::Loss),
            2 => Some(Verdict::Draw),
            3 => Some(Verdict::Win),
            _ => None,
        };
        let score = i16::from_le_bytes([low, high]).clamp(-Score::WON.0, Score::WON.0);
        Self { verdict, score: Score(score) }
    }
}

/// A move, by its place in the list of the position that was looked up.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    pub place: u32,
    pub value: Value,
}

/// The fields of a row, in their order. In all but `Check` and `Value`, 0 is none and the rest count from 1.
#[derive(Clone, Copy)]
pub enum Field {
    Check,
    /// The row whose position the steps begin at, or else the start.
    Parent,
    FirstStep,
    SecondStep,
    /// A row with no move is only on the way to others.
    Move,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub fingerprint: u64,
    pub solver_nodes: u64,
    pub rows: u32,
    pub values: u16,
    /// The bits of the two steps and of the move.
    pub place_bits: [u8; 3],
}

impl Header {
    pub fn read(file: &[u8]) -> Option<Self> {
        Some(Self {
            fingerprint: u64::from_le_bytes(read(file, FIELDS_AT)?),
            solver_nodes: u64::from_le_bytes(read(file, FIELDS_AT + 8)?),
            rows: u32::from_le_bytes(read(file, FIELDS_AT + 16)?),
            values: u16::from_le_bytes(read(file, FIELDS_AT + 20)?),
            place_bits: read(file, FIELDS_AT + 22)?,
        })
    }

    /// Whether the sizes that follow from it are small enough for any target to work out.
    pub fn is_within_limits(&self) -> bool {
        self.rows <= MAX_ROWS && self.place_bits.iter().all(|&bits| bits <= MAX_FIELD_BITS)
    }

    /// The bits of each [`Field`].
    pub fn widths(&self) -> [u8; 6] {
        let ([first, second, mv], last_value) = (self.place_bits, self.values.saturating_sub(1));
        [CHECK_BITS, bits_for(self.rows), first, second, mv, bits_for(last_value.into())]
    }

    pub fn buckets(&self) -> u32 {
        self.rows / BUCKET_ROWS + 1
    }

    /// The bucket and the check of a position's hash.
    pub fn shelve(&self, hash: u32) -> (u32, u32) {
        let bucket = (u64::from(hash) * u64::from(self.buckets())) >> 32;
        (bucket as u32, hash & ((1 << CHECK_BITS) - 1))
    }

    /// Where the bits start: first the end of each bucket, and then the rows.
    pub fn bits_at(&self) -> usize {
        HEADER_BYTES + usize::from(self.values) * VALUE_BYTES
    }

    /// The bit at which a row starts.
    pub fn row_at(&self, row: u32) -> usize {
        let row_bits = self.widths().iter().fold(0, |sum, &bits| sum + usize::from(bits));
        self.buckets() as usize * usize::from(bits_for(self.rows)) + row as usize * row_bits
    }

    /// Where the note starts, which names the game and its start.
    pub fn end(&self) -> usize {
        self.bits_at() + self.row_at(self.rows).div_ceil(8)
    }
}

/// The bits that hold every number up to `largest`.
pub const fn bits_for(largest: u32) -> u8 {
    (u32::BITS - largest.leading_zeros()) as u8
}
