//! Telling a title from moves, and reading what it says.

use super::token::{Token, TokenKind, narrow};
use crate::{
    model::{RecordDate, Settlement},
    notation::{
        Chosen, RecordError, Stamp, result_words, rule_words,
        stamp::{find_size, pairs},
    },
};

/// In a comment, `3x3` and `4x4` are forks.
const SMALLEST_SIZE_IN_COMMENT: i64 = 5;
const LARGEST_ROW: u32 = 100;
/// After one of these, `A1` is a name and not a cell.
const PLACES: &str = "table board round group room class team league section \
    стол доска тур раунд группа класс команда лига";
/// Like the places, these are often joined to a number, as in `Game2`.
const GAMES: &str = "game match партия матч игра";

/// How many of the line's first tokens are a title. Whatever may be a move, however garbled, is not.
pub fn length(text: &str, line: &[Token]) -> usize {
    let Some(first_attempt) = line.iter().position(Token::is_attempt) else {
        return if is_half_a_move(text, line) {
            0
        } else {
            line.len()
        };
    };
    if let Some(label) = label_length(text, line) {
        return label;
    }
    let has_words_first = line[..first_attempt]
        .iter()
        .any(|it| it.kind == TokenKind::Word);
    let has_run = line
        .windows(2)
        .any(|pair| pair.iter().all(Token::is_attempt));
    let attempts = line.iter().filter(|token| token.is_attempt()).count();
    // As in "Table A1".
    let is_title = has_words_first && !has_run && (attempts == 1 || 2 * attempts < line.len());
    if is_title { line.len() } else { 0 }
}

/// The words of a title that may as well be moves, as in `Start h8` or `hhh8`.
pub fn doubtful_words<'a>(text: &str, line: &'a [Token]) -> Vec<&'a Token> {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word.to_lowercase());
    let is_long_cell = |token: &Token| {
        let word = token.text(text);
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_row = word[letters.len()..]
            .parse()
            .is_ok_and(|row: u32| row <= LARGEST_ROW);
        token.kind == TokenKind::Word && is_row && !is_in(PLACES, letters) && !is_in(GAMES, letters)
    };
    if line.iter().all(is_long_cell) {
        return line.iter().collect();
    }
    let is_doubtful = |pair: &&[Token; 2]| {
        matches!(pair[1].kind, TokenKind::Cell(_)) && !is_in(PLACES, pair[0].text(text))
    };
    let pairs = line.array_windows().filter(is_doubtful);
    pairs.map(|[_, cell]| cell).collect()
}

/// The result that a line under the moves gives, as in `Result: White wins` or `Black resigns`.
pub fn result(text: &str, line: &[Token]) -> Result<Option<Settlement>, RecordError> {
    let whole = whole(text, line);
    match labelled(&whole) {
        Some((key, value)) if Stamp::is_result_key(&key) => result_words::read(value.trim()),
        _ => Ok(result_words::in_remark(&whole)),
    }
}

/// The key in lower case, and the value, of `Key: value`. Of a longer key such as `Board size` it is
/// the last word, unless that is a side: `Club B: final` names no player.
fn labelled(title: &str) -> Option<(String, &str)> {
    let (label, value) = title.split_once(':')?;
    let key = label.split_whitespace().next_back()?.to_lowercase();
    let is_whole_label = !label.trim().contains(' ');
    (is_whole_label || Stamp::side(&key).is_none()).then_some((key, value))
}

/// The words up to the colon in `Game 2: h8 i9`.
pub fn label_length(text: &str, line: &[Token]) -> Option<usize> {
    let lead = &line[..line.iter().position(Token::is_attempt)?];
    let last_word = lead
        .iter()
        .rposition(|token| token.kind == TokenKind::Word)?;
    let colon = lead[last_word..].iter().position(|it| it.has_colon(text))?;
    Some(last_word + colon + 1)
}

/// Such as `h`, `8`, `1. h 8` or `X: h`; but not the heads of columns, `no,x,o`.
fn is_half_a_move(text: &str, line: &[Token]) -> bool {
    let mut letters = 0;
    let mut numbers = 0;
    for token in line {
        match token.kind {
            TokenKind::Letters | TokenKind::Side { is_bare: true, .. } => letters += 1,
            TokenKind::Number { value, is_bare } if !is_bare || value <= LARGEST_ROW => {
                numbers += 1
            }
            TokenKind::Side { .. } | TokenKind::EmptyTurn => {}
            _ => return false,
        }
    }
    let whole = whole(text, line);
    let is_setting = whole.contains('=') || find_size(&whole).is_some();
    let is_name = line.len() > 1 && whole.ends_with(char::is_lowercase) && {
        let last = line[line.len() - 1].text(text);
        last.starts_with(char::is_uppercase)
    };
    !is_setting && !is_name && letters <= numbers + 1 && numbers <= 2 * letters + 1
}

/// The line from its first token to its last, in ordinary characters.
fn whole(text: &str, line: &[Token]) -> String {
    let start = line.first().map_or(0, |token| token.span.start);
    let end = line.last().map_or(0, |token| token.span.end);
    text[start..end].chars().map(narrow).collect()
}

/// Takes a size, a date, a rule that stands alone, and anything written as `key=value` or `Key: value`.
pub fn read(
    text: &str,
    line: &[Token],
    stamp: &mut Stamp,
    chosen: Chosen,
) -> Result<(), RecordError> {
    let figures = line.iter().filter(|token| token.kind == TokenKind::Figures);
    let mut dates = figures.filter_map(|token| RecordDate::read(token.text(text)).0);
    let day = dates.find(|date| matches!(date, RecordDate::Day(_)));
    stamp.date = stamp.date.or(day);

    let title = whole(text, line);
    stamp.rule = stamp.rule.or(rule_words::in_words(&title).flatten());
    pairs(&title).try_for_each(|(key, value)| stamp.set(&key, &value, chosen))?;
    if let Some((key, value)) = labelled(&title) {
        stamp.set(&key, value, chosen)?;
    }
    match find_size(&title) {
        Some((width, height)) => stamp.set_size(width, height),
        None => Ok(()),
    }
}

/// For a comment that stands before the moves.
pub fn read_comment(comment: &str, stamp: &mut Stamp, chosen: Chosen) -> Result<(), RecordError> {
    pairs(comment).try_for_each(|(key, value)| stamp.set(&key, &value, chosen))?;
    if let Some((width, height)) = find_size(comment)
        && width == height
        && width >= SMALLEST_SIZE_IN_COMMENT
    {
        stamp.size.get_or_insert(width);
    }
    Ok(())
}
