//! The board as the engine sees it: for every empty cell, what a stone of either side would make.
//! A move costs what it touches, and is taken back from a journal.

mod evaluation;
mod grid;
mod patterns;
mod tactics;
#[cfg(test)]
mod tests;
mod windows;

use std::sync::Arc;

pub use evaluation::MoveFeatures;
use grid::Grid;
pub use grid::Point;
use patterns::Patterns;
pub use tactics::Standing;
use windows::Windows;

use super::{
    line::{Line, Slot},
    shape::{Lines, Shape, ShapeTable, Threat},
    weights::{Sums, Weights},
};
use crate::game::{Cell, Game, Mark, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Occupant {
    Nobody,
    Stone(Mark),
    Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    lines: [Lines; 2],
    shapes: [Shape; 2],
    occupant: Occupant,
    /// Whether the point is in each side's list of fours.
    listed: [bool; 2],
    /// Whether the point is in the list of candidates, or may never be.
    candidate: bool,
}

impl Spot {
    fn is_empty(&self) -> bool {
        self.occupant == Occupant::Nobody
    }

    fn slot(&self, mark: Mark) -> Slot {
        match self.occupant {
            Occupant::Nobody => Slot::Empty,
            Occupant::Stone(owner) if owner == mark => Slot::Own,
            _ => Slot::Blocked,
        }
    }
}

#[derive(Clone, Copy)]
struct LineUpdate {
    point: u16,
    direction: u8,
    lines: [Line; 2],
}

#[derive(Clone, Copy)]
struct Change {
    point: u16,
    before: Spot,
    after: [Shape; 2],
}

/// What is needed to take one move back.
#[derive(Clone, Copy)]
struct Frame {
    point: Point,
    journal: usize,
    candidates: usize,
    fours: [usize; 2],
    threats: [[u16; 16]; 2],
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
    /// How many empty cells offer each side each threat.
    threats: [[u16; 16]; 2],
    /// Points where a side can, or once could, make a four. Like `candidates`, it only grows with a move.
    fours: [Vec<u16>; 2],
    /// Points near stones or on their lines; some have since been taken.
    candidates: Vec<u16>,
    neighbourhood: [isize; 32],
    frames: Vec<Frame>,
    journal: Vec<Change>,
    updates: Vec<LineUpdate>,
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
    pub fn with_stones(rules: Rules, stones: impl IntoIterator<Item = (Cell, Mark)>, turn: Mark) -> Position {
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
        let edge = Spot {
            lines: Default::default(),
            shapes: Default::default(),
            occupant: Occupant::Edge,
            listed: [false; 2],
            candidate: true,
        };
        let (mut spots, mut threats) = (vec![edge; grid.len()], [0; 16]);
        for cell in grid.rules.cells() {
            let lines = (0..4).fold(Lines::default(), |lines, direction| {
                let [line, _] = match &path {
                    Path::Patterns(patterns) => patterns.lines_at(&grid, cell, direction),
                    Path::Windows(_) => Windows::first_lines(&grid, cell, direction),
                };
                lines.with(direction, line)
            });
            let shape = shape_table.get(lines);
            threats[shape.threat() as usize] += 1;
            spots[grid.point(cell)] = Spot {
                lines: [lines; 2],
                shapes: [shape; 2],
                occupant: Occupant::Nobody,
                candidate: false,
                ..edge
            };
        }
        let (size, win_length) = (grid.rules.size(), grid.rules.win_length());
        let mut position = Position {
            grid,
            path,
            spots,
            shape_table,
            turn: Mark::X,
            key: scramble(u64::from(size) << 40 | u64::from(win_length) << 32),
            stones: 0,
            threats: [threats; 2],
            fours: Default::default(),
            candidates: Vec::new(),
            neighbourhood: neighbourhood(&grid),
            frames: Vec::new(),
            journal: Vec::new(),
            updates: vec![
                LineUpdate { point: 0, direction: 0, lines: [Line::Dead; 2] };
                8 * grid.win_length()
            ],
            weights,
            sums: vec![Default::default()],
            nearness: evaluation::nearness_table(&grid),
        };
        // On a small board no cell is too far away to matter.
        let from_the_start = |cell: &Cell| size <= 8 || cell.distance(grid.rules.centre()) == 0;
        grid.rules.cells().filter(from_the_start).for_each(|cell| position.add_candidate(grid.point(cell)));
        position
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

    pub fn count(&self, mark: Mark, threat: Threat) -> usize {
        self.threats[mark.index()][threat as usize].into()
    }

    /// Whether a winning line of either side could still pass through `point`.
    pub fn is_live(&self, point: Point) -> bool {
        self.spots[point].shapes != [Shape::default(); 2]
    }

    /// The live points near the play.
    pub fn candidates(&self) -> impl Iterator<Item = Point> {
        self.candidates.iter().map(|&point| point.into()).filter(|&point| self.is_live(point))
    }

    /// Every empty point. This alone costs the whole board.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.spots.len()).filter(|&point| self.is_empty(point))
    }

    /// The points where `mark` would make a four or better, the latest to arise first.
    pub fn fours(&self, mark: Mark) -> impl Iterator<Item = Point> {
        let listed = self.fours[mark.index()].iter().rev().map(|&point| point.into());
        listed.filter(move |&point| self.threat(point, mark) >= Threat::Four)
    }

    pub fn play(&mut self, point: Point) {
        let mark = self.turn;
        self.frames.push(Frame {
            point,
            journal: self.journal.len(),
            candidates: self.candidates.len(),
            fours: [self.fours[0].len(), self.fours[1].len()],
            threats: self.threats,
        });
        self.reshape(point, Default::default());
        self.spots[point].occupant = Occupant::Stone(mark);
        // A taken point has no shape, but it is not an empty dead one either.
        self.threats.iter_mut().for_each(|counts| counts[Threat::Dead as usize] -= 1);

        let updated = match &mut self.path {
            Path::Patterns(patterns) => {
                patterns.place(&self.grid, &self.spots, point, mark, &mut self.updates)
            }
            Path::Windows(windows) => windows.place(&self.grid, &self.spots, point, mark, &mut self.updates),
        };
        for at in 0..updated {
            let LineUpdate { point, direction, lines } = self.updates[at];
            let (point, before) = (point.into(), self.spots[usize::from(point)].lines);
            self.reshape(point, [0, 1].map(|side| before[side].with(direction.into(), lines[side])));
            // Only the mover's threats can have grown.
            let threat = self.threat(point, mark);
            if threat >= Threat::ClosedThree {
                self.add_candidate(point);
                if threat >= Threat::Four
                    && !std::mem::replace(&mut self.spots[point].listed[mark.index()], true)
                {
                    self.fours[mark.index()].push(point as u16);
                }
            }
        }
        for offset in self.neighbourhood {
            self.add_candidate(point.wrapping_add_signed(offset));
        }
        self.key ^= stone_key(point, mark);
        self.stones += 1;
        self.turn = !mark;
    }

    pub fn undo(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        let Some(mark) = self.stone(frame.point) else { return };
        for change in &self.journal[frame.journal..] {
            self.spots[usize::from(change.point)] = change.before;
        }
        self.journal.truncate(frame.journal);
        for point in self.candidates.drain(frame.candidates..) {
            self.spots[usize::from(point)].candidate = false;
        }
        self.fours[mark.index()].truncate(frame.fours[mark.index()]);
        self.threats = frame.threats;
        self.sums.truncate(self.frames.len() + 1);
        match &mut self.path {
            Path::Patterns(patterns) => patterns.remove(&self.grid, frame.point, mark),
            Path::Windows(windows) => windows.remove(&self.grid, frame.point, mark),
        }
        self.key ^= stone_key(frame.point, mark);
        self.stones -= 1;
        self.turn = mark;
    }

    #[inline(always)]
    fn reshape(&mut self, point: Point, lines: [Lines; 2]) {
        let spot = &mut self.spots[point];
        let after = lines.map(|lines| self.shape_table.get(lines));
        self.journal.push(Change { point: point as u16, before: *spot, after });
        for (side, counts) in self.threats.iter_mut().enumerate() {
            counts[spot.shapes[side].threat() as usize] -= 1;
            counts[after[side].threat() as usize] += 1;
        }
        (spot.lines, spot.shapes) = (lines, after);
    }

    #[inline(always)]
    fn add_candidate(&mut self, point: Point) {
        if !self.spots[point].candidate {
            self.spots[point].candidate = true;
            self.candidates.push(point as u16);
        }
    }
}

/// Two cells around a stone, and a third along its lines.
fn neighbourhood(grid: &Grid) -> [isize; 32] {
    let mut offsets = (-3..=3_isize).flat_map(|up| (-3..=3_isize).map(move |across| (across, up))).filter(
        |&(across, up)| match across.abs().max(up.abs()) {
            0 => false,
            3 => across % 3 == 0 && up % 3 == 0,
            _ => true,
        },
    );
    std::array::from_fn(|_| offsets.next().map_or(0, |(across, up)| grid.offset(across, up)))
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
