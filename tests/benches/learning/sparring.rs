//! An opponent for the learner, written apart from the product and playing it over HTTP.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::{Spot, Visitor, name, spot};

/// Chooses the partner's next move after the moves so far.
pub type Strategy = fn(&mut Partner, &[Spot]) -> Spot;

pub struct Partner {
    pub size: i32,
    pub win_length: i32,
    /// Every row of `win_length` cells on the board.
    pub windows: Vec<Vec<Spot>>,
    pub random: Xoshiro256PlusPlus,
}

pub struct Played {
    /// The learner's: 1, a half or 0.
    pub points: f64,
    pub moves: Vec<Spot>,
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

    /// Plays a game against the learner, which has the mark `learner`.
    pub fn play(&mut self, visitor: &Visitor, learner: &str, strategy: Strategy) -> Played {
        let side = if learner == "x" { "o" } else { "x" };
        let game = visitor.start(&format!(
            "opponent=learner&size={}&win_length={}&side={side}",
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
                winner => f64::from(winner == learner),
            };
            return Played { points, moves };
        }
    }

    /// The learner's points in each of `games` games, colours alternating.
    pub fn series(&mut self, visitor: &Visitor, games: usize, strategy: Strategy) -> Vec<f64> {
        (0..games)
            .map(|number| self.play(visitor, ["x", "o"][number % 2], strategy).points)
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
