//! The models with which a run begins.

use std::path::Path;

use plybound::Random;
use plybound_host::SharedWeights;

use crate::{
    FileFault, Origin, TrainError, Trainer, architecture::Architecture, encoding::decode, file,
    games::Start, learner::Learner, school::School, survey::Survey,
};

/// Also returns the weights in the trainer's file, if it has any. Their model leads.
pub fn enrol(
    trainer: &Trainer,
    start: &dyn Start,
) -> Result<(School, Option<SharedWeights>), TrainError> {
    let (survey, mut origin) = (start.survey()?, trainer.origin.clone());
    let note = origin.note().len();
    let room = trainer.bytes.saturating_sub(note);
    let mut kinds = Architecture::candidates(survey.layout, survey.planes, room);
    if kinds.is_empty() {
        let least = Architecture::linear(survey.layout).bytes() + note;
        return Err(TrainError::TooFewBytes { given: trainer.bytes, least });
    }

    let (mut random, mut learners, mut earlier) = (Random::new(trainer.seed), Vec::new(), None);
    if let Some(path) = trainer.path.as_deref().filter(|path| file::holds_something(path)) {
        let weights = file::read_weights(path, &origin.game)?;
        let learner = resume(&weights, path, start, &survey, random.next_u64())?;
        if learner.architecture.bytes() > room {
            let bytes = learner.architecture.bytes() + note;
            return Err(TrainError::File(path.into(), FileFault::TooLarge(bytes)));
        }
        // The file holds only the leader, so the others start again.
        kinds.retain(|kind| *kind != learner.architecture);
        learners.push(learner);
        origin.games = Origin::of(&weights).games;
        earlier = Some(weights);
    }
    trainer.path.iter().try_for_each(|path| file::save(path, None))?;
    learners.extend(kinds.into_iter().map(|kind| {
        let parameters = kind.untrained(&mut random);
        Learner::new(kind, parameters, 0, random.next_u64())
    }));
    Ok((School::new(survey, learners, origin), earlier))
}

fn resume(
    weights: &SharedWeights,
    path: &Path,
    start: &dyn Start,
    survey: &Survey,
    seed: u64,
) -> Result<Learner, TrainError> {
    let fault = |fault| TrainError::File(path.into(), fault);
    start.check(weights).map_err(|cause| fault(FileFault::Refused(cause)))?;
    let (kind, parameters) = decode(weights, survey.layout).ok_or(fault(FileFault::OtherModel))?;
    Ok(Learner::new(kind, parameters, Origin::of(weights).steps, seed))
}
