//! `train`.

use std::{num::NonZeroUsize, path::Path};

use plybound::Verdict;
use plybound_analysis::{Position, training_record};
use plybound_train::{Match, Progress, Rating, TrainError, Trained, Trainer};

use crate::{
    args::Train,
    chart,
    console::Console,
    error::{Error, Exit, Result, refuse_if},
    prose::counted,
};

/// The steps of the progress bar.
const WHOLE: u64 = 1000;

pub fn run(args: &Train, start: &Position, console: &Console) -> Result<Exit> {
    refuse_if(args.out == Path::new("-"), "weights go to a file, not to standard output")?;
    let trainer = start.trainer().file(&args.out).seed(args.seed);
    let trainer = args.time.into_iter().fold(trainer, Trainer::time);
    let trainer = args.games.into_iter().fold(trainer, Trainer::games);
    let trainer = args.bytes.into_iter().fold(trainer, Trainer::bytes);
    let threads = args.threads.and_then(|count| NonZeroUsize::new(count.into()));
    let trainer = threads.into_iter().fold(trainer, Trainer::threads);

    let mut told = None;
    let trained = trainer.run(|progress| {
        if told.is_none() && progress.earlier_games > 0 {
            let games = counted(progress.earlier_games, "game");
            console.log(&format!("going on from the {games} of {}\n", args.out.display()));
        }
        let news = progress.ratings.iter().skip(told.replace(progress.ratings.len()).unwrap_or(0));
        news.for_each(|rating| console.log(&standings(rating)));
        let task = if progress.is_comparing { "playing matches" } else { "training" };
        console.measure(task, done(args, progress), WHOLE);
        !console.is_interrupted()
    });
    console.finish();
    let trained = match trained {
        Err(cause @ TrainError::Cancelled) => {
            console.complain(&cause.to_string());
            return Ok(Exit::Unfinished);
        }
        trained => trained.map_err(Error::new)?,
    };
    if args.json {
        let record = serde_json::to_string(&training_record(&trained)).map_err(Error::new)?;
        console.print(&(record + "\n"))?;
    } else {
        console.print(&page(&trained, &args.out))?;
    }
    if trained.is_cancelled {
        console.warn(
            "interrupted; the best weights are saved, and the same command goes on from them",
        );
    }
    Ok(if trained.is_cancelled { Exit::Unfinished } else { Exit::Answered })
}

fn done(args: &Train, progress: &Progress) -> u64 {
    let by_time = args.time.map_or(0.0, |time| progress.elapsed.div_duration_f64(time));
    let by_games = args.games.map_or(0.0, |games| progress.games as f64 / games as f64);
    (by_time.max(by_games).min(1.0) * WHOLE as f64) as u64
}

fn standings(rating: &Rating) -> String {
    let models =
        Vec::from_iter(rating.models.iter().map(|(model, elo)| format!("{model} {elo:+.0}")));
    let (seconds, games) = (rating.elapsed.as_secs_f64(), counted(rating.games, "game"));
    format!("{seconds:>7.1} s {games:>16}  {}\n", models.join(", "))
}

fn page(trained: &Trained, path: &Path) -> String {
    let Progress { games, earlier_games, elapsed, ratings, .. } = &trained.progress;
    let leader = |rating: &Rating| Some((rating.elapsed.as_secs_f64(), rating.models.first()?.1));
    let mut page = chart::over_time(&Vec::from_iter(ratings.iter().filter_map(leader)));
    if !page.is_empty() {
        let base =
            if *earlier_games > 0 { "the file as it was" } else { "the engine without weights" };
        page = format!("Elo over {base}, in short searches:\n{page}");
    }
    page += &format!(
        "{}: {} in {}, from {}; this run took {:.1} s\n",
        path.display(),
        trained.model,
        counted(trained.weights.bytes().len() as u64, "byte"),
        counted(*games, "game"),
        elapsed.as_secs_f64()
    );
    if let Some(comparison) = &trained.comparison {
        let own = comparison.own_evaluation.as_ref().map_or("it has none".into(), result);
        page += &format!("at {} ms a move:\n", comparison.time_per_move.as_millis());
        page += &format!("  against the game's own evaluation: {own}\n");
        page += &format!("  against Monte Carlo: {}\n", result(&comparison.monte_carlo));
    }
    page
}

fn result(played: &Match) -> String {
    let [low, high] = played.interval().map(|end| 100.0 * end);
    let [wins, draws, losses] =
        [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|it| played.count(it));
    let finding = match (low > 50.0, high < 50.0) {
        (true, _) => "stronger",
        (_, true) => "weaker",
        _ => "too close to call",
    };
    let score = 100.0 * played.score();
    format!("{score:.0}% ({low:.0} to {high:.0}; +{wins} ={draws} -{losses}), {finding}")
}
