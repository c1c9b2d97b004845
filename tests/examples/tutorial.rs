//! The program of `docs/tutorial.md`. Its game is the firmware template's.

#[path = "../../embed/firmware/src/nim.rs"]
mod nim;

use std::{error::Error, fmt, io::Cursor, time::Duration};

use nim::{Nim, Take};
use plybound::{Driver, Engine, EngineOptions, Game, Level, Notation, Player, SolverOptions};
use plybound_check::{Conformance, Proof, ProofWriter};
use plybound_host::Size;
use plybound_train::Trainer;

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04x} {}", self.heaps, Self::player_name(self.mover))
    }
}

impl Notation for Nim {
    const NAME: &'static str = "nim";
    const START: &'static str = "5431 First";
    type Error = &'static str;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        let (heaps, mover) = match text.split_once(' ') {
            Some((heaps, "First")) => (heaps, Player::First),
            Some((heaps, "Second")) => (heaps, Player::Second),
            _ => return Err("expected the heaps, and then First or Second"),
        };
        let heaps = u16::from_str_radix(heaps, 16).or(Err("expected four hexadecimal digits"))?;
        Ok(Self { heaps, mover })
    }

    fn write_move(&self, take: Take, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(out, "{}{}", char::from(b'd' - take.heap), take.counters)
    }
}

fn check(out: &mut impl fmt::Write) -> Result<(), Box<dyn Error>> {
    let coverage = Conformance::with_notation(Nim::START).run()?;
    writeln!(out, "{} positions, exhaustive: {}", coverage.positions, coverage.is_exhaustive)?;
    Ok(())
}

fn prove(out: &mut impl fmt::Write) -> Result<(), Box<dyn Error>> {
    let memory = Size::Memory(64 << 10);
    let mut solver = plybound_host::solver(Nim::START, memory, SolverOptions::default())?;
    let solution = solver.run();
    let verdict = solution.answer.proved().ok_or("the search found no proof")?;
    write!(out, "a proved {verdict}, by ")?;
    Nim::START.write_move(solution.best_move.ok_or("the game is over")?, out)?;
    writeln!(out)?;

    let mut file = Cursor::new(Vec::new());
    ProofWriter::new(memory).write(&Nim::START, verdict, &mut file)?;
    let proof = Proof::read(file.get_ref().as_slice())?;
    let claim = proof.claim().clone();
    proof.verify::<Nim>()?;
    writeln!(out, "verified: {} is a {}", claim.position, claim.verdict)?;
    Ok(())
}

fn play(out: &mut impl fmt::Write) -> Result<(), Box<dyn Error>> {
    const OPTIONS: EngineOptions =
        EngineOptions::new(Driver::Full).level(Level::FULL).nodes(50_000);
    type Memory = plybound::memory!(Engine<Nim>, Nim::LIMITS, 10 * 1024);
    let mut memory = Memory::new();
    let mut engine = Engine::new(Nim::START, &mut memory, OPTIONS);

    while engine.game().outcome().is_none() {
        let take = if engine.game().mover() == Player::First {
            while engine.step(20).is_running() {
                // Draw a frame here.
            }
            engine.choice().best_move.ok_or("the game is over")?
        } else {
            // A person would type a move. This one takes a counter from the first heap that has any.
            let mut moves = ["a1", "b1", "c1", "d1"].into_iter();
            moves.find_map(|text| engine.game().read_move(text).ok()).ok_or("no move")?
        };
        engine.play(take)?;
    }
    writeln!(out, "{} has no move, and loses", Nim::player_name(engine.game().mover()))?;
    Ok(())
}

fn learn(out: &mut impl fmt::Write) -> Result<(), Box<dyn Error>> {
    let trainer = Trainer::new(Nim::START).games(50_000).bytes(4096).match_time(Duration::ZERO);
    let trained = trainer.run(|_| true)?;

    let game = plybound_host::with_weights(Nim::START, &trained.weights)?;
    let one_ply = EngineOptions::default().max_depth(1);
    let choice = plybound_host::engine(game, Size::Memory(64 << 10), one_ply)?.run();
    write!(out, "one ply ahead, the weights choose ")?;
    Nim::START.write_move(choice.best_move.ok_or("the game is over")?, out)?;
    writeln!(out)?;
    Ok(())
}

fn output() -> Result<String, Box<dyn Error>> {
    let mut out = String::new();
    check(&mut out)?;
    prove(&mut out)?;
    play(&mut out)?;
    learn(&mut out)?;
    Ok(out)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", output()?);
    Ok(())
}

#[test]
fn the_page_shows_this_code_and_its_output() {
    let blocks = |language: &'static str| {
        let fenced = include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2);
        fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
    };
    let unindented = |code: &str| code.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let sources = [
        include_str!("tutorial.rs"),
        include_str!("../../embed/firmware/src/nim.rs"),
        include_str!("../../embed/firmware/src/main.rs"),
    ]
    .map(unindented);
    assert!(blocks("rust").count() >= 6);
    for block in blocks("rust") {
        let is_quoted = sources.iter().any(|source| source.contains(&unindented(block)));
        assert!(is_quoted, "docs/tutorial.md shows code that is in no source file:\n{block}");
    }
    assert_eq!(blocks("text").collect::<String>(), output().unwrap());
}
