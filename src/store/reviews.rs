//! Finished reviews, as opaque text.

use super::{Commit, Store, StoreError, StoredGame};

impl Store {
    pub fn review(&self, stored: &StoredGame, format: u32) -> Result<Option<String>, StoreError> {
        let sql = "SELECT review FROM reviews WHERE game = ? AND revision = ? AND format = ?";
        self.read_one(sql, (&stored.id, stored.revision, format), |row| row.get(0))
    }

    /// Does nothing if the game has been deleted meanwhile.
    pub fn save_review(&self, stored: &StoredGame, format: u32, review: String) -> Commit<()> {
        let values = (stored.revision, format, review, stored.id.clone());
        self.writer.write(move |db| {
            db.execute(
                "INSERT OR REPLACE INTO reviews SELECT id, ?, ?, ? FROM games WHERE id = ?",
                values,
            )
            .map(drop)
        })
    }
}
