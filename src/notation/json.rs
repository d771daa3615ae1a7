//! inarow's own record.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Assumed, Record, RecordError, Stamp, line_at};
use crate::{
    game::{Cell, Mark, Outcome},
    model::{Ending, Names, Opponent, SeatedGame, Settlement},
};

#[derive(Serialize)]
pub struct JsonRecord<'a> {
    id: &'a str,
    size: u8,
    win_length: u8,
    opponent: Opponent,
    pace: Option<&'static str>,
    effort: Option<f32>,
    side: Mark,
    players: &'a Names,
    clock: Option<TimeLeft>,
    revision: u32,
    moves: &'a [Cell],
    result: &'static str,
    ending: Option<&'static str>,
    winning_line: &'a [Cell],
}

/// In milliseconds.
#[derive(Serialize)]
struct TimeLeft {
    x: u128,
    o: u128,
}

impl<'a> JsonRecord<'a> {
    /// With the clocks as they stand at `now`.
    pub fn at(seated: &'a SeatedGame, now: Timestamp) -> JsonRecord<'a> {
        let clock = seated.clock().map(|clock| TimeLeft {
            x: clock.left(Mark::X, now).as_millis(),
            o: clock.left(Mark::O, now).as_millis(),
        });
        JsonRecord {
            clock,
            ..seated.into()
        }
    }
}

impl<'a> From<&'a SeatedGame> for JsonRecord<'a> {
    fn from(seated: &'a SeatedGame) -> JsonRecord<'a> {
        let game = &seated.game;
        JsonRecord {
            id: seated.id.as_str(),
            size: game.rules().size(),
            win_length: game.rules().win_length(),
            opponent: seated.seats.opponent(),
            pace: seated.effort.map(|effort| effort.pace.name()),
            effort: seated.effort.map(|effort| effort.share),
            side: seated.owner_side(),
            players: &seated.names,
            clock: None,
            revision: seated.revision,
            moves: game.moves(),
            result: seated.outcome().name(),
            ending: seated.ending().map(Ending::name),
            winning_line: game.winning_line(),
        }
    }
}

/// The fields that make the game; the rest follow from them or belong to its old owner.
#[derive(Deserialize)]
struct Fields {
    size: Option<i64>,
    win_length: Option<i64>,
    moves: Vec<String>,
    result: Option<String>,
}

/// Where the first object opens, after any title. A brace alone may open a comment in a move list.
pub fn find_start(text: &str) -> Option<usize> {
    text.match_indices('{')
        .map(|(at, _)| at)
        .find(|&at| text[at + 1..].trim_start().starts_with('"'))
}

/// Only the first object is read, whether more follow it in an array or line by line.
pub fn read(text: &str, start: usize, assumed: Assumed) -> Result<Record, RecordError> {
    // A key such as "Size" must not be passed over as unknown.
    let object = text[start..].to_ascii_lowercase();
    let mut objects = serde_json::Deserializer::from_str(&object).into_iter::<Fields>();
    let fields = match objects.next() {
        Some(Ok(fields)) => fields,
        Some(Err(error)) if !error.to_string().starts_with("missing field") => {
            let line = line_at(text, start) - 1 + error.line();
            return Err(RecordError::Broken { line });
        }
        _ => return Err(RecordError::NoRecord),
    };

    let mut moves: Vec<Cell> = Vec::new();
    for (number, name) in (1..).zip(fields.moves) {
        let Ok(cell) = name.parse() else {
            return Err(RecordError::NotAMove {
                line: line_at(text, start + object.find(&name).unwrap_or(0)),
                number,
                text: name,
            });
        };
        moves.push(cell);
    }
    let stamp = Stamp {
        size: fields.size,
        win_length: fields.win_length,
        settlement: fields.result.as_deref().and_then(settlement),
    };
    let has_more = object[objects.byte_offset()..].contains('{');
    super::record(stamp.rules(assumed)?, &moves, stamp, has_more)
}

/// What a result means if the moves do not finish the game.
fn settlement(result: &str) -> Option<Settlement> {
    if result == Outcome::Draw.name() {
        return Some(Settlement::DrawAgreed);
    }
    Mark::from_name(result).map(|winner| Settlement::Resigned(!winner))
}
