//! A game for scripts: its record, and what a player needs to know to go on with it.

use jiff::Timestamp;
use serde::Serialize;

use crate::{
    game::Cell,
    model::{PlayerId, SeatedGame},
    notation::JsonRecord,
};

#[derive(Serialize)]
pub struct GameJson<'a> {
    #[serde(flatten)]
    record: JsonRecord<'a>,
    choosing: bool,
    forbidden: Vec<Cell>,
}

impl<'a> GameJson<'a> {
    /// With the clocks as they stand at `now`.
    pub fn at(seated: &'a SeatedGame, viewer: &PlayerId, now: Timestamp) -> GameJson<'a> {
        GameJson {
            record: JsonRecord::at(seated, viewer, now),
            choosing: seated.is_choosing(),
            forbidden: if seated.is_over() {
                Vec::new()
            } else {
                seated.game.forbidden()
            },
        }
    }
}
