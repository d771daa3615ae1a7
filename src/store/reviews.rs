//! Finished reviews. Each holds only for the revision and the format that it was made for.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Commit, Store, StoreError,
    columns::{Json, json},
    reader::Source,
};
use crate::model::SeatedGame;

const REVIEWS: Source = Source {
    table: "reviews",
    key: &["game"],
};

impl Store {
    pub fn review<Review: DeserializeOwned>(
        &self,
        seated: &SeatedGame,
        format: u32,
    ) -> Result<Option<Review>, StoreError> {
        let sql = "SELECT * FROM reviews WHERE game = ? AND revision = ? AND format = ?";
        let parameters = (&seated.id, seated.revision, format);
        self.read_one(REVIEWS, sql, parameters, |row| json(row, "review"))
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
        self.writer.write(move |db| {
            db.execute(sql, values)?;
            Ok(())
        })
    }
}
