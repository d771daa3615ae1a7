//! The board as the engine sees it: for every empty cell, what a stone of either side would make.
//! A move costs what it touches, and is taken back from a journal.

mod candidates;
mod contempt;
mod evaluation;
mod grid;
mod legality;
mod nearness;
mod patterns;
mod spot;
mod tactics;
#[cfg(test)]
mod tests;
mod windows;
mod zobrist;

use candidates::{Candidates, Overwritten};
use contempt::Contempt;
use grid::Grid;
use nearness::Nearness;
use patterns::PatternTable;
use spot::{Change, Content, Ledger, Spot, ThreatCounts};
pub use tactics::{FORK_LENGTH, FOUR_THREE_LENGTH, LOST_LENGTH, Tactics};
use windows::WindowCounts;

use super::{
    Lines,
    evaluator::Evaluator,
    point::Point,
    shape::{Shape, ShapeTable, Threat},
    weights::Weights,
};
use crate::game::{Cell, DIRECTIONS, Game, Mark, Rule, Rules};

const LARGEST_WIDENED_WHOLE: u8 = 22;
const WIDE_MARGIN: u8 = 7;

/// What is needed to take one move back.
#[derive(Clone)]
struct Frame {
    point: Point,
    journal_length: usize,
    fours_length: usize,
    threats: [ThreatCounts; 2],
    candidates: Overwritten,
}

/// How the lines that a stone changes are worked out, which depends on the win length.
#[derive(Clone)]
enum LineReader {
    Patterns(PatternTable),
    Windows(WindowCounts),
}

#[derive(Clone)]
pub struct Position {
    grid: Grid,
    reader: LineReader,
    spots: Vec<Spot>,
    /// X's and O's.
    shape_tables: [&'static ShapeTable; 2],
    turn: Mark,
    key: u64,
    threats: [ThreatCounts; 2],
    /// Points where a side can, or once could, make a four. A move only ever adds to them.
    fours: [Vec<Point>; 2],
    candidates: Candidates,
    /// One for each stone.
    frames: Vec<Frame>,
    journal: Vec<Change>,
    weights: Weights,
    /// Made when it is first needed, since many positions are never evaluated.
    evaluator: Option<Evaluator>,
    contempt: Option<Contempt>,
    nearness: Nearness,
}

impl LineReader {
    /// The spot of a cell of the empty board.
    fn first_spot(&self, grid: &Grid, cell: Cell, shape_table: &ShapeTable) -> Spot {
        let mut patterns = [0; 4];
        let mut lines = Lines::default();
        for (direction, pattern) in patterns.iter_mut().enumerate() {
            let line = match self {
                LineReader::Patterns(table) => {
                    *pattern = table.first_pattern(grid.view(cell, direction));
                    table.lines(*pattern)[Mark::X.index()]
                }
                LineReader::Windows(_) => {
                    WindowCounts::first_line(grid, grid.rules.reach(cell, DIRECTIONS[direction]))
                }
            };
            lines = lines.with(direction, line);
        }
        Spot {
            patterns,
            lines: [lines; 2],
            shapes: [shape_table.get(lines); 2],
            point: grid.point(cell),
            content: Content::Nobody,
            listed: 0,
        }
    }
}

impl Position {
    pub fn of(game: &Game) -> Position {
        let weights = Weights::shipped(game.rules().win_length());
        Position::with_stones(game.rules(), game.stones(), game.turn(), weights)
    }

    /// A position whose stones need not have alternated. They must be on distinct cells of the board.
    pub fn with_stones(
        rules: Rules,
        stones: impl IntoIterator<Item = (Cell, Mark)>,
        turn: Mark,
        weights: Weights,
    ) -> Position {
        let mut position = Position::empty(rules, weights);
        for (cell, mark) in stones {
            position.turn = mark;
            position.play(position.point(cell));
        }
        position.turn = turn;
        position
    }

    pub fn empty(rules: Rules, weights: Weights) -> Position {
        let grid = Grid::new(rules);
        let reader = if grid.sight() <= patterns::LONGEST_SIGHT {
            LineReader::Patterns(PatternTable::new(&grid))
        } else {
            LineReader::Windows(WindowCounts::new(&grid))
        };
        Position::with_reader(grid, reader, weights)
    }

    fn with_reader(grid: Grid, reader: LineReader, weights: Weights) -> Position {
        let shape_tables = ShapeTable::for_rule(grid.rules.rule());
        let mut spots = vec![Spot::inert(Content::Edge); grid.len()];
        let mut threats = ThreatCounts::default();
        for cell in grid.rules.cells() {
            let spot = reader.first_spot(&grid, cell, shape_tables[Mark::O.index()]);
            threats.add(spot.shapes[Mark::X.index()].threat());
            spots[spot.point] = spot;
        }
        Position {
            grid,
            reader,
            spots,
            shape_tables,
            turn: Mark::X,
            key: zobrist::rules_key(grid.rules),
            threats: [threats; 2],
            fours: Default::default(),
            candidates: Candidates::new(&grid),
            frames: Vec::new(),
            journal: Vec::new(),
            weights,
            evaluator: None,
            contempt: None,
            nearness: Nearness::new(&grid),
        }
    }

    pub fn rules(&self) -> Rules {
        self.grid.rules
    }

    pub fn turn(&self) -> Mark {
        self.turn
    }

    pub fn stones(&self) -> usize {
        self.frames.len()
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

    /// The length of an array with an entry for every point.
    pub(super) fn point_limit(&self) -> usize {
        self.spots.len()
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.spots.get(point.index()).is_some_and(Spot::is_empty)
    }

    pub fn stone(&self, point: Point) -> Option<Mark> {
        match self.spots[point].content {
            Content::Stone(mark) => Some(mark),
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

    /// Whether a stone on the empty `point` could matter. In freestyle a winning line must still be able
    /// to pass through it. Under the other rules it may also close a line, or be a needed pass.
    pub fn is_live(&self, point: Point) -> bool {
        self.spots[point].shapes != [Shape::default(); 2] || self.rules().rule() != Rule::Freestyle
    }

    /// The live points near the play.
    pub fn candidates(&self) -> impl Iterator<Item = Point> {
        self.candidates
            .points(&self.grid)
            .filter(|&point| self.is_live(point))
    }

    /// Runs `work` with every cell a candidate, or on a large board every cell within `WIDE_MARGIN` of a stone.
    pub fn with_wide_candidates<T>(&mut self, work: impl FnOnce(&mut Position) -> T) -> T {
        let size = self.rules().size();
        let narrow = self.candidates.clone();
        let key = self.key();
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
        debug_assert_eq!(self.key(), key, "every move must be taken back");
        self.candidates = narrow;
        result
    }

    /// Every empty point. This costs the whole board.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.spots.len())
            .map(Point::from_index)
            .filter(|&point| self.is_empty(point))
    }

    /// The points where `mark` would make a four or better, the latest to arise first.
    pub fn fours(&self, mark: Mark) -> impl Iterator<Item = Point> {
        let listed = self.fours[mark.index()].iter().rev().copied();
        listed.filter(move |&point| self.threat(point, mark) >= Threat::Four)
    }

    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point), "{point:?} is not empty");
        let mark = self.turn;
        let before = self.spots[point];
        self.frames.push(Frame {
            point,
            journal_length: self.journal.len(),
            fours_length: self.fours[mark.index()].len(),
            threats: self.threats,
            candidates: self.candidates.take(self.grid.cell(point)),
        });
        self.spots[point] = Spot::inert(Content::Stone(mark));
        self.journal.push(Change {
            before,
            after: Default::default(),
        });
        let mut ledger = Ledger {
            mover: mark,
            shape_tables: self.shape_tables,
            threats: self.threats,
            journal: &mut self.journal,
            fours: &mut self.fours[mark.index()],
        };
        ledger.threats[0].remove(before.shapes[0].threat());
        ledger.threats[1].remove(before.shapes[1].threat());
        self.threats = match &mut self.reader {
            LineReader::Patterns(patterns) => {
                // Moved, so that the other arm's borrow does not keep the counts out of registers.
                let mut ledger = ledger;
                patterns.place(&self.grid, &mut self.spots, point, &mut ledger);
                ledger.threats
            }
            LineReader::Windows(windows) => {
                windows.place(&self.grid, &mut self.spots, point, &mut ledger);
                ledger.threats
            }
        };
        self.key ^= zobrist::stone_key(point, mark);
        self.turn = !mark;
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        debug_assert!(!self.frames.is_empty(), "there is no move to take back");
        let Some(frame) = self.frames.last() else {
            return;
        };
        let Some(mark) = self.stone(frame.point) else {
            return;
        };
        for change in &self.journal[frame.journal_length..] {
            self.spots[change.before.point] = change.before;
        }
        debug_assert!(self.is_empty(frame.point));
        self.journal.truncate(frame.journal_length);
        self.candidates.restore(&frame.candidates);
        self.fours[mark.index()].truncate(frame.fours_length);
        self.threats = frame.threats;
        if let LineReader::Windows(windows) = &mut self.reader {
            windows.remove(&self.grid, frame.point, mark);
        }
        self.key ^= zobrist::stone_key(frame.point, mark);
        self.frames.pop();
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.truncate(self.frames.len());
        }
        if let Some(contempt) = &mut self.contempt {
            contempt.truncate(self.frames.len());
        }
        self.turn = mark;
    }
}
