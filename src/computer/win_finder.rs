//! Finds the forced wins that a player without a search can see: those that are short enough, and whose
//! idea it knows.

use super::attention::Attention;
use crate::{
    analysis::{Idea, Motif},
    engine::{Control, Limits, Means, Player, Point, Position, Win},
};

const NODES_A_MOVE_OF_REACH: u64 = 60;

pub struct WinFinder<'a> {
    pub attention: &'a Attention,
    pub engine: &'a mut Player,
    pub control: &'a Control,
}

impl WinFinder<'_> {
    /// A win for the side to move.
    pub fn win(&mut self, position: &mut Position) -> Option<Win> {
        let reach = self.attention.skill.reach;
        let limits = Limits::nodes(NODES_A_MOVE_OF_REACH * reach as u64).under(self.control);
        for means in [Means::Fours, Means::FoursAndThrees] {
            if means == Means::FoursAndThrees && !self.knows(Idea::ThreatSequence) {
                break;
            }
            if let Some(win) = self.engine.find_win(position, means, limits.clone())
                && win.moves <= reach
                && self.understands(position, win, means)
            {
                return Some(win);
            }
        }
        None
    }

    /// In how many moves the other side is seen to win after the side to move plays `point`.
    pub fn refutation(&mut self, position: &mut Position, point: Point) -> Option<usize> {
        position.play(point);
        let win = self.win(position);
        position.undo();
        let win = win?;
        let luck = self.attention.draw(("trap", position.cell(win.first)));
        (luck < self.attention.skill.trap).then_some(win.moves)
    }

    fn understands(&self, position: &Position, win: Win, means: Means) -> bool {
        let is_long = Idea::LongSequence.fewest_moves() <= Some(win.moves);
        // A player that knows runs must also know how they end, or it would give one up half way.
        let knows_runs = self.knows(Idea::RunOfFours) || self.knows(Idea::ThreatSequence);
        let motif = Motif::of(position, position.cell(win.first), win.moves);
        match Idea::of_double_threat(motif) {
            Some(idea) => self.knows(idea) || knows_runs,
            None if motif != Motif::Sequence => true,
            None if is_long => self.knows(Idea::LongSequence),
            None if means == Means::Fours => knows_runs,
            None => self.knows(Idea::ThreatSequence),
        }
    }

    fn knows(&self, idea: Idea) -> bool {
        self.attention.ideas.contains(idea)
    }
}
