//! A visitor's latest finished games, each with its digest once that is made.

use rusqlite::{Row, named_params};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Commit, Store, StoreError,
    columns::{Json, json},
    reader::Source,
};
use crate::model::{GameId, PlayerId, SeatedGame};

const DIGESTS: Source = Source {
    table: "digests",
    key: &["game"],
};

/// As in the history, the latest of each shelf are read, and the latest of those kept.
const LATEST: &str = "
    SELECT * FROM games WHERE seq IN (
        SELECT shelved.seq FROM totals CROSS JOIN games AS shelved ON shelved.seq IN (
            SELECT seq FROM games
            WHERE owner = totals.owner AND opponent = totals.opponent AND size = totals.size
            AND win_length = totals.win_length AND rule = totals.rule AND standing = totals.standing
            AND (:all OR counted)
            ORDER BY seq DESC LIMIT :limit)
        WHERE totals.owner = :owner AND totals.standing IN ('won', 'drawn', 'lost')
        AND (:all OR (totals.opponent NOT IN ('human', 'friend') AND totals.counted > 0))
        ORDER BY shelved.seq DESC LIMIT :limit)
    ORDER BY seq DESC";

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
        owner: &PlayerId,
        which: Finished,
        limit: u32,
    ) -> Result<Vec<SeatedGame>, StoreError> {
        let parameters = named_params! {
            ":owner": owner,
            ":all": which == Finished::All,
            ":limit": limit,
        };
        self.read_sound_games(LATEST, parameters)
    }

    pub fn digest<Digest: DeserializeOwned>(
        &self,
        game: &GameId,
        format: u32,
    ) -> Result<Option<Digest>, StoreError> {
        let sql = "SELECT * FROM digests WHERE game = ? AND format = ?";
        let parse = |row: &Row<'_>| json(row, "digest");
        self.read_one(DIGESTS, sql, (game, format), parse)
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
        self.writer.write(move |db| {
            db.execute(sql, values)?;
            Ok(())
        })
    }
}
