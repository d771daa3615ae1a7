//! Many games at once: those of an imported file, and all that a player has.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{
    Commit, Store, StoreError,
    columns::get,
    game_row::{GAMES, GameRow},
    games::insert_row,
};
use crate::model::{PlayerId, SeatedGame};

const LENGTHS: &str = "
    SELECT id, seq, min(length(moves) / 2, 10000) AS length FROM games
    WHERE owner = ? AND standing != 'replaced' ORDER BY seq";

const BETWEEN: &str = "
    SELECT * FROM games WHERE owner = ? AND standing != 'replaced' AND seq BETWEEN ? AND ?
    ORDER BY seq";

/// A game, as far as it takes to plan a file.
#[derive(Clone, Copy)]
pub struct GameLength {
    pub cursor: i64,
    pub moves: u16,
}

impl Store {
    /// All of them or none. The remark goes to the first.
    pub fn import_games(
        &self,
        games: &[SeatedGame],
        mut remark: Option<impl Serialize + Send + 'static>,
    ) -> Commit<()> {
        let rows: Vec<GameRow> = games.iter().map(GameRow::from).collect();
        self.writer.write(move |db| {
            for row in &rows {
                insert_row(db, row, remark.take())?;
            }
            Ok(())
        })
    }

    /// The player's whole history, oldest first.
    pub fn game_lengths(&self, player: &PlayerId) -> Result<Vec<GameLength>, StoreError> {
        self.read_all(GAMES, LENGTHS, [player], |row| {
            Ok(GameLength {
                cursor: get(row, "seq")?,
                moves: get(row, "length")?,
            })
        })
    }

    pub fn games_between(
        &self,
        player: &PlayerId,
        cursors: RangeInclusive<i64>,
    ) -> Result<Vec<SeatedGame>, StoreError> {
        let parameters = (player, cursors.start(), cursors.end());
        self.read_sound_games(BETWEEN, parameters)
    }
}
