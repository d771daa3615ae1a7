//! Opponents for the learner, written apart from the product and playing it over HTTP.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::support::Visitor;

/// Column and row, from zero.
pub type Spot = (i32, i32);

/// Boards here are at most 52 wide.
pub fn name((column, row): Spot) -> String {
    format!(
        "{}{}{}",
        if column >= 26 { "a" } else { "" },
        char::from(b'a' + column as u8 % 26),
        row + 1
    )
}

pub fn spot(name: &str) -> Spot {
    let (letters, row) = name.split_at(name.find(char::is_numeric).unwrap());
    (
        letters
            .bytes()
            .fold(0, |sum, letter| sum * 26 + i32::from(letter - b'a') + 1)
            - 1,
        row.parse::<i32>().unwrap() - 1,
    )
}

pub struct Partner {
    size: i32,
    length: i32,
    windows: Vec<Vec<Spot>>,
    random: Xoshiro256PlusPlus,
}

impl Partner {
    pub fn new(size: i32, length: i32, seed: u64) -> Partner {
        let starts = (0..size * size).flat_map(|at| {
            [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| (at % size, at / size, step))
        });
        let windows = starts.map(|(x, y, (dx, dy))| {
            (0..length)
                .map(|steps| (x + dx * steps, y + dy * steps))
                .collect::<Vec<_>>()
        });
        let windows = windows
            .filter(|window| {
                window
                    .iter()
                    .all(|(x, y)| (0..size).contains(x) && (0..size).contains(y))
            })
            .collect();
        Partner {
            size,
            length,
            windows,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Plays a game against the learner, which has `learner`'s mark. Returns its points and the moves.
    pub fn play(
        &mut self,
        visitor: &Visitor,
        learner: &str,
        choose: fn(&mut Partner, &[Spot]) -> Spot,
    ) -> (f32, Vec<Spot>) {
        let side = if learner == "x" { "o" } else { "x" };
        let game = visitor.start(&format!(
            "opponent=learner&size={}&win_length={}&side={side}",
            self.size, self.length
        ));
        loop {
            let record = visitor.record(&game);
            let moves: Vec<Spot> = record["moves"]
                .as_array()
                .unwrap()
                .iter()
                .map(|cell| spot(cell.as_str().unwrap()))
                .collect();
            match record["result"].as_str().unwrap() {
                "playing" => visitor.play_all(&game, &name(choose(self, &moves))),
                "draw" => return (0.5, moves),
                winner => return (f32::from(winner == learner), moves),
            }
        }
    }

    /// The learner's points in each of `games` games against the greedy player, colours alternating.
    pub fn series(&mut self, visitor: &Visitor, games: usize) -> Vec<f32> {
        (0..games)
            .map(|number| {
                self.play(visitor, ["x", "o"][number % 2], Partner::greedy)
                    .0
            })
            .collect()
    }

    pub fn greedy(&mut self, moves: &[Spot]) -> Spot {
        let index = |(x, y): Spot| (y * self.size + x) as usize;
        let mut owners = vec![None; (self.size * self.size) as usize];
        moves
            .iter()
            .rev()
            .enumerate()
            .for_each(|(back, &spot)| owners[index(spot)] = Some((back + 1) % 2));
        let mut worths = vec![0.0; owners.len()];
        for window in &self.windows {
            let stones = [0, 1].map(|side| {
                window
                    .iter()
                    .filter(|&&spot| owners[index(spot)] == Some(side))
                    .count() as i32
            });
            for (side, scale, decisive) in [(0, 1.25, 1e30), (1, 1.0, 1e20)]
                .into_iter()
                .filter(|(side, ..)| stones[1 - side] == 0)
            {
                let worth = if stones[side] == self.length - 1 {
                    decisive
                } else {
                    scale * 8_f64.powi(stones[side])
                };
                window.iter().for_each(|&spot| worths[index(spot)] += worth);
            }
        }
        let rated = (0..owners.len())
            .filter(|&at| owners[at].is_none())
            .map(|at| (worths[at] * self.random.random_range(1.0..1.04), at as i32));
        let (_, best) = rated.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        (best % self.size, best / self.size)
    }

    /// One of the best moves on 3x3, at random.
    pub fn perfect(&mut self, moves: &[Spot]) -> Spot {
        let values = self.values(&mut moves.to_vec());
        let top = values.iter().map(|&(_, value)| value).max().unwrap();
        values
            .into_iter()
            .filter(|&(_, value)| value == top)
            .collect::<Vec<_>>()
            .choose(&mut self.random)
            .unwrap()
            .0
    }

    /// Each move on 3x3 with its value to the mover: 1, 0 or -1.
    pub fn values(&self, moves: &mut Vec<Spot>) -> Vec<(Spot, i32)> {
        let free: Vec<Spot> = (0..9)
            .map(|at| (at % 3, at / 3))
            .filter(|spot| !moves.contains(spot))
            .collect();
        let value = |spot: Spot| {
            if moves.is_empty() {
                return (spot, 0);
            }
            moves.push(spot);
            let wins = self.windows.iter().any(|window| {
                window
                    .iter()
                    .all(|cell| moves.iter().rev().step_by(2).any(|own| own == cell))
            });
            let value = if wins {
                1
            } else {
                -self
                    .values(moves)
                    .into_iter()
                    .map(|(_, value)| value)
                    .max()
                    .unwrap_or(0)
            };
            moves.pop();
            (spot, value)
        };
        free.into_iter().map(value).collect()
    }
}
