//! The search past the horizon: the estimate stands, unless there is a victory by continuous
//! fours (VCF).

use super::Search;
use crate::{
    engine::{
        line::Line,
        point::Point,
        position::{LOST_LENGTH, Tactics},
        score::{Score, win_in},
        shape::Threat,
    },
    game::DIRECTIONS,
};

const MOST_FOURS: usize = 10;

impl Search<'_> {
    pub(super) fn quiescence(&mut self, estimate: Score, beta: Score) -> Score {
        if estimate >= beta || !self.has_building_four() {
            return estimate;
        }
        let position = &*self.position;
        let own = position.turn();
        let start = self.fours.len();
        for four in position.fours(own) {
            if position.threat(four, own) >= Threat::FourPlus {
                self.fours.push(four);
            }
        }
        self.try_fours(start, MOST_FOURS).unwrap_or(estimate)
    }

    /// Whether the side to move has a four that also builds on another line. No other four can start a
    /// VCF.
    #[inline(always)]
    fn has_building_four(&self) -> bool {
        let position = &*self.position;
        let own = position.turn();
        position.count(own, Threat::FourPlus) + position.count(own, Threat::FourThree) > 0
    }

    /// Tries the fours stacked from `start` on, and takes them off the stack.
    fn try_fours(&mut self, start: usize, fours_left: usize) -> Option<Score> {
        let mut stacked = start..self.fours.len();
        let win = stacked.find_map(|at| self.win_after_four(self.fours[at], fours_left));
        self.fours.truncate(start);
        win
    }

    fn win_after_four(&mut self, four: Point, fours_left: usize) -> Option<Score> {
        if fours_left == 0 || self.position.is_forbidden(four) || !self.budget.spend() {
            return None;
        }
        self.position.play(four);
        let win = match self.position.tactics() {
            Tactics::Lost(_) => Some(win_in(self.ply() + LOST_LENGTH)),
            Tactics::MustBlock(block) => self.win_after_blocks(block, four, fours_left - 1),
            _ => None,
        };
        self.position.undo();
        win
    }

    fn win_after_blocks(&mut self, block: Point, four: Point, fours_left: usize) -> Option<Score> {
        let win = self.win_after_block(block, four, fours_left)?;
        match self.position.other_block(block) {
            Some(other) => Some(win.min(self.win_after_block(other, four, fours_left)?)),
            None => Some(win),
        }
    }

    fn win_after_block(&mut self, block: Point, four: Point, fours_left: usize) -> Option<Score> {
        self.position.play(block);
        let own = self.position.turn();
        let win = match self.position.tactics() {
            Tactics::Wins { length, .. } => Some(win_in(self.ply() + usize::from(length))),
            Tactics::MustBlock(next) if self.position.threat(next, own) >= Threat::Four => {
                self.win_after_four(next, fours_left)
            }
            Tactics::Open => self.follow_up(four, fours_left),
            _ => None,
        };
        self.position.undo();
        win
    }

    /// Goes on only with fours that the last one helped, which keeps unrelated fours from multiplying.
    fn follow_up(&mut self, last: Point, fours_left: usize) -> Option<Score> {
        if !self.has_building_four() {
            return None;
        }
        let position = &*self.position;
        let own = position.turn();
        let start = self.fours.len();
        for direction in 0..DIRECTIONS.len() {
            position.visit_line(last, direction, own, Line::CrampedThree, |point, _| {
                if position.threat(point, own) >= Threat::FourPlus {
                    self.fours.push(point);
                }
            });
        }
        self.try_fours(start, fours_left)
    }
}
