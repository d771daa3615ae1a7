//! What a record says besides its moves. Where a format has no field for it, it is written as free
//! text: `inarow size=15 win_length=5 resigned=o rule=renju date=2026-03-14 x="Ann" o="Bob"`.

use std::{fmt, iter};

use serde_json::Value;

use super::{RecordError, result_words, rule_words};
use crate::{
    game::{Mark, Rule},
    model::{Name, Names, RecordDate, Settlement},
};

const SIGNATURE: &str = "inarow";
/// The first number of PlayOK's `GameType` for its gomoku, which is swap2 with exactly five.
const PLAYOK_GOMOKU: &str = "61";

/// The rules that the person who imports a record gives, for wherever it does not state its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chosen {
    pub size: Option<i64>,
    pub win_length: Option<i64>,
    pub rule: Option<Rule>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub size: Option<i64>,
    pub win_length: Option<i64>,
    pub rule: Option<Rule>,
    pub settlement: Option<Settlement>,
    pub names: Names,
    pub date: Option<RecordDate>,
    /// Whether the record gives a date that cannot be read in full.
    pub is_date_unclear: bool,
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

    /// Takes a fact under any name that it goes by. Unknown facts are passed over, but an unknown
    /// value of a known one is refused. Only a rule may be unknown, if the person has `chosen` one.
    pub fn set(&mut self, key: &str, value: &str, chosen: Chosen) -> Result<(), RecordError> {
        let value = value.trim();
        let rule = |named: Result<Option<Rule>, RecordError>| match chosen.rule {
            Some(_) => named.or(Ok(chosen.rule)),
            None => named,
        };
        match key.trim().to_lowercase().as_str() {
            "size" | "размер" => {
                let (width, height) = find_size(value).unwrap_or((number(value), number(value)));
                self.set_size(width, height)?;
            }
            "gametype" => {
                let mut fields = value.split(',').map(str::trim);
                self.rule = rule(match fields.next() {
                    Some(PLAYOK_GOMOKU) => Ok(Some(Rule::Exact)),
                    _ => Err(RecordError::UnknownRule(format!("GameType {value}"))),
                })?;
                self.size = fields.next().map(number);
            }
            "win_length" | "k" => self.win_length = Some(number(value)),
            "rule" | "rules" | "правила" | "规则" => {
                self.rule = rule(rule_words::read(value))?.or(self.rule);
            }
            "date" | "дата" | "日期" => {
                (self.date, self.is_date_unclear) = RecordDate::read(value)
            }
            key if Stamp::is_result_key(key) => self.settlement = result_words::read(value)?,
            "resigned" => self.settlement = Mark::from_name(value).map(Settlement::Resigned),
            "out_of_time" => self.settlement = Mark::from_name(value).map(Settlement::OutOfTime),
            "absent" => self.settlement = Mark::from_name(value).map(Settlement::Abandoned),
            "draw" if value.eq_ignore_ascii_case("agreed") => {
                self.settlement = Some(Settlement::DrawAgreed);
            }
            side => {
                if let Some(side) = Stamp::side(side) {
                    self.names[side] = Name::fit(value);
                }
            }
        }
        Ok(())
    }

    /// `key` is in lower case.
    pub fn is_result_key(key: &str) -> bool {
        let keys = ["result", "winner", "результат", "победитель", "结果"];
        keys.contains(&key)
    }

    pub fn set_size(&mut self, width: i64, height: i64) -> Result<(), RecordError> {
        if width != height {
            return Err(RecordError::NotSquare { width, height });
        }
        self.size = Some(width);
        Ok(())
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
