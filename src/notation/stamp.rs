//! What other formats have no field for, written where their readers expect free text:
//! `inarow size=15 win_length=5 resigned=o`, or with `draw=agreed`.

use std::fmt;

use super::Assumed;
use crate::{
    game::{Mark, Rules, RulesError},
    model::Settlement,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub size: Option<i64>,
    pub win_length: Option<i64>,
    pub settlement: Option<Settlement>,
}

impl Stamp {
    pub fn of(rules: Rules, settlement: Option<Settlement>) -> Stamp {
        Stamp {
            size: Some(rules.size().into()),
            win_length: Some(rules.win_length().into()),
            settlement,
        }
    }

    /// `None` if `text` states nothing.
    pub fn find(text: &str) -> Option<Stamp> {
        let mut stamp = Stamp::default();
        let words = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
        for (key, value) in words.filter_map(|word| word.split_once('=')) {
            // A garbled number becomes zero, which the rules refuse.
            let number = Some(value.parse().unwrap_or(0));
            match key.to_ascii_lowercase().as_str() {
                "size" => stamp.size = number,
                "win_length" | "k" => stamp.win_length = number,
                "resigned" => stamp.settlement = Mark::from_name(value).map(Settlement::Resigned),
                "out_of_time" => {
                    stamp.settlement = Mark::from_name(value).map(Settlement::OutOfTime)
                }
                "absent" => stamp.settlement = Mark::from_name(value).map(Settlement::Abandoned),
                "draw" if value.eq_ignore_ascii_case("agreed") => {
                    stamp.settlement = Some(Settlement::DrawAgreed)
                }
                _ => {}
            }
        }
        if stamp == Stamp::default() {
            None
        } else {
            Some(stamp)
        }
    }

    pub fn rules(self, assumed: Assumed) -> Result<Rules, RulesError> {
        let size = self.size.or(assumed.size);
        let win_length = self.win_length.or(assumed.win_length);
        Rules::with_default(size.unwrap_or(Rules::GOMOKU.size().into()), win_length)
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("inarow")?;
        if let Some(size) = self.size {
            write!(f, " size={size}")?;
        }
        if let Some(win_length) = self.win_length {
            write!(f, " win_length={win_length}")?;
        }
        match self.settlement {
            Some(Settlement::Resigned(loser)) => write!(f, " resigned={}", loser.name()),
            Some(Settlement::OutOfTime(loser)) => write!(f, " out_of_time={}", loser.name()),
            Some(Settlement::Abandoned(loser)) => write!(f, " absent={}", loser.name()),
            Some(Settlement::DrawAgreed) => f.write_str(" draw=agreed"),
            None => Ok(()),
        }
    }
}
