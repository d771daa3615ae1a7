//! What a second try's first hint says to look for. It describes the better move, so that following
//! it leads to a move that is right.

use super::{Blunder, Cause, Motif, threats::answers};
use crate::{
    engine::{Position, Threat},
    game::Game,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// The win that was missed.
    Win(Motif),
    /// A win that the review does not name, because the move also lost.
    Attack,
    /// The move stands in the way of the win that was allowed.
    Block(Motif),
    /// The move makes a threat of its own.
    Counter,
    /// The move is none of these.
    Quiet,
}

impl Blunder {
    pub fn clue(&self, game: &Game) -> Clue {
        let mut position = Position::of(&game.at(self.ply - 1));
        let blocks = answers(&mut position);
        let is_in_the_way = match &self.line {
            Some(line) if blocks.is_empty() => line.cells().contains(&self.better),
            _ => blocks.contains(&self.better),
        };
        let threat = position.threat(position.point(self.better), self.mover());
        match self.cause {
            Cause::Missed(motif) => Clue::Win(motif),
            _ if self.asks_for_win() => Clue::Attack,
            Cause::Allowed(motif) if is_in_the_way => Clue::Block(motif),
            _ if threat >= Threat::Three => Clue::Counter,
            _ => Clue::Quiet,
        }
    }
}
