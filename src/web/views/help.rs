//! How to play.

use askama::Template;

use super::diagram::Diagram;
use crate::{
    game::{Cell, Rules},
    notation,
    web::visit::Visit,
};

#[derive(Template)]
#[template(path = "help.html")]
pub struct HelpPage<'a> {
    pub visit: &'a Visit,
}

impl HelpPage<'_> {
    fn picture(topic: &str) -> Option<Diagram> {
        let drawn = |moves: &str| {
            notation::read_moves(moves, Rules::GOMOKU)
                .ok()
                .map(|game| Diagram::thumbnail(&game))
        };
        match topic {
            "rules" => drawn("h8 h9 g7 g9 i9 i8 j10 k11 f6"),
            "tactics" => drawn("h8 h9 g8 g7 i8").map(|diagram| {
                diagram
                    .spot(Cell::new(5, 7), "good")
                    .spot(Cell::new(9, 7), "good")
            }),
            _ => None,
        }
    }
}
