//! What `solve`, `best`, `perft` and `moves` share: each answers one position, or a file of them.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use plybound_analysis::{Analysis, Analyst, Best, Budget, Position, Review, Rules, Solve};
use plybound_check::WriteError;
use serde::Serialize;

use crate::{
    console::Console,
    error::{Error, Exit, Result, refuse_if},
    history,
    input::GameRecord,
    narrator::Narrator,
    prose::{self, json_line},
    review,
};

pub enum Question {
    Solve(Solve, Budget),
    Best(Best, Budget),
    Review(Review, Budget),
    Perft(u8),
    Moves,
}

/// What to do with each position.
pub struct Task {
    pub question: Question,
    /// The text of `--moves`.
    pub moves: Option<String>,
    pub json: bool,
    /// Whether the JSON of each answer is then made a row of a table.
    pub csv: bool,
    /// The interval of `--progress`.
    pub progress: Option<Duration>,
}

impl Task {
    pub fn check_paths(&self) -> Result<()> {
        let Question::Solve(Solve { proof, checkpoint, .. }, _) = &self.question else {
            return Ok(());
        };
        let is_output = |path: &Option<PathBuf>| path.as_deref() == Some(Path::new("-"));
        refuse_if(is_output(proof), "a proof goes to a file, not to standard output")?;
        refuse_if(is_output(checkpoint), "a checkpoint goes to a file, not to standard output")
    }

    /// Whether it asks about the moves that led to each position.
    pub fn wants_records(&self) -> bool {
        matches!(self.question, Question::Review(..)) && self.moves.is_none()
    }

    /// The position, with those moves as its history if they are wanted.
    pub fn with_history(
        &self,
        rules: &Rules,
        position: Position,
        text: &str,
        record: Option<GameRecord>,
    ) -> Result<Position> {
        match self.wants_records() {
            true => review::with_history(rules, position, text, record),
            false => Ok(position),
        }
    }

    /// Answers one position, and prints that.
    pub fn run(&self, position: Position, console: &Console) -> Result<Exit> {
        let (text, exit) = self.answer(position, &mut Analyst::new(), console, !self.json)?;
        console.finish();
        console.print(&text).map(|()| exit)
    }

    pub fn budget(&self) -> Option<&Budget> {
        match &self.question {
            Question::Solve(_, budget) | Question::Best(_, budget) => Some(budget),
            Question::Review(_, budget) => Some(budget),
            Question::Perft(_) | Question::Moves => None,
        }
    }

    /// The text to print, and the status. If a person `is_following` this one position, they are
    /// shown what is known as it comes, and the text is what remains.
    pub fn answer(
        &self,
        mut position: Position,
        analyst: &mut Analyst,
        console: &Console,
        is_following: bool,
    ) -> Result<(String, Exit)> {
        history::replay(&mut position, self.moves.as_deref())?;
        let mut narrator = Narrator::new(console, is_following.then_some(&position), self.progress);
        let mut analysis = match &self.question {
            Question::Solve(solve, budget) => {
                analyst.solve(&position, solve, budget, &mut narrator)
            }
            Question::Best(best, budget) => analyst.best(&position, best, budget, &mut narrator),
            Question::Perft(depth) => analyst.perft(&position, *depth, &mut narrator),
            Question::Review(question, budget) => {
                return review::answer(&position, (question, budget), self.json, analyst, console);
            }
            Question::Moves => return Ok((successors(&position, self.json)?, Exit::Answered)),
        }?;

        // `best` is always cut short, and that is its answer.
        let is_unfinished =
            analysis.stopped.is_some() && !matches!(self.question, Question::Best(..));
        let mut exit = if is_unfinished { Exit::Unfinished } else { Exit::Answered };
        narrator.conclude(&analysis)?;
        if let Some(Err(failure)) = analysis.proof.take_if(|written| written.is_err()) {
            exit = exit_after(&failure);
            console.complain(&Error::from(failure).to_string());
        }
        Ok((self.render(&analysis, is_following), exit))
    }

    fn render(&self, analysis: &Analysis, is_following: bool) -> String {
        match (self.json, is_following) {
            (true, _) => json_line(analysis),
            (false, true) => prose::proof_fact(analysis),
            (false, false) => prose::summary(analysis),
        }
    }
}

/// A proof that was not written does not cost the answer, but it sets the status.
fn exit_after(failure: &plybound_analysis::Error) -> Exit {
    use WriteError::{Io, Memory, Notation};
    match failure {
        plybound_analysis::Error::Write { cause: Io(_) | Memory(_) | Notation(_), .. } => {
            Exit::BadInput
        }
        _ => Exit::Unfinished,
    }
}

/// Each legal move, with the position that it leads to.
fn successors(position: &Position, json: bool) -> Result<String> {
    #[derive(Serialize)]
    struct Record {
        position: String,
        moves: Vec<Successor>,
    }
    #[derive(Serialize)]
    struct Successor {
        r#move: String,
        position: String,
        /// Whether the player who made the move is to move again.
        moves_again: bool,
    }

    let successor = |name: String| {
        let unread = |cause| Error::new(format_args!("the game's own {name:?} {cause}"));
        let next = position.after(&name).map_err(unread)?.1;
        let moves_again = next.mover() == position.mover();
        Ok(Successor { r#move: name, position: next.to_string(), moves_again })
    };
    let moves = position.moves().into_iter().map(successor).collect::<Result<Vec<_>>>()?;
    Ok(match json {
        true => json_line(&Record { position: position.to_string(), moves }),
        false => moves.iter().map(|next| format!("{}\t{}\n", next.r#move, next.position)).collect(),
    })
}
