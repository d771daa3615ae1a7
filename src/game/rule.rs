//! Which lines win.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Mark;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Rule {
    /// The win length or more.
    #[default]
    Freestyle,
    /// A longer line does not win.
    Exact,
    /// Exactly the win length does not win between two opposing stones. The edge does not count as one.
    Caro,
    /// Exactly five for X, who also has fouls; five or more for O.
    Renju,
    /// Both exact and caro, as tournaments of engines play it.
    ExactCaro,
}

impl Rule {
    /// Those that people can choose.
    pub const OFFERED: [Rule; 4] = [Rule::Freestyle, Rule::Exact, Rule::Caro, Rule::Renju];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its number in the Gomocup protocol, which tournament programs also write into records.
    pub fn code(self) -> i64 {
        match self {
            Rule::Freestyle => 0,
            Rule::Exact => 1,
            Rule::Renju => 4,
            Rule::Caro => 8,
            Rule::ExactCaro => 9,
        }
    }

    pub fn from_code(code: i64) -> Option<Rule> {
        // The numbers are bits, and some programs set the one for exactly five in renju too.
        if code == Rule::Renju.code() | Rule::Exact.code() {
            return Some(Rule::Renju);
        }
        let mut rules = Rule::VARIANTS.iter().copied();
        rules.find(|rule| rule.code() == code)
    }

    /// Whether a win length of `mark`'s stones wins, given the stones just beyond its two `ends`.
    pub fn lets_win(self, mark: Mark, ends: [Option<Mark>; 2]) -> bool {
        let is_longer = ends.contains(&Some(mark));
        let is_enclosed = ends == [Some(!mark); 2];
        match self {
            Rule::Freestyle => true,
            Rule::Exact => !is_longer,
            Rule::Caro => !is_enclosed,
            Rule::Renju => mark == Mark::O || !is_longer,
            Rule::ExactCaro => !is_longer && !is_enclosed,
        }
    }

    /// Whether a line can be stopped from outside, by a stone at each end.
    pub fn has_enclosure(self) -> bool {
        matches!(self, Rule::Caro | Rule::ExactCaro)
    }

    pub fn has_fouls(self, mark: Mark) -> bool {
        self == Rule::Renju && mark == Mark::X
    }
}
