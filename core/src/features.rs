//! The facts about a position from which an evaluation is learned.

/// How a game numbers its [`features`](crate::Game::features).
///
/// ```
/// use plybound::FeatureLayout;
///
/// // The mover's marks are 0 to 8, the opponent's are 9 to 17, and 18 and 19 mean anything else.
/// assert_eq!(FeatureLayout::board(3, 3, 2).with_extra(2).count(), 20);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FeatureLayout {
    count: u32,
    columns: u16,
    rows: u16,
    planes: u16,
}

impl FeatureLayout {
    /// No evaluation is learned from more features than this.
    pub const MAX_FEATURES: u32 = 4096;
    /// That of a game which lists none.
    pub const NONE: Self = Self::new(0);

    /// Features from 0 to `count - 1`, which can mean anything.
    #[inline(always)]
    pub const fn new(count: u32) -> Self {
        Self { count, columns: 0, rows: 0, planes: 0 }
    }

    /// A grid, with a *plane* of one feature for each square for every kind of piece. A feature's
    /// number is `(plane * rows + row) * columns + column`. The trainer can then also learn local
    /// patterns that hold all over the board.
    #[inline(always)]
    pub const fn board(columns: u16, rows: u16, planes: u16) -> Self {
        let count = (columns as u32 * rows as u32).saturating_mul(planes as u32);
        Self { count, columns, rows, planes }
    }

    /// Adds `count` features that belong to no square. They are numbered after the others.
    #[inline(always)]
    #[must_use]
    pub const fn with_extra(self, count: u32) -> Self {
        Self { count: self.count.saturating_add(count), ..self }
    }

    /// One more than the largest feature.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.count
    }

    /// The board's columns, rows and planes, which are 0 if there is no board.
    #[inline(always)]
    pub const fn shape(self) -> [u16; 3] {
        [self.columns, self.rows, self.planes]
    }

    /// The length of a set of these features, at one bit for each.
    #[inline(always)]
    pub const fn words(self) -> usize {
        self.count.div_ceil(u64::BITS) as usize
    }
}

/// The set to which a position adds its [`features`](crate::Game::features). Their order does not
/// matter, and nor does adding one twice.
///
/// ```
/// use plybound::Features;
///
/// let mut words = [0; 2];
/// let mut features = Features::new(&mut words);
/// features.add(1);
/// features.add_bits(63, 0b101u8);
/// assert_eq!(words, [1 << 63 | 1 << 1, 1 << 1]);
/// ```
#[derive(Debug)]
pub struct Features<'a> {
    words: &'a mut [u64],
    overflowed: bool,
}

impl<'a> Features<'a> {
    /// A set that adds to `words`, in which feature `n` is bit `n % 64` of word `n / 64`.
    #[inline(always)]
    pub fn new(words: &'a mut [u64]) -> Self {
        Self { words, overflowed: false }
    }

    /// Adds one feature.
    #[inline(always)]
    pub fn add(&mut self, feature: u32) {
        self.add_word(feature / 64, 1 << (feature % 64));
    }

    /// Adds `first + n` for each bit `n` that is set, so a whole bitboard takes a few instructions.
    #[inline(always)]
    pub fn add_bits(&mut self, first: u32, bits: impl Into<u128>) {
        let (word, shift, is_wide) = (first / 64, first % 64, size_of_val(&bits) > 8);
        let bits: u128 = bits.into();
        self.add_word(word, (bits as u64) << shift);
        self.add_word(word + 1, (bits >> (64 - shift)) as u64);
        if is_wide {
            self.add_word(word + 2, (bits >> 64 >> (64 - shift)) as u64);
        }
    }

    /// Whether every feature that was added is one of this `layout`, whose [`words`](FeatureLayout::words)
    /// the set has.
    pub fn fits(&self, layout: FeatureLayout) -> bool {
        let unused = layout.count.wrapping_neg() % u64::BITS;
        !self.overflowed && self.words.last().is_none_or(|last| last.leading_zeros() >= unused)
    }

    #[inline(always)]
    fn add_word(&mut self, index: u32, bits: u64) {
        match self.words.get_mut(index as usize) {
            Some(word) => *word |= bits,
            None => self.overflowed |= bits != 0,
        }
    }
}
