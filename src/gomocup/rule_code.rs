//! The numbers that `INFO rule` gives to the rules.

use strum::VariantArray;

use crate::game::Rule;

/// Yixin-Board's number for renju. In the protocol itself it means a continuous game.
const YIXIN_RENJU: i64 = 2;
/// Renju with the bit for exactly five set too.
const EXACT_RENJU: i64 = 5;

pub fn rule_code(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Exact => 1,
        Rule::Renju => 4,
        Rule::Caro => 8,
        Rule::ExactCaro => 9,
    }
}

pub fn rule_of_code(code: i64, is_yixin: bool) -> Option<Rule> {
    if code == EXACT_RENJU || (code == YIXIN_RENJU && is_yixin) {
        return Some(Rule::Renju);
    }
    let mut rules = Rule::VARIANTS.iter().copied();
    rules.find(|&rule| rule_code(rule) == code)
}
