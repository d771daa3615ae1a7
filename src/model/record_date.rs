//! The date of a game, as a record spells it.

use std::fmt;

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};

/// The beginnings of each month's names.
const MONTHS: [&str; 12] = [
    "jan янв",
    "feb фев",
    "mar мар",
    "apr апр",
    "may май мая",
    "jun июн",
    "jul июл",
    "aug авг",
    "sep сен",
    "oct окт",
    "nov ноя",
    "dec дек",
];

/// A day, or only the month or year where a record knows no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum RecordDate {
    Day(Date),
    Month(i16, i8),
    Year(i16),
}

impl RecordDate {
    /// As much of the date as is certain, and whether `text` says more than that. `01/02/2026` may be
    /// in either month, so it gives the year alone.
    pub fn read(text: &str) -> (Option<RecordDate>, bool) {
        let text = text.split('?').next().unwrap_or_default().to_lowercase();
        let named_month = text.split(|c: char| !c.is_alphabetic()).find_map(month);
        // In SGF a comma starts the next day of a game that took several.
        let first_day = text.split(|c| c == ',' && named_month.is_none()).next();
        let groups = first_day.unwrap_or_default();
        let groups = groups.split(|c: char| !c.is_ascii_digit());
        let mut groups: Vec<&str> = groups.filter(|it| !it.is_empty()).take(3).collect();
        if let Some(&joined) = groups.first().filter(|it| it.len() == "20260314".len()) {
            groups = vec![&joined[..4], &joined[4..6], &joined[6..]];
        }
        let Some(year_at) = groups.iter().position(|it| it.len() == 4) else {
            return (None, !groups.is_empty() || named_month.is_some());
        };
        let year = groups.remove(year_at).parse().unwrap_or_default();
        let number = |at: usize| Some(groups.get(at)?.parse::<i8>().unwrap_or(0));
        let (month, day) = match (named_month, number(0), number(1)) {
            (Some(month), day, _) => (Some(month), day),
            (None, Some(first), Some(second)) if year_at > 0 => match (first, second) {
                (month, day @ 13..) => (Some(month), Some(day)),
                (day, month) if day > 12 || day == month || text.contains('.') => {
                    (Some(month), Some(day))
                }
                _ => return (Some(RecordDate::Year(year)), true),
            },
            (None, month, day) => (month, day),
        };
        let Some(month) = month.filter(|month| (1..=12).contains(month)) else {
            return (Some(RecordDate::Year(year)), month.is_some());
        };
        match day.map(|day| Date::new(year, month, day)) {
            Some(Ok(day)) => (Some(RecordDate::Day(day)), false),
            unread => (Some(RecordDate::Month(year, month)), unread.is_some()),
        }
    }

    /// The start of its day in UTC, if it names a day.
    pub fn midnight(self) -> Option<Timestamp> {
        match self {
            RecordDate::Day(day) => TimeZone::UTC.to_timestamp(day.into()).ok(),
            RecordDate::Month(..) | RecordDate::Year(_) => None,
        }
    }
}

fn month(word: &str) -> Option<i8> {
    let is_named = |names: &str| names.split(' ').any(|start| word.starts_with(start));
    let (number, _) = (1..).zip(MONTHS).find(|(_, names)| is_named(names))?;
    Some(number)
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
        let (date, _) = RecordDate::read(&text);
        let date = date.filter(|date| date.to_string() == text);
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

    fn read(text: &str) -> (String, bool) {
        let (date, is_unclear) = RecordDate::read(text);
        (date.map(String::from).unwrap_or_default(), is_unclear)
    }

    #[test]
    fn every_spelling_of_a_day_gives_that_day() {
        for text in [
            "2026.03.14",
            "14.03.2026",
            "14/03/2026",
            "3/14/2026",
            "20260314",
            "2026-03-14,15",
            "2026-03-14 12:30",
            "14 March 2026",
            "Sat, Mar 14, 2026",
            "14 марта 2026 г.",
            "2026年3月14日",
        ] {
            assert_eq!(read(text), ("2026-03-14".into(), false), "{text}");
        }
    }

    #[test]
    fn a_date_keeps_as_much_as_is_certain_and_tells_if_there_was_more() {
        for (text, expected, is_unclear) in [
            ("2026-03,04", "2026-03", false),
            ("March 2026", "2026-03", false),
            ("2026.??.05", "2026", false),
            ("????.??.??", "", false),
            ("2026-02-30", "2026-02", true),
            ("01/02/2026", "2026", true),
            ("14.03.26", "", true),
        ] {
            assert_eq!(read(text), (expected.into(), is_unclear), "{text}");
        }
    }
}
