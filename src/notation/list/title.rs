//! Telling a title from moves, and reading what it says.

use super::token::{Token, TokenKind, narrow};
use crate::{
    model::RecordDate,
    notation::{
        RecordError, Stamp,
        stamp::{find_size, pairs},
    },
};

/// In a comment, `3x3` and `4x4` are forks.
const SMALLEST_SIZE_IN_COMMENT: i64 = 5;
const LARGEST_ROW: u32 = 100;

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

/// Takes a size, a date, and anything written as `key=value` or `Key: value`.
pub fn read(text: &str, line: &[Token], stamp: &mut Stamp) -> Result<(), RecordError> {
    let figures = line.iter().filter(|token| token.kind == TokenKind::Figures);
    let mut dates = figures.filter_map(|token| RecordDate::read(token.text(text)));
    let day = dates.find(|date| matches!(date, RecordDate::Day(_)));
    stamp.date = stamp.date.or(day);

    let title = whole(text, line);
    pairs(&title).try_for_each(|(key, value)| stamp.set_strictly(&key, &value))?;
    let has_colon = line.first().is_some_and(|first| first.has_colon(text));
    if let Some((key, value)) = title.split_once(':').filter(|_| has_colon) {
        stamp.set(key, value)?;
    }
    match find_size(&title) {
        Some((width, height)) => stamp.set_size(width, height),
        None => Ok(()),
    }
}

/// For a comment that stands before the moves.
pub fn read_comment(comment: &str, stamp: &mut Stamp) -> Result<(), RecordError> {
    pairs(comment).try_for_each(|(key, value)| stamp.set_strictly(&key, &value))?;
    if let Some((width, height)) = find_size(comment)
        && width == height
        && width >= SMALLEST_SIZE_IN_COMMENT
    {
        stamp.size.get_or_insert(width);
    }
    Ok(())
}
