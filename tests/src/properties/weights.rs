//! The properties of learned weights.

use arbitrary::{Result, Unstructured};
use plybound::{
    Features, Game, Random,
    endgame::format::checksum,
    weights::{Weights, WithWeights, format::fingerprint, memory_words},
};

use super::{Case, Trial, engine};
use crate::{graph::Graph, legal_moves, oracle::Oracle};

/// Any bytes are weights or an error, never a panic. Any weights give the score that the manual
/// defines, by whatever way a position is reached, and the engine's proofs stay true with them.
#[inline]
pub fn weights(bytes: &[u8]) {
    for file in [bytes.to_vec(), sealed(bytes.to_vec())] {
        match Weights::read(&file) {
            Ok(_) => {
                assert!(memory_words(&file) <= 2 * file.len(), "a small file needs much memory")
            }
            Err(error) => assert!(!error.to_string().is_empty(), "a blank error"),
        }
    }
    check(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

#[inline]
fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let (trial, settings) = (Trial::arbitrary(bytes)?, bytes.arbitrary::<[u8; 7]>()?);
    let (model, mut random) = (Model::arbitrary(bytes)?, Random::new(bytes.arbitrary()?));
    let start = Graph::arbitrary(bytes)?;
    let file = model.file(&start);
    let weights = Weights::new(file.as_slice().into(), start.clone()).expect("the file is whole");
    let fast = plybound_host::with_weights(start.clone(), &weights).expect("the layout is its own");
    let dirty = vec![random.next_u64(); memory_words(&file)];
    let portable = WithWeights::new(start.clone(), weights, dirty).expect("the memory is enough");

    let (mut fast_copy, mut portable) = (fast.clone(), portable);
    for _ in 0..24 {
        let moves = legal_moves(&portable);
        let Some(&mv) = moves.get(random.below(moves.len() as u32) as usize) else {
            (plybound::wrap::Wrapper::inner_mut(&mut fast_copy).game.game, portable.game) =
                (start.clone(), start.clone());
            continue;
        };
        let defined = model.evaluate(&portable.game);
        assert_eq!([fast_copy.evaluate(), portable.evaluate()], [defined; 2]);
        fast_copy.play(mv);
        portable.play(mv);
    }

    let (oracle, rules_only) = (Oracle::new(&fast), !start.has_knowledge());
    let case = Case {
        exact: fast.clone(),
        game: fast,
        rules_only,
        guess: |it| it.game().node().verdict,
        declines: |it| it.game().node().declines,
    };
    engine::check(&case, &oracle, &trial, &mut Unstructured::new(&settings))
}

/// The same bytes with a right length and checksum, which a fuzzer would never find.
fn sealed(mut file: Vec<u8>) -> Vec<u8> {
    let length = file.len() as u32 + 8;
    if let Some(field) = file.get_mut(20..24) {
        field.copy_from_slice(&length.to_le_bytes());
    }
    file.extend(checksum(&file).to_le_bytes());
    file
}

/// Weights of any sizes and values, for a [`Graph`], as `docs/training.md` describes them.
struct Model {
    units: usize,
    pattern_planes: usize,
    scale: u16,
    inputs: Vec<i8>,
    taps: Vec<[u16; 2]>,
    windows: Vec<u16>,
    /// For each mover: the constant, the linear weights, the biases, the outputs and the patterns.
    heads: [[Vec<i16>; 5]; 2],
}

const FEATURES: usize = 136;
const SHAPE: [u16; 3] = [4, 3, 3];
const SQUARES: usize = 12;

impl Model {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (units, pattern_planes) = (16 * bytes.int_in_range(0..=3)?, bytes.int_in_range(0..=3)?);
        let [taps, windows, patterns] =
            bytes.arbitrary::<[u8; 3]>()?.map(|it| usize::from(it % 32));
        let (scale, narrowing) = (bytes.arbitrary()?, bytes.int_in_range(0..=12)?);
        let mut random = Random::new(bytes.arbitrary()?);
        let mut numbers =
            |count| Vec::from_iter((0..count).map(|_| random.next_u64() as i16 >> narrowing));
        let inputs = numbers(FEATURES * units).into_iter().map(|it| it as i8).collect();
        let taps = numbers(taps).into_iter().map(|it| [it as u16 % 29, (it / 4) as u16]).collect();
        let windows = numbers(windows).into_iter().map(i16::unsigned_abs).collect();
        let heads = [(); 2].map(|()| [1, FEATURES, units, units, patterns].map(&mut numbers));
        Ok(Self { units, pattern_planes, scale, inputs, taps, windows, heads })
    }

    fn file(&self, start: &Graph) -> Vec<u8> {
        let sizes = [self.units / 16, self.pattern_planes, self.taps.len(), self.windows.len()];
        let sizes = sizes.into_iter().chain([self.heads[0][4].len()]).map(|size| size as u16);
        let header =
            [FEATURES as u16].into_iter().chain(SHAPE).chain(sizes).chain([self.scale, 100]);
        let mut file = b"plybound-weights\x01\0\0\0\0\0\0\0".to_vec();
        file.extend(fingerprint(start.clone()).to_le_bytes());
        file.extend(header.flat_map(u16::to_le_bytes));
        file.extend(self.inputs.iter().map(|&input| input as u8));
        file.extend(
            self.taps.as_flattened().iter().chain(&self.windows).flat_map(|it| it.to_le_bytes()),
        );
        file.extend(self.heads.iter().flatten().flatten().flat_map(|it| it.to_le_bytes()));
        sealed(file)
    }

    /// From nothing, with no memory of other positions.
    fn evaluate(&self, game: &Graph) -> i32 {
        let mut set = [0; FEATURES.div_ceil(64)];
        game.features(&mut Features::new(&mut set));
        let features = Vec::from_iter((0..FEATURES).filter(|n| set[n / 64] >> (n % 64) & 1 == 1));
        let [constant, linear, biases, outputs, patterns] = &self.heads[game.mover() as usize];

        let mut network = 0i32;
        for unit in 0..self.units {
            let inputs = features.iter().map(|feature| self.inputs[feature * self.units + unit]);
            let active = inputs.map(i16::from).fold(biases[unit], i16::wrapping_add).clamp(0, 128);
            network += i32::from(active.wrapping_mul(outputs[unit])) * i32::from(active);
        }
        let mut windows = self.windows.clone();
        for feature in features.iter().filter(|&&it| it < self.pattern_planes * SQUARES) {
            for &[offset, value] in &self.taps {
                if let Some(window) = windows.get_mut(feature % SQUARES + usize::from(offset)) {
                    *window =
                        window.wrapping_add(value.wrapping_mul(1 + (feature / SQUARES) as u16));
                }
            }
        }
        let entry = |&window: &u16| patterns.get(usize::from(window)).or(patterns.last());
        let sum = |windows: &[u16]| {
            windows.iter().filter_map(entry).map(|&it| i32::from(it)).sum::<i32>()
        };
        let linear: i32 = features.iter().map(|&feature| i32::from(linear[feature])).sum();
        let logit =
            i32::from(constant[0]) + linear + (network >> 11) + sum(&windows) - sum(&self.windows);
        (logit.clamp(-32768, 32767) * i32::from(self.scale)) >> 10
    }
}
