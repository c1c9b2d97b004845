//! The game so far, as `position` gives it.

use cozy_chess::{
    Board, Move,
    util::{display_uci_move, parse_uci_move},
};
use plybound::Notation;

use super::output::complain;
use crate::{Chess, FIFTY_MOVES, house_rules::HouseRules};

/// A move and a reply.
pub const NEAR: u8 = 2;

pub struct Record {
    /// Each move, and the position in which it was made.
    pub past: Vec<(Move, Board)>,
    pub board: Board,
}

impl Record {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut words = text.split_whitespace();
        let head =
            Vec::from_iter(words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")));
        let find = |keyword| head.iter().position(|word| word.eq_ignore_ascii_case(keyword));
        let fen = match (find("fen"), find("startpos")) {
            (Some(place), _) => head[place + 1..].join(" "),
            (None, Some(_)) => Chess::START.into(),
            (None, None) => return Err("position needs startpos or fen".into()),
        };
        let start = Chess::parse(&fen).map_err(|cause| format!("bad FEN {fen:?}: {cause}"))?;
        let mut record = Self::starting_at(start.board);
        for (number, word) in (1..).zip(words) {
            record.play(word).map_err(|cause| format!("move {number}: {cause}"))?;
        }
        Ok(record)
    }

    /// A game that goes on past fifty moves, with no claim made, stands a ply short of the draw.
    fn starting_at(mut board: Board) -> Self {
        board.set_halfmove_clock(board.halfmove_clock().min(FIFTY_MOVES - 1));
        Self { past: Vec::new(), board }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        if text == "0000"
            && let Some(passed) = self.board.null_move()
        {
            *self = Self::starting_at(passed);
            return Ok(());
        }
        let mv = self.read_move(text)?;
        self.past.push((mv, self.board.clone()));
        self.board.play_unchecked(mv);
        if self.board.halfmove_clock() >= FIFTY_MOVES {
            *self = Self::starting_at(self.board.clone());
        }
        Ok(())
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        let (board, typed) = (&self.board, text.to_ascii_lowercase());
        // The library would pass over stray letters at the end.
        let fits =
            |&mv: &Move| board.is_legal(mv) && display_uci_move(board, mv).to_string() == typed;
        let mv = parse_uci_move(board, &typed).ok().filter(fits);
        mv.ok_or_else(|| format!("{text:?} is an illegal move in {board}"))
    }

    pub fn start(&self) -> &Board {
        self.past.first().map_or(&self.board, |(_, board)| board)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        legal_moves(&self.board)
    }

    /// What the search must know beside the position: that it has only these moves to choose from,
    /// or that a third occurrence is near. They cost it the table, so most searches go without.
    pub fn house_rules(&self, search_moves: &[String]) -> Option<HouseRules> {
        let named = search_moves.iter().filter_map(|text| {
            self.read_move(text)
                .map_err(|cause| complain(format_args!("searchmoves: {cause}")))
                .ok()
        });
        let (named, mut moves) = (Vec::from_iter(named), self.legal_moves());
        let leaves_out = !named.is_empty() && !moves.iter().all(|mv| named.contains(mv));
        moves.retain(|mv| leaves_out && named.contains(mv));

        let seen_twice = self.seen_twice();
        let draws = |board: &Board| seen_twice.iter().any(|seen| seen.same_position(board));
        let is_near = !seen_twice.is_empty() && route(&self.board, NEAR, &draws).is_some();
        (leaves_out || is_near).then(|| HouseRules { root: self.board.clone(), moves, seen_twice })
    }

    fn seen_twice(&self) -> Vec<Board> {
        let earlier = self.past.iter().rev().take(self.board.halfmove_clock().into());
        let mut boards = Vec::from_iter(earlier.map(|(_, board)| board));
        let (mut twice, mut latest) = (Vec::new(), Some(&self.board));
        while let Some(board) = latest {
            if boards.iter().any(|other| other.same_position(board)) {
                twice.push(board.clone());
            }
            latest = boards.pop();
        }
        twice
    }
}

/// From one to so many `plies` that lead from `board` to a position that `is_goal`.
pub fn route(board: &Board, plies: u8, is_goal: &dyn Fn(&Board) -> bool) -> Option<Vec<Move>> {
    let left = plies.checked_sub(1)?;
    legal_moves(board).into_iter().find_map(|mv| {
        let mut next = board.clone();
        next.play_unchecked(mv);
        let rest = if is_goal(&next) { Vec::new() } else { route(&next, left, is_goal)? };
        Some([vec![mv], rest].concat())
    })
}

fn legal_moves(board: &Board) -> Vec<Move> {
    plybound_host::legal_moves(&ordinary_game(board))
}

/// One in which the fifty-move rule applies, whatever the counters say.
pub fn ordinary_game(board: &Board) -> Chess {
    Chess { board: board.clone(), has_fifty_move_rule: true, house_rules: None }
}
