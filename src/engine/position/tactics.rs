//! What the threats on the board settle without a search. Everything here is exact.

use super::{Path, Point, Position};
use crate::{
    engine::{
        line::{Line, Slot},
        shape::Threat,
    },
    game::Mark,
};

/// The state of play for the side to move. Lengths count both sides' moves up to the winning stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    Wins {
        by: Point,
        length: u8,
    },
    /// The other side has two winning cells; this is one of them.
    Lost(Point),
    MustBlock(Point),
    Drawn,
    Open,
}

impl Position {
    pub fn tactics(&self) -> Tactics {
        let (own, other) = (self.turn, !self.turn);
        if let Some(by) = self.find(own, Threat::Five) {
            return Tactics::Wins { by, length: 1 };
        }
        if let Some(block) = self.find(other, Threat::Five) {
            let double = self.count(other, Threat::Five) > 1;
            return if double {
                Tactics::Lost(block)
            } else {
                Tactics::MustBlock(block)
            };
        }
        if let Some(by) = self.find(own, Threat::Fork) {
            return Tactics::Wins { by, length: 3 };
        }
        if let Some((by, _)) = self.winning_four_three(own) {
            return Tactics::Wins { by, length: 5 };
        }
        if self.count(own, Threat::DoubleThree) > 0
            && self.fours(other).next().is_none()
            && let Some(by) = self
                .candidates()
                .find(|&point| self.threat(point, own) == Threat::DoubleThree)
        {
            return Tactics::Wins { by, length: 5 };
        }
        if Mark::BOTH.into_iter().any(|mark| self.can_still_win(mark)) {
            Tactics::Open
        } else {
            Tactics::Drawn
        }
    }

    pub fn can_still_win(&self, mark: Mark) -> bool {
        self.count(mark, Threat::Dead) + self.stones < self.rules().area()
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
        self.count(!self.turn, Threat::Fork) > 0
    }

    /// If the other side threatens a short forced win, puts in `moves` all the moves that might stop
    /// it, the mover's own fours included, and returns true. Every other move loses.
    pub fn defences(&self, moves: &mut Vec<Point>) -> bool {
        let (own, other) = (self.turn, !self.turn);
        moves.clear();
        if self.faces_fork() {
            let mut forks = self
                .fours(other)
                .filter(|&point| self.threat(point, other) == Threat::Fork);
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
        } else if let Some((attack, forced_reply)) = self.winning_four_three(other) {
            moves.push(attack);
            for direction in 0..4 {
                if self.lines(attack, other).get(direction) >= Line::OpenThree {
                    self.visit_line(attack, direction, other, Line::CrampedThree, |point, _| {
                        moves.push(point)
                    });
                }
            }
            // A three through the forced reply would turn that reply into a four.
            for direction in 0..4 {
                self.visit_line(
                    forced_reply,
                    direction,
                    own,
                    Line::CrampedThree,
                    |point, _| add_once(moves, point),
                );
            }
        } else {
            return false;
        }
        self.fours(own).for_each(|point| add_once(moves, point));
        true
    }

    /// A four with an open three whose forced reply makes no four in return, and that reply.
    fn winning_four_three(&self, mark: Mark) -> Option<(Point, Point)> {
        if self.count(mark, Threat::FourThree) == 0 {
            return None;
        }
        self.fours(mark)
            .filter(|&point| self.threat(point, mark) == Threat::FourThree)
            .find_map(|attack| {
                let direction = (0..4).find(|&direction| {
                    self.lines(attack, mark).get(direction) == Line::ClosedFour
                })?;
                let (mut reply, mut replies) = (attack, 0);
                self.visit_line(attack, direction, mark, Line::ClosedFour, |point, _| {
                    (reply, replies) = (point, replies + 1)
                });
                (replies == 1 && self.threat(reply, !mark) < Threat::Four)
                    .then_some((attack, reply))
            })
    }

    /// Visits every point whose taking may leave `fork` no longer a fork.
    fn visit_blocks(&self, fork: Point, mut visit: impl FnMut(Point)) {
        let (own, other) = (self.turn, !self.turn);
        let lines = self.lines(fork, other);
        visit(fork);
        for direction in (0..4).filter(|&direction| lines.get(direction) >= Line::ClosedFour) {
            self.visit_line(fork, direction, other, Line::ClosedFour, |point, steps| {
                let blocked = match &self.path {
                    Path::Patterns(patterns) => {
                        patterns.lines_with(&self.spots[fork], direction, steps, own)[other.index()]
                    }
                    // Too many defences only cost time.
                    Path::Windows(_) => Line::Dead,
                };
                if self
                    .shape_table
                    .get(lines.with(direction, blocked))
                    .threat()
                    < Threat::Fork
                {
                    visit(point);
                }
            });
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
        mut visit: impl FnMut(Point, isize),
    ) {
        for sign in [-1, 1] {
            for steps in (1..self.grid.win_length() as isize).map(|distance| sign * distance) {
                let point = from.wrapping_add_signed(steps * self.grid.steps[direction] as isize);
                let spot = &self.spots[point];
                if spot.slot(mark) == Slot::Blocked {
                    break;
                }
                if spot.lines[mark.index()].get(direction) >= least {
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
