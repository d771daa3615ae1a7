//! Piskvork's format: a header, one-based `x,y[,ms]` from the top left, then a few trailing lines.

use std::ops::RangeInclusive;

use super::{
    ReadError, Record, RecordError, RecordList, Stamp, list, rule_words,
    stamp::{find_size, pairs},
};
use crate::{
    game::{Cell, Rule, Rules},
    model::{Name, Names},
};

/// Two players' names, an error code, and a line such as `1,Fastgame`.
const LONGEST_TRAILER: usize = 4;

/// The boards that Piskvork itself opens.
pub const PISKVORK_SIZES: RangeInclusive<u8> = 6..=80;

const HEADER_WORD: &str = "piskvorky";
/// Piskvork takes any other name for an engine to start.
const PERSON: &str = "homo-";

#[derive(Clone, Copy)]
struct SourceLine<'a> {
    start: usize,
    text: &'a str,
}

impl SourceLine<'_> {
    fn fault(self, file: &str, error: RecordError) -> ReadError {
        error.at(file, self.start..self.start + self.text.len())
    }
}

/// Those that are not blank.
fn lines(text: &str) -> impl Iterator<Item = SourceLine<'_>> {
    let all = text.split('\n').scan(0, |offset, text| {
        let start = *offset;
        *offset += text.len() + 1;
        Some(SourceLine { start, text })
    });
    all.filter(|line| fields(line.text).next().is_some())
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
    let mut lines = lines(text).map(|line| line.text);
    if !lines.any(|line| header(line).is_some()) {
        return false;
    }
    lines
        .next()
        .is_none_or(|line| !list::has_cell(line) || Stamp::is_ours(line))
}

/// Gomotur's format: two names and then the moves, with no word of the board's size.
pub fn is_rec(text: &str) -> bool {
    let is_move =
        |line: SourceLine<'_>| line.text.contains(',') && coordinates(line.text).is_some();
    let start: Vec<SourceLine<'_>> = lines(text).take(3).collect();
    matches!(start[..], [first, second, third]
        if !is_move(first) && !is_move(second) && is_move(third) && !list::has_cell(second.text))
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

pub fn read(text: &str, games: &mut RecordList) -> Result<(), ReadError> {
    let lines: Vec<SourceLine<'_>> = lines(text).collect();
    for game in lines.chunk_by(|_, next| header(next.text).is_none()) {
        if let [first, body @ ..] = game
            && let Some((width, height)) = header(first.text)
        {
            let mut stamp = Stamp::default();
            let sized = stamp.set_size(width, height);
            sized.map_err(|error| first.fault(text, error))?;
            let is_second_first = fields(first.text).last() == Some("1");
            read_game(text, body, stamp, is_second_first, games)?;
        }
    }
    Ok(())
}

fn read_game(
    text: &str,
    body: &[SourceLine<'_>],
    mut stamp: Stamp,
    is_second_first: bool,
    games: &mut RecordList,
) -> Result<(), ReadError> {
    let is_move = |line: &&SourceLine<'_>| coordinates(line.text).is_some();
    let (moves, trailer) = body.split_at(body.iter().take_while(is_move).count());
    if let Some(first) = trailer.first()
        && (trailer.len() > LONGEST_TRAILER || hides_a_move(trailer))
    {
        let error = RecordError::NotAMove {
            number: moves.len() + 1,
            text: first.text.into(),
        };
        return Err(first.fault(text, error));
    }
    if !trailer.iter().any(|line| Stamp::is_ours(line.text)) {
        let names = names(trailer);
        stamp.names = if is_second_first {
            names.swapped()
        } else {
            names
        };
        stamp.rule = trailer.last().and_then(|line| league(line.text));
    }
    for line in trailer {
        for (key, value) in pairs(line.text).filter(|(key, _)| key != "size") {
            let set = stamp.set(&key, &value, games.chosen);
            set.map_err(|error| line.fault(text, error))?;
        }
    }

    let rules = games.rules(&stamp)?;
    let mut cells = Vec::new();
    for (number, line) in (1..).zip(moves) {
        let Some(cell) = cell(line.text, rules) else {
            let error = RecordError::OffBoard {
                number,
                text: line.text.into(),
                size: rules.size(),
            };
            return Err(line.fault(text, error));
        };
        cells.push(cell);
    }
    games.add(&stamp, &cells, |error, ply| moves[ply].fault(text, error))?;
    Ok(())
}

fn names(trailer: &[SourceLine<'_>]) -> Names {
    let is_number = |text: &str| {
        fields(text)
            .next()
            .is_some_and(|it| it.parse::<i64>().is_ok())
    };
    let name = |line: &SourceLine<'_>| {
        let name = line.text.trim_matches(['"', ',', ';', '\t', ' ']);
        let name = name.strip_prefix(PERSON).unwrap_or(name);
        Name::fit(name).filter(|_| !is_number(name))
    };
    match trailer {
        [first, second, ..] if !is_number(first.text) && !is_number(second.text) => Names {
            x: name(first),
            o: name(second),
        },
        _ => Names::default(),
    }
}

/// The rule in a tournament's last line, such as `1,Renju`.
fn league(line: &str) -> Option<Rule> {
    match fields(line).collect::<Vec<_>>()[..] {
        ["0" | "1" | "2", league] => rule_words::in_words(league)?,
        _ => None,
    }
}

/// Whether what follows the moves is really a garbled move, perhaps with more moves after it.
fn hides_a_move(trailer: &[SourceLine<'_>]) -> bool {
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

/// The stamp follows the players' names, in two parts because Piskvork reads only short lines.
pub fn write(record: &Record) -> String {
    let rules = record.game.rules();
    let size = rules.size();
    let mut file = format!("Piskvorky {size}x{size}, 0:0, 0\r\n");
    for &cell in record.game.moves() {
        let (x, y) = rules.screen_place(cell);
        file += &format!("{},{},0\r\n", x + 1, y + 1);
    }
    let mut first = record.stamp();
    let mut second = Stamp::default();
    second.names.o = first.names.o.take();
    file + &format!("{PERSON}1 {first}\r\n{PERSON}2 {second}\r\n-1\r\n")
}
