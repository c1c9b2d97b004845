//! Chess over the micro:bit's serial port. A light goes round while it thinks.
#![no_std]
#![no_main]

mod board;

use core::mem::MaybeUninit;

use board::print;
use microchess::{Chess, Memory, Move, OPTIONS, Record};
use plybound::{Engine, Game, Player, Verdict};

const VISITS_PER_FRAME: u32 = 20;

type Opponent = Engine<Chess, &'static mut Memory>;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::new();
    static mut ENGINE: MaybeUninit<Opponent> = MaybeUninit::uninit();
    static mut RECORD: Record = Record::NEW;

    board::start();
    let (engine, mut replies) = (start(ENGINE, MEMORY), false);
    while !is_over(engine.game(), RECORD) {
        let typed = if replies { None } else { ask(engine.game()) };
        replies = typed.is_some();
        if typed.or_else(|| think(engine)).is_none_or(|mv| engine.play(mv).is_err()) {
            break;
        }
    }
    board::reset()
}

/// Out of line, so that the starting position is off the stack before the search begins.
#[inline(never)]
fn start(
    place: &'static mut MaybeUninit<Opponent>,
    memory: &'static mut Memory,
) -> &'static mut Opponent {
    Engine::new_in(place, Chess::start(), memory, OPTIONS)
}

fn think(engine: &mut Opponent) -> Option<Move> {
    let mut frame = 0;
    while engine.step(VISITS_PER_FRAME).is_running() {
        frame += 1;
        board::show(Some(frame));
    }
    board::show(None);
    announce(engine)
}

#[inline(never)]
fn announce(engine: &Opponent) -> Option<Move> {
    let mv = engine.choice().best_move?;
    print(b"I play ");
    print(&engine.game().spell(mv));
    print(b"\r\n");
    Some(mv)
}

/// The person's move, or `None` if they ask the engine to make it.
#[inline(never)]
fn ask(chess: &Chess) -> Option<Move> {
    for rank in (0..8).rev() {
        (0..8).for_each(|file| print(&[chess.letter(rank, file), b' ']));
        print(b"\r\n");
    }
    loop {
        print(b"Type a legal move, such as e2e4 or a7a8q, or go to have me make it.\r\n");
        let mut letters = [0; 6];
        let word = read_word(&mut letters);
        let mv = chess.move_spelled(word);
        if mv.is_some() || word.eq_ignore_ascii_case(b"go") {
            return mv;
        }
    }
}

/// A longer word is cut to a length that no move has.
fn read_word(letters: &mut [u8; 6]) -> &[u8] {
    let mut length = 0;
    loop {
        match (board::read(), letters.get_mut(length)) {
            (byte, _) if byte.is_ascii_whitespace() && length > 0 => break,
            (byte, Some(letter)) if !byte.is_ascii_whitespace() => {
                (*letter, length) = (byte, length + 1)
            }
            _ => {}
        }
    }
    letters.get(..length).unwrap_or_default()
}

/// Says so too, if it is.
#[inline(never)]
fn is_over(chess: &Chess, record: &mut Record) -> bool {
    let is_repeated = record.is_third_time(chess);
    print(match (chess.outcome(), chess.mover()) {
        (None, _) if !is_repeated => return false,
        (Some(Verdict::Loss), Player::First) => b"Black wins.\r\n",
        (Some(Verdict::Loss), Player::Second) => b"White wins.\r\n",
        _ => b"It is a draw.\r\n",
    });
    true
}
