//! Piskvork's format: a header, one-based `x,y[,ms]` from the top left, then a few trailing lines.

use super::{Assumed, Record, RecordError, Stamp, find_size, square};
use crate::game::{Cell, Game, Rules};

/// Two players' names, a result, and a line such as `1,Fastgame`.
const LONGEST_TRAILER: usize = 4;

const HEADER_WORD: &str = "piskvorky";

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// The width and height, if `line` is a header.
fn header(line: &str) -> Option<(i64, i64)> {
    let unquoted = line.trim_start_matches(['"', ' ', '\t', '\u{feff}']);
    let first_word = unquoted.get(..HEADER_WORD.len())?;
    if first_word.eq_ignore_ascii_case(HEADER_WORD) {
        find_size(line)
    } else {
        None
    }
}

/// A title that merely looks like the header is followed by cells, not by numbers.
pub fn recognises(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    if !lines.any(|line| header(line).is_some()) {
        return false;
    }
    match lines.next() {
        Some(line) => !super::text::has_cell(line) || Stamp::find(line).is_some(),
        None => true,
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;\"".contains(c))
        .filter(|field| !field.is_empty())
}

/// The `x` and `y`, if `line` is a move.
fn coordinates(line: &str) -> Option<(i64, i64)> {
    let numbers: Option<Vec<i64>> = fields(line).map(|field| field.parse().ok()).collect();
    match numbers?[..] {
        [x, y] | [x, y, _] => Some((x, y)),
        _ => None,
    }
}

fn cell(line: &str, rules: Rules) -> Option<Cell> {
    let (x, y) = coordinates(line)?;
    rules.screen_cell(x.checked_sub(1)?, y.checked_sub(1)?)
}

pub fn read(text: &str, assumed: Assumed) -> Result<Record, RecordError> {
    let mut lines = (1..)
        .zip(text.lines())
        .map(|(number, text)| Line { number, text })
        .filter(|line| fields(line.text).next().is_some());
    let (width, height) = lines
        .find_map(|line| header(line.text))
        .ok_or(RecordError::NoRecord)?;
    let mut body: Vec<Line<'_>> = lines.collect();
    let next_game = body.iter().position(|line| header(line.text).is_some());
    body.truncate(next_game.unwrap_or(body.len()));
    let move_count = body
        .iter()
        .take_while(|line| coordinates(line.text).is_some())
        .count();
    let (moves, trailer) = body.split_at(move_count);

    if let Some(first) = trailer.first()
        && (trailer.len() > LONGEST_TRAILER || hides_a_move(trailer))
    {
        return Err(RecordError::NotAMove {
            line: first.number,
            number: move_count + 1,
            text: first.text.into(),
        });
    }
    let mut stamp = trailer
        .iter()
        .find_map(|line| Stamp::find(line.text))
        .unwrap_or_default();
    stamp.size = Some(square(width, height)?);
    let rules = stamp.rules(assumed)?;

    let mut cells = Vec::new();
    for (number, line) in (1..).zip(moves) {
        let Some(cell) = cell(line.text, rules) else {
            return Err(RecordError::OffBoard {
                number,
                text: line.text.into(),
                size: rules.size(),
            });
        };
        cells.push(cell);
    }
    super::record(rules, &cells, stamp, next_game.is_some())
}

/// Whether what follows the moves is really a garbled move, perhaps with more moves after it.
fn hides_a_move(trailer: &[Line<'_>]) -> bool {
    trailer.iter().enumerate().any(|(at, line)| {
        let fields: Vec<&str> = fields(line.text).collect();
        let is_first = at == 0;
        let is_last = at + 1 == trailer.len();
        match fields[..] {
            ["0" | "1" | "2", rule] if is_last && is_rule_name(rule) => false,
            [x, _, ..] if is_first => line.text.contains(',') && x.parse::<u32>().is_ok(),
            [_, _] if is_last => false,
            _ => coordinates(line.text).is_some(),
        }
    })
}

fn is_rule_name(field: &str) -> bool {
    field.len() > 2 && field.chars().all(char::is_alphabetic)
}

/// The stamp stands in for the first player's name.
pub fn write(game: &Game, stamp: Stamp) -> String {
    let rules = game.rules();
    let size = rules.size();
    let mut moves = String::new();
    for &cell in game.moves() {
        let (x, y) = rules.screen_place(cell);
        moves += &format!("{},{},0\r\n", x + 1, y + 1);
    }
    format!("Piskvorky {size}x{size}, 11:11, 0\r\n{moves}{stamp}\r\ninarow\r\n-1\r\n")
}
