//! Move lists as people type them.

use super::{Assumed, Record, RecordError, Stamp, find_size, square};
use crate::game::{Cell, IllegalMove, IllegalRecord};

const RESULTS: [&str; 8] = ["1-0", "0-1", "1:0", "0:1", "1/2-1/2", "0.5-0.5", "½-½", "*"];

#[derive(Default)]
struct Reader {
    /// A file may have titles, results and further games; a typed list may not.
    is_file: bool,
    moves: Vec<Cell>,
    stamp: Stamp,
    /// How many moves came before each blank line.
    paragraphs: Vec<usize>,
    /// Whether a result, a new title or a new move 1 has ended the first game.
    is_ended: bool,
    has_more: bool,
}

pub fn read(text: &str, assumed: Assumed) -> Result<Record, RecordError> {
    let reader = Reader::of_file().run(text)?;
    if reader.moves.is_empty() && reader.stamp.win_length.is_none() {
        return Err(RecordError::NoRecord);
    }
    let rules = reader.stamp.rules(assumed)?;
    match super::record(rules, &reader.moves, reader.stamp, reader.has_more) {
        Err(RecordError::Illegal(illegal, _)) if reader.is_another_game(&illegal) => {
            let first_game = &reader.moves[..illegal.number - 1];
            super::record(rules, first_game, reader.stamp, true)
        }
        record => record,
    }
}

/// Moves and nothing else: here a line of words is a mistake, not a title.
pub fn read_list(text: &str) -> Result<Vec<Cell>, RecordError> {
    Ok(Reader::default().run(text)?.moves)
}

pub fn has_cell(line: &str) -> bool {
    words(line)
        .filter_map(|word| cells(split_number(word).1))
        .any(|cells| !cells.is_empty())
}

impl Reader {
    fn of_file() -> Reader {
        Reader {
            is_file: true,
            ..Reader::default()
        }
    }

    fn run(mut self, text: &str) -> Result<Reader, RecordError> {
        for (line_number, line) in (1..).zip(text.lines()) {
            self.read_line(line, line_number)?;
        }
        Ok(self)
    }

    fn read_line(&mut self, line: &str, line_number: usize) -> Result<(), RecordError> {
        let (content, comment) = split_comment(line);
        let has_begun = !self.moves.is_empty();
        let after_gap = self.paragraphs.last() == Some(&self.moves.len());
        let stamp = Stamp::find(comment);
        if !has_begun {
            self.stamp = stamp.unwrap_or(self.stamp);
        }
        if words(&content).next().is_none() {
            self.is_ended |= self.is_file && has_begun && stamp.is_some();
            self.paragraphs.push(self.moves.len());
        } else if self.is_ended {
            self.has_more |= !is_title(&content) && has_cell(&content);
        } else if self.is_file && !has_begun && is_title(&content) {
            self.read_title(&content)?;
        } else if self.is_file && after_gap && is_title(&content) && !has_cell(&content) {
            self.is_ended = true;
        } else {
            for word in words(&content) {
                self.read_word(word, line_number)?;
            }
        }
        Ok(())
    }

    fn read_title(&mut self, title: &str) -> Result<(), RecordError> {
        self.stamp = Stamp::find(title).unwrap_or(self.stamp);
        if let Some((width, height)) = find_size(title) {
            self.stamp.size = Some(square(width, height)?);
        }
        Ok(())
    }

    fn read_word(&mut self, word: &str, line_number: usize) -> Result<(), RecordError> {
        let played = self.moves.len();
        let (number, rest) = split_number(word);
        let is_result = RESULTS.contains(&word);
        let starts_again = self.is_file && number == Some(1) && played > 1;
        let is_label = played == 0 && word.ends_with(':') && !is_like_a_cell(word);
        if is_result && self.is_file {
            self.is_ended = true;
        } else if self.is_ended || starts_again {
            self.is_ended = true;
            self.has_more |= number.is_some() || has_cell(word);
        } else if !(is_result || is_label || self.is_next_number(word)) {
            let Some(cells) = cells(rest) else {
                return Err(RecordError::NotAMove {
                    line: line_number,
                    number: played + 1,
                    text: word.into(),
                });
            };
            self.moves.extend(cells);
        }
        Ok(())
    }

    /// A bare number might be a cell that lost its letter, so it has to be the right number, whether
    /// the list counts moves or pairs of them.
    fn is_next_number(&self, word: &str) -> bool {
        let Ok(number) = word.parse::<usize>() else {
            return false;
        };
        let played = self.moves.len();
        number == played + 1 || played.is_multiple_of(2) && number == played / 2 + 1
    }

    /// After a win and a blank line, several more moves are another game rather than a slip.
    fn is_another_game(&self, illegal: &IllegalRecord) -> bool {
        illegal.fault == IllegalMove::GameOver
            && self.paragraphs.last() == Some(&(illegal.number - 1))
            && illegal.number + 2 < self.moves.len()
    }
}

/// The line without `{…}` comments, and whatever follows `#` or `//`.
fn split_comment(line: &str) -> (String, &str) {
    let comment_start = ["#", "//"].iter().filter_map(|sign| line.find(sign)).min();
    let (content, comment) = line.split_at(comment_start.unwrap_or(line.len()));
    let outside_braces: Vec<&str> = content
        .split_inclusive('}')
        .map(|part| match part.split_once('{') {
            Some((before, _)) if part.ends_with('}') => before,
            _ => part,
        })
        .collect();
    (outside_braces.join(" "), comment)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"'“”\u{feff}\u{200b}".contains(c))
        .filter(|word| !word.is_empty())
}

/// Splits `12.h8` or `12)` into the move's number and the rest.
fn split_number(word: &str) -> (Option<usize>, &str) {
    let (digits, after_digits) = word.split_at(count_leading(word, u8::is_ascii_digit));
    let rest = after_digits.trim_start_matches(['.', ')', ':', '…']);
    let is_punctuated = rest.len() < after_digits.len();
    match digits.parse() {
        Ok(number) if is_punctuated => (Some(number), rest),
        _ => (None, word),
    }
}

fn count_leading(text: &str, is_wanted: fn(&u8) -> bool) -> usize {
    text.bytes().take_while(is_wanted).count()
}

/// One cell or several run together, as in `h8i9` or `h8-i9`, with any marks of praise or blame.
fn cells(word: &str) -> Option<Vec<Cell>> {
    let is_filler = |c: char| "-–—!?.[]".contains(c);
    let mut cells = Vec::new();
    let mut rest = word.trim_start_matches(is_filler);
    while !rest.is_empty() {
        let letters = count_leading(rest, u8::is_ascii_alphabetic);
        let digits = count_leading(&rest[letters..], u8::is_ascii_digit);
        let (name, after) = rest.split_at(letters + digits);
        cells.push(name.parse().ok()?);
        rest = after.trim_start_matches(is_filler);
    }
    Some(cells)
}

/// Digits and a letter or two of any alphabet, in any order: a cell, or an attempt at one.
fn is_like_a_cell(word: &str) -> bool {
    let (_, rest) = split_number(word);
    let is_size = find_size(rest).is_some() || rest.contains('=');
    let letters = rest.chars().filter(|c| c.is_alphabetic()).count();
    let has_digit = rest.contains(|c: char| c.is_ascii_digit());
    let is_attempt = has_digit && (1..=2).contains(&letters);
    !is_size && (is_attempt || has_cell(word))
}

/// A line that starts with no cell, and in which fewer than half of the words are like one.
fn is_title(line: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let lettered: Vec<&str> = words(line)
        .filter(|word| word.contains(is_letter))
        .collect();
    let Some(first) = lettered.first() else {
        return true;
    };
    if is_like_a_cell(first) {
        return false;
    }
    let attempts = lettered.iter().filter(|word| is_like_a_cell(word)).count();
    // "Table A1" is a title, but "Moves: a1" is not.
    let names_one_thing = attempts == 1 && !first.ends_with(':');
    names_one_thing || 2 * attempts < lettered.len()
}
