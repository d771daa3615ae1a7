//! The visitor's next puzzles, as a page and as JSON.

use askama::Template;
use serde::Serialize;

use super::{Topic, diagram::Diagram};
use crate::{
    game::Cell,
    model::GameId,
    service::{PuzzleQueue, SetPuzzle},
    web::{i18n::Phrase, views::page::Page},
};

#[derive(Template)]
#[template(path = "puzzles.html")]
pub struct PuzzlesPage<'a> {
    pub page: &'a Page,
    pub topic: Topic,
    pub queue: PuzzleQueue,
}

impl Page {
    pub fn puzzle_task(&self, set: &SetPuzzle) -> Phrase {
        self.say("puzzle-task")
            .with("mark", set.puzzle.game.turn())
            .with("count", set.puzzle.solution.wins_in)
    }
}

#[derive(Serialize)]
pub struct PuzzlesJson<'a> {
    puzzles: Vec<PuzzleJson<'a>>,
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    id: &'a str,
    size: u8,
    win_length: u8,
    rule: &'static str,
    moves: &'a [Cell],
    wins_in: usize,
    game: Option<&'a GameId>,
}

impl<'a> PuzzlesJson<'a> {
    pub fn new(queue: &'a PuzzleQueue) -> PuzzlesJson<'a> {
        let puzzles = queue.puzzles.iter().map(|(set, _)| PuzzleJson {
            id: &set.id,
            size: set.puzzle.game.rules().size(),
            win_length: set.puzzle.game.rules().win_length(),
            rule: set.puzzle.game.rules().rule().name(),
            moves: set.puzzle.game.moves(),
            wins_in: set.puzzle.solution.wins_in,
            game: set.origin.as_ref().map(|origin| &origin.game),
        });
        PuzzlesJson {
            puzzles: puzzles.collect(),
        }
    }
}
