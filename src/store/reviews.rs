//! Finished reviews. Each holds only for the revision and the format that it was made for.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    columns::{Json, json},
    error::Result,
    pool::Store,
    rows::{Table, execute},
    writer::Commit,
};
use crate::model::SeatedGame;

const REVIEWS: Table = Table::new("reviews", &["game"]);

impl Store {
    pub fn review<Review: DeserializeOwned>(
        &self,
        seated: &SeatedGame,
        format: u32,
    ) -> Result<Option<Review>> {
        let sql = "SELECT * FROM reviews WHERE game = ? AND revision = ? AND format = ?";
        let parameters = (&seated.id, seated.revision, format);
        self.read(|db| REVIEWS.one(db, sql, parameters, |row| json(row, "review")))
    }

    /// Does nothing if the game has been deleted meanwhile.
    pub fn save_review(
        &self,
        seated: &SeatedGame,
        format: u32,
        review: impl Serialize + Send + 'static,
    ) -> Commit<()> {
        let sql = "INSERT OR REPLACE INTO reviews SELECT id, ?, ?, ? FROM games WHERE id = ?";
        let values = (seated.revision, format, Json(review), seated.id.clone());
        self.writer
            .write(move |db| execute(db, sql, values).map(drop))
    }
}
