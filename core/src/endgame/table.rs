//! One table file, read where it lies.

use core::{fmt, marker::PhantomData};

use super::{
    Numbered, Place, Probe,
    format::{self, HEADER_BYTES, LISTING_BYTES, MAGIC, NAME_BYTES, TRAILER_BYTES, VERSION, read},
};
use crate::{Score, Verdict};

/// The result of every position of `G` with one number of pieces.
pub struct Table<G, B = &'static [u8]> {
    bytes: B,
    pieces: u8,
    /// Where the list of slices starts.
    directory: usize,
    game: PhantomData<fn(&G)>,
}

/// Why some bytes are not a table of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TableError {
    /// They do not start as a table does.
    NotATable,
    /// They are in a format of this version, which this release does not know.
    Version(u32),
    /// They do not end as a table does.
    Cut,
    /// Their checksum is wrong.
    Damaged,
    /// They are a table of another game, or of another numbering.
    Foreign,
}

impl<G: Numbered, B: AsRef<[u8]>> Table<G, B> {
    /// Checks the bytes of a table file, reading each once. They need no alignment.
    ///
    /// # Errors
    /// If they are not a whole, undamaged table of this game.
    pub fn new(bytes: B) -> Result<Self, TableError> {
        let file = bytes.as_ref();
        if !file.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
            return Err(TableError::NotATable);
        }
        let field = |at| read(file, at).map(u32::from_le_bytes).ok_or(TableError::Cut);
        let (version, pieces) = (field(MAGIC.len())?, field(MAGIC.len() + 4)?);
        if version != VERSION {
            return Err(TableError::Version(version));
        }

        let trailer = file.len().saturating_sub(TRAILER_BYTES);
        let word = |at| read(file, trailer + at).map(u64::from_le_bytes).ok_or(TableError::Cut);
        if word(8)? != file.len() as u64 {
            return Err(TableError::Cut);
        } else if file.get(..trailer + 16).map(format::checksum) != Some(word(16)?) {
            return Err(TableError::Damaged);
        }
        let listed = usize::try_from(word(0)?).ok().and_then(|n| n.checked_mul(LISTING_BYTES));
        let directory = listed.and_then(|n| trailer.checked_sub(n)).ok_or(TableError::Damaged)?;

        let name = file.get(HEADER_BYTES - NAME_BYTES..HEADER_BYTES).unwrap_or_default();
        let is_ours = name.iter().copied().take_while(|&byte| byte != 0).eq(G::TABLE_NAME.bytes());
        let pieces = u8::try_from(pieces).ok().filter(|&n| is_ours && n <= G::MAX_PIECES);
        let pieces = pieces.ok_or(TableError::Foreign)?;
        let table = Self { bytes, pieces, directory, game: PhantomData };
        let slices = (0..G::slices(pieces)).map(|slice| (slice, G::slice_len(pieces, slice)));
        let listed = table.listings().iter().map(|listing| (number(listing), len(listing)));
        if slices.filter(|&(_, len)| len > 0).eq(listed) {
            Ok(table)
        } else {
            Err(TableError::Foreign)
        }
    }

    /// The number of pieces in each of its positions.
    #[inline(always)]
    pub fn pieces(&self) -> u8 {
        self.pieces
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn get(&self, place: Place) -> Option<Score> {
        let listings = self.listings();
        let listing = listings.get(listings.binary_search_by_key(&place.slice, number).ok()?)?;
        let start = usize::try_from(u64::from_le_bytes(read(listing, 8)?)).ok()?;
        format::entry(self.bytes.as_ref().get(start..)?, len(listing), place.index)
    }

    #[inline(always)]
    fn listings(&self) -> &[[u8; LISTING_BYTES]] {
        let file = self.bytes.as_ref();
        let directory = file.get(self.directory..file.len().saturating_sub(TRAILER_BYTES));
        directory.unwrap_or_default().as_chunks().0
    }
}

impl<G: Numbered, B: AsRef<[u8]>> Probe<G> for [Table<G, B>] {
    #[inline(always)]
    fn probe(&self, game: &G) -> Option<Score> {
        let place = game.place()?;
        let score = entry(self, place)?;
        if score != Score::SLOW_WIN {
            return Some(score);
        }
        let shortest = format::shortest_win::<G>(
            place,
            #[inline(always)]
            |next| entry(self, next),
        );
        shortest.or(Some(score))
    }

    #[inline(always)]
    fn verdict(&self, game: &G) -> Option<Verdict> {
        entry(self, game.place()?).map(|score| score.decision().unwrap_or(Verdict::Draw))
    }
}

#[inline(always)]
fn entry<G: Numbered>(tables: &[Table<G, impl AsRef<[u8]>>], place: Place) -> Option<Score> {
    tables.iter().find(|table| table.pieces == place.pieces)?.get(place)
}

#[inline(always)]
fn number(&[a, b, c, d, ..]: &[u8; LISTING_BYTES]) -> u32 {
    u32::from_le_bytes([a, b, c, d])
}

#[inline(always)]
fn len(&[_, _, _, _, a, b, c, d, ..]: &[u8; LISTING_BYTES]) -> u32 {
    u32::from_le_bytes([a, b, c, d])
}

impl<G, B> fmt::Debug for Table<G, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotATable => f.write_str("it is not an endgame table"),
            Self::Version(version) => write!(
                f,
                "it is in format version {version}, and this release reads version {VERSION}"
            ),
            Self::Cut => f.write_str("it is cut short, or damaged at its end"),
            Self::Damaged => f.write_str("it is damaged: its checksum is wrong"),
            Self::Foreign => f.write_str("it is a table of another game or another numbering"),
        }
    }
}

impl core::error::Error for TableError {}
