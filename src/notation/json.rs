//! inarow's own record.

use std::ops::Range;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{ReadError, Record, RecordError, RecordList, Stamp};
use crate::{
    game::{Cell, Mark, Rule},
    model::{
        Clock, Effort, Ending, HistoryEntry, Level, Name, Names, Opening, Opponent, Pace, PlayerId,
        RecordDate, SeatedGame, Settlement, Sides,
    },
};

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
    opening: Opening,
    assisted: bool,
}

/// What the histories of version 0.2.0 say of a game, having no `HistoryEntry`.
#[derive(Deserialize)]
struct Seating {
    opponent: Opponent,
    side: Mark,
    pace: Option<Pace>,
    effort: Option<f32>,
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
            opening: seated.options.opening,
            assisted: seated.assisted,
        }
    }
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

/// The objects may stand in an array or line by line. Only an array can be a history: a single game
/// may be anybody's.
pub fn read(text: &str, start: usize, games: &mut RecordList) -> Result<(), ReadError> {
    let is_array = text[..start].trim_end().ends_with('[');
    let mut next = Some(start);
    while let Some(start) = next {
        let mut objects = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        let object = match objects.next() {
            Some(Ok(object)) => object,
            Some(Err(error)) => return Err(broken(text, start, &error)),
            None => break,
        };
        let end = start + objects.byte_offset();
        let record = read_game(text, start..end, &object, games)?;
        if is_array {
            let entry = history_entry(object, record);
            record.history = entry.map_err(|error| error.at(text, start..start + 1))?;
        }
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

fn history_entry(
    mut object: Map<String, Value>,
    record: &Record,
) -> Result<Option<HistoryEntry>, RecordError> {
    let Some(entry) = object.remove("history").filter(Value::is_object) else {
        let seating = Seating::deserialize(Value::Object(object)).ok();
        return Ok(seating.and_then(|seating| seating.entry(record)));
    };
    let entry = HistoryEntry::deserialize(entry).ok();
    let fitting = entry.filter(|entry| entry.fits(record.game.moves().len()));
    fitting.map(Some).ok_or(RecordError::Broken)
}

impl Seating {
    /// `None` for two people at one screen, whose game cannot be told from an import.
    fn entry(self, record: &Record) -> Option<HistoryEntry> {
        let share = self.effort.unwrap_or(1.0).clamp(0.0, 1.0);
        let level = share * f32::from(Level::MASTER.number());
        (self.opponent != Opponent::Human).then(|| HistoryEntry {
            started_at: record.origin.date.and_then(RecordDate::midnight),
            opponent: self.opponent,
            side: self.side,
            pace: self.pace.unwrap_or(Pace::Full),
            effort: (self.opponent == Opponent::RIVAL).then_some(Effort {
                share,
                level,
                worth: level,
            }),
            opening: Opening::Free,
            swap2: None,
            given: 0,
            assisted: false,
            settlement: record.settlement,
            origin: None,
        })
    }
}

/// Reads the fields that make the game.
fn read_game<'a>(
    text: &str,
    span: Range<usize>,
    object: &Map<String, Value>,
    games: &'a mut RecordList,
) -> Result<&'a mut Record, ReadError> {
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
                .set(key, &value, games.chosen)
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
