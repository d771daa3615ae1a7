//! Reading every stored game, to find the damaged ones.

use std::path::Path;

use rusqlite::Row;
use serde::de::DeserializeOwned;

use super::{
    Damage, OpenError, check,
    columns::{BadColumn, get, optional_json},
    friend_row::COPY_SUFFIX,
    game_row::{self, GAMES},
    open,
};

/// Each row, and whether the other friend's row of the same game is there and agrees with it.
const GAMES_AND_TWINS: &str = "
    SELECT games.*, twin.id IS NOT NULL AS has_twin,
           (twin.moves, twin.revision) IS (games.moves, games.revision) AS twin_agrees
    FROM games LEFT JOIN games AS twin ON games.opponent = 'friend'
    AND twin.id = iif(instr(games.id, ?1), replace(games.id, ?1, ''), games.id || ?1)
    ORDER BY games.seq";

#[derive(Default)]
pub struct Audit {
    /// A game between friends counts once.
    pub games: usize,
    pub damaged: Vec<Damage>,
}

/// Changes nothing. A fault of the file itself, as opposed to one of a game, is an error.
pub fn audit<Remark: DeserializeOwned>(database: &Path) -> Result<Audit, OpenError> {
    let snapshot = open::in_latest_format(database)?;
    check::contents_thoroughly(&snapshot.connection)?;
    let mut statement = snapshot.connection.prepare(GAMES_AND_TWINS)?;
    let mut rows = statement.query([COPY_SUFFIX])?;
    let mut audit = Audit::default();
    while let Some(row) = rows.next()? {
        let is_copy = get::<String>(row, "id").is_ok_and(|id| id.ends_with(COPY_SUFFIX));
        audit.games += usize::from(!is_copy);
        if let Err(bad) = examine::<Remark>(row) {
            audit.damaged.push(GAMES.damage(row, bad));
        }
    }
    Ok(audit)
}

fn examine<Remark: DeserializeOwned>(row: &Row<'_>) -> Result<(), BadColumn> {
    let seated = game_row::parse(row)?;
    optional_json::<Remark>(row, "remark")?;
    if !seated.is_between_friends() || !seated.seats.are_both_held() {
        return Ok(());
    }
    if !get::<bool>(row, "has_twin")? {
        return Err(BadColumn::new("id", "the other friend's row is missing"));
    }
    if !get::<bool>(row, "twin_agrees")? {
        let cause = "the other friend's row differs";
        return Err(BadColumn::new("moves or revision", cause));
    }
    Ok(())
}
