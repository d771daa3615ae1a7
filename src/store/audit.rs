//! Reading every stored game, to find the damaged ones and the rows that have lost their owner.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::{
    check::{self, OpenError},
    error::StoreError,
    games::load_with_remark,
    open,
    rows::column,
};
use crate::model::GameId;

/// A seat is named by its game, which is what a host can look for.
const ORPHANS: &str = "
    SELECT format('a row of %s%s refers to a row of %s that is not there', \"table\",
        ifnull(' of the game ' || seats.game, ''), parent)
    FROM pragma_foreign_key_check AS orphans
        LEFT JOIN seats ON \"table\" = 'seats' AND seats.seq = orphans.rowid";

pub struct Audit {
    pub games: usize,
    /// One sentence for each damaged row.
    pub damaged: Vec<String>,
}

/// Changes nothing. A fault of the file itself, as opposed to one of a row, is an error.
pub fn audit<Remark: DeserializeOwned>(database: &Path) -> Result<Audit, OpenError> {
    let snapshot = open::in_latest_format(database)?;
    check::contents_thoroughly(&snapshot.connection)?;
    // One transaction, so that a running server's commits do not show halfway.
    let db = snapshot.connection.unchecked_transaction()?;
    let games: Vec<GameId> = column(&db, "SELECT id FROM games ORDER BY rowid", [])?;
    let mut damaged = Vec::new();
    for id in &games {
        match load_with_remark::<Remark>(&db, id) {
            Ok(_) => {}
            Err(StoreError::Damaged(damage)) => damaged.push(damage.to_string()),
            Err(error) => return Err(error.into()),
        }
    }
    damaged.extend(column::<String>(&db, ORPHANS, [])?);
    Ok(Audit {
        games: games.len(),
        damaged,
    })
}
