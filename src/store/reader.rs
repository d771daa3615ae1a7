//! Queries. They block, so the web server's workers must not run them.

use rusqlite::{Connection, Params, Row, types::ValueRef};

use super::{
    Store, StoreError,
    columns::BadColumn,
    game_row::{self, GAMES},
    open,
};
use crate::model::SeatedGame;

/// A stored row that cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the row of {table} with {row} is damaged in {column}: {cause}")]
pub struct Damage {
    pub table: &'static str,
    /// As an SQL condition that finds it.
    pub row: String,
    pub column: &'static str,
    pub cause: String,
}

/// Where a query's rows come from. The query must select the `key` columns, which name a damaged row.
#[derive(Clone, Copy)]
pub struct Source {
    pub table: &'static str,
    pub key: &'static [&'static str],
}

impl Source {
    pub fn damage(self, row: &Row<'_>, bad: BadColumn) -> Damage {
        let condition = |&column: &&str| match row.get_ref(column) {
            Ok(ValueRef::Integer(number)) => format!("{column} = {number}"),
            Ok(ValueRef::Text(text)) => format!("{column} = '{}'", text.escape_ascii()),
            _ => format!("{column} = ?"),
        };
        let conditions: Vec<String> = self.key.iter().map(condition).collect();
        Damage {
            table: self.table,
            row: conditions.join(" AND "),
            column: bad.column,
            cause: bad.cause,
        }
    }
}

impl Store {
    /// For a query that yields one row at most.
    pub(super) fn read_one<T>(
        &self,
        source: Source,
        sql: &str,
        parameters: impl Params,
        parse: impl Fn(&Row<'_>) -> Result<T, BadColumn>,
    ) -> Result<Option<T>, StoreError> {
        Ok(self.read_all(source, sql, parameters, parse)?.pop())
    }

    pub(super) fn read_all<T>(
        &self,
        source: Source,
        sql: &str,
        parameters: impl Params,
        parse: impl Fn(&Row<'_>) -> Result<T, BadColumn>,
    ) -> Result<Vec<T>, StoreError> {
        self.with_reader(|db| {
            let mut statement = db.prepare_cached(sql)?;
            let mut rows = statement.query(parameters)?;
            let mut values = Vec::new();
            while let Some(row) = rows.next()? {
                values.push(parse(row).map_err(|bad| source.damage(row, bad))?);
            }
            Ok(values)
        })
    }

    /// For a list, which one damaged game must not stop.
    pub(super) fn read_sound_games(
        &self,
        sql: &str,
        parameters: impl Params,
    ) -> Result<Vec<SeatedGame>, StoreError> {
        let games = self.read_all(GAMES, sql, parameters, |row| Ok(self.sound_game(row)))?;
        Ok(games.into_iter().flatten().collect())
    }

    /// `None` for a damaged game, which the log names once.
    pub(super) fn sound_game(&self, row: &Row<'_>) -> Option<SeatedGame> {
        let damage = match game_row::parse(row) {
            Ok(seated) => return Some(seated),
            Err(bad) => GAMES.damage(row, bad),
        };
        if self.set_aside.lock().insert(damage.row.clone()) {
            log::error!("a game is left out of its owner's lists: {damage}");
        }
        None
    }

    fn with_reader<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let idle = self.readers.lock().pop();
        let connection = match idle {
            Some(connection) => connection,
            None => open::for_reading(&self.path)?,
        };
        let result = query(&connection)?;
        self.readers.lock().push(connection);
        Ok(result)
    }
}
