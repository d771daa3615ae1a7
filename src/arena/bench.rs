//! Fixed positions searched to a fixed depth. The node count changes only when the engine's play does.

use std::time::{Duration, Instant};

use crate::{
    engine::{Limits, Player, Position},
    game::{Cell, Game, Rules},
};

const MIDDLE_GAME: &str = "h8 i9 j7 i7 i8 g8 h9 g10 g7 j10 k11 h7";

/// Size, win length, depth and moves. The moves are given for 15x15 and moved to the board's centre.
const POSITIONS: [(i64, i64, i32, &str); 7] = [
    (15, 5, 19, MIDDLE_GAME),
    (100, 5, 19, MIDDLE_GAME),
    (15, 5, 19, "o9 n8 i10 l10 j9"),
    (15, 5, 19, "g7 g4 j3 f4 h6"),
    (5, 4, 12, "h8 g7"),
    (19, 6, 14, MIDDLE_GAME),
    (100, 8, 8, MIDDLE_GAME),
];

pub struct Measurement {
    pub rules: Rules,
    pub stones: usize,
    pub nodes: u64,
    pub time: Duration,
}

pub fn run() -> impl Iterator<Item = Measurement> {
    POSITIONS
        .into_iter()
        .filter_map(|(size, win_length, depth, moves)| {
            let rules = Rules::new(size, win_length).ok()?;
            let shift = i32::from(rules.centre().row) - i32::from(Rules::GOMOKU.centre().row);
            let cells: Option<Vec<Cell>> = moves
                .split(' ')
                .map(|name| rules.step(name.parse().ok()?, (1, 1), shift))
                .collect();
            let mut position = Position::of(&Game::from_moves(rules, &cells?).ok()?);
            let start = Instant::now();
            let nodes = Player::new(0, 1 << 22)
                .estimate_to_depth(&mut position, Limits::nodes(u64::MAX), depth)?
                .nodes;
            Some(Measurement {
                rules,
                stones: position.stones(),
                nodes,
                time: start.elapsed(),
            })
        })
}
