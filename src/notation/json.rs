//! inarow's own record.

use std::ops::Range;

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{LARGEST_FILE, MOST_GAMES, ReadError, RecordError, RecordList, Stamp};
use crate::{
    game::{Cell, Mark, Rule, Rules},
    model::{Clock, Ending, Name, Names, Opponent, PlayerId, SeatedGame, Settlement, Sides},
};

/// As in `"cv100",`.
const BYTES_A_CELL: usize = 8;
/// Enough for all but the cells, with the longest names.
const BYTES_A_GAME: usize = 600;
const LONGEST_KEY: usize = 100;

#[derive(Serialize)]
pub struct JsonRecord<'a> {
    id: &'a str,
    size: u8,
    win_length: u8,
    rule: Rule,
    opponent: Opponent,
    pace: Option<&'static str>,
    effort: Option<f32>,
    side: Mark,
    players: Names,
    date: Option<String>,
    /// The time left, in milliseconds.
    clock: Option<Sides<u128>>,
    revision: u32,
    moves: &'a [Cell],
    result: &'static str,
    ending: Option<&'static str>,
    winning_line: &'a [Cell],
}

impl<'a> JsonRecord<'a> {
    /// With the clocks as they stand at `now`.
    pub fn at(seated: &'a SeatedGame, viewer: &PlayerId, now: Timestamp) -> JsonRecord<'a> {
        let left = |clock: &Clock| Sides::from_fn(|side| clock.left(side, now).as_millis());
        JsonRecord {
            clock: seated.clock().map(left),
            ..JsonRecord::of(seated, viewer)
        }
    }

    /// Without the clocks.
    pub fn of(seated: &'a SeatedGame, viewer: &PlayerId) -> JsonRecord<'a> {
        let game = &seated.game;
        JsonRecord {
            id: seated.id.as_str(),
            size: game.rules().size(),
            win_length: game.rules().win_length(),
            rule: game.rules().rule(),
            opponent: seated.options.opponent,
            pace: seated.effort().map(|_| seated.options.pace.name()),
            effort: seated.effort().map(|effort| effort.share),
            side: seated.side_for(viewer),
            players: seated.seats.names(),
            date: seated.date().map(|date| date.to_string()),
            clock: None,
            revision: seated.revision,
            moves: game.moves(),
            result: seated.outcome().name(),
            ending: seated.ending().map(Ending::name),
            winning_line: game.winning_line(),
        }
    }
}

/// Many games as one array.
pub fn collection<'a>(games: &'a [SeatedGame], viewer: &PlayerId) -> Vec<JsonRecord<'a>> {
    games
        .iter()
        .map(|seated| JsonRecord::of(seated, viewer))
        .collect()
}

/// Shares games out into collections that can each be read back, given how many moves each has.
pub fn parts(move_counts: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut part = 0..0;
    let mut bytes = 0;
    for moves in move_counts {
        let longest_line = moves.div_ceil(2).min(Rules::LARGEST.size().into());
        let most_bytes = BYTES_A_GAME + BYTES_A_CELL * (moves + longest_line);
        if part.len() == MOST_GAMES || bytes + most_bytes > LARGEST_FILE {
            parts.push(part.clone());
            part.start = part.end;
            bytes = 0;
        }
        part.end += 1;
        bytes += most_bytes;
    }
    if !part.is_empty() {
        parts.push(part);
    }
    parts
}

/// Whether an object opens here, with its first key: a brace alone may open a comment in a move list.
pub fn opens(bytes: &[u8]) -> bool {
    let after_key = || {
        let key = bytes
            .strip_prefix(b"{")?
            .trim_ascii_start()
            .strip_prefix(b"\"")?;
        let end = key
            .iter()
            .take(LONGEST_KEY)
            .position(|&byte| byte == b'"')?;
        Some(key[end + 1..].trim_ascii_start())
    };
    after_key().is_some_and(|rest| rest.starts_with(b":"))
}

/// The objects may stand in an array or line by line.
pub fn read(text: &str, start: usize, games: &mut RecordList) -> Result<(), ReadError> {
    let mut next = Some(start);
    while let Some(start) = next {
        let mut objects = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        let object = match objects.next() {
            Some(Ok(object)) => object,
            Some(Err(error)) => return Err(broken(text, start, &error)),
            None => break,
        };
        let end = start + objects.byte_offset();
        read_game(text, start..end, &object, games)?;
        next = text[end..].find('{').map(|at| end + at);
    }
    Ok(())
}

fn broken(text: &str, start: usize, error: &serde_json::Error) -> ReadError {
    let lines_before = text[start..]
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let end = start + lines_before.map(str::len).sum::<usize>() + error.column();
    RecordError::Broken.at(text, end.saturating_sub(1)..end)
}

/// Only the fields that make the game are read; the rest follow from them or belong to its old owner.
fn read_game(
    text: &str,
    span: Range<usize>,
    object: &Map<String, Value>,
    games: &mut RecordList,
) -> Result<(), ReadError> {
    // At the first mention of `word`, or else at the opening brace.
    let fault = |error: RecordError, word: &str| {
        let found = text[span.clone()].find(word).map(|at| span.start + at);
        error.at(
            text,
            found.map_or(span.start..span.start + 1, |at| at..at + word.len()),
        )
    };
    let Some(list) = field(object, "moves") else {
        return Err(RecordError::NoRecord.into());
    };
    let list = list
        .as_array()
        .ok_or_else(|| fault(RecordError::Broken, "moves"))?;
    let mut moves: Vec<Cell> = Vec::new();
    for (number, name) in (1..).zip(list.iter().map(plain)) {
        let Ok(cell) = name.parse() else {
            let text = name.clone();
            return Err(fault(RecordError::NotAMove { number, text }, &name));
        };
        moves.push(cell);
    }

    let mut stamp = Stamp::default();
    for key in ["size", "win_length", "rule", "date", "result"] {
        if let Some(value) = field(object, key).map(plain) {
            stamp
                .set_strictly(key, &value)
                .map_err(|error| fault(error, key))?;
        }
    }
    if let Some(Value::Object(players)) = field(object, "players") {
        stamp.names = Names::from_fn(|side| Name::fit(&plain(field(players, side.name())?)));
    }
    let ending = field(object, "ending").map(plain);
    stamp.settlement = match (stamp.settlement, ending.as_deref()) {
        // The first release wrote no ending, and knew no other way to win off the board.
        (Some(Settlement::Stated(Some(winner))), None | Some("resignation")) => {
            Some(Settlement::Resigned(!winner))
        }
        (Some(Settlement::Stated(Some(winner))), Some("time")) => {
            Some(Settlement::OutOfTime(!winner))
        }
        (Some(Settlement::Stated(None)), Some("agreement")) => Some(Settlement::DrawAgreed),
        (stated, _) => stated,
    };
    games.add(&stamp, &moves, |error, ply| {
        fault(error, &list[ply].to_string())
    })
}

/// A key such as "Size" must not be passed over as unknown.
fn field<'a>(object: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    let (_, value) = object
        .iter()
        .find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    Some(value).filter(|value| !value.is_null())
}

/// `15` and `"15"` are the same.
fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}
