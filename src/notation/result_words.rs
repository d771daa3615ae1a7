//! A result as a score, in SGF's shorthand, or in English, Russian, Chinese or Japanese words.

use super::RecordError;
use crate::{game::Mark, model::Settlement};

/// What a field says of a game that has no result.
const NO_RESULT: [&str; 9] = [
    "",
    "?",
    "*",
    "-",
    "void",
    "unknown",
    "unfinished",
    "playing",
    "不明",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Side(Mark),
    Wins,
    Loses,
    Resigns,
    Time,
    Draw,
    Filler,
}

/// A word that ends in `-` is a stem. Each ideograph is a word of its own.
const VOCABULARY: [(Meaning, &str); 8] = [
    (
        Meaning::Side(Mark::X),
        "x b black х чёрн- черн- крестик- 黑 黒",
    ),
    (Meaning::Side(Mark::O), "o w white о бел- нолик- 白"),
    (
        Meaning::Wins,
        "+ win wins won winner victory побед- выигр- 胜 勝 赢 贏",
    ),
    (
        Meaning::Loses,
        "lose loses lost loss проигр- пораж- 负 負 输 輸 败 敗",
    ),
    (Meaning::Resigns, "r resign- сдал- сдаю- сдач- 投 认 認 中"),
    (Meaning::Time, "t time timeout времени 时 時"),
    (Meaning::Draw, "d draw drawn tie jigo ничь- 和 平 引"),
    (
        Meaning::Filler,
        "a by on the game has agreed по 棋 方 局 了 盘 盤 超",
    ),
];

/// The result in a field that is meant to hold one.
pub fn read(text: &str) -> Result<Option<Settlement>, RecordError> {
    let lower = text.to_lowercase();
    if NO_RESULT.contains(&lower.as_str()) {
        return Ok(None);
    }
    let meanings = meanings(&lower);
    let result = match meanings[..] {
        _ if lower == "0" => Some(Settlement::Stated(None)),
        [Some(Meaning::Side(winner))] => Some(Settlement::Stated(Some(winner))),
        _ => score(&lower.replace(' ', ""))
            .or_else(|| lower.split_whitespace().find_map(score))
            .or_else(|| sentence(&meanings)),
    };
    let unknown = || RecordError::UnknownResult(text.into());
    result.map(Some).ok_or_else(unknown)
}

/// The result in a line that might be any remark, so every word has to be known.
pub fn in_remark(text: &str) -> Option<Settlement> {
    let meanings = meanings(&text.to_lowercase());
    // A single letter is more likely a move that has lost its row.
    let is_plain = text.len() > 1 && meanings.iter().all(Option::is_some);
    sentence(&meanings).filter(|_| is_plain)
}

/// Whether `word`, in the place of a move, gives up the game.
pub fn is_resignation(word: &str) -> bool {
    word.chars().count() > 1 && meanings(&word.to_lowercase()) == [Some(Meaning::Resigns)]
}

/// Such as `1-0`.
pub fn score(text: &str) -> Option<Settlement> {
    let winner = match text.replace([':', '–', '—'], "-").as_str() {
        "1-0" => Some(Mark::X),
        "0-1" => Some(Mark::O),
        "1/2-1/2" | "0.5-0.5" | "½-½" => None,
        _ => return None,
    };
    Some(Settlement::Stated(winner))
}

/// The first verb decides, and it is about the side named last before it, or else first after it.
fn sentence(meanings: &[Option<Meaning>]) -> Option<Settlement> {
    use Meaning::*;
    let has = |meaning| meanings.contains(&Some(meaning));
    let is_verb = |meaning: &Option<Meaning>| matches!(meaning, Some(Wins | Loses));
    // In Chinese the words for a resignation stand between the winner and "wins".
    let verb = meanings.iter().position(is_verb);
    let Some(verb) = verb.or_else(|| meanings.iter().position(|&it| it == Some(Resigns))) else {
        return has(Draw).then_some(Settlement::Stated(None));
    };
    let (before, after) = meanings.split_at(verb);
    let mut nearest_first = before.iter().rev().chain(after);
    let side = nearest_first.find_map(|meaning| match meaning {
        Some(Side(side)) => Some(*side),
        _ => None,
    })?;
    let loser = if after[0] == Some(Wins) { !side } else { side };
    Some(if has(Resigns) {
        Settlement::Resigned(loser)
    } else if has(Time) {
        Settlement::OutOfTime(loser)
    } else {
        Settlement::Stated(Some(!loser))
    })
}

/// One for each word of `lower`, and `None` for an unknown one.
fn meanings(lower: &str) -> Vec<Option<Meaning>> {
    let mut spaced = String::new();
    for character in lower.chars() {
        match character {
            '+' | '\u{3041}'..'\u{a000}' => spaced.extend([' ', character, ' ']),
            letter if letter.is_alphabetic() => spaced.push(letter),
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(meaning).collect()
}

fn meaning(word: &str) -> Option<Meaning> {
    let matches = |known: &str| match known.strip_suffix('-') {
        Some(stem) => word.starts_with(stem),
        None => word == known,
    };
    let mut entries = VOCABULARY.into_iter();
    let (meaning, _) = entries.find(|(_, words)| words.split(' ').any(matches))?;
    Some(meaning)
}
