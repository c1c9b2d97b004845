//! A model as the bytes of a file, and back.

use plybound::{
    FeatureLayout, Player,
    endgame::format::checksum,
    weights::{
        Weights,
        format::{CHECKSUM_BYTES, HEADER_BYTES, Header, LOGIT_ONE, MAGIC, UNIT_ONE, VERSION},
    },
};
use plybound_host::SharedWeights;

use crate::{architecture::Architecture, survey::Survey};

/// What the trainer notes in a file, after the weights. The core does not read it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The game's name, if the trainer was [given one](crate::Trainer::named).
    pub game: String,
    /// The text of the position that its games began from, likewise.
    pub start: String,
    /// The games of self-play that it has learned from.
    pub games: u64,
    pub(crate) steps: u32,
}

impl Origin {
    /// The note in these weights. It is empty if they have none.
    pub fn of(weights: &Weights<impl AsRef<[u8]>>) -> Self {
        let read = |file: &[u8]| {
            let note = file.get(Header::read(file)?.end()..file.len() - CHECKSUM_BYTES)?;
            let (games, rest) = note.split_first_chunk()?;
            let (steps, names) = rest.split_first_chunk()?;
            let (game, start) = str::from_utf8(names).ok()?.split_once('\n')?;
            let (games, steps) = (u64::from_le_bytes(*games), u32::from_le_bytes(*steps));
            Some(Self { game: game.into(), start: start.into(), games, steps })
        };
        read(weights.bytes()).unwrap_or_default()
    }

    pub(crate) fn note(&self) -> Vec<u8> {
        let names = format!("{}\n{}", self.game, self.start);
        [&self.games.to_le_bytes()[..], &self.steps.to_le_bytes(), names.as_bytes()].concat()
    }
}

/// The integer that stands for 1, for each parameter.
fn scales(architecture: &Architecture) -> Vec<f32> {
    let mut scales = vec![LOGIT_ONE as f32; architecture.parameters()];
    for mover in [Player::First, Player::Second] {
        let parts = architecture.parts(&mut scales, mover);
        for part in [parts.inputs, parts.biases, parts.outputs] {
            part.fill(UNIT_ONE.into());
        }
    }
    scales
}

pub fn encode(
    architecture: &Architecture,
    parameters: &[f32],
    survey: &Survey,
    origin: &Origin,
) -> SharedWeights {
    let (header, note) = (architecture.header(survey.scale, survey.decisive_lead), origin.note());
    let mut file = MAGIC.to_vec();
    file.extend(VERSION.to_le_bytes());
    file.extend(((architecture.bytes() + note.len()) as u32).to_le_bytes());
    file.extend(survey.fingerprint.to_le_bytes());
    file.extend(header.fields().into_iter().flat_map(u16::to_le_bytes));

    let rounded = |(value, scale): (&f32, f32)| (value * scale + 0.5f32.copysign(*value)) as i16;
    let integers = Vec::from_iter(parameters.iter().zip(scales(architecture)).map(rounded));
    let (inputs, heads) = integers.split_at(architecture.inputs());
    let windows = &architecture.windows;
    file.extend(inputs.iter().map(|&input| input as u8));
    file.extend(windows.taps().flatten().chain(windows.empty.clone()).flat_map(u16::to_le_bytes));
    file.extend(heads.iter().flat_map(|weight| weight.to_le_bytes()));
    file.extend(note);
    file.extend(checksum(&file).to_le_bytes());
    Weights::read(file.into()).expect("the trainer writes the format that the core reads")
}

/// `None` unless it is a model that this trainer can fit.
pub fn decode(weights: &SharedWeights, layout: FeatureLayout) -> Option<(Architecture, Vec<f32>)> {
    let (file, header) = (weights.bytes(), Header::read(weights.bytes())?);
    let bases = Architecture::with_patterns(layout, header.pattern_planes);
    let architecture = (bases.chain([Architecture::linear(layout)]))
        .map(|base| Architecture { units: header.units(), ..base })
        .find(|it| it.header(header.scale, header.decisive_lead) == header)?;
    let inputs = file[HEADER_BYTES..][..architecture.inputs()].iter().map(|&it| (it as i8).into());
    let heads = file[HEADER_BYTES + header.shared_bytes()..header.end()].as_chunks().0;
    let integers = inputs.chain(heads.iter().map(|&short| i16::from_le_bytes(short)));
    let scaled = integers.zip(scales(&architecture)).map(|(it, scale)| f32::from(it) / scale);
    let parameters = scaled.collect();
    Some((architecture, parameters))
}

#[cfg(test)]
mod tests {
    use plybound::{Game, Random, games::connect4::Connect4};

    use super::*;
    use crate::{
        model::Pass,
        survey::{list_features, random_move},
    };

    #[test]
    fn the_core_scores_as_the_model_does() {
        let survey = Survey::of(&Connect4::START).unwrap();
        let kinds = Architecture::candidates(survey.layout, survey.planes, 16 << 10);
        assert!(kinds.iter().any(|kind| kind.units > 0 && kind.windows.patterns > 0));
        let mut random = Random::new(1);
        for kind in kinds {
            let mut parameters = kind.untrained(&mut random);
            parameters.iter_mut().for_each(|it| *it += (random.below(201) as f32 - 100.0) / 1000.0);
            for mover in [Player::First, Player::Second] {
                let patterns = kind.parts(&mut parameters, mover).patterns;
                let last = patterns.len().saturating_sub(1);
                kind.windows.empty.iter().for_each(|&it| patterns[last.min(it.into())] = 0.0);
            }
            let weights = encode(&kind, &parameters, &survey, &Origin::default());
            let (decoded, mut rounded) = decode(&weights, survey.layout).unwrap();
            assert_eq!(decoded, kind);
            assert!(
                rounded.iter().zip(&parameters).all(|(one, other)| (one - other).abs() < 0.004)
            );

            let mut game = plybound_host::with_weights(Connect4::START, &weights).unwrap();
            while let Some(mv) = random_move(&game, &mut random).unwrap() {
                let mut set = Vec::new();
                list_features(&game, survey.layout, &mut set).unwrap();
                let logit =
                    Pass::default().logit(&kind, &kind.parts(&mut rounded, game.mover()), &set);
                assert!((game.evaluate() as f32 - logit * f32::from(survey.scale)).abs() < 1.2);
                game.play(mv);
            }
        }
    }
}
