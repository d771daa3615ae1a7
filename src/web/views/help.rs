//! How to play.

use askama::Template;

use super::{diagram::Diagram, rule_help::Explanation};
use crate::{
    game::{Cell, Rules},
    notation,
    web::views::page::Page,
};

#[derive(Template)]
#[template(path = "help.html")]
pub struct HelpPage<'a> {
    pub page: &'a Page,
}

fn picture(moves: &str) -> Option<Diagram> {
    let game = notation::read_moves(moves, Rules::GOMOKU).ok()?;
    Some(Diagram::thumbnail(&game))
}

impl HelpPage<'_> {
    fn five_in_a_row() -> Option<Diagram> {
        picture("h8 h9 g7 g9 i9 i8 j10 k11 f6")
    }

    /// With the two cells that block it picked out.
    fn open_three() -> Option<Diagram> {
        let diagram = picture("h8 h9 g8 g7 i8")?
            .spot(Cell::new(5, 7), "good")
            .spot(Cell::new(9, 7), "good");
        Some(diagram)
    }
}
