//! A baseline player that looks no further than its own move. It shares no code with the engine, so it
//! can measure it.

use std::collections::{BTreeSet, HashMap};

use rand::{Rng, RngExt};

use super::Setup;
use crate::game::{Cell, DIRECTIONS, Foul, Mark};

/// What each further stone multiplies a window's worth by.
const STONE_FACTOR: f64 = 8.0;
/// How much more its own windows count than the other side's.
const OWN_FACTOR: f64 = 1.25;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Quiet,
    Block,
    Win,
}

struct RatedMove {
    cell: Cell,
    priority: Priority,
    worth: f64,
}

/// Wins if it can, blocks if it must, and otherwise takes the cell whose open windows are worth
/// most, with a little noise.
pub fn choose(setup: &Setup, random: &mut impl Rng) -> Option<Cell> {
    let marks: HashMap<Cell, Mark> = setup.stones.iter().copied().collect();
    let is_foul = |cell: Cell| {
        setup.rules.rule().has_fouls(setup.turn)
            && Foul::at(setup.rules, cell, |at| marks.get(&at).copied()).is_some()
    };
    let legal = cells_to_rate(setup)
        .into_iter()
        .filter(|&cell| !marks.contains_key(&cell) && !is_foul(cell));
    let ratings = legal.map(|cell| {
        let mut rating = rate(setup, &marks, cell);
        rating.worth *= random.random_range(1.0..1.04);
        rating
    });
    let best = ratings.max_by(|a, b| {
        a.priority
            .cmp(&b.priority)
            .then(a.worth.total_cmp(&b.worth))
    })?;
    Some(best.cell)
}

/// A cell on no stone's line is worth no more than the centre, so a sparse board needs few looks.
fn cells_to_rate(setup: &Setup) -> BTreeSet<Cell> {
    let rules = setup.rules;
    let length = i32::from(rules.win_length());
    if setup.stones.len() * 8 * length as usize >= rules.area() {
        return rules.cells().collect();
    }
    let mut cells = BTreeSet::from([rules.centre()]);
    for &(stone, _) in &setup.stones {
        for direction in DIRECTIONS {
            cells.extend(
                (1 - length..length).filter_map(|steps| rules.step(stone, direction, steps)),
            );
        }
    }
    cells
}

fn rate(setup: &Setup, marks: &HashMap<Cell, Mark>, cell: Cell) -> RatedMove {
    let rules = setup.rules;
    let length = usize::from(rules.win_length());
    let sides = [
        (setup.turn, OWN_FACTOR, Priority::Win),
        (!setup.turn, 1.0, Priority::Block),
    ];
    let mut rating = RatedMove {
        cell,
        priority: Priority::Quiet,
        worth: 0.0,
    };
    for direction in DIRECTIONS {
        let (behind, ahead) = rules.reach(cell, direction);
        // With the cell beyond each end, which some rules look at.
        let line: Vec<Option<Mark>> = (-(behind as i32) - 1..=ahead as i32 + 1)
            .map(|steps| marks.get(&rules.step(cell, direction, steps)?).copied())
            .collect();
        for framed in line.windows(length + 2) {
            let window = &framed[1..=length];
            let ends = [framed[0], framed[length + 1]];
            for (mark, factor, priority) in sides {
                if window.contains(&Some(!mark)) || !rules.rule().lets_win(mark, ends) {
                    continue;
                }
                let stones = window.iter().flatten().count();
                rating.worth += factor * STONE_FACTOR.powi(stones as i32);
                if stones == length - 1 {
                    rating.priority = rating.priority.max(priority);
                }
            }
        }
    }
    rating
}
