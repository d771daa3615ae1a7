//! What a rating and a rival are kept for. The board's size is no part of it.

use std::fmt;

use crate::game::{Rule, Rules};

/// Sorts with the freestyle ones first, and then by win length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variant {
    pub rule: Rule,
    pub win_length: u8,
}

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Variant {
        Variant {
            rule: rules.rule(),
            win_length: rules.win_length(),
        }
    }
}

/// As in `5` or `5-renju`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Rule::Freestyle => write!(f, "{}", self.win_length),
            rule => write!(f, "{}-{}", self.win_length, rule.name()),
        }
    }
}
