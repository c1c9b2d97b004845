//! What random games show of a game, before any is played in earnest.

use plybound::{FeatureLayout, Features, Game, Random, weights::format::fingerprint};
use plybound_host::legal_moves;

use crate::TrainError;

const GAMES: u32 = 32;
/// No game of the trainer's goes on for longer.
pub const MOST_PLIES: u32 = 400;
const MOST_OPENING: u32 = 7;
/// In a game that is won or lost, the evaluation for a logit of 1.
const VERDICT_SCALE: u16 = 100;

#[derive(Clone, Copy)]
pub struct Survey {
    pub layout: FeatureLayout,
    pub fingerprint: u64,
    /// How many of the first planes never share a square, and so can make up patterns.
    pub planes: u16,
    /// The evaluation for a logit of 1.
    pub scale: u16,
    pub decisive_lead: u16,
    /// The most random plies with which a game begins.
    pub opening: u32,
    /// The mean number of legal moves.
    pub width: u64,
    pub has_evaluation: bool,
}

impl Survey {
    pub fn of<G: Game + Clone>(start: &G) -> Result<Self, TrainError> {
        let layout = start.feature_layout();
        match layout.count() {
            0 => return Err(TrainError::NoFeatures),
            count if count > FeatureLayout::MAX_FEATURES => {
                return Err(TrainError::TooManyFeatures(count));
            }
            _ if start.outcome().is_some() => return Err(TrainError::GameOver),
            _ => {}
        }
        let (mut random, mut sets, mut lengths) = (Random::new(0), Vec::new(), 0);
        let (mut margins, mut moves, mut has_evaluation) = (0.0, 0, false);
        for _ in 0..GAMES {
            let mut game = start.clone();
            for _ in 0..MOST_PLIES {
                let Some(mv) = random_move(&game, &mut random)? else { break };
                list_features(&game, layout, &mut sets)?;
                has_evaluation |= game.evaluate() != 0;
                moves += u64::from(game.move_count());
                game.play(mv);
                lengths += 1;
            }
            margins += game.outcome().and(game.margin()).map_or(0.0, |it| f64::from(it).abs());
        }
        if sets.iter().all(|&word| word == 0) {
            return Err(TrainError::NoFeatures);
        }
        // A margin as large as those of random games stands for a logit of 1.
        let scale = match start.margin() {
            Some(_) => (100.0 * margins / f64::from(GAMES)).clamp(100.0, 4000.0) as u16,
            None => VERDICT_SCALE,
        };
        Ok(Self {
            layout,
            fingerprint: fingerprint(start.clone()),
            planes: separate_planes(layout, &sets),
            scale,
            decisive_lead: scale,
            opening: (lengths / GAMES / 4).clamp(1, MOST_OPENING),
            width: moves.div_ceil(lengths.into()),
            has_evaluation,
        })
    }
}

/// `None` once the game is over.
pub fn random_move<G: Game>(game: &G, random: &mut Random) -> Result<Option<G::Move>, TrainError> {
    let moves = legal_moves(game);
    match moves.get(random.below(moves.len() as u32) as usize) {
        None if game.outcome().is_none() => Err(TrainError::NoMove),
        mv => Ok(mv.copied()),
    }
}

/// Appends the position's set to `sets`.
#[inline(never)]
pub fn list_features(
    game: &impl Game,
    layout: FeatureLayout,
    sets: &mut Vec<u64>,
) -> Result<(), TrainError> {
    if game.feature_layout() != layout {
        return Err(TrainError::LayoutChanges);
    }
    let first = sets.len();
    sets.resize(first + layout.words(), 0);
    let mut features = Features::new(&mut sets[first..]);
    game.features(&mut features);
    if features.fits(layout) { Ok(()) } else { Err(TrainError::StrayFeature(layout.count())) }
}

fn separate_planes(layout: FeatureLayout, sets: &[u64]) -> u16 {
    let [columns, rows, planes] = layout.shape().map(usize::from);
    let squares = columns * rows;
    let second_planes = sets.chunks(layout.words()).flat_map(|set| {
        let has = move |feature: usize| set[feature / 64] >> (feature % 64) & 1 != 0;
        (0..squares).filter_map(move |at| (0..planes).filter(|n| has(n * squares + at)).nth(1))
    });
    second_planes.min().unwrap_or(planes) as u16
}
