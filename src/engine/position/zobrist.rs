//! Zobrist keys, computed rather than looked up, so that any board size has them.

use crate::{
    engine::point::Point,
    game::{Mark, Rules},
};

/// The key of the empty board.
pub fn rules_key(rules: Rules) -> u64 {
    let board = u64::from(rules.size()) << 40 | u64::from(rules.win_length()) << 32;
    scramble((rules.rule() as u64) << 48 | board)
}

pub fn stone_key(point: Point, mark: Mark) -> u64 {
    scramble((2 * point.index() + mark.index()) as u64)
}

/// The key of a stone in the border, which no real position has.
pub fn contempt_key(side: Mark) -> u64 {
    stone_key(Point::NOWHERE, side)
}

/// Spreads a small number over all 64 bits.
fn scramble(number: u64) -> u64 {
    let fold = |value: u64| {
        let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(number ^ 0x5851_f42d_4c95_7f2d))
}
