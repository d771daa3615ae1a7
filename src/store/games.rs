//! Storing a new game, and the one commit in which any game changes.
//!
//! A remark is the service's note on a game's present position. The store keeps it as JSON.

use jiff::Timestamp;
use rusqlite::{Connection, Params};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    clocks,
    columns::optional_json,
    error::{Result, StoreError},
    game_row::{self, GAMES},
    learning::{LessonBook, schedule_training},
    pool::Store,
    ratings,
    rows::{column, execute, exists},
    visitors,
    writer::Commit,
};
use crate::model::{GameId, Opening, PlayerId, SeatedGame, Visitor};

const LATEST_IN_PLAY: &str = "
    SELECT game FROM seats
    WHERE player = ? AND opponent = ? AND size = ? AND win_length = ? AND rule = ? AND result = 'playing'
    ORDER BY seq DESC LIMIT 1";

/// What a change did to a game.
pub struct Changed<T> {
    pub before: SeatedGame,
    pub after: SeatedGame,
    /// What the change itself returned.
    pub value: T,
}

#[derive(Debug, Default)]
pub struct LoadedGames {
    pub sound: Vec<SeatedGame>,
    pub damaged: Vec<GameId>,
}

/// What a change asks the store to write beside the game.
pub struct SideEffects<Remark> {
    pub remark: Option<Remark>,
    /// The player whose current game this becomes.
    pub mover: Option<PlayerId>,
    pub rematch: Option<SeatedGame>,
}

impl<Remark> SideEffects<Remark> {
    pub fn only(remark: Option<Remark>) -> Self {
        SideEffects {
            remark,
            mover: None,
            rematch: None,
        }
    }
}

impl Store {
    pub fn game(&self, id: &GameId) -> Result<Option<SeatedGame>> {
        self.read(|db| game_row::load(db, id, Timestamp::now()))
    }

    pub fn game_with_remark<Remark: DeserializeOwned>(
        &self,
        id: &GameId,
    ) -> Result<Option<(SeatedGame, Option<Remark>)>> {
        self.read(|db| load_with_remark(db, id))
    }

    /// The game that `player` last started or moved in, unless it is deleted or damaged.
    pub fn current_game(&self, player: &PlayerId) -> Result<Option<SeatedGame>> {
        let sql = "SELECT current_game FROM players WHERE id = ? AND current_game IS NOT NULL";
        Ok(self.sound_games(sql, [player])?.pop())
    }

    /// Stores a new game as the visitor's current one, and `settings` as their last ones.
    pub fn insert_game(
        &self,
        visitor: Visitor,
        seated: SeatedGame,
        settings: Option<String>,
    ) -> Commit<()> {
        self.writer.write(move |db| {
            visitors::admit(db, &visitor)?;
            unlist_duplicate(db, &visitor.player, &seated)?;
            save(db, None, &seated, None::<()>)?;
            let sql =
                "UPDATE players SET current_game = ?, settings = ifnull(?, settings), seen_on = ?
                WHERE id = ?";
            let today = visitors::day_of(seated.created_at);
            execute(db, sql, (&seated.id, settings, today, &visitor.player)).map(drop)
        })
    }

    /// Stores all of the games or none. The remark goes to the first.
    pub fn import_games(
        &self,
        visitor: Visitor,
        games: Vec<SeatedGame>,
        mut remark: Option<impl Serialize + Send + 'static>,
    ) -> Commit<()> {
        self.writer.write(move |db| {
            visitors::admit(db, &visitor)?;
            for seated in &games {
                save(db, None, seated, remark.take())?;
            }
            let sql = "UPDATE players SET seen_on = ? WHERE id = ?";
            let today = visitors::day_of(Timestamp::now());
            execute(db, sql, (today, &visitor.player)).map(drop)
        })
    }

    /// Loads a game, runs `change` on it and stores the result, all in one transaction. So two
    /// changes never race, and an error from `change` stores nothing.
    ///
    /// `newcomer` is created first, if they are given. `on_commit` runs on the writer's thread.
    pub fn change_game<T, E, Remark>(
        &self,
        id: GameId,
        newcomer: Option<Visitor>,
        change: impl FnOnce(&mut SeatedGame, Timestamp) -> Result<(T, SideEffects<Remark>), E>
        + Send
        + 'static,
        on_commit: impl FnOnce(&Changed<T>) + Send + 'static,
    ) -> Commit<Changed<T>, E>
    where
        T: Send + 'static,
        E: From<StoreError> + Send + 'static,
        Remark: Serialize,
    {
        let work = move |db: &Connection| {
            if let Some(newcomer) = &newcomer {
                visitors::admit(db, newcomer)?;
            }
            change_in(db, &id, change)
        };
        self.writer.write_then(work, on_commit)
    }

    pub fn has_seat(&self, game: &GameId, player: &PlayerId) -> Result<bool> {
        let sql = "SELECT 1 FROM seats WHERE game = ? AND player = ?";
        self.read(|db| exists(db, sql, (game, player)))
    }

    /// Takes a game that cannot be read from one player. It is deleted once nobody else holds it.
    pub fn delete_seats(&self, game: GameId, player: PlayerId) -> Commit<()> {
        let sql = "DELETE FROM seats WHERE game = ? AND player = ?";
        self.writer
            .write(move |db| execute(db, sql, (game, player)).map(drop))
    }

    /// The games whose ids a query yields, in its order. A damaged game must not stop a list, so it
    /// is left out, and the log names it once.
    pub(super) fn sound_games(
        &self,
        sql: &str,
        parameters: impl Params,
    ) -> Result<Vec<SeatedGame>> {
        Ok(self
            .load_all(self.read(|db| column(db, sql, parameters))?)?
            .sound)
    }

    pub(super) fn load_all(&self, ids: Vec<GameId>) -> Result<LoadedGames> {
        let mut games = LoadedGames::default();
        for id in ids {
            match self.game(&id) {
                Ok(seated) => games.sound.extend(seated),
                Err(StoreError::Damaged(damage)) => {
                    if self.logged_damage.lock().insert(damage.row.clone()) {
                        log::error!("a game is left out of its player's lists: {damage}");
                    }
                    games.damaged.push(id);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(games)
    }
}

pub fn load_with_remark<Remark: DeserializeOwned>(
    db: &Connection,
    id: &GameId,
) -> Result<Option<(SeatedGame, Option<Remark>)>> {
    let now = Timestamp::now();
    GAMES.one(db, game_row::SELECT, [id], |row| {
        Ok((game_row::parse(row, now)?, optional_json(row, "remark")?))
    })
}

pub fn change_in<T, E: From<StoreError>, Remark: Serialize>(
    db: &Connection,
    id: &GameId,
    change: impl FnOnce(&mut SeatedGame, Timestamp) -> Result<(T, SideEffects<Remark>), E>,
) -> Result<Changed<T>, E> {
    let now = Timestamp::now();
    let before = game_row::load(db, id, now)?.ok_or(StoreError::NoSuchGame)?;
    let mut after = before.clone();
    after.apply_time(now);
    let (value, effects) = change(&mut after, now)?;
    if after.is_deserted() {
        execute(db, "DELETE FROM games WHERE id = ?", [id])?;
    } else if after != before || effects.remark.is_some() {
        if after.deadline().is_some() {
            clocks::beat(db, now)?;
        }
        save(db, Some(&before), &after, effects.remark)?;
    }
    if let Some(mover) = &effects.mover {
        make_current(db, mover, id)?;
    }
    if let Some(rematch) = &effects.rematch {
        save(db, None, rematch, None::<()>)?;
        let players = [rematch.seats.x.person(), rematch.seats.o.person()];
        for player in players.into_iter().flatten() {
            make_current(db, player, &rematch.id)?;
        }
    }
    Ok(Changed {
        before,
        after,
        value,
    })
}

/// The commit that ends a game also rates it and makes it due for training, so each happens once.
fn save(
    db: &Connection,
    before: Option<&SeatedGame>,
    seated: &SeatedGame,
    remark: Option<impl Serialize>,
) -> Result<()> {
    game_row::save(db, before, seated, remark)?;
    if let (Some(player), Some(bot)) = (seated.creator(), seated.bot())
        && !before.is_some_and(SeatedGame::is_over)
    {
        ratings::rate(db, player, seated)?;
        if let Some(book) = LessonBook::of(bot).filter(|_| seated.is_for_training()) {
            schedule_training(db, &seated.id, player, book)?;
        }
    }
    Ok(())
}

fn make_current(db: &Connection, player: &PlayerId, game: &GameId) -> Result<()> {
    let sql = "UPDATE players SET current_game = ?2 WHERE id = ?1 AND current_game IS NOT ?2";
    execute(db, sql, (player, game)).map(drop)
}

/// A double click starts two games. If the player's previous game of this kind began the same way
/// and was never touched, it leaves the history. Its link still works.
fn unlist_duplicate(db: &Connection, player: &PlayerId, new: &SeatedGame) -> Result<()> {
    let rules = new.game.rules();
    let (size, win_length, rule) = (rules.size(), rules.win_length(), rules.rule());
    let bucket = (player, new.options.opponent, size, win_length, rule);
    let Some(id) = column::<GameId>(db, LATEST_IN_PLAY, bucket)?.pop() else {
        return Ok(());
    };
    let Ok(Some(old)) = game_row::load(db, &id, new.created_at) else {
        return Ok(());
    };
    // A first move that was sent with the start belongs to it. The computer's reply does not.
    let first_moves = old
        .undo_point(old.side_for(player))
        .map_or(old.given, |ply| ply + 1);
    let began_alike =
        old.given == new.given && old.game.moves()[..first_moves] == *new.game.moves();
    // No two balanced games begin with the same stones.
    let is_alike = began_alike || new.options.opening == Opening::Balanced;
    if !old.touched && old.options.opening == new.options.opening && is_alike {
        execute(db, "UPDATE seats SET result = NULL WHERE game = ?", [&id])?;
    }
    Ok(())
}
