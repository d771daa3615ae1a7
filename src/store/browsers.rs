//! Which players each browser holds.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    columns::{get, name},
    error::Result,
    pool::Store,
    rows::{Table, column, execute, exists},
    visitors::{self, check_holds, insert_browser, insert_player, switch_to},
    writer::Commit,
};
use crate::model::{
    BrowserId, BrowserRefusal, GameId, Name, PlayerId, Profile, SecretHash, Visitor,
};

pub const PLAYERS: Table = Table::new("players", &["id"]);

const BROWSER: &str = "
    SELECT id, turn, name, settings, seen_on, players.rowid AS age, generation, newcomers
    FROM browsers LEFT JOIN browser_players ON browser = digest LEFT JOIN players ON id = player
    WHERE digest = ?";

/// All zero and empty for a browser that has stored nothing.
#[derive(Clone, Debug, Default)]
pub struct BrowserState {
    /// A cookie of a lower generation has been signed out.
    pub generation: i64,
    pub newcomers: u32,
    /// The oldest first.
    pub players: Vec<HeldPlayer>,
    /// The players who signed this browser out from another one.
    pub signed_out: Vec<PlayerId>,
}

#[derive(Clone, Debug)]
pub struct HeldPlayer {
    pub profile: Profile,
    /// The player's last settings, as the form for a new game sends them.
    pub settings: Option<String>,
    turn: i64,
    seen_on: i64,
    age: i64,
}

impl BrowserState {
    pub fn playing(&self) -> Option<&HeldPlayer> {
        self.players.iter().max_by_key(|held| held.turn)
    }
}

/// A browser as a cookie of version 0.1.0 or 0.2.0 tells of it.
pub struct FormerBrowser {
    pub id: BrowserId,
    pub settings: String,
    pub game: Option<GameId>,
}

impl Store {
    pub fn browser(&self, browser: &BrowserId) -> Result<BrowserState> {
        self.read(|db| state_of(db, browser))
    }

    /// Keeps the player from being pruned. It writes once a day, and does not wait for that.
    pub fn note_visit(&self, held: &HeldPlayer) {
        let today = visitors::day_of(Timestamp::now());
        if held.seen_on < today {
            let values = (today, held.profile.id.clone());
            let sql = "UPDATE players SET seen_on = ? WHERE id = ?";
            drop(self.writer.write(move |db| execute(db, sql, values)));
        }
    }

    /// Signs out the copies of the browser's cookie that have a lower generation.
    pub fn raise_generation(&self, browser: &BrowserId, generation: i64) -> Commit<usize> {
        let sql = "UPDATE browsers SET generation = ?2 WHERE digest = ?1 AND generation < ?2";
        let values = (browser.digest(), generation);
        self.writer.write(move |db| execute(db, sql, values))
    }

    /// Whether the database still knows the browser only as versions 0.1.0 and 0.2.0 did.
    pub fn awaits_adoption(&self, browser: &BrowserId) -> Result<bool> {
        let sql = "SELECT 1 FROM players
            WHERE id = ? AND NOT EXISTS (SELECT 1 FROM browsers WHERE digest = ?)";
        self.read(|db| exists(db, sql, (browser.as_str(), browser.digest())))
    }

    /// Stores what only a former cookie knew. The players of the `others` join that browser,
    /// unless those cookies have been signed out.
    pub fn adopt(&self, browser: FormerBrowser, others: Vec<FormerBrowser>) -> Commit<()> {
        self.writer.write(move |db| {
            adopt(db, &browser)?;
            for other in &others {
                adopt(db, other)?;
                let sql = "INSERT OR IGNORE INTO browser_players
                    SELECT ?, player, 0 FROM browser_players JOIN browsers ON digest = browser
                    WHERE browser = ? AND turn IS NOT NULL AND generation = 0";
                execute(db, sql, (browser.id.digest(), other.id.digest()))?;
            }
            Ok(())
        })
    }

    /// Creates a player and switches to them.
    pub fn add_player(&self, visitor: Visitor, name: Option<Name>) -> Commit<()> {
        self.writer.write(move |db| {
            let mut player = visitor.player.clone();
            if visitor.newcomer.is_some() {
                visitors::admit(db, &visitor)?;
            } else {
                player = PlayerId::random();
                insert_player(db, &player)?;
                switch_to(db, &visitor.browser, &player)?;
            }
            set_name(db, &visitor.browser, &player, name)
        })
    }

    pub fn rename_player(&self, visitor: Visitor, name: Option<Name>) -> Commit<()> {
        self.writer.write(move |db| {
            visitors::admit(db, &visitor)?;
            set_name(db, &visitor.browser, &visitor.player, name)
        })
    }

    pub fn switch_player(&self, browser: BrowserId, player: PlayerId) -> Commit<()> {
        self.writer.write(move |db| {
            check_holds(db, &browser, &player)?;
            switch_to(db, &browser, &player)
        })
    }

    /// Puts the link's player on the browser, and switches to them.
    pub fn follow_link(&self, browser: BrowserId, link: SecretHash) -> Commit<()> {
        self.writer.write(move |db| {
            let linked = column(db, "SELECT id FROM players WHERE link = ?", [link])?.pop();
            let player = linked.ok_or(BrowserRefusal::VoidLink)?;
            insert_browser(db, &browser)?;
            switch_to(db, &browser, &player)?;
            note_device_change(db, &player)
        })
    }

    /// Replaces the player's device link. If the page that asked names the `version` of the devices
    /// that it showed, it replaces no link that was made since.
    pub fn set_link(&self, visitor: Visitor, link: SecretHash, version: Option<i64>) -> Commit<()> {
        self.writer.write(move |db| {
            visitors::admit(db, &visitor)?;
            let player = &visitor.player;
            let sql = "SELECT 1 FROM players WHERE id = ? AND link = ?";
            if exists(db, sql, (player, link))? {
                return Ok(());
            }
            let sql =
                "UPDATE players SET link = ? WHERE id = ? AND ifnull(devices_changed_at = ?, 1)";
            if execute(db, sql, (link, player, version))? == 0 {
                return Err(BrowserRefusal::DevicesChanged.into());
            }
            note_device_change(db, player)
        })
    }

    /// Takes the player off every other browser, and voids their link.
    pub fn sign_out_others(&self, browser: BrowserId, player: PlayerId) -> Commit<()> {
        self.writer.write(move |db| {
            check_holds(db, &browser, &player)?;
            let sql = "UPDATE browser_players SET turn = NULL WHERE player = ? AND browser != ?";
            execute(db, sql, (&player, browser.digest()))?;
            execute(db, "UPDATE players SET link = NULL WHERE id = ?", [&player])?;
            note_device_change(db, &player)
        })
    }

    /// Takes the player off this browser, unless that would leave no way to reach them.
    pub fn leave_browser(&self, visitor: Visitor) -> Commit<()> {
        let (browser, player) = (visitor.browser, visitor.player);
        self.writer.write(move |db| {
            check_holds(db, &browser, &player)?;
            let sql = "DELETE FROM browser_players WHERE browser = ? AND player = ?";
            execute(db, sql, (browser.digest(), &player))?;
            let ways_in = "SELECT 1 FROM players WHERE id = ?1 AND link IS NOT NULL
                UNION ALL SELECT 1 FROM browser_players WHERE player = ?1 AND turn IS NOT NULL";
            if !exists(db, ways_in, [&player])? {
                return Err(BrowserRefusal::LastWayIn.into());
            }
            note_device_change(db, &player)
        })
    }
}

fn state_of(db: &Connection, browser: &BrowserId) -> Result<BrowserState> {
    let rows = PLAYERS.all(db, BROWSER, [browser.digest()], |row| {
        let id: Option<PlayerId> = get(row, "id")?;
        let mut held = None;
        if let (Some(id), Some(turn)) = (id.clone(), get(row, "turn")?) {
            let name = name(row, "name")?;
            held = Some(HeldPlayer {
                profile: Profile { id, name },
                settings: get(row, "settings")?,
                turn,
                seen_on: get(row, "seen_on")?,
                age: get(row, "age")?,
            });
        }
        Ok((get(row, "generation")?, get(row, "newcomers")?, id, held))
    })?;
    let mut state = BrowserState::default();
    for (generation, newcomers, id, held) in rows {
        (state.generation, state.newcomers) = (generation, newcomers);
        match held {
            Some(held) => state.players.push(held),
            None => state.signed_out.extend(id),
        }
    }
    state.players.sort_by_key(|held| held.age);
    Ok(state)
}

/// A browser with no row held one player, whose id was the browser's own.
fn adopt(db: &Connection, browser: &FormerBrowser) -> Result<()> {
    if !insert_browser(db, &browser.id)? {
        return Ok(());
    }
    let player = PlayerId::from(browser.id.as_str());
    insert_player(db, &player)?;
    let sql = "UPDATE players SET settings = ?,
        current_game = ifnull(current_game, (SELECT id FROM games WHERE id = ?)) WHERE id = ?";
    execute(db, sql, (&browser.settings, &browser.game, &player))?;
    switch_to(db, &browser.id, &player)
}

fn set_name(
    db: &Connection,
    browser: &BrowserId,
    player: &PlayerId,
    name: Option<Name>,
) -> Result<()> {
    let wanted = Name::appearance(name.as_ref());
    let held = state_of(db, browser)?.players;
    let mut others = held.into_iter().map(|held| held.profile);
    let namesake =
        others.find(|it| it.id != *player && Name::appearance(it.name.as_ref()) == wanted);
    if let Some(namesake) = namesake.filter(|_| name.is_some()) {
        return Err(BrowserRefusal::NameTaken(namesake).into());
    }
    let sql = "UPDATE players SET name = ? WHERE id = ?";
    execute(db, sql, (name, player)).map(drop)
}

fn note_device_change(db: &Connection, player: &PlayerId) -> Result<()> {
    let sql = "UPDATE players SET devices_changed_at = max(?, devices_changed_at + 1) WHERE id = ?";
    execute(db, sql, (Timestamp::now().as_microsecond(), player)).map(drop)
}
