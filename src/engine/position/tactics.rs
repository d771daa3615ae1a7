//! What the threats on the board settle without a search. Everything here is exact.

use super::{LineReader, Position};
use crate::{
    engine::{line::Line, point::Point, shape::Threat},
    game::{DIRECTIONS, Mark, Rule},
};

// A length counts both sides' moves, up to the winning stone.
const FIVE_LENGTH: u8 = 1;
/// The length of `Tactics::Lost`: one block, then the other five.
pub const LOST_LENGTH: usize = 2;
pub const FORK_LENGTH: u8 = 3;
/// A double three has the same length.
pub const FOUR_THREE_LENGTH: u8 = 5;

/// The state of play for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    Wins {
        by: Point,
        length: u8,
    },
    /// The other side's five cannot be stopped. This is one of its cells, unless that is forbidden.
    Lost(Point),
    /// In caro, `Position::other_block` may give a second way.
    MustBlock(Point),
    Drawn,
    Open,
}

/// A four that comes with an open three.
struct FourThree {
    attack: Point,
    forced_reply: Point,
}

impl Position {
    pub fn tactics(&self) -> Tactics {
        let own = self.turn;
        let other = !own;
        if let Some(by) = self.find(own, Threat::Five) {
            return Tactics::Wins {
                by,
                length: FIVE_LENGTH,
            };
        }
        if let Some(five) = self.find(other, Threat::Five) {
            return self.facing_five(five);
        }
        if let Some(by) = self.fork(own) {
            return Tactics::Wins {
                by,
                length: FORK_LENGTH,
            };
        }
        if self.rules().rule().has_fouls(other)
            && let Some(by) = self.foul_trap()
        {
            return Tactics::Wins {
                by,
                length: FORK_LENGTH,
            };
        }
        if let Some(four_three) = self.winning_four_three(own) {
            return Tactics::Wins {
                by: four_three.attack,
                length: FOUR_THREE_LENGTH,
            };
        }
        if self.count(own, Threat::DoubleThree) > 0
            && self.threes_are_sure(own)
            && self.fours(other).next().is_none()
            && let Some(by) = self
                .candidates()
                .find(|&point| self.threat(point, own) == Threat::DoubleThree)
        {
            return Tactics::Wins {
                by,
                length: FOUR_THREE_LENGTH,
            };
        }
        if self.can_still_win(Mark::X) || self.can_still_win(Mark::O) {
            Tactics::Open
        } else {
            Tactics::Drawn
        }
    }

    fn facing_five(&self, five: Point) -> Tactics {
        let block = if self.rules().rule().has_enclosure() {
            self.caro_blocks().next()
        } else if self.count(!self.turn, Threat::Five) > 1 || self.is_forbidden(five) {
            None
        } else {
            Some(five)
        };
        match block {
            Some(block) => Tactics::MustBlock(block),
            None => self.last_resort(five).map_or(Tactics::Drawn, Tactics::Lost),
        }
    }

    /// Whether every win in two moves is one of the `Tactics`.
    pub fn shows_every_fork(&self) -> bool {
        matches!(self.rules().rule(), Rule::Freestyle | Rule::Exact)
    }

    /// Whether a four with a three, or two threes, can be called a win without playing it out. In caro
    /// there are more blocks, and X's three in renju may have no legal way on.
    fn threes_are_sure(&self, mark: Mark) -> bool {
        let rule = self.rules().rule();
        !rule.has_enclosure() && !rule.has_fouls(mark)
    }

    pub fn can_still_win(&self, mark: Mark) -> bool {
        self.count(mark, Threat::Dead) + self.stones() < self.rules().area()
    }

    /// A point where `mark` makes exactly `threat`, which must be a four or better.
    #[inline(always)]
    pub fn find(&self, mark: Mark, threat: Threat) -> Option<Point> {
        if self.count(mark, threat) == 0 {
            return None;
        }
        self.fours(mark)
            .find(|&point| self.threat(point, mark) == threat)
    }

    /// Whether the other side, given a free move, would make two winning cells at once.
    pub fn faces_fork(&self) -> bool {
        let other = !self.turn;
        self.count(other, Threat::Fork) > 0
            && (!self.rules().rule().has_fouls(other) || self.fork(other).is_some())
    }

    /// If the other side threatens a short forced win, puts in `moves` all the moves that might stop
    /// it and are legal, the mover's own fours included, and returns true. Every other move loses.
    pub fn defences(&self, moves: &mut Vec<Point>) -> bool {
        moves.clear();
        if self.faces_fork() {
            self.fork_defences(moves);
        } else if let Some(four_three) = self.winning_four_three(!self.turn) {
            self.four_three_defences(four_three, moves);
        } else {
            return false;
        }
        for four in self.fours(self.turn) {
            add_once(moves, four);
        }
        debug_assert!(moves.iter().all(|&point| self.is_empty(point)));
        if self.rules().rule().has_fouls(self.turn) {
            moves.retain(|&point| !self.is_forbidden(point));
        }
        true
    }

    /// Puts in `moves` the `defences` if there is a threat, and otherwise the candidates. True for defences.
    #[inline(always)]
    pub fn moves_to_rank(&self, moves: &mut Vec<Point>) -> bool {
        let is_defending = self.defences(moves);
        if !is_defending {
            // `for_each` turns the rows and their bits into two plain loops, which `for` does not.
            self.candidates().for_each(|point| moves.push(point));
        }
        is_defending
    }

    /// The points that block every fork at once.
    fn fork_defences(&self, moves: &mut Vec<Point>) {
        let mut forks = self.forks(!self.turn);
        if let Some(first) = forks.next() {
            self.visit_blocks(first, |point| moves.push(point));
        }
        for fork in forks {
            let mut kept = 0;
            self.visit_blocks(fork, |point| {
                if let Some(at) = moves[kept..].iter().position(|&listed| listed == point) {
                    moves.swap(kept, kept + at);
                    kept += 1;
                }
            });
            moves.truncate(kept);
        }
    }

    fn four_three_defences(&self, four_three: FourThree, moves: &mut Vec<Point>) {
        let own = self.turn;
        let other = !own;
        let FourThree {
            attack,
            forced_reply,
        } = four_three;
        moves.push(attack);
        for direction in 0..DIRECTIONS.len() {
            if self.lines(attack, other).get(direction) >= Line::OpenThree {
                let add = |point, _| moves.push(point);
                self.visit_line(attack, direction, other, Line::CrampedThree, add);
            }
        }
        // A three through the forced reply would turn that reply into a four.
        for direction in 0..DIRECTIONS.len() {
            let add = |point, _| add_once(moves, point);
            self.visit_line(forced_reply, direction, own, Line::CrampedThree, add);
        }
    }

    /// A four-three whose forced reply makes no four in return.
    fn winning_four_three(&self, mark: Mark) -> Option<FourThree> {
        if self.count(mark, Threat::FourThree) == 0 || !self.threes_are_sure(mark) {
            return None;
        }
        for attack in self.fours(mark) {
            if self.threat(attack, mark) == Threat::FourThree
                && let Some(forced_reply) = self.only_reply(attack, mark)
                && self.threat(forced_reply, !mark) < Threat::Four
            {
                return Some(FourThree {
                    attack,
                    forced_reply,
                });
            }
        }
        None
    }

    /// The point that blocks the closed four that `mark` would make at `four`, if there is just one.
    pub(super) fn only_reply(&self, four: Point, mark: Mark) -> Option<Point> {
        let lines = self.lines(four, mark);
        let direction =
            (0..DIRECTIONS.len()).find(|&direction| lines.get(direction) == Line::ClosedFour)?;
        let mut reply = four;
        let mut replies = 0;
        self.visit_line(four, direction, mark, Line::ClosedFour, |point, _| {
            reply = point;
            replies += 1;
        });
        (replies == 1).then_some(reply)
    }

    /// Visits every point whose taking may leave `fork` no longer a fork.
    fn visit_blocks(&self, fork: Point, mut visit: impl FnMut(Point)) {
        let own = self.turn;
        let other = !own;
        let lines = self.lines(fork, other);
        visit(fork);
        for direction in 0..DIRECTIONS.len() {
            if lines.get(direction) < Line::ClosedFour {
                continue;
            }
            let try_block = |point, steps| {
                let blocked = match &self.reader {
                    LineReader::Patterns(patterns) => {
                        patterns.lines_with(&self.spots[fork], direction, steps, own)[other.index()]
                    }
                    // Listing a needless defence only costs time, so every point is taken.
                    LineReader::Windows(_) => Line::Dead,
                };
                let shape = self.shape_tables[other.index()].get(lines.with(direction, blocked));
                if shape.threat() < Threat::Fork {
                    visit(point);
                }
            };
            if self.rules().rule().has_enclosure() {
                // A stone just beyond the line may close it.
                self.visit_within(
                    self.grid.sight(),
                    fork,
                    direction,
                    other,
                    Line::Dead,
                    try_block,
                );
            } else {
                self.visit_line(fork, direction, other, Line::ClosedFour, try_block);
            }
        }
    }

    /// Visits, with its distance, each empty point that shares a free window with `from` along
    /// `direction` and where `mark` would make at least `least`.
    pub fn visit_line(
        &self,
        from: Point,
        direction: usize,
        mark: Mark,
        least: Line,
        visit: impl FnMut(Point, isize),
    ) {
        let reach = self.grid.win_length() - 1;
        self.visit_within(reach, from, direction, mark, least, visit);
    }

    #[inline(always)]
    fn visit_within(
        &self,
        reach: usize,
        from: Point,
        direction: usize,
        mark: Mark,
        least: Line,
        mut visit: impl FnMut(Point, isize),
    ) {
        for sign in [-1, 1] {
            for distance in 1..reach as isize + 1 {
                let steps = sign * distance;
                let point = from.offset(steps * self.grid.steps[direction] as isize);
                let spot = &self.spots[point];
                if spot.slot(mark).is_blocked() {
                    break;
                }
                if spot.lines[mark.index()].get(direction) >= least && spot.is_empty() {
                    visit(point, steps);
                }
            }
        }
    }
}

fn add_once(moves: &mut Vec<Point>, point: Point) {
    if !moves.contains(&point) {
        moves.push(point);
    }
}
