//! How values are written in columns, and read back. A value that does not parse is an error.

use std::fmt::Display;

use rusqlite::{
    Row, ToSql,
    types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    game::{Cell, Mark, Rule, Rules},
    model::{GameId, Name, Opponent, PlayerId, PlayerResult, Variant},
};

/// What is wrong with a row. The reader adds which row it is.
pub struct BadColumn {
    pub column: &'static str,
    pub cause: String,
}

impl BadColumn {
    pub fn new(column: &'static str, cause: impl Display) -> BadColumn {
        BadColumn {
            column,
            cause: cause.to_string(),
        }
    }
}

pub fn get<T: FromSql>(row: &Row<'_>, column: &'static str) -> Result<T, BadColumn> {
    let value = row
        .get_ref(column)
        .map_err(|error| BadColumn::new(column, error))?;
    T::column_result(value).map_err(|error| BadColumn::new(column, error))
}

pub fn json<T: DeserializeOwned>(row: &Row<'_>, column: &'static str) -> Result<T, BadColumn> {
    let Json(value) = get(row, column)?;
    Ok(value)
}

pub fn optional_json<T: DeserializeOwned>(
    row: &Row<'_>,
    column: &'static str,
) -> Result<Option<T>, BadColumn> {
    let value: Option<Json<T>> = get(row, column)?;
    Ok(value.map(|Json(value)| value))
}

/// Unlike rusqlite's own `bool`, this does not take any number for true.
pub fn flag(row: &Row<'_>, column: &'static str) -> Result<bool, BadColumn> {
    match get::<i64>(row, column)? {
        0 => Ok(false),
        1 => Ok(true),
        other => Err(BadColumn::new(column, format!("{other} is not 0 or 1"))),
    }
}

/// A name in which nothing can be seen is no name.
pub fn name(row: &Row<'_>, column: &'static str) -> Result<Option<Name>, BadColumn> {
    let text: Option<String> = get(row, column)?;
    Name::read(&text.unwrap_or_default()).map_err(|error| BadColumn::new(column, error))
}

pub fn rules(row: &Row<'_>) -> Result<Rules, BadColumn> {
    let size = get(row, "size")?;
    let win_length = get(row, "win_length")?;
    Rules::new(size, win_length)
        .map_err(|error| BadColumn::new("size or win_length", error))?
        .under(get(row, "rule")?)
        .map_err(|error| BadColumn::new("rule", error))
}

pub fn variant(row: &Row<'_>) -> Result<Variant, BadColumn> {
    Ok(Variant {
        rule: get(row, "rule")?,
        win_length: get(row, "win_length")?,
    })
}

/// A column that holds a `T` as JSON. The store need not know the type, only that serde does.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match serde_json::to_string(&self.0) {
            Ok(text) => Ok(text.into()),
            Err(error) => Err(rusqlite::Error::ToSqlConversionFailure(error.into())),
        }
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Json<T>> {
        serde_json::from_str(value.as_str()?)
            .map(Json)
            .map_err(FromSqlError::other)
    }
}

/// Moves as a blob, two bytes each: column and row.
pub struct Moves(pub Vec<Cell>);

impl ToSql for Moves {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let bytes = self.0.iter().flat_map(|cell| [cell.column, cell.row]);
        Ok(bytes.collect::<Vec<u8>>().into())
    }
}

impl FromSql for Moves {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Moves> {
        let (pairs, []) = value.as_blob()?.as_chunks() else {
            return Err(FromSqlError::Other("it ends in half a move".into()));
        };
        let cells = pairs.iter().map(|&[column, row]| Cell::new(column, row));
        Ok(Moves(cells.collect()))
    }
}

macro_rules! text_column {
    ($type:ty, $write:expr, $read:expr) => {
        impl ToSql for $type {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                let write: fn(&$type) -> &str = $write;
                Ok(write(self).into())
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<$type> {
                let read: fn(&str) -> Option<$type> = $read;
                let text = value.as_str()?;
                read(text).ok_or_else(|| FromSqlError::Other(format!("{text:?} is unknown").into()))
            }
        }
    };
}

text_column!(GameId, GameId::as_str, |text| Some(text.into()));
text_column!(PlayerId, PlayerId::as_str, |text| Some(text.into()));
text_column!(Mark, |mark| mark.name(), Mark::from_name);
text_column!(Name, Name::as_str, |text| Name::read(text).ok()?);
text_column!(Opponent, |it| it.name(), |text| text.parse().ok());
text_column!(Rule, |rule| rule.name(), |text| text.parse().ok());
text_column!(PlayerResult, |it| it.name(), |text| text.parse().ok());
