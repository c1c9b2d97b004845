//! The arithmetic of a learned evaluation.
//!
//! For each player it keeps the last features that it saw with that player to move, and the sums that
//! follow from them. Only the features that differ cost anything, so it needs no word of `play` or
//! `undo`. Every sum wraps, which makes the score the same by whatever way a position is reached, and
//! leaves no weights that could overflow.

use core::{cell::RefCell, mem};

use super::{
    Weights, WeightsError,
    format::{HEADER_BYTES, Header, LANES, LOGIT_ONE, UNIT_ONE},
    memory::{feature_words, player_words, words},
};
use crate::{Features, Game, Player};

/// A number of 16 bits in a file.
type Short = [u8; 2];

/// Weights, and the memory in which they follow a search from position to position.
#[derive(Clone)]
pub struct Evaluator<B, M> {
    weights: Weights<B>,
    memory: RefCell<M>,
}

impl<B: AsRef<[u8]>, M: AsMut<[u64]>> Evaluator<B, M> {
    /// An evaluator for `game` and the positions that can follow it.
    ///
    /// # Errors
    /// If the game has another layout of features, or `memory` is shorter than
    /// [`memory_words`](super::memory_words).
    pub fn new(game: &impl Game, weights: Weights<B>, mut memory: M) -> Result<Self, WeightsError> {
        if !weights.header.fits(game.feature_layout()) {
            return Err(WeightsError::OtherLayout);
        }
        reset(&weights.header, weights.bytes(), memory.as_mut())
            .ok_or(WeightsError::Memory(words(&weights.header)))?;
        Ok(Self { weights, memory: RefCell::new(memory) })
    }

    /// The lead that usually decides the game.
    #[inline(always)]
    pub fn decisive_lead(&self) -> u16 {
        self.weights.header.decisive_lead
    }

    /// How good `game` looks for its mover. It is always inlined, so that it is compiled with the
    /// caller's processor features.
    #[inline(always)]
    pub fn evaluate(&self, game: &impl Game) -> i32 {
        let (header, file) = (&self.weights.header, self.weights.bytes());
        let logit = self.memory.try_borrow_mut().ok().and_then(
            #[inline(always)]
            |mut memory| {
                // The game's count is the same as the file's, and is most often a constant.
                let (listed, players) =
                    memory.as_mut().split_at_mut_checked(game.feature_layout().words())?;
                list(game, listed);
                logit(header, file, listed, players, game.mover())
            },
        );
        // The clamp keeps the product within 32 bits.
        let logit = logit.unwrap_or(0).clamp(i16::MIN.into(), i16::MAX.into());
        (logit * i32::from(header.scale)) >> LOGIT_ONE.ilog2()
    }
}

/// On a microcontroller this and [`logit`] are kept apart, so that their stacks do not add up.
#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
fn list(game: &impl Game, words: &mut [u64]) {
    game.features(&mut Features::new(words));
}

#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
fn logit(
    header: &Header,
    file: &[u8],
    listed: &mut [u64],
    players: &mut [u64],
    mover: Player,
) -> Option<i32> {
    let mut sums = Sums::of(header, players, listed.len(), mover)?;
    let model = Model::of(header, file, mover)?;
    sums.follow(&model, listed);
    Some(sums.logit(&model))
}

/// Gives both players the sums of a position with no features.
fn reset(header: &Header, file: &[u8], memory: &mut [u64]) -> Option<()> {
    let memory = memory.get_mut(..words(header))?;
    memory.fill(0);
    let players = memory.get_mut(feature_words(header)..)?;
    for player in [Player::First, Player::Second] {
        let sums = Sums::of(header, players, feature_words(header), player)?;
        let model = Model::of(header, file, player)?;
        *sums.logit = i16::from_le_bytes(model.constant) as u64;
        let starts = model.biases.iter().chain(model.empty_windows);
        for (sum, &start) in sums.units.iter_mut().chain(sums.windows).zip(starts) {
            *sum = i16::from_le_bytes(start);
        }
    }
    Some(())
}

/// The parts of a file that serve one mover.
struct Model<'a> {
    inputs: &'a [u8],
    taps: &'a [[Short; 2]],
    empty_windows: &'a [Short],
    constant: Short,
    linear: &'a [Short],
    biases: &'a [Short],
    outputs: &'a [Short],
    patterns: &'a [Short],
    squares: usize,
    pattern_planes: usize,
}

impl<'a> Model<'a> {
    #[inline(always)]
    fn of(header: &Header, file: &'a [u8], mover: Player) -> Option<Self> {
        let (features, units) = (usize::from(header.features), header.units());
        let (shared, players) =
            file.get(HEADER_BYTES..)?.split_at_checked(header.shared_bytes())?;
        let (inputs, rest) = shared.split_at_checked(features * units)?;
        let (taps, empty_windows) = rest.split_at_checked(4 * usize::from(header.taps))?;
        let own = players.get(mover as usize * header.player_bytes()..)?;
        let (&constant, rest) = own.get(..header.player_bytes())?.as_chunks().0.split_first()?;
        let (linear, rest) = rest.split_at_checked(features)?;
        let (biases, rest) = rest.split_at_checked(units)?;
        let (outputs, patterns) = rest.split_at_checked(units)?;
        Some(Self {
            inputs,
            taps: taps.as_chunks().0.as_chunks().0,
            empty_windows: empty_windows.as_chunks().0,
            constant,
            linear,
            biases,
            outputs,
            patterns,
            squares: header.squares() as usize,
            pattern_planes: header.pattern_planes.into(),
        })
    }
}

/// One mover's memory.
struct Sums<'a> {
    features: &'a mut [u64],
    /// All but the network's share, in its low half.
    logit: &'a mut u64,
    units: &'a mut [i16],
    /// Where in the table each window's pattern is.
    windows: &'a mut [i16],
}

impl<'a> Sums<'a> {
    #[inline(always)]
    fn of(header: &Header, players: &'a mut [u64], words: usize, mover: Player) -> Option<Self> {
        let own = players.get_mut(mover as usize * player_words(header)..)?;
        let (features, rest) = own.split_at_mut_checked(words)?;
        let (logit, rest) = rest.split_first_mut()?;
        let shorts: &mut [i16] = bytemuck::must_cast_slice_mut(rest);
        let (units, rest) = shorts.split_at_mut_checked(header.units())?;
        Some(Self { features, logit, units, windows: rest.get_mut(..header.windows.into())? })
    }

    /// Moves on to the position that has the `listed` features, and leaves those words empty.
    #[inline(always)]
    fn follow(&mut self, model: &Model, listed: &mut [u64]) {
        // One loop over all the changes is easier for a processor to foresee than one for each word.
        let mut changed_words = 0u64;
        for (index, (new, old)) in listed.iter_mut().zip(&mut *self.features).enumerate() {
            (*old, *new) = (*new, *new ^ *old);
            changed_words |= u64::from(*new != 0) << (index % 64);
        }
        let mut logit = *self.logit as i32;
        while let index = changed_words.trailing_zeros() as usize
            && let Some((changes, now)) = listed.get_mut(index).zip(self.features.get(index))
            && changed_words != 0
        {
            let bit = changes.trailing_zeros() % 64;
            *changes &= changes.wrapping_sub(1);
            changed_words &= changed_words - u64::from(*changes == 0);
            let sign = (now >> bit & 1) as i16 * 2 - 1;
            logit = logit.wrapping_add(self.toggle(model, 64 * index + bit as usize, sign));
        }
        *self.logit = logit as u64;
    }

    /// Adds a feature or takes it away, and returns the change in the logit.
    #[inline(always)]
    fn toggle(&mut self, model: &Model, feature: usize, sign: i16) -> i32 {
        let Some(&linear) = model.linear.get(feature) else { return 0 };
        let mut change = i32::from(sign) * i32::from(i16::from_le_bytes(linear));

        let inputs = model.inputs.get(feature * self.units.len()..).unwrap_or_default();
        let groups = self.units.as_chunks_mut::<LANES>().0;
        for (sums, &inputs) in groups.iter_mut().zip(inputs.as_chunks::<LANES>().0) {
            for (sum, input) in sums.iter_mut().zip(inputs) {
                *sum = sum.wrapping_add(sign * i16::from(input as i8));
            }
        }

        if feature < model.pattern_planes * model.squares
            && let Some(last) = model.patterns.len().checked_sub(1)
        {
            let (mut square, mut digit) = (feature, sign);
            while square >= model.squares {
                (square, digit) = (square - model.squares, digit + sign);
            }
            // A window that hangs off the board lies past the table, and so takes its last entry.
            let weight = |window: i16| {
                let entry = model.patterns.get(usize::from(window as u16).min(last));
                entry.map_or(0, |&weight| i32::from(i16::from_le_bytes(weight)))
            };
            let windows = self.windows.get_mut(square..).unwrap_or_default();
            for &[offset, place_value] in model.taps {
                if let Some(window) = windows.get_mut(usize::from(u16::from_le_bytes(offset))) {
                    let step = digit.wrapping_mul(i16::from_le_bytes(place_value));
                    let before = mem::replace(window, window.wrapping_add(step));
                    change = change.wrapping_add(weight(*window) - weight(before));
                }
            }
        }
        change
    }

    #[inline(always)]
    fn logit(&self, model: &Model) -> i32 {
        const SHIFT: u32 = 3 * UNIT_ONE.ilog2() - LOGIT_ONE.ilog2();
        let mut network = 0i32;
        for (&sum, &output) in self.units.iter().zip(model.outputs) {
            // The first product fits 16 bits, so that one vector instruction does the second and the sum.
            let active = sum.clamp(0, UNIT_ONE);
            let weighted = active.wrapping_mul(i16::from_le_bytes(output));
            network = network.wrapping_add(i32::from(weighted) * i32::from(active));
        }
        (*self.logit as i32).wrapping_add(network >> SHIFT)
    }
}
