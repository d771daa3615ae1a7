//! What a record says besides its moves. Where a format has no field for it, it is written as free
//! text: `inarow size=15 win_length=5 resigned=o rule=renju date=2026-03-14 x="Ann" o="Bob"`.

use std::{fmt, iter};

use serde_json::Value;

use super::RecordError;
use crate::{
    game::{Mark, Rule},
    model::{Name, Names, RecordDate, Settlement},
};

const SIGNATURE: &str = "inarow";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub size: Option<i64>,
    pub win_length: Option<i64>,
    pub rule: Option<Rule>,
    pub settlement: Option<Settlement>,
    pub names: Names,
    pub date: Option<RecordDate>,
}

impl Stamp {
    /// Whether `text` has a stamp that this program wrote.
    pub fn is_ours(text: &str) -> bool {
        let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
        words.any(|word| word.eq_ignore_ascii_case(SIGNATURE)) && text.contains('=')
    }

    /// The board and rule alone.
    pub fn setting(&self) -> Stamp {
        Stamp {
            size: self.size,
            win_length: self.win_length,
            rule: self.rule,
            ..Stamp::default()
        }
    }

    /// The same record with the players on the other sides.
    pub fn swap_sides(&mut self) {
        self.names = self.names.swapped();
        if let Some(Settlement::Stated(Some(winner))) = &mut self.settlement {
            *winner = !*winner;
        }
    }

    /// Takes a fact under any name that it goes by. Unknown ones are passed over.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), RecordError> {
        let value = value.trim();
        let name = || Name::fit(value);
        match key.trim().to_lowercase().as_str() {
            "size" | "размер" => {
                let (width, height) = find_size(value).unwrap_or((number(value), number(value)));
                self.set_size(width, height)?;
            }
            // PlayOK's kind of game, and then the size.
            "gametype" => self.size = value.split(',').nth(1).map(number),
            "win_length" | "k" => self.win_length = Some(number(value)),
            "rule" | "rules" | "правила" => self.rule = Stamp::rule(value).or(self.rule),
            "date" | "дата" => self.date = RecordDate::read(value),
            "result" | "результат" => self.settlement = Stamp::result(value),
            "resigned" => self.settlement = Mark::from_name(value).map(Settlement::Resigned),
            "out_of_time" => self.settlement = Mark::from_name(value).map(Settlement::OutOfTime),
            "absent" => self.settlement = Mark::from_name(value).map(Settlement::Abandoned),
            "draw" if value.eq_ignore_ascii_case("agreed") => {
                self.settlement = Some(Settlement::DrawAgreed);
            }
            side => match Stamp::side(side) {
                Some(Mark::X) => self.names.x = name(),
                Some(Mark::O) => self.names.o = name(),
                None => {}
            },
        }
        Ok(())
    }

    /// For this program's own fields. Other programs name rules that are not of this game at all.
    pub fn set_strictly(&mut self, key: &str, value: &str) -> Result<(), RecordError> {
        if key == "rule" && Stamp::rule(value).is_none() {
            return Err(RecordError::UnknownRule(value.into()));
        }
        self.set(key, value)
    }

    pub fn set_size(&mut self, width: i64, height: i64) -> Result<(), RecordError> {
        if width != height {
            return Err(RecordError::NotSquare { width, height });
        }
        self.size = Some(width);
        Ok(())
    }

    pub fn rule(text: &str) -> Option<Rule> {
        let text = text.to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphabetic());
        let by_word = |word: &str| match word {
            "rif" | "рэндзю" | "рендзю" => Some(Rule::Renju),
            "standard" => Some(Rule::Exact),
            _ => word.parse().ok(),
        };
        text.parse().ok().or_else(|| words.find_map(by_word))
    }

    pub fn result(text: &str) -> Option<Settlement> {
        let winner = match text.to_lowercase().replace([':', '–', '—'], "-").as_str() {
            "1-0" | "x" => Some(Mark::X),
            "0-1" | "o" => Some(Mark::O),
            "1/2-1/2" | "0.5-0.5" | "½-½" | "draw" => None,
            _ => return None,
        };
        Some(Settlement::Stated(winner))
    }

    /// `word` is in lower case.
    pub fn side(word: &str) -> Option<Mark> {
        match word {
            "x" | "b" | "black" | "х" | "крестики" | "чёрные" | "черные" | "黑" => {
                Some(Mark::X)
            }
            "o" | "w" | "white" | "о" | "нолики" | "белые" | "白" => Some(Mark::O),
            _ => None,
        }
    }
}

/// A garbled number becomes zero, which the rules refuse.
fn number(text: &str) -> i64 {
    let word = text.split_whitespace().next().unwrap_or_default();
    word.trim_end_matches(".0").parse().unwrap_or(0)
}

/// Each `key=value` or `key="value"` among other words, with the key in lower case.
pub fn pairs(mut text: &str) -> impl Iterator<Item = (String, String)> {
    let is_separator = |c: char| c.is_whitespace() || ",;\"".contains(c);
    iter::from_fn(move || {
        let (before, after) = text.split_once('=')?;
        let key = before.rsplit(is_separator).next()?.to_lowercase();
        let mut strings = serde_json::Deserializer::from_str(after).into_iter::<String>();
        let (value, length) = match after.starts_with('"').then(|| strings.next()) {
            Some(Some(Ok(quoted))) => (quoted, strings.byte_offset()),
            _ => {
                let bare = after.split(is_separator).next()?;
                (bare.into(), bare.len())
            }
        };
        text = &after[length..];
        Some((key, value))
    })
}

/// The first `15x15` or `15 × 15` among the words of `line`.
pub fn find_size(line: &str) -> Option<(i64, i64)> {
    let is_break = |c: char| !c.is_alphanumeric();
    let parts: Vec<&str> = line.split(['x', 'X', '×', 'х', 'Х']).collect();
    parts.windows(2).find_map(|around| {
        let width = around[0].trim_end().rsplit(is_break).next()?;
        let height = around[1].trim_start().split(is_break).next()?;
        Some((width.parse().ok()?, height.parse().ok()?))
    })
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SIGNATURE)?;
        if let Some(size) = self.size {
            write!(f, " size={size}")?;
        }
        if let Some(win_length) = self.win_length {
            write!(f, " win_length={win_length}")?;
        }
        match self.settlement {
            Some(Settlement::Resigned(loser)) => write!(f, " resigned={}", loser.name())?,
            Some(Settlement::DrawnOnTime(_)) => f.write_str(" result=draw")?,
            Some(Settlement::DrawAgreed) => f.write_str(" draw=agreed")?,
            Some(Settlement::OutOfTime(loser)) => write!(f, " out_of_time={}", loser.name())?,
            Some(Settlement::Abandoned(loser)) => write!(f, " absent={}", loser.name())?,
            Some(Settlement::Stated(winner)) => {
                write!(f, " result={}", winner.map_or("draw", Mark::name))?;
            }
            None => {}
        }
        if let Some(rule) = self.rule {
            write!(f, " rule={}", rule.name())?;
        }
        if let Some(date) = self.date {
            write!(f, " date={date}")?;
        }
        for mark in Mark::BOTH {
            if let Some(name) = &self.names[mark] {
                write!(f, " {}={}", mark.name(), Value::from(name.as_str()))?;
            }
        }
        Ok(())
    }
}
