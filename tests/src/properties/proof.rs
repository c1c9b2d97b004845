//! The properties of proof files.

use std::{fmt::Write, io::Cursor};

use arbitrary::{Result, Unstructured};
use plybound::{
    Method, Notation, Plain, PnOptions, PnSolver, Solver, SolverOptions, Verdict,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering},
    horizon,
};
use plybound_check::{Proof, ProofWriter, Summary, VerifyError, WriteError};
use plybound_host::Size;

use super::{AMPLE_NODES, board};
use crate::{graph::Graph, legal_moves, oracle::Oracle, scratch::Scratch};

const VERDICTS: [Verdict; 3] = [Verdict::Win, Verdict::Draw, Verdict::Loss];

/// The slices of search that the writer may spend on one position. Cycles with no table take
/// exponential time, but giving up on what a search proves within `AMPLE_NODES` is a failure.
const PATIENCE: u32 = 50;

/// The reader survives any bytes. Every verdict that a method proves can be written and passes, and
/// no false claim passes, whether its proof is made up or altered from a true one.
#[inline]
pub fn proof(bytes: &[u8]) {
    // What is read here may be true or false, so long as reading it ends.
    let _ = verify::<Domineering<u128>>(bytes);
    let _ = verify::<Connect4>(bytes);
    let _ = verify::<Checkers>(bytes);
    decode(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

#[inline]
fn decode(bytes: &mut Unstructured<'_>) -> Result<()> {
    let (settings, forgery) = (bytes.arbitrary()?, bytes.arbitrary()?);
    match bytes.int_in_range(0..=7)? {
        0 => {
            let game = Plain(board::<Domineering>(bytes)?);
            check(&game, &game, settings, forgery)
        }
        1 => {
            let game = board::<Domineering>(bytes)?;
            check(&game, &game, settings, forgery)
        }
        kind => {
            let (modulus, exact) = (bytes.int_in_range(1..=8)?, Graph::arbitrary(bytes)?);
            let game = if kind == 2 { exact.hashed(modulus) } else { exact.clone() };
            check(&game, &exact, settings, forgery)
        }
    }
}

fn check<G: Notation + Clone>(
    game: &G,
    exact: &G,
    settings: [u8; 6],
    forgery: [u8; 32],
) -> Result<()> {
    let (settings, forgery) = (&mut Unstructured::new(&settings), &mut Unstructured::new(&forgery));
    let truth = Oracle::new(exact).verdict(exact);
    let cut = Method::Cut { depth: settings.int_in_range(0..=9)?, guess: horizon::any };
    let window = Method::Window { declines: horizon::one_sided };
    let method = *settings.choose(&[Method::Exact, Method::Exact, cut, Method::Bracket, window])?;
    let words = *settings.choose(&[0, 16, 500])?;
    let claimed = if settings.ratio(1, 4)? { *settings.choose(&VERDICTS)? } else { truth };
    let by_proof_numbers = settings.ratio(1, 3)?;

    let (mut file, mut positions, mut slices) = (Cursor::new(Vec::new()), 0, 0);
    let writer = ProofWriter::new(Size::Table(8 * words)).method(method);
    let writer = if by_proof_numbers { writer.proof_numbers() } else { writer };
    let written = writer
        .watch(|so_far| {
            slices = if so_far.positions == positions { slices + 1 } else { 0 };
            positions = so_far.positions;
            // The end of an iteration ends a slice too.
            slices < PATIENCE + 2 * u32::from(game.limits().plies())
        })
        .write(game, claimed, &mut file);
    let text = String::from_utf8(file.into_inner()).expect("a proof is text");
    match written {
        Ok(summary) => {
            assert_eq!(claimed, truth, "wrote a false proof:\n{text}");
            assert_eq!(verify::<G>(text.as_bytes()).expect(&text), summary, "{text}");
        }
        Err(error @ WriteError::Refuted { .. }) if game.key_is_exact() => {
            assert_ne!(claimed, truth, "{error}\n{text}");
        }
        Err(error) if by_proof_numbers => {
            let scratch = Scratch::new(PnSolver::<G, _>::needs(game.limits()), words);
            let options = PnOptions::new().nodes(AMPLE_NODES);
            let proved = PnSolver::new(game.clone(), scratch, options).run().answer.proved();
            assert_ne!(proved, Some(claimed), "proof numbers proved it, but: {error}\n{text}");
        }
        Err(error) => {
            let scratch = Scratch::new(Solver::<G, _>::needs(game.limits()), words);
            let options = SolverOptions::new(method).nodes(AMPLE_NODES);
            let proved = Solver::new(game.clone(), scratch, options).run().answer.proved();
            assert_ne!(proved, Some(claimed), "{method:?} proved it, but: {error}\n{text}");
        }
    }

    let made_up = made_up(game, forgery)?;
    for lines in [text.lines().skip(5).collect(), made_up.lines().collect::<Vec<_>>()] {
        for lie in VERDICTS.into_iter().filter(|&verdict| verdict != truth) {
            let forged = forge(game, lie, &lines);
            assert!(verify::<G>(forged.as_bytes()).is_err(), "passed a false proof:\n{forged}");
        }
    }
    Ok(())
}

fn verify<G: Notation>(text: &[u8]) -> Result<Summary, VerifyError> {
    Proof::read(text)?.verify::<G>()
}

/// Legal moves in the shape of a strategy.
fn made_up<G: Notation + Clone>(root: &G, bytes: &mut Unstructured<'_>) -> Result<String> {
    let (mut text, mut line) = (String::new(), vec![root.clone()]);
    for _ in 0..bytes.int_in_range(0..=14)? {
        let back = *bytes.choose(&[0, 0, 0, 0, 1, 1, 2, 3])?;
        line.truncate(line.len().saturating_sub(back).max(1));
        let game = &line[line.len() - 1];
        if let Ok(&mv) = bytes.choose(&legal_moves(game)) {
            write!(text, "\n{} ", line.len() - 1)
                .and_then(|()| game.write_move(mv, &mut text))
                .unwrap();
            line.push(crate::after(game, mv));
        }
    }
    Ok(text)
}

/// A well-formed file that offers the first strategy in `lines` for each that `verdict` needs.
fn forge<G: Notation>(game: &G, verdict: Verdict, lines: &[&str]) -> String {
    let is_moves = |line: &&str| line.starts_with(|first: char| first.is_ascii_digit());
    let lines: Vec<_> =
        lines.iter().copied().skip_while(|line| !is_moves(line)).take_while(is_moves).collect();
    let moves: usize = lines.iter().map(|line| line.split(' ').count() - 1).sum();
    let provers: &[_] = match verdict {
        Verdict::Win => &["mover"],
        Verdict::Draw => &["mover", "opponent"],
        Verdict::Loss => &["opponent"],
    };
    let strategies: String =
        provers.iter().map(|prover| format!("strategy {prover}\n{}\n", lines.join("\n"))).collect();
    let claim = format!("game {}\nposition {game}\nverdict {verdict}\nbasis tuned", G::NAME);
    format!("plybound-proof 1\n{claim}\n{strategies}end {}\n", moves * provers.len())
}
