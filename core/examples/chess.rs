//! Chess, with its rules from the `cozy-chess` crate: a game too large for an exact key.
//!
//! `cargo run --release -p plybound --example chess -- "FEN"` prints the line that it expects.

use cozy_chess::{BitBoard, Board, Color, FenParseError, GameStatus, Move, Piece, util};
use plybound::{
    Candidates, Choice, Engine, EngineMemory, EngineOptions, Game, Hashed, Limits, Player, Verdict,
};

const LIMITS: Limits = Limits::endless(64, 218).with_stacked_moves(3000);
/// Pawn, knight, bishop, rook, queen, king.
const VALUES: [i16; Piece::NUM] = [100, 300, 320, 500, 900, 0];
/// The 16 squares from c3 to f6.
const CENTRE: BitBoard = BitBoard(0x0000_3C3C_3C3C_0000);

#[derive(Clone)]
struct Chess(Board);

impl Chess {
    /// Positive for a promotion or a capture: the greatest gain first, by the least piece.
    fn priority(&self, mv: Move) -> i16 {
        let board = &self.0;
        let value = |piece: Option<Piece>| piece.map_or(0, |piece| VALUES[piece as usize]);
        // Castling is written as the king taking its own rook.
        let is_enemy = board.colors(!board.side_to_move()).has(mv.to);
        match value(board.piece_on(mv.to).filter(|_| is_enemy)) + value(mv.promotion) {
            0 => 0,
            gain => gain - value(board.piece_on(mv.from)) / 10,
        }
    }

    /// Material, and a little for each piece in the centre.
    fn strength(&self, side: Color) -> i32 {
        let material = |piece| {
            i32::from(VALUES[piece as usize]) * self.0.colored_pieces(side, piece).len() as i32
        };
        let central = self.0.colors(side) & CENTRE & !self.0.pieces(Piece::King);
        Piece::ALL.into_iter().map(material).sum::<i32>() + 10 * central.len() as i32
    }
}

impl Game for Chess {
    type Move = Move;
    type Undo = Board;
    type Key = Hashed;

    fn mover(&self) -> Player {
        if self.0.side_to_move() == Color::White { Player::First } else { Player::Second }
    }
    fn moves(&self, mut add: impl FnMut(Move)) {
        self.0.generate_moves(|moves| {
            moves.into_iter().for_each(&mut add);
            false
        });
    }
    fn play(&mut self, mv: Move) -> Board {
        let before = self.0.clone();
        self.0.play_unchecked(mv);
        before
    }
    fn undo(&mut self, _: Move, before: Board) {
        self.0 = before;
    }
    fn outcome(&self) -> Option<Verdict> {
        match self.0.status() {
            GameStatus::Won => Some(Verdict::Loss),
            GameStatus::Drawn => Some(Verdict::Draw),
            GameStatus::Ongoing => None,
        }
    }
    fn key(&self) -> Hashed {
        Hashed(self.0.hash())
    }

    // The rules end here. `endless` is all that it takes to have repetitions scored as draws.
    fn limits(&self) -> Limits {
        LIMITS
    }
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.moves(|mv| list.add(mv, self.priority(mv)));
    }
    fn evaluate(&self) -> i32 {
        self.strength(self.0.side_to_move()) - self.strength(!self.0.side_to_move())
    }
    fn must_respond(&self) -> bool {
        !self.0.checkers().is_empty()
    }
    fn noisy_moves(&mut self, list: &mut Candidates<'_, Move>) {
        self.moves(|mv| match self.priority(mv) {
            0 => {}
            priority => list.add(mv, priority),
        });
    }
}

/// The engine's choice, and the line that it expects.
fn analyse(board: Board, options: EngineOptions) -> (Choice<Move>, Vec<String>) {
    // 256 KiB of table.
    let mut memory = EngineMemory::<
        Chess,
        { 32 << 10 },
        { LIMITS.plies() as usize },
        { LIMITS.stacked_moves() as usize },
    >::new();
    let mut engine = Engine::new(Chess(board), &mut memory, options);
    let (choice, mut line) = (engine.run(), Vec::new());
    engine.variation(|game, mv| line.push(util::display_san_move(&game.0, mv).to_string()));
    (choice, line)
}

fn main() -> Result<(), FenParseError> {
    let board = std::env::args().nth(1).map_or(Ok(Board::default()), |fen| fen.parse())?;
    let (choice, line) = analyse(board, EngineOptions::default().nodes(1_000_000));
    if let Some(score) = choice.score {
        println!("{score} after {} positions: {}", choice.stats.nodes, line.join(" "));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use plybound::{Answer, Driver, Score};

    use super::*;

    fn assert_mates(fen: &str, plies: u16, first_move: &str) {
        for driver in [Driver::Full, Driver::Aspiration, Driver::Mtdf, Driver::ProveWin] {
            let options = EngineOptions::new(driver).nodes(1_000_000);
            let (choice, line) = analyse(fen.parse().unwrap(), options);
            // Two positions might share a hash, so a mate is never called proved.
            assert_eq!(choice.answer, Answer::Guess(Verdict::Win), "{driver:?}");
            assert_eq!(choice.score, Some(Score::win_in(plies)), "{driver:?}");
            assert_eq!((line.len(), &*line[0]), (plies.into(), first_move), "{driver:?}");
            assert!(line[line.len() - 1].ends_with('#'), "{driver:?}: {line:?}");
        }
    }

    #[test]
    fn mates_in_two() {
        assert_mates("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 3, "Ra6");
    }

    #[test]
    fn mates_in_three() {
        assert_mates("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1", 5, "Bc5+");
    }

    #[test]
    fn sees_a_recapture_beyond_its_depth() {
        let board = "4k3/8/4p3/3r4/p7/8/8/3Q3K w - - 0 1".parse().unwrap();
        let (_, line) = analyse(board, EngineOptions::default().max_depth(1));
        assert_eq!(line, ["Qxa4+"]);
    }

    #[test]
    fn saves_a_lost_game_by_perpetual_check() {
        let board = "6k1/6p1/8/7Q/8/8/rq6/7K w - - 0 1".parse().unwrap();
        let (choice, line) = analyse(board, EngineOptions::default().max_depth(6));
        assert_eq!((choice.score, &*line[0]), (Some(Score::DRAW), "Qe8+"));
    }
}
