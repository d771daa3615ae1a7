//! The yardstick: a player that looks no further than its own move. It shares no code with the engine.

use std::collections::BTreeSet;

use rand::{Rng, RngExt};

use crate::game::{Cell, DIRECTIONS, Game};

/// Wins if it can, blocks if it must, and otherwise takes the cell with the highest sum over its
/// open windows: 1.25 x 8^n for n of its own stones, 8^n for n of the other's, with a little noise.
pub fn greedy_move(game: &Game, random: &mut impl Rng) -> Option<Cell> {
    let rules = game.rules();
    let length = usize::from(rules.win_length());
    // A cell on no stone's line is worth no more than the centre.
    let mut cells = BTreeSet::from([rules.centre()]);
    if game.moves().len() * 8 * length < rules.area() {
        for (&stone, direction) in game
            .moves()
            .iter()
            .flat_map(|stone| DIRECTIONS.map(|direction| (stone, direction)))
        {
            cells.extend(
                (1 - length as i32..length as i32)
                    .filter_map(|steps| rules.step(stone, direction, steps)),
            );
        }
    } else {
        cells.extend(rules.cells());
    }
    let rated = cells
        .into_iter()
        .filter(|&cell| game.mark_at(cell).is_none())
        .map(|cell| {
            let (urgency, worth) = rate(game, cell);
            (urgency, worth * random.random_range(1.0..1.04), cell)
        });
    rated
        .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .map(|(_, _, cell)| cell)
}

/// Two for a win, one for a block; and the sum over the cell's windows.
fn rate(game: &Game, cell: Cell) -> (u8, f64) {
    let (rules, mut urgency, mut worth) = (game.rules(), 0, 0.0);
    let length = i32::from(rules.win_length());
    for direction in DIRECTIONS {
        let (behind, ahead) = rules.reach(cell, direction);
        let side_at = |steps: i32| {
            rules
                .step(cell, direction, steps)
                .and_then(|at| game.mark_at(at))
                .map(|mark| usize::from(mark != game.turn()))
        };
        let mut stones = [0; 2];
        for end in -(behind as i32)..=ahead as i32 {
            side_at(end).into_iter().for_each(|side| stones[side] += 1);
            let start = end + 1 - length;
            if start < -(behind as i32) {
                continue;
            }
            for (side, scale) in [(0, 1.25), (1, 1.0)]
                .into_iter()
                .filter(|&(side, _)| stones[1 - side] == 0)
            {
                worth += scale * 8_f64.powi(stones[side]);
                urgency = urgency.max(if stones[side] == length - 1 {
                    2 - side as u8
                } else {
                    0
                });
            }
            side_at(start)
                .into_iter()
                .for_each(|side| stones[side] -= 1);
        }
    }
    (urgency, worth)
}
