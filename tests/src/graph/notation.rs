//! A graph as one line of numbers, so that it can stand in a proof file.

use std::fmt::{self, Display, Write};

use plybound::{Notation, Score, Verdict};

use super::{Graph, Node};

/// Stands for no winner and for no hash.
const NONE: i32 = -1;

impl Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modulus = self.hash_modulus.map_or(NONE, i32::from);
        write!(f, "{} {} {} {modulus}", self.number(), self.key_shift, self.key_bits)?;
        for node in self.nodes.iter() {
            let (least, most) = (node.bounds.start().value(), node.bounds.end().value());
            let ([verdict, distance], winner) = (node.kept, node.winner.map_or(NONE, i32::from));
            write!(f, "/{} {least} {most} {verdict} {distance} {winner}", node.verdict as i8)?;
            write!(f, " {} {} {}", node.evaluation, node.unrest, u8::from(node.declines))?;
            node.children.iter().try_for_each(|child| write!(f, " {child}"))?;
        }
        Ok(())
    }
}

impl Notation for Graph {
    const NAME: &'static str = "graph";
    const START: &'static str = "0 0 8 -1/0 0 0 0 0 -1 0 0 0";
    type Error = &'static str;

    /// Reads only what `Display` wrote.
    fn parse(text: &str) -> Result<Self, Self::Error> {
        let numbers = |part: &str| part.split(' ').map(str::parse).collect::<Result<Vec<i32>, _>>();
        let parts = text.split('/').map(numbers).collect::<Result<Vec<_>, _>>();
        let parts = parts.map_err(|_| "not a number")?;
        let [number, key_shift, key_bits, modulus] = parts[0][..] else { return Err("no header") };
        let nodes = parts[1..].iter().map(|part| node(part)).collect::<Option<_>>();
        Ok(Self {
            path: vec![number as u8],
            key_shift: key_shift as u32,
            key_bits: key_bits as u32,
            hash_modulus: modulus.try_into().ok(),
            ..Self::new(nodes.ok_or("a short node")?)
        })
    }

    fn write_move(&self, mv: u8, out: &mut dyn Write) -> fmt::Result {
        out.write_char(char::from(b'a' + mv))
    }
}

fn node(numbers: &[i32]) -> Option<Node> {
    let (
        &[verdict, least, most, for_verdict, for_distance, winner, evaluation, unrest, declines],
        children,
    ) = numbers.split_first_chunk()?;
    let verdict = [Verdict::Loss, Verdict::Draw, Verdict::Win][(verdict + 1) as usize];
    Some(Node {
        declines: declines != 0,
        evaluation,
        unrest: unrest as u8,
        bounds: score(least)..=score(most),
        kept: [for_verdict as u8, for_distance as u8],
        winner: winner.try_into().ok(),
        ..Node::new(verdict, &children.iter().map(|&child| child as u8).collect::<Vec<_>>())
    })
}

fn score(value: i32) -> Score {
    let win = Score::win_in((Score::win_in(0).value() - value.abs()) as u16);
    [-win, Score::DRAW, win][(value.signum() + 1) as usize]
}
