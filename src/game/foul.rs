//! The moves that renju forbids to X.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Cell, DIRECTIONS, Mark, Rules};

const FIVE: usize = 5;
/// A five through a cell, and the cell beyond it, lie within this distance.
const SIGHT: usize = FIVE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum FoulKind {
    #[error("a line of six or more")]
    Overline,
    #[error("two fours at once")]
    DoubleFour,
    #[error("two open threes at once")]
    DoubleThree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub kind: FoulKind,
    /// The stones of each line that makes it one, the new stone among them.
    pub lines: Vec<Vec<Cell>>,
}

impl Foul {
    /// What is wrong under renju with an X on `cell`, which must be empty.
    pub fn at(rules: Rules, cell: Cell, stone_at: impl Fn(Cell) -> Option<Mark>) -> Option<Foul> {
        let mut board = RenjuBoard {
            rules,
            stone_at,
            imagined: Vec::new(),
        };
        board.foul(cell)
    }
}

struct RenjuBoard<F> {
    rules: Rules,
    stone_at: F,
    /// X's stones on top of the real ones.
    imagined: Vec<Cell>,
}

impl<F: Fn(Cell) -> Option<Mark>> RenjuBoard<F> {
    fn foul(&mut self, cell: Cell) -> Option<Foul> {
        let rows = DIRECTIONS.map(|direction| self.row(cell, direction));
        if rows.iter().any(|row| row.length() == FIVE) {
            return None;
        }
        if let Some(row) = rows.iter().find(|row| row.length() > FIVE) {
            let lines = vec![row.stones(self.rules, row.run())];
            let kind = FoulKind::Overline;
            return Some(Foul { kind, lines });
        }

        let fours = rows.map(|row| row.fours());
        if fours.iter().map(Vec::len).sum::<usize>() > 1 {
            let mut lines = Vec::new();
            for (row, fives) in rows.iter().zip(fours) {
                lines.extend(fives.into_iter().map(|five| row.stones(self.rules, five)));
            }
            let kind = FoulKind::DoubleFour;
            return Some(Foul { kind, lines });
        }

        let mut threes: Vec<&LineOfSight> =
            rows.iter().filter(|row| row.fours().is_empty()).collect();
        threes.retain(|row| row.straight_fours().next().is_some());
        if threes.len() < 2 {
            return None;
        }
        self.imagined.push(cell);
        let lines: Vec<Vec<Cell>> = threes
            .iter()
            .filter_map(|row| self.true_three(row))
            .collect();
        self.imagined.pop();
        let kind = FoulKind::DoubleThree;
        (lines.len() > 1).then_some(Foul { kind, lines })
    }

    /// A three counts only if a stone that X may play makes it a straight four, and no five elsewhere.
    fn true_three(&mut self, row: &LineOfSight) -> Option<Vec<Cell>> {
        let (_, four) = row.straight_fours().find(|&(at, _)| {
            let cell = row.cell(self.rules, at);
            cell.is_some_and(|cell| !self.makes_five(cell) && self.foul(cell).is_none())
        })?;
        Some(row.stones(self.rules, four))
    }

    fn makes_five(&self, cell: Cell) -> bool {
        let mut rows = DIRECTIONS
            .iter()
            .map(|&direction| self.row(cell, direction));
        rows.any(|row| row.length() == FIVE)
    }

    fn row(&self, centre: Cell, direction: (i32, i32)) -> LineOfSight {
        let mut row = LineOfSight {
            centre,
            direction,
            places: [LineCell::Own; 2 * SIGHT + 1],
        };
        for at in (0..row.places.len()).filter(|&at| at != SIGHT) {
            row.places[at] = match row.cell(self.rules, at) {
                Some(cell) if self.imagined.contains(&cell) => LineCell::Own,
                Some(cell) => match (self.stone_at)(cell) {
                    None => LineCell::Empty,
                    Some(Mark::X) => LineCell::Own,
                    Some(Mark::O) => LineCell::Blocked,
                },
                None => LineCell::Blocked,
            };
        }
        row
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineCell {
    Empty,
    Own,
    Blocked,
}

/// The cells in sight along one direction, with the new stone in the middle.
#[derive(Clone, Copy)]
struct LineOfSight {
    centre: Cell,
    direction: (i32, i32),
    places: [LineCell; 2 * SIGHT + 1],
}

type StoneRun = RangeInclusive<usize>;

impl LineOfSight {
    fn cell(&self, rules: Rules, at: usize) -> Option<Cell> {
        rules.step(self.centre, self.direction, at as i32 - SIGHT as i32)
    }

    fn stones(&self, rules: Rules, span: StoneRun) -> Vec<Cell> {
        let own = span.filter(|&at| self.places[at] == LineCell::Own);
        own.filter_map(|at| self.cell(rules, at)).collect()
    }

    /// The unbroken stones through the middle.
    fn run(&self) -> StoneRun {
        let is_own = |place: &&LineCell| **place == LineCell::Own;
        let behind = self.places[..SIGHT].iter().rev().take_while(is_own).count();
        let ahead = self.places[SIGHT + 1..].iter().take_while(is_own).count();
        SIGHT - behind..=SIGHT + ahead
    }

    fn length(&self) -> usize {
        self.run().count()
    }

    /// The row with one more stone at either end of the run, and where that stone is.
    fn extensions(&self) -> impl Iterator<Item = (usize, LineOfSight)> {
        let run = self.run();
        let ends = run
            .start()
            .checked_sub(1)
            .into_iter()
            .chain([run.end() + 1]);
        ends.filter(|&at| self.places.get(at) == Some(&LineCell::Empty))
            .map(|at| {
                let mut extended = *self;
                extended.places[at] = LineCell::Own;
                (at, extended)
            })
    }

    /// The exact fives that one more stone would make.
    fn fives(&self) -> impl Iterator<Item = StoneRun> {
        let runs = self.extensions().map(|(_, row)| row.run());
        runs.filter(|run| run.clone().count() == FIVE)
    }

    /// A five for each four. A straight four has two, and is still one four.
    fn fours(&self) -> Vec<StoneRun> {
        let most = if self.length() == FIVE - 1 { 1 } else { 2 };
        self.fives().take(most).collect()
    }

    /// Where one more stone makes a four that can be completed at both ends, and that four.
    fn straight_fours(&self) -> impl Iterator<Item = (usize, StoneRun)> {
        self.extensions()
            .filter(|(_, row)| row.length() == FIVE - 1 && row.fives().count() == 2)
            .map(|(at, row)| (at, row.run()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{IllegalMove, Outcome, Rule},
        testing::{cell, cells, fouls, game_under},
    };

    #[test]
    fn every_forbidden_cell_is_found_and_no_other() {
        for (game, mut forbidden) in fouls() {
            let mut found = game.forbidden();
            found.sort_unstable();
            forbidden.sort_unstable();
            assert_eq!(found, forbidden, "{}", game.move_list());
        }
    }

    #[test]
    fn a_foul_is_refused_by_name_but_ends_a_recorded_game() {
        let before = "f8 a1 g8 a5 h10 a9 h9 a13";
        let mut game = game_under(Rule::Renju, 15, 5, before);
        let refusal = IllegalMove::Forbidden(FoulKind::DoubleThree);
        assert_eq!(game.play(cell("h8")), Err(refusal));
        let lines = game.foul_at(cell("h8")).unwrap().lines;
        assert_eq!(lines, [cells("f8 g8 h8"), cells("h8 h9 h10")]);

        let recorded = game_under(Rule::Renju, 15, 5, &format!("{before} h8"));
        assert_eq!(recorded.outcome(), Outcome::Won(Mark::O));
        assert_eq!(recorded.foul().unwrap().kind, FoulKind::DoubleThree);
    }
}
