//! An opponent for the computer, written apart from the product and playing it over HTTP.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    scripts::Script,
    support::{Spot, Visitor, name, spot},
};

/// The fields that choose the computer player.
pub const EVEN_PACE: &str = "opponent=learner&pace=even";
pub const FULL_PACE: &str = "opponent=learner&pace=full";

/// Chooses the partner's next move after the moves so far.
pub trait Strategy: FnMut(&mut Partner, &[Spot]) -> Spot {}

impl<F: FnMut(&mut Partner, &[Spot]) -> Spot> Strategy for F {}

pub fn scripted(script: Script) -> impl Strategy + Copy {
    move |partner: &mut Partner, moves: &[Spot]| {
        script.choose(partner.size, partner.win_length, moves, &mut partner.random)
    }
}

pub struct Partner {
    pub size: i32,
    pub win_length: i32,
    /// Every row of `win_length` cells on the board.
    pub windows: Vec<Vec<Spot>>,
    pub random: Xoshiro256PlusPlus,
}

pub struct Played {
    /// The computer's: 1, a half or 0.
    pub points: f64,
    pub moves: Vec<Spot>,
    /// Only the Rival has one.
    pub effort: Option<f64>,
}

impl Played {
    pub fn partners_points(&self) -> f64 {
        1.0 - self.points
    }
}

impl Partner {
    pub fn new(size: i32, win_length: i32, seed: u64) -> Partner {
        Partner {
            size,
            win_length,
            windows: windows(size, win_length),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Plays one game, in which the computer has the mark `mark`.
    pub fn play(
        &mut self,
        visitor: &Visitor,
        computer: &str,
        mark: &str,
        mut strategy: impl Strategy,
    ) -> Played {
        let side = if mark == "x" { "o" } else { "x" };
        let game = visitor.start(&format!(
            "{computer}&size={}&win_length={}&side={side}",
            self.size, self.win_length
        ));
        loop {
            let record = visitor.record(&game);
            let cells = record["moves"].as_array().unwrap();
            let moves: Vec<Spot> = cells
                .iter()
                .map(|cell| spot(cell.as_str().unwrap()))
                .collect();
            let points = match record["result"].as_str().unwrap() {
                "playing" => {
                    visitor.play_all(&game, &name(strategy(self, &moves)));
                    continue;
                }
                "draw" => 0.5,
                winner => f64::from(winner == mark),
            };
            let effort = record["effort"].as_f64();
            return Played {
                points,
                moves,
                effort,
            };
        }
    }

    /// Plays `games` games, colours alternating.
    pub fn series(
        &mut self,
        visitor: &Visitor,
        computer: &str,
        games: usize,
        mut strategy: impl Strategy,
    ) -> Vec<Played> {
        let marks = ["x", "o"].into_iter().cycle().take(games);
        marks
            .map(|mark| self.play(visitor, computer, mark, &mut strategy))
            .collect()
    }

    /// The empty cells, row by row.
    pub fn free(&self, moves: &[Spot]) -> Vec<Spot> {
        cells(self.size).filter(|at| !moves.contains(at)).collect()
    }
}

fn cells(size: i32) -> impl Iterator<Item = Spot> {
    (0..size * size).map(move |at| (at % size, at / size))
}

fn windows(size: i32, win_length: i32) -> Vec<Vec<Spot>> {
    let is_on_board = |(column, row): &Spot| (0..size).contains(column) && (0..size).contains(row);
    let mut windows = Vec::new();
    for (column, row) in cells(size) {
        for (right, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let window: Vec<Spot> = (0..win_length)
                .map(|steps| (column + right * steps, row + up * steps))
                .collect();
            if window.iter().all(is_on_board) {
                windows.push(window);
            }
        }
    }
    windows
}
