//! The boards whose result under best play is known.

use super::{Rule, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownValue {
    FirstPlayerWins,
    Draw,
}

impl Rules {
    pub fn known_value(self) -> Option<KnownValue> {
        if self.rule() != Rule::Freestyle {
            return None;
        }
        match (self.size(), self.win_length()) {
            (3, 3) | (4..=5, 4) | (5..=8, 5) | (_, 8..) => Some(KnownValue::Draw),
            (4.., 3) | (6.., 4) | (15, 5) => Some(KnownValue::FirstPlayerWins),
            _ => None,
        }
    }
}
