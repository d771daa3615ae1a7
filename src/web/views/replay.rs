//! One position of a past game.

use askama::Template;

use super::board::Board;
use crate::{game::Game, service::StoredGame, web::visit::Visit};

#[derive(Template)]
#[template(path = "replay.html")]
pub struct Replay<'a> {
    visit: &'a Visit,
    stored: StoredGame,
    shown: Game,
}

impl<'a> Replay<'a> {
    /// Without `ply`, or past the end, it shows the final position.
    pub fn new(visit: &'a Visit, stored: StoredGame, ply: Option<usize>) -> Replay<'a> {
        Replay { visit, shown: stored.game.at(ply.unwrap_or(usize::MAX)), stored }
    }

    fn board(&self) -> Board<'_> {
        Board::new(self.visit, &self.shown, None).numbered()
    }

    fn ply(&self) -> usize {
        self.shown.moves().len()
    }

    fn length(&self) -> usize {
        self.stored.game.moves().len()
    }

    /// The name, symbol and target of each stepping control; no target where it would not move.
    fn steps(&self) -> [(&'static str, &'static str, Option<usize>); 4] {
        let (ply, length) = (self.ply(), self.length());
        [
            ("first", "«", 0),
            ("previous", "‹", ply.saturating_sub(1)),
            ("next", "›", length.min(ply + 1)),
            ("last", "»", length),
        ]
        .map(|(name, symbol, target)| (name, symbol, Some(target).filter(|&target| target != ply)))
    }
}
