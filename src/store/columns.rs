//! How the game's types are written in columns.

use rusqlite::{
    Row, ToSql,
    types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, Type, ValueRef},
};

use super::{GameId, PlayerId, Standing};
use crate::game::{Cell, Mark, Opponent, Rules};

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
                read(value.as_str()?).ok_or(FromSqlError::InvalidType)
            }
        }
    };
}

text_column!(GameId, |id| &id.0, |text| Some(GameId(text.to_owned())));
text_column!(PlayerId, |id| &id.0, |text| Some(PlayerId(text.to_owned())));
text_column!(Mark, |mark| mark.name(), Mark::from_name);
text_column!(Opponent, |opponent| opponent.name(), Opponent::from_name);
text_column!(Standing, |standing| standing.name(), Standing::from_name);

pub fn pack_cells(cells: &[Cell]) -> Vec<u8> {
    cells
        .iter()
        .flat_map(|cell| [cell.column, cell.row])
        .collect()
}

pub fn unpack_cells(bytes: &[u8]) -> Vec<Cell> {
    bytes
        .chunks_exact(2)
        .map(|pair| Cell::new(pair[0], pair[1]))
        .collect()
}

/// The `size` and `win_length` columns of a row.
pub fn rules(row: &Row<'_>) -> rusqlite::Result<Rules> {
    Rules::new(row.get("size")?, row.get("win_length")?).map_err(invalid)
}

/// The error for a stored value that the game's rules refuse.
pub fn invalid(cause: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Blob, Box::new(cause))
}
