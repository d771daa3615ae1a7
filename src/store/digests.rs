//! A player's latest finished games, each with its digest once that is made.

use rusqlite::named_params;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    columns::{Json, json},
    error::Result,
    history::from_each_bucket,
    pool::Store,
    rows::{Table, execute},
    writer::Commit,
};
use crate::model::{GameId, PlayerId, SeatedGame};

const DIGESTS: Table = Table::new("digests", &["game"]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finished {
    All,
    /// Those against the computer that belong in totals.
    Scored,
}

impl Store {
    /// Newest first.
    pub fn finished_games(
        &self,
        player: &PlayerId,
        which: Finished,
        limit: u32,
    ) -> Result<Vec<SeatedGame>> {
        let buckets = "totals.result != 'playing'
            AND (:all OR (totals.opponent NOT IN ('human', 'friend') AND totals.counted > 0))";
        let sql = from_each_bucket(buckets, "(:all OR counted)", "DESC");
        let all = which == Finished::All;
        self.sound_games(
            &sql,
            named_params! {":player": player, ":all": all, ":limit": limit},
        )
    }

    pub fn digest<Digest: DeserializeOwned>(
        &self,
        game: &GameId,
        format: u32,
    ) -> Result<Option<Digest>> {
        let sql = "SELECT * FROM digests WHERE game = ? AND format = ?";
        self.read(|db| DIGESTS.one(db, sql, (game, format), |row| json(row, "digest")))
    }

    /// Does nothing if the game has been deleted meanwhile.
    pub fn save_digest(
        &self,
        game: &GameId,
        format: u32,
        digest: impl Serialize + Send + 'static,
    ) -> Commit<()> {
        let sql = "INSERT OR REPLACE INTO digests SELECT id, ?, ? FROM games WHERE id = ?";
        let values = (format, Json(digest), game.clone());
        self.writer
            .write(move |db| execute(db, sql, values).map(drop))
    }
}
