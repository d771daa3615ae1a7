//! The board as the engine sees it: for every empty cell, what a stone of either side would make.
//! A move costs what it touches, and is taken back from a journal.

mod candidates;
mod evaluation;
mod grid;
mod patterns;
mod spot;
mod tactics;
#[cfg(test)]
mod tests;
mod windows;

use std::sync::Arc;

use candidates::{Candidates, Overwritten};
pub use evaluation::MoveFeatures;
use grid::Grid;
pub use grid::Point;
use patterns::Patterns;
use spot::{Change, Ledger, Occupant, Spot, ThreatCounts};
pub use tactics::Tactics;
use windows::Windows;

use super::{
    shape::{Lines, Shape, ShapeTable, Threat},
    weights::{Sums, Weights},
};
use crate::game::{Cell, DIRECTIONS, Game, Mark, Rules};

const LARGEST_WIDENED_WHOLE: u8 = 22;
const WIDE_MARGIN: u8 = 7;

/// What is needed to take one move back.
#[derive(Clone)]
struct Frame {
    point: Point,
    journal: usize,
    fours: usize,
    threats: [ThreatCounts; 2],
    candidates: Overwritten,
}

#[derive(Clone)]
enum Path {
    Patterns(Patterns),
    Windows(Windows),
}

#[derive(Clone)]
pub struct Position {
    grid: Grid,
    path: Path,
    spots: Vec<Spot>,
    shape_table: &'static ShapeTable,
    turn: Mark,
    key: u64,
    stones: usize,
    threats: [ThreatCounts; 2],
    /// Points where a side can, or once could, make a four. A move only ever adds to them.
    fours: [Vec<u16>; 2],
    candidates: Candidates,
    frames: Vec<Frame>,
    journal: Vec<Change>,
    weights: Arc<Weights>,
    /// The evaluation's inputs before each frame, worked out only when asked for.
    sums: Vec<[Sums; 2]>,
    nearness: Vec<u8>,
}

impl Position {
    pub fn of(game: &Game) -> Position {
        Position::with_stones(game.rules(), game.stones(), game.turn())
    }

    /// A position whose stones need not have alternated. They must be on distinct cells of the board.
    pub fn with_stones(
        rules: Rules,
        stones: impl IntoIterator<Item = (Cell, Mark)>,
        turn: Mark,
    ) -> Position {
        let mut position = Position::empty(rules, Weights::shipped(rules.win_length()));
        for (cell, mark) in stones {
            position.turn = mark;
            position.play(position.point(cell));
        }
        position.turn = turn;
        position
    }

    pub fn empty(rules: Rules, weights: Arc<Weights>) -> Position {
        let grid = Grid::new(rules);
        let path = if grid.win_length() <= patterns::LONGEST_WIN {
            Path::Patterns(Patterns::new(&grid))
        } else {
            Path::Windows(Windows::new(&grid))
        };
        Position::on_path(grid, path, weights)
    }

    fn on_path(grid: Grid, path: Path, weights: Arc<Weights>) -> Position {
        let shape_table = ShapeTable::shared();
        let (mut spots, mut threats) = (vec![Spot::default(); grid.len()], ThreatCounts::default());
        for cell in grid.rules.cells() {
            let (mut keys, mut lines) = ([0; 4], Lines::default());
            for (direction, key) in keys.iter_mut().enumerate() {
                let reach = grid.rules.reach(cell, DIRECTIONS[direction]);
                let (edges, line) = match &path {
                    Path::Patterns(patterns) => patterns.first_line(reach),
                    Path::Windows(_) => (0, Windows::first_line(&grid, reach)),
                };
                (*key, lines) = (edges, lines.with(direction, line));
            }
            let (point, shape) = (grid.point(cell), shape_table.get(lines));
            threats.add(shape.threat());
            spots[point] = Spot {
                keys,
                lines: [lines; 2],
                shapes: [shape; 2],
                point: point as u16,
                occupant: Occupant::Nobody,
                listed: 0,
            };
        }
        Position {
            grid,
            path,
            spots,
            shape_table,
            turn: Mark::X,
            key: scramble(
                u64::from(grid.rules.size()) << 40 | u64::from(grid.rules.win_length()) << 32,
            ),
            stones: 0,
            threats: [threats; 2],
            fours: Default::default(),
            candidates: Candidates::new(&grid),
            frames: Vec::new(),
            journal: Vec::new(),
            weights,
            sums: vec![Default::default()],
            nearness: evaluation::nearness_table(&grid),
        }
    }

    pub fn rules(&self) -> Rules {
        self.grid.rules
    }

    pub fn turn(&self) -> Mark {
        self.turn
    }

    pub fn stones(&self) -> usize {
        self.stones
    }

    /// Identifies the rules, the stones and the side to move.
    pub fn key(&self) -> u64 {
        self.key ^ self.turn.index() as u64
    }

    pub fn point(&self, cell: Cell) -> Point {
        self.grid.point(cell)
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.grid.cell(point)
    }

    /// One more than the highest point.
    pub fn point_limit(&self) -> usize {
        self.spots.len()
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.spots.get(point).is_some_and(Spot::is_empty)
    }

    pub fn stone(&self, point: Point) -> Option<Mark> {
        match self.spots[point].occupant {
            Occupant::Stone(mark) => Some(mark),
            _ => None,
        }
    }

    /// The move made `back` moves before the last one.
    pub fn earlier_move(&self, back: usize) -> Option<Point> {
        self.frames.iter().rev().nth(back).map(|frame| frame.point)
    }

    pub fn lines(&self, point: Point, mark: Mark) -> Lines {
        self.spots[point].lines[mark.index()]
    }

    /// What `mark` would threaten by playing `point`; `Dead` if it is taken.
    pub fn threat(&self, point: Point, mark: Mark) -> Threat {
        self.spots[point].shapes[mark.index()].threat()
    }

    /// How many empty cells offer `mark` a threat, which must be `Dead` or at least `DoubleThree`.
    #[inline(always)]
    pub fn count(&self, mark: Mark, threat: Threat) -> usize {
        self.threats[mark.index()].get(threat)
    }

    /// Whether a winning line of either side could still pass through `point`.
    pub fn is_live(&self, point: Point) -> bool {
        self.spots[point].shapes != [Shape::default(); 2]
    }

    /// The live points near the play.
    pub fn candidates(&self) -> impl Iterator<Item = Point> {
        self.candidates
            .points(&self.grid)
            .filter(|&point| self.is_live(point))
    }

    /// Runs `work` with every cell a candidate, or on a large board every cell within `WIDE_MARGIN` of a stone.
    pub fn with_wide_candidates<T>(&mut self, work: impl FnOnce(&mut Position) -> T) -> T {
        let (size, narrow) = (self.rules().size(), self.candidates.clone());
        let margin = if size <= LARGEST_WIDENED_WHOLE {
            size
        } else {
            WIDE_MARGIN
        };
        for frame in &self.frames {
            self.candidates
                .widen(self.grid.cell(frame.point), margin.into());
        }
        let result = work(self);
        self.candidates = narrow;
        result
    }

    /// Every empty point. This alone costs the whole board.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.spots.len()).filter(|&point| self.is_empty(point))
    }

    /// The points where `mark` would make a four or better, the latest to arise first.
    pub fn fours(&self, mark: Mark) -> impl Iterator<Item = Point> {
        let listed = self.fours[mark.index()]
            .iter()
            .rev()
            .map(|&point| point.into());
        listed.filter(move |&point| self.threat(point, mark) >= Threat::Four)
    }

    pub fn play(&mut self, point: Point) {
        let (mark, before) = (self.turn, self.spots[point]);
        self.frames.push(Frame {
            point,
            journal: self.journal.len(),
            fours: self.fours[mark.index()].len(),
            threats: self.threats,
            candidates: self.candidates.take(self.grid.cell(point)),
        });
        self.spots[point] = Spot {
            occupant: Occupant::Stone(mark),
            ..Spot::default()
        };
        self.journal.push(Change {
            before,
            after: Default::default(),
        });
        let mut ledger = Ledger {
            mover: mark,
            shape_table: self.shape_table,
            threats: self.threats,
            journal: &mut self.journal,
            fours: &mut self.fours[mark.index()],
        };
        ledger.threats[0].remove(before.shapes[0].threat());
        ledger.threats[1].remove(before.shapes[1].threat());
        self.threats = match &mut self.path {
            Path::Patterns(patterns) => {
                // Moved, so that the other arm's borrow does not keep the counts out of registers.
                let mut ledger = ledger;
                patterns.place(&self.grid, &mut self.spots, point, &mut ledger);
                ledger.threats
            }
            Path::Windows(windows) => {
                windows.place(&self.grid, &mut self.spots, point, &mut ledger);
                ledger.threats
            }
        };
        self.key ^= stone_key(point, mark);
        self.stones += 1;
        self.turn = !mark;
    }

    pub fn undo(&mut self) {
        let Some(frame) = self.frames.last() else {
            return;
        };
        let Some(mark) = self.stone(frame.point) else {
            return;
        };
        for change in &self.journal[frame.journal..] {
            self.spots[usize::from(change.before.point)] = change.before;
        }
        self.journal.truncate(frame.journal);
        self.candidates.restore(&frame.candidates);
        self.fours[mark.index()].truncate(frame.fours);
        self.threats = frame.threats;
        if let Path::Windows(windows) = &mut self.path {
            windows.remove(&self.grid, frame.point, mark);
        }
        self.key ^= stone_key(frame.point, mark);
        self.sums.truncate(self.frames.len());
        self.frames.pop();
        self.stones -= 1;
        self.turn = mark;
    }
}

fn stone_key(point: Point, mark: Mark) -> u64 {
    scramble((2 * point + mark.index()) as u64)
}

/// Spreads a small number over all 64 bits.
fn scramble(number: u64) -> u64 {
    let fold = |value: u64| {
        let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(number ^ 0x5851_f42d_4c95_7f2d))
}
