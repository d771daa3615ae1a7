//! A player's own row, and deleting it.

use rusqlite::Connection;

use super::{
    browsers::PLAYERS,
    columns::{get, name},
    error::{Result, StoreError},
    games::{SideEffects, change_in},
    open,
    pool::Store,
    rows::{column, execute},
    visitors,
    writer::Commit,
};
use crate::model::{Action, Actor, GameId, PlayerId, Profile, SecretHash, Visitor};

/// How else a player can be reached than by the browser that asks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Devices {
    pub has_link: bool,
    pub other_browsers: u32,
    /// Changes whenever the link or the browsers do.
    pub version: i64,
}

impl Store {
    pub fn linked_player(&self, link: SecretHash) -> Result<Option<Profile>> {
        let sql = "SELECT id, name FROM players WHERE link = ?";
        self.read(|db| {
            PLAYERS.one(db, sql, [link], |row| {
                let (id, name) = (get(row, "id")?, name(row, "name")?);
                Ok(Profile { id, name })
            })
        })
    }

    pub fn devices(&self, player: &PlayerId) -> Result<Devices> {
        let sql = "SELECT id, link IS NOT NULL AS has_link, devices_changed_at,
                (SELECT max(count(turn) - 1, 0) FROM browser_players WHERE player = id) AS others
            FROM players WHERE id = ?";
        let found = self.read(|db| {
            PLAYERS.one(db, sql, [player], |row| {
                Ok(Devices {
                    has_link: get(row, "has_link")?,
                    other_browsers: get(row, "others")?,
                    version: get(row, "devices_changed_at")?,
                })
            })
        });
        Ok(found?.unwrap_or_default())
    }

    /// `on_commit` gets the games that the player shared with friends.
    pub fn delete_player(
        &self,
        visitor: Visitor,
        on_commit: impl FnOnce(&Vec<GameId>) + Send + 'static,
    ) -> Commit<Vec<GameId>> {
        let work = move |db: &Connection| {
            visitors::check_holds(db, &visitor.browser, &visitor.player)?;
            delete(db, &visitor.player)
        };
        self.writer.write_then(work, on_commit)
    }

    /// Deleted rows are overwritten in the database, but stay in its log until that is emptied.
    pub fn empty_log(&self) {
        if let Err(error) = open::checkpoint(&self.path) {
            log::warn!("deleted rows stay in the database's log for now: {error}");
        }
    }
}

/// Leaves the games with friends, so that none waits for the player, and returns their ids.
/// Foreign keys delete all else that the player has.
pub fn delete(db: &Connection, player: &PlayerId) -> Result<Vec<GameId>> {
    let sql = "SELECT game FROM seats WHERE player = ? AND opponent = 'friend' AND NOT has_left";
    let shared = column(db, sql, [player])?;
    for id in &shared {
        let left = change_in(db, id, |seated, now| {
            seated.apply(Actor::Person { player, seen: None }, Action::Leave, now)?;
            Ok(((), SideEffects::only(None::<()>)))
        });
        match left {
            Ok(_) | Err(StoreError::Damaged(_)) => {}
            Err(error) => return Err(error),
        }
    }
    execute(db, "DELETE FROM players WHERE id = ?", [player])?;
    Ok(shared)
}
