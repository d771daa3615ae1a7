//! Three scripted players, who stand in for people. They do not search and never improve.

use std::f64::consts::TAU;

use rand::{Rng, RngExt};

type Spot = (i32, i32);

const DIRECTIONS: [Spot; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
/// How far from a stone a script looks for its move.
const REACH: i32 = 2;
/// Each stone in a window multiplies its worth by this.
const STONE_FACTOR: f64 = 6.0;
/// A line that fits two windows is worth this many times more.
const OPEN_FACTOR: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Script {
    pub name: &'static str,
    /// The chance that it blocks a win in one.
    blocks_four: f64,
    /// The chance that it stops an open four from being made.
    stops_three: f64,
    /// What the other side's lines weigh against its own.
    care: f64,
    /// The sigma of the log-normal noise on a cell's worth.
    noise: f64,
}

pub const BEGINNER: Script = Script {
    name: "beginner",
    blocks_four: 0.8,
    stops_three: 0.4,
    care: 0.4,
    noise: 0.8,
};

pub const CASUAL: Script = Script {
    name: "casual",
    blocks_four: 1.0,
    stops_three: 0.8,
    care: 0.8,
    noise: 0.35,
};

pub const CAREFUL: Script = Script {
    name: "careful",
    blocks_four: 1.0,
    stops_three: 1.0,
    care: 0.9,
    noise: 0.2,
};

impl Script {
    /// Its move after `moves`, which are (column, row) from 0. The game must not be over.
    pub fn choose(
        &self,
        size: i32,
        win_length: i32,
        moves: &[(i32, i32)],
        random: &mut impl Rng,
    ) -> (i32, i32) {
        let sees_four = random.random_bool(self.blocks_four);
        let sees_three = random.random_bool(self.stops_three);
        let overlooked_from = win_length - i32::from(!sees_three);
        let wins = |line: &Line| line.stones == win_length;
        let is_open_four = |line: &Line| line.stones == win_length - 1 && line.is_open();

        let board = Board::new(size, win_length, moves);
        let judged = board.candidates().map(|at| {
            let own = DIRECTIONS.map(|step| board.line(at, step, Stone::Own));
            let theirs = DIRECTIONS.map(|step| board.line(at, step, Stone::Theirs));
            // The most urgent first, so that the array's order is the script's.
            let urgency = [
                own.iter().any(wins),
                sees_four && theirs.iter().any(wins),
                own.iter().any(is_open_four),
                sees_three && theirs.iter().any(is_open_four),
            ];
            let noticed = theirs.iter().filter(|line| line.stones < overlooked_from);
            let attack: f64 = own.iter().map(Line::worth).sum();
            let defence: f64 = noticed.map(Line::worth).sum();
            let noise = (self.noise * standard_normal(random)).exp();
            (urgency, (attack + self.care * defence) * noise, at)
        });
        let best = judged.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map_or((size / 2, size / 2), |(_, _, at)| at)
    }
}

/// By the Box-Muller transform.
fn standard_normal(random: &mut impl Rng) -> f64 {
    let radius = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
    radius * (TAU * random.random::<f64>()).cos()
}

#[derive(Clone, Copy, PartialEq)]
enum Stone {
    Own,
    Theirs,
}

/// What a stone would make in one direction.
#[derive(Default)]
struct Line {
    /// In its best open window, or 0 if there is no such window.
    stones: i32,
    /// How many windows hold that many.
    windows: i32,
}

impl Line {
    fn is_open(&self) -> bool {
        self.windows > 1
    }

    fn worth(&self) -> f64 {
        match self.windows {
            0 => 0.0,
            1 => STONE_FACTOR.powi(self.stones),
            _ => OPEN_FACTOR * STONE_FACTOR.powi(self.stones),
        }
    }
}

struct Board {
    size: i32,
    win_length: i32,
    stones: Vec<Option<Stone>>,
    is_near_a_stone: Vec<bool>,
}

impl Board {
    fn new(size: i32, win_length: i32, moves: &[Spot]) -> Board {
        let area = (size * size) as usize;
        let mut stones = vec![None; area];
        let mut is_near_a_stone = vec![false; area];
        let around = |centre: i32| (centre - REACH).max(0)..=(centre + REACH).min(size - 1);
        let last_first = [Stone::Theirs, Stone::Own].into_iter().cycle();
        for (&(column, row), stone) in moves.iter().rev().zip(last_first) {
            stones[(row * size + column) as usize] = Some(stone);
            for near_row in around(row) {
                for near_column in around(column) {
                    is_near_a_stone[(near_row * size + near_column) as usize] = true;
                }
            }
        }
        Board {
            size,
            win_length,
            stones,
            is_near_a_stone,
        }
    }

    fn candidates(&self) -> impl Iterator<Item = Spot> {
        (0..self.stones.len())
            .filter(|&index| self.is_near_a_stone[index] && self.stones[index].is_none())
            .map(|index| (index as i32 % self.size, index as i32 / self.size))
    }

    /// What `side` would make along `step` by playing the empty cell `at`.
    fn line(&self, at: Spot, step: Spot, side: Stone) -> Line {
        let mut best = Line::default();
        for first in 1 - self.win_length..=0 {
            let window = (first..first + self.win_length)
                .map(|steps| (at.0 + step.0 * steps, at.1 + step.1 * steps));
            let Some(stones) = self.held(window, side).map(|held| held + 1) else {
                continue;
            };
            if stones > best.stones {
                best = Line { stones, windows: 0 };
            }
            best.windows += i32::from(stones == best.stones);
        }
        best
    }

    /// The stones of `side` in a window, unless it leaves the board or holds one of the other's.
    fn held(&self, window: impl Iterator<Item = Spot>, side: Stone) -> Option<i32> {
        let on_board = 0..self.size;
        let mut held = 0;
        for (column, row) in window {
            if !on_board.contains(&column) || !on_board.contains(&row) {
                return None;
            }
            match self.stones[(row * self.size + column) as usize] {
                Some(stone) if stone == side => held += 1,
                Some(_) => return None,
                None => {}
            }
        }
        Some(held)
    }
}
