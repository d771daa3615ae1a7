//! What an imported game remembers of its record.

use std::fmt;

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub date: Option<RecordDate>,
    /// Whether the record named no rule, and is read as exact because it plays on past an overline.
    pub is_rule_inferred: bool,
}

/// A day, or only the month or year where a record knows no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum RecordDate {
    Day(Date),
    Month(i16, i8),
    Year(i16),
}

impl RecordDate {
    /// Reads the year first, or `14.03.2026`. `01/02/2026` is ambiguous, so it gives `None`.
    pub fn read(text: &str) -> Option<RecordDate> {
        let known = text.split(['?', ',']).next()?;
        let groups = known.split(|c: char| !c.is_ascii_digit());
        let mut groups: Vec<&str> = groups.filter(|it| !it.is_empty()).take(3).collect();
        if groups.len() == 3 && groups[2].len() == 4 && known.contains('.') {
            groups.reverse();
        }
        let year = groups.first().filter(|it| it.len() == 4)?.parse().ok()?;
        let part = |at: usize| groups.get(at)?.parse::<i8>().ok();
        let Some(month) = part(1).filter(|month| (1..=12).contains(month)) else {
            return Some(RecordDate::Year(year));
        };
        let day = part(2).and_then(|day| Date::new(year, month, day).ok());
        Some(day.map_or(RecordDate::Month(year, month), RecordDate::Day))
    }
}

impl From<Timestamp> for RecordDate {
    fn from(time: Timestamp) -> RecordDate {
        RecordDate::Day(TimeZone::UTC.to_datetime(time).date())
    }
}

impl From<RecordDate> for String {
    fn from(date: RecordDate) -> String {
        date.to_string()
    }
}

impl TryFrom<String> for RecordDate {
    type Error = String;

    fn try_from(text: String) -> Result<RecordDate, String> {
        let date = RecordDate::read(&text).filter(|date| date.to_string() == text);
        date.ok_or_else(|| format!("{text:?} is no date"))
    }
}

impl fmt::Display for RecordDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RecordDate::Day(date) => date.fmt(f),
            RecordDate::Month(year, month) => write!(f, "{year:04}-{month:02}"),
            RecordDate::Year(year) => write!(f, "{year:04}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_keeps_as_much_as_is_certain() {
        for (text, expected) in [
            ("2026.03.14", Some("2026-03-14")),
            ("14.03.2026", Some("2026-03-14")),
            ("2026-03-14,15", Some("2026-03-14")),
            ("2026-03,04", Some("2026-03")),
            ("2026-02-30", Some("2026-02")),
            ("2026.??.05", Some("2026")),
            ("????.??.??", None),
            ("01/02/2026", None),
        ] {
            let found = RecordDate::read(text).map(|date| date.to_string());
            assert_eq!(found.as_deref(), expected, "{text}");
        }
    }
}
