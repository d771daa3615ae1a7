//! The last few live cells as bits, for a search to the end.

use crate::{
    engine::{point::Point, position::Position},
    game::{DIRECTIONS, Mark},
};

pub struct Endgame {
    points: Vec<Point>,
    /// For each side, the empty cells of every window that it could still fill.
    windows: [Vec<u64>; 2],
    taken: [u64; 2],
}

impl Endgame {
    /// `None` if more cells are live than fit in a word.
    pub fn of(position: &Position) -> Option<Endgame> {
        let points: Vec<Point> = position
            .empty_points()
            .filter(|&point| position.is_live(point))
            .take(65)
            .collect();
        if points.len() > 64 {
            return None;
        }
        let rules = position.rules();
        let length = i32::from(rules.win_length());
        let window = |mark: Mark, from: Point, direction: (i32, i32), start: i32| {
            (start..start + length).try_fold(0_u64, |gaps, steps| {
                let point = position.point(rules.step(position.cell(from), direction, steps)?);
                match points.binary_search(&point) {
                    Ok(bit) => Some(gaps | 1 << bit),
                    Err(_) => (position.stone(point) == Some(mark)).then_some(gaps),
                }
            })
        };
        let windows = Mark::BOTH.map(|mark| {
            let starts = points
                .iter()
                .flat_map(|&from| DIRECTIONS.map(|direction| (from, direction)));
            let mut found: Vec<u64> = starts
                .flat_map(|(from, direction)| {
                    let (behind, ahead) = rules.reach(position.cell(from), direction);
                    (-(behind as i32)..=ahead as i32 + 1 - length)
                        .filter_map(move |start| window(mark, from, direction, start))
                })
                .collect();
            found.sort_unstable();
            found.dedup();
            found
        });
        Some(Endgame {
            points,
            windows,
            taken: [0; 2],
        })
    }

    /// Puts `mark`'s stone on `point`, or takes it off again.
    pub fn toggle(&mut self, point: Point, mark: Mark) {
        if let Ok(bit) = self.points.binary_search(&point) {
            self.taken[mark.index()] ^= 1 << bit;
        }
    }

    /// The Erdős–Selfridge criterion: if the attacker's windows, each worth a half for every stone it
    /// lacks, add up to less than one on the defender's turn, blocking alone holds them all.
    pub fn is_hopeless(&self, attacker: Mark, turn: Mark) -> bool {
        const ONE: u64 = 1 << 40;
        let potential: u64 = self
            .gaps(attacker)
            .map(|gaps| ONE >> gaps.count_ones().min(40))
            .sum();
        potential < if turn == attacker { ONE / 2 } else { ONE }
    }

    /// Every live cell, those on the fullest windows first.
    pub fn moves(&self, attacker: Mark) -> Vec<Point> {
        let mut weights = [0_u32; 64];
        for (mark, scale) in [(attacker, 3), (!attacker, 1)] {
            for mut gaps in self.gaps(mark) {
                let weight = scale << 10_u32.saturating_sub(gaps.count_ones());
                while gaps != 0 {
                    weights[gaps.trailing_zeros() as usize] += weight;
                    gaps &= gaps - 1;
                }
            }
        }
        let mut bits: Vec<usize> = (0..self.points.len())
            .filter(|&bit| weights[bit] > 0)
            .collect();
        bits.sort_unstable_by_key(|&bit| (std::cmp::Reverse(weights[bit]), bit));
        bits.into_iter().map(|bit| self.points[bit]).collect()
    }

    fn gaps(&self, mark: Mark) -> impl Iterator<Item = u64> {
        let (own, other) = (self.taken[mark.index()], self.taken[(!mark).index()]);
        self.windows[mark.index()]
            .iter()
            .filter(move |&window| window & other == 0)
            .map(move |window| window & !own)
    }
}
