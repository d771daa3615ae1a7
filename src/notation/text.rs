//! Move lists as people type them.

use super::{Assumed, Record, RecordError, Stamp, find_size, square};
use crate::game::{Cell, IllegalMove};

const RESULTS: [&str; 8] = ["1-0", "0-1", "1:0", "0:1", "1/2-1/2", "0.5-0.5", "½-½", "*"];

#[derive(Default)]
struct Reader {
    moves: Vec<Cell>,
    stamp: Stamp,
    /// How many moves came before each blank line.
    paragraphs: Vec<usize>,
    /// Whether a result, a new title or a new move 1 has ended the first game.
    is_ended: bool,
    has_more: bool,
}

pub fn read(text: &str, assumed: Assumed) -> Result<Record, RecordError> {
    let reader = Reader::run(text, true)?;
    if reader.moves.is_empty() && reader.stamp.win_length.is_none() {
        return Err(RecordError::NoRecord);
    }
    let rules = reader.stamp.rules(assumed)?;
    match super::record(rules, &reader.moves, reader.stamp, reader.has_more) {
        // After a win and a blank line, several more moves are another game rather than a slip.
        Err(RecordError::Illegal(illegal, _))
            if illegal.fault == IllegalMove::GameOver
                && reader.paragraphs.last() == Some(&(illegal.number - 1))
                && illegal.number + 2 < reader.moves.len() =>
        {
            super::record(
                rules,
                &reader.moves[..illegal.number - 1],
                reader.stamp,
                true,
            )
        }
        record => record,
    }
}

/// Moves and nothing else: here a line of words is a mistake, not a title.
pub fn read_list(text: &str) -> Result<Vec<Cell>, RecordError> {
    Ok(Reader::run(text, false)?.moves)
}

pub fn has_cell(line: &str) -> bool {
    words(line).any(|word| cells(without_number(word).1).is_some_and(|cells| !cells.is_empty()))
}

impl Reader {
    fn run(text: &str, is_file: bool) -> Result<Reader, RecordError> {
        let mut reader = Reader::default();
        for (line, whole) in (1..).zip(text.lines()) {
            let (content, comment) = split_comment(whole);
            if reader.moves.is_empty() {
                reader.stamp = Stamp::find(comment).unwrap_or(reader.stamp);
            }
            let after_gap = reader.paragraphs.last() == Some(&reader.moves.len());
            if words(&content).next().is_none() {
                reader.is_ended |=
                    is_file && !reader.moves.is_empty() && Stamp::find(comment).is_some();
                reader.paragraphs.push(reader.moves.len());
            } else if reader.is_ended {
                reader.has_more |= !is_title(&content) && has_cell(&content);
            } else if is_file && reader.moves.is_empty() && is_title(&content) {
                reader.read_title(&content)?;
            } else if is_file && after_gap && is_title(&content) && !has_cell(&content) {
                reader.is_ended = true;
            } else {
                words(&content).try_for_each(|word| reader.read_word(word, line, is_file))?;
            }
        }
        Ok(reader)
    }

    fn read_title(&mut self, title: &str) -> Result<(), RecordError> {
        self.stamp = Stamp::find(title).unwrap_or(self.stamp);
        if let Some((width, height)) = find_size(title) {
            self.stamp.size = Some(square(width, height)?);
        }
        Ok(())
    }

    fn read_word(&mut self, word: &str, line: usize, is_file: bool) -> Result<(), RecordError> {
        let played = self.moves.len();
        let (number, rest) = without_number(word);
        // A bare number might be a cell that lost its letter, so it has to be the right number.
        let is_bare_number = word.parse().is_ok_and(|bare: usize| {
            bare == played + 1 || played.is_multiple_of(2) && bare == played / 2 + 1
        });
        let is_label = played == 0 && word.ends_with(':') && !is_like_a_cell(word);
        if RESULTS.contains(&word) && is_file {
            self.is_ended = true;
        } else if self.is_ended || is_file && number == Some(1) && played > 1 {
            (self.is_ended, self.has_more) =
                (true, self.has_more || number.is_some() || has_cell(word));
        } else if !(is_bare_number || is_label || RESULTS.contains(&word)) {
            self.moves
                .extend(cells(rest).ok_or_else(|| RecordError::NotAMove {
                    line,
                    number: played + 1,
                    text: word.into(),
                })?);
        }
        Ok(())
    }
}

/// The line without `{…}` comments, and whatever follows `#` or `//`.
fn split_comment(line: &str) -> (String, &str) {
    let (content, comment) = line.split_at(
        [line.find('#'), line.find("//")]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(line.len()),
    );
    let outside = content.split_inclusive('}').map(|part| {
        part.split_once('{')
            .filter(|_| part.ends_with('}'))
            .map_or(part, |(before, _)| before)
    });
    (outside.collect::<Vec<_>>().join(" "), comment)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"'“”\u{feff}\u{200b}".contains(c))
        .filter(|word| !word.is_empty())
}

/// Splits `12.h8` or `12)` into the move's number and the rest.
fn without_number(word: &str) -> (Option<usize>, &str) {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let bare = rest.trim_start_matches(['.', ')', ':', '…']);
    digits
        .parse()
        .ok()
        .filter(|_| bare.len() < rest.len())
        .map_or((None, word), |number| (Some(number), bare))
}

/// One cell or several run together, as in `h8i9` or `h8-i9`, with any marks of praise or blame.
fn cells(word: &str) -> Option<Vec<Cell>> {
    let is_filler = |c: char| "-–—!?.[]".contains(c);
    let (mut rest, mut cells) = (word.trim_start_matches(is_filler), Vec::new());
    while !rest.is_empty() {
        let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (name, after) = rest.split_at(
            letters
                + rest[letters..]
                    .bytes()
                    .take_while(u8::is_ascii_digit)
                    .count(),
        );
        cells.push(name.parse().ok()?);
        rest = after.trim_start_matches(is_filler);
    }
    Some(cells)
}

/// Digits and a letter or two of any alphabet, in any order: a cell, or an attempt at one.
fn is_like_a_cell(word: &str) -> bool {
    let rest = without_number(word).1;
    let is_size = find_size(rest).is_some() || rest.contains('=');
    let is_attempt = (1..=2).contains(&rest.chars().filter(|c| c.is_alphabetic()).count())
        && rest.contains(|c: char| c.is_ascii_digit());
    !is_size && (is_attempt || has_cell(word))
}

fn is_title(line: &str) -> bool {
    let named: Vec<&str> = words(line)
        .filter(|word| word.contains(|c: char| c.is_alphabetic() || c == '\u{fffd}'))
        .collect();
    let attempts = named.iter().filter(|word| is_like_a_cell(word)).count();
    named.first().is_none_or(|first| {
        !is_like_a_cell(first)
            && 2 * attempts < named.len() + usize::from(attempts == 1 && !first.ends_with(':'))
    })
}
