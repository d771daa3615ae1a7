//! The end of a line: the estimate, unless a run of fours wins outright.

use super::Search;
use crate::engine::{
    line::Line,
    point::Point,
    position::Tactics,
    score::{Score, win_in},
    shape::Threat,
};

const LONGEST_RUN: usize = 10;

impl Search<'_> {
    pub(super) fn leaf(&mut self, estimate: Score, beta: Score) -> Score {
        if estimate >= beta || !self.sees_runs_of_fours {
            return estimate;
        }
        let (own, start) = (self.position.turn(), self.fours.len());
        let position = &*self.position;
        if position.count(own, Threat::FourPlus) + position.count(own, Threat::FourThree) == 0 {
            return estimate;
        }
        self.fours.extend(
            position
                .fours(own)
                .filter(|&point| position.threat(point, own) >= Threat::FourPlus),
        );
        self.try_fours(start, LONGEST_RUN).unwrap_or(estimate)
    }

    /// Tries the fours stacked from `start` on, and takes them off the stack.
    fn try_fours(&mut self, start: usize, left: usize) -> Option<Score> {
        let win =
            (start..self.fours.len()).find_map(|at| self.win_after_four(self.fours[at], left));
        self.fours.truncate(start);
        win
    }

    fn win_after_four(&mut self, four: Point, left: usize) -> Option<Score> {
        if left == 0 || !self.budget.spend() {
            return None;
        }
        let own = self.position.turn();
        self.position.play(four);
        let win = match self.position.tactics() {
            Tactics::Lost(_) => Some(win_in(self.ply() + 2)),
            Tactics::MustBlock(block) => {
                self.position.play(block);
                let win = match self.position.tactics() {
                    Tactics::Wins { length, .. } => Some(win_in(self.ply() + usize::from(length))),
                    Tactics::MustBlock(next) if self.position.threat(next, own) >= Threat::Four => {
                        self.win_after_four(next, left - 1)
                    }
                    Tactics::Open => self.follow_up(four, left - 1),
                    _ => None,
                };
                self.position.undo();
                win
            }
            _ => None,
        };
        self.position.undo();
        win
    }

    /// Goes on only with fours that the last one helped, which keeps unrelated fours from multiplying.
    fn follow_up(&mut self, last: Point, left: usize) -> Option<Score> {
        let (position, start) = (&*self.position, self.fours.len());
        let own = position.turn();
        if position.count(own, Threat::FourPlus) + position.count(own, Threat::FourThree) == 0 {
            return None;
        }
        for direction in 0..4 {
            position.visit_line(last, direction, own, Line::CrampedThree, |point, _| {
                if position.threat(point, own) >= Threat::FourPlus {
                    self.fours.push(point);
                }
            });
        }
        self.try_fours(start, left)
    }
}
