//! Which players each browser holds. A change checks, in its own commit, that the browser may make it.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row};

use super::{
    Commit, Store, StoreError,
    columns::{BadColumn, get},
    players,
    reader::Source,
};
use crate::model::{
    Browser, BrowserId, BrowserRefusal, Digest, MOST_PLAYERS, Name, PlayerId, Presence, Profile,
};

pub type Verdict = Result<(), BrowserRefusal>;

const PLAYERS: Source = Source {
    table: "players",
    key: &["id"],
};

/// Every request with a cookie asks this. The second row only tells that there are others.
const PRESENCE: &str = "
    SELECT id, name, settings FROM browsers
    LEFT JOIN browser_players ON browser = digest LEFT JOIN players ON id = player
    WHERE digest = ? ORDER BY turn DESC LIMIT 2";

const HELD: &str = "
    SELECT id, name FROM browser_players JOIN players ON id = player
    WHERE browser = ? ORDER BY players.rowid";

const SWITCH: &str = "
    INSERT OR REPLACE INTO browser_players (browser, turn, player)
    SELECT ?1, ifnull(max(turn), 0) + 1, ?2 FROM browser_players WHERE browser = ?1";

impl Store {
    pub fn presence(&self, browser: &BrowserId) -> Result<Presence, StoreError> {
        let rows = self.read_all(PLAYERS, PRESENCE, [browser.digest()], |row| {
            match get::<Option<PlayerId>>(row, "id")? {
                Some(_) => Ok(Some((parse(row)?, get(row, "settings")?))),
                None => Ok(None),
            }
        })?;
        let has_others = rows.len() > 1;
        Ok(match rows.into_iter().next() {
            None => Presence::Unregistered,
            Some(None) => Presence::Nobody,
            Some(Some((profile, settings))) => Presence::Playing {
                profile,
                settings,
                has_others,
            },
        })
    }

    /// The oldest first; none for a browser that is not registered.
    pub fn players_of(&self, browser: &BrowserId) -> Result<Vec<Profile>, StoreError> {
        self.read_all(PLAYERS, HELD, [browser.digest()], parse)
    }

    pub fn linked_player(&self, link: Digest) -> Result<Option<Profile>, StoreError> {
        let sql = "SELECT id, name FROM players WHERE link = ?";
        self.read_one(PLAYERS, sql, [link], parse)
    }

    pub fn has_link(&self, player: &PlayerId) -> Result<bool, StoreError> {
        let sql = "SELECT id FROM players WHERE id = ? AND link IS NOT NULL";
        Ok(self.read_one(PLAYERS, sql, [player], |_| Ok(()))?.is_some())
    }

    /// Unless settings that were asked for later are there already.
    pub fn save_settings(&self, player: &PlayerId, settings: String, at: Timestamp) -> Commit<()> {
        let sql = "UPDATE players SET settings = ?2, settings_at = ?3
                   WHERE id = ?1 AND settings_at <= ?3";
        let values = (player.clone(), settings, at.as_microsecond());
        self.writer.write(move |db| {
            db.prepare_cached(sql)?.execute(values)?;
            Ok(())
        })
    }

    /// Makes a player, and switches to them.
    pub fn add_player(&self, browser: Browser, new: Profile) -> Commit<Verdict> {
        self.writer.write(move |db| {
            let digest = register(db, &browser)?;
            if is_full(db, digest)? {
                return Ok(Err(BrowserRefusal::Full));
            }
            let sql = "INSERT INTO players (id, name) VALUES (?, ?)";
            db.execute(sql, (&new.id, &new.name))?;
            db.execute(SWITCH, (digest, &new.id))?;
            Ok(Ok(()))
        })
    }

    /// Adds the link's player to the browser, and switches to them.
    pub fn follow_link(&self, browser: Browser, link: Digest) -> Commit<Verdict> {
        self.writer.write(move |db| {
            let sql = "SELECT id FROM players WHERE link = ?";
            let Some(player) = db.query_row(sql, [link], |row| row.get(0)).optional()? else {
                return Ok(Err(BrowserRefusal::VoidLink));
            };
            let digest = register(db, &browser)?;
            if !holds(db, digest, &player)? && is_full(db, digest)? {
                return Ok(Err(BrowserRefusal::Full));
            }
            db.execute(SWITCH, (digest, &player))?;
            Ok(Ok(()))
        })
    }

    pub fn switch_player(&self, browser: Browser, player: &PlayerId) -> Commit<Verdict> {
        let digest = browser.id.digest();
        self.change_player(browser, player, move |db, player| {
            db.execute(SWITCH, (digest, player))
        })
    }

    pub fn rename_player(
        &self,
        browser: Browser,
        player: &PlayerId,
        name: Option<Name>,
    ) -> Commit<Verdict> {
        self.change_player(browser, player, move |db, player| {
            db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))
        })
    }

    pub fn set_link(&self, browser: Browser, player: &PlayerId, link: Digest) -> Commit<Verdict> {
        self.change_player(browser, player, move |db, player| {
            db.execute("UPDATE players SET link = ? WHERE id = ?", (link, player))
        })
    }

    pub fn delete_player(&self, browser: Browser, player: &PlayerId) -> Commit<Verdict> {
        self.change_player(browser, player, players::erase)
    }

    /// Gives the browser's players to `successor` too, and takes `player` from every browser but
    /// that one. Doing the same again changes nothing, and is no error.
    pub fn sign_out_others(
        &self,
        browser: Browser,
        player: Option<PlayerId>,
        successor: &BrowserId,
    ) -> Commit<Verdict> {
        let successor = successor.digest();
        self.writer.write(move |db| {
            if is_registered(db, successor)? {
                return Ok(Ok(()));
            }
            let digest = register(db, &browser)?;
            let player = match player {
                Some(player) if holds(db, digest, &player)? => player,
                _ => return Ok(Err(BrowserRefusal::NotHere)),
            };
            db.execute("INSERT INTO browsers VALUES (?)", [successor])?;
            let copy = "INSERT INTO browser_players
                        SELECT ?, turn, player FROM browser_players WHERE browser = ?";
            db.execute(copy, (successor, digest))?;
            let sign_out = "DELETE FROM browser_players WHERE player = ? AND browser != ?";
            db.execute(sign_out, (&player, successor))?;
            db.execute("UPDATE players SET link = NULL WHERE id = ?", [&player])?;
            Ok(Ok(()))
        })
    }

    /// Makes one browser of two that a newcomer became. Two founders become one player, unless
    /// the twin's has been registered, and so may be known elsewhere.
    pub fn merge_browsers(&self, heir: Browser, twin: Browser) -> Commit<()> {
        debug_assert_ne!(heir.id, twin.id);
        self.writer.write(move |db| {
            let digest = heir.id.digest();
            let founder = heir.id.founder();
            let has_founder = !is_registered(db, digest)? || holds(db, digest, &founder)?;
            if has_founder && !is_registered(db, twin.id.digest())? {
                return players::hand_over(db, &founder, &twin.id.founder());
            }
            register(db, &heir)?;
            let twins_players: Vec<PlayerId> = db
                .prepare("SELECT player FROM browser_players WHERE browser = ? ORDER BY turn")?
                .query_map([register(db, &twin)?], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            for player in twins_players {
                if !is_full(db, digest)? {
                    db.execute(SWITCH, (digest, player))?;
                }
            }
            Ok(())
        })
    }

    fn change_player<T>(
        &self,
        browser: Browser,
        player: &PlayerId,
        change: impl FnOnce(&Connection, &PlayerId) -> rusqlite::Result<T> + Send + 'static,
    ) -> Commit<Verdict> {
        let player = player.clone();
        self.writer.write(move |db| {
            if !holds(db, register(db, &browser)?, &player)? {
                return Ok(Err(BrowserRefusal::NotHere));
            }
            change(db, &player)?;
            Ok(Ok(()))
        })
    }
}

/// Stores what until now only the cookie said. Yields the browser's key.
fn register(db: &Connection, browser: &Browser) -> rusqlite::Result<Digest> {
    let digest = browser.id.digest();
    let is_new = db.execute("INSERT OR IGNORE INTO browsers VALUES (?)", [digest])? > 0;
    if is_new && let Some(founder) = &browser.founder {
        let player = browser.id.founder();
        let sql = "INSERT OR IGNORE INTO players (id, settings) VALUES (?, ?)";
        db.execute(sql, (&player, &founder.settings))?;
        db.execute(SWITCH, (digest, &player))?;
        if let Some(game) = &founder.game {
            let sql = "INSERT OR IGNORE INTO current_games (player, game) VALUES (?, ?)";
            db.execute(sql, (&player, game))?;
        }
    }
    Ok(digest)
}

fn is_registered(db: &Connection, browser: Digest) -> rusqlite::Result<bool> {
    db.prepare("SELECT 1 FROM browsers WHERE digest = ?")?
        .exists([browser])
}

fn holds(db: &Connection, browser: Digest, player: &PlayerId) -> rusqlite::Result<bool> {
    db.prepare("SELECT 1 FROM browser_players WHERE browser = ? AND player = ?")?
        .exists((browser, player))
}

fn is_full(db: &Connection, browser: Digest) -> rusqlite::Result<bool> {
    let sql = "SELECT count(*) FROM browser_players WHERE browser = ?";
    let count: u32 = db.query_row(sql, [browser], |row| row.get(0))?;
    Ok(count as usize >= MOST_PLAYERS)
}

fn parse(row: &Row<'_>) -> Result<Profile, BadColumn> {
    Ok(Profile {
        id: get(row, "id")?,
        name: get(row, "name")?,
    })
}
