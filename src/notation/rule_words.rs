//! The names that people and other programs give to the rules.

use super::RecordError;
use crate::game::Rule;

const FREESTYLE: &str = "freestyle free fastgame свободные свободное 无禁手 無禁手";
const EXACT: &str = "exact exactly standard ровно стандарт стандартные";
const CARO: &str = "caro каро";
/// With the names of its opening rules, which no other game has.
const RENJU: &str = "renju rif yamaguchi soosõrv soosorv soosyrv taraguchi tarannikov sakata \
    рэндзю рендзю 连珠 連珠 有禁手";
/// These say nothing about which lines win.
const NEUTRAL: &str = "gomoku гомоку 五子棋 rule rules правила style opening swap pro long five x";
const ANY_FIVE: [&str; 3] = ["five in a row", "five-in-a-row", "5 in a row"];

/// The rule in a field that is meant to name one. `None` if the field leaves the rule open.
pub fn read(text: &str) -> Result<Option<Rule>, RecordError> {
    let rule = match text.parse() {
        Ok(code) => Rule::from_code(code).map(Some),
        Err(_) => in_words(text),
    };
    rule.ok_or_else(|| RecordError::UnknownRule(text.into()))
}

/// `None` unless every word is known, since an unknown one may change what the others mean.
pub fn in_words(text: &str) -> Option<Option<Rule>> {
    let without = |text: String, phrase| text.replace(phrase, "");
    let text = ANY_FIVE.into_iter().fold(text.to_lowercase(), without);
    let words = || text.split(|c: char| !c.is_alphabetic());
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let lists = [FREESTYLE, EXACT, CARO, RENJU, NEUTRAL];
    let is_known = |word: &str| word.is_empty() || lists.iter().any(|list| is_in(list, word));
    if !words().all(is_known) {
        return None;
    }
    let has = |list| words().any(|word| is_in(list, word));
    Some(match [FREESTYLE, EXACT, CARO, RENJU].map(has) {
        [false, false, false, false] => None,
        [true, false, false, false] => Some(Rule::Freestyle),
        [false, true, false, false] => Some(Rule::Exact),
        [_, false, true, false] => Some(Rule::Caro),
        [false, true, true, false] => Some(Rule::ExactCaro),
        [_, _, false, true] => Some(Rule::Renju),
        _ => return None,
    })
}
