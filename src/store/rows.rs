//! Running a query and parsing its rows. A row that does not parse is an error that names it.

use rusqlite::{Connection, Params, Row, types::ValueRef};

use super::{
    columns::BadColumn,
    error::{Damage, Result},
};

/// The table that a query reads. The query must select the `key` columns, which name a damaged row.
#[derive(Clone, Copy)]
pub struct Table {
    name: &'static str,
    key: &'static [&'static str],
}

impl Table {
    pub const fn new(name: &'static str, key: &'static [&'static str]) -> Table {
        Table { name, key }
    }

    /// For a query that yields one row at most.
    pub fn one<T>(
        self,
        db: &Connection,
        sql: &str,
        parameters: impl Params,
        parse: impl Fn(&Row<'_>) -> Result<T, BadColumn>,
    ) -> Result<Option<T>> {
        Ok(self.all(db, sql, parameters, parse)?.pop())
    }

    pub fn all<T>(
        self,
        db: &Connection,
        sql: &str,
        parameters: impl Params,
        parse: impl Fn(&Row<'_>) -> Result<T, BadColumn>,
    ) -> Result<Vec<T>> {
        let mut statement = db.prepare_cached(sql)?;
        let mut rows = statement.query(parameters)?;
        let mut values = Vec::new();
        while let Some(row) = rows.next()? {
            values.push(parse(row).map_err(|bad| self.damage(row, bad))?);
        }
        Ok(values)
    }

    fn damage(self, row: &Row<'_>, bad: BadColumn) -> Damage {
        let condition = |&column: &&str| match row.get_ref(column) {
            Ok(ValueRef::Integer(number)) => format!("{column} = {number}"),
            Ok(ValueRef::Text(text)) => format!("{column} = '{}'", text.escape_ascii()),
            _ => format!("{column} = ?"),
        };
        let conditions: Vec<String> = self.key.iter().map(condition).collect();
        Damage {
            table: self.name,
            row: conditions.join(" AND "),
            column: bad.column,
            cause: bad.cause,
        }
    }
}

/// Returns how many rows the statement changed.
pub fn execute(db: &Connection, sql: &str, parameters: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(parameters)?)
}

pub fn exists(db: &Connection, sql: &str, parameters: impl Params) -> Result<bool> {
    Ok(db.prepare_cached(sql)?.exists(parameters)?)
}

/// The first column of every row.
pub fn column<T: rusqlite::types::FromSql>(
    db: &Connection,
    sql: &str,
    parameters: impl Params,
) -> Result<Vec<T>> {
    let mut statement = db.prepare_cached(sql)?;
    let values = statement.query_map(parameters, |row| row.get(0))?;
    Ok(values.collect::<Result<_, _>>()?)
}
