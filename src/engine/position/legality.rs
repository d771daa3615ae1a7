//! What caro and renju add to the threats on the board: second blocks, and forbidden points.

use super::{Position, spot::Content};
use crate::{
    engine::{line::Line, point::Point, shape::Threat},
    game::{Cell, DIRECTIONS, Foul, Mark},
};

impl Position {
    /// Whether the side to move may not play `point`, which must be empty.
    #[inline(always)]
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.is_foul_for(self.turn, point)
    }

    /// Every point that the side to move may play.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.empty_points()
            .filter(|&point| !self.is_forbidden(point))
    }

    /// A point where `mark` may make two threats that no one stone stops.
    #[inline(always)]
    pub fn fork(&self, mark: Mark) -> Option<Point> {
        if self.count(mark, Threat::Fork) == 0 {
            return None;
        }
        self.forks(mark).next()
    }

    pub(super) fn forks(&self, mark: Mark) -> impl Iterator<Item = Point> {
        self.fours(mark).filter(move |&point| {
            self.threat(point, mark) == Threat::Fork && !self.is_foul_for(mark, point)
        })
    }

    /// Every way out of `Tactics::MustBlock(block)`.
    pub fn blocks(&self, block: Point) -> Vec<Point> {
        [block].into_iter().chain(self.other_block(block)).collect()
    }

    /// The second way out of `Tactics::MustBlock(block)`, which only caro can have.
    #[inline(always)]
    pub fn other_block(&self, block: Point) -> Option<Point> {
        if !self.rules().rule().has_enclosure() {
            return None;
        }
        self.caro_blocks().find(|&point| point != block)
    }

    /// The points that stop every five of the other side's: by taking it, or by closing its far end.
    pub(super) fn caro_blocks(&self) -> impl Iterator<Item = Point> {
        let other = !self.turn;
        let fives = move || {
            let fours = self.fours(other);
            fours.filter(move |&point| self.threat(point, other) == Threat::Five)
        };
        let blocks_of = move |five: Point| [Some(five), self.enclosing_point(five, other)];
        let first = fives().next().map(blocks_of).unwrap_or_default();
        first
            .into_iter()
            .flatten()
            .filter(move |&block| fives().all(|five| blocks_of(five).contains(&Some(block))))
    }

    /// A move to make in a lost position: `preferred`, unless that is forbidden.
    pub fn last_resort(&self, preferred: Point) -> Option<Point> {
        let mut points = [preferred].into_iter().chain(self.candidates());
        let near = points.find(|&point| !self.is_forbidden(point));
        near.or_else(|| self.legal_points().next())
    }

    /// A four of O's that X could block only with a foul.
    pub(super) fn foul_trap(&self) -> Option<Point> {
        self.fours(Mark::O).find(|&four| {
            let Some(block) = self.only_reply(four, Mark::O) else {
                return false;
            };
            self.may_be_foul(block) && self.foul_with(block, Some(self.cell(four))).is_some()
        })
    }

    #[inline(always)]
    pub fn is_foul_for(&self, mark: Mark, point: Point) -> bool {
        self.rules().rule().has_fouls(mark)
            && self.may_be_foul(point)
            && self.foul_with(point, None).is_some()
    }

    /// A quick test that every foul passes, and few other moves.
    fn may_be_foul(&self, point: Point) -> bool {
        let lines = self.lines(point, Mark::X);
        let mut fours = 0;
        let mut threes = 0;
        for direction in 0..DIRECTIONS.len() {
            match lines.get(direction) {
                Line::OpenFour => return true,
                Line::ClosedFour => fours += 1,
                Line::OpenThree | Line::WideThree => threes += 1,
                // No window of exactly five passes through a longer run.
                Line::Dead if self.run(point, direction, Mark::X).0 > self.grid.win_length() => {
                    return true;
                }
                _ => {}
            }
        }
        fours > 1 || threes > 1
    }

    fn foul_with(&self, point: Point, extra_o: Option<Cell>) -> Option<Foul> {
        Foul::at(self.rules(), self.cell(point), |cell| match extra_o {
            Some(extra) if extra == cell => Some(Mark::O),
            _ => self.stone(self.point(cell)),
        })
    }

    /// Where one opposing stone would close the five that `mark` makes at `five`.
    fn enclosing_point(&self, five: Point, mark: Mark) -> Option<Point> {
        let lines = self.lines(five, mark);
        let mut directions = (0..DIRECTIONS.len()).filter(|&it| lines.get(it) == Line::Five);
        let (length, ends) = self.run(five, directions.next()?, mark);
        if length > self.grid.win_length() || directions.next().is_some() {
            return None;
        }
        match ends.map(|end| self.spots[end].content) {
            [Content::Stone(_), Content::Nobody] => Some(ends[1]),
            [Content::Nobody, Content::Stone(_)] => Some(ends[0]),
            _ => None,
        }
    }

    /// The length of the unbroken run that `mark` would make at `point`, and the points beyond it.
    fn run(&self, point: Point, direction: usize, mark: Mark) -> (usize, [Point; 2]) {
        let step = self.grid.steps[direction] as isize;
        let mut length = 1;
        let ends = [-step, step].map(|step| {
            let mut end = point.offset(step);
            while self.stone(end) == Some(mark) {
                end = end.offset(step);
                length += 1;
            }
            end
        });
        (length, ends)
    }
}
