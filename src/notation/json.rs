//! inarow's own record.

use serde::{Deserialize, Serialize};

use super::{Assumed, Record, RecordError, Stamp};
use crate::game::{Cell, Game, Mark, Opponent, Outcome};

#[derive(Serialize)]
pub struct JsonRecord<'a> {
    id: String,
    size: u8,
    win_length: u8,
    opponent: Opponent,
    side: Mark,
    revision: u32,
    moves: &'a [Cell],
    result: &'static str,
    winning_line: &'a [Cell],
}

impl JsonRecord<'_> {
    pub fn new(
        id: String,
        game: &Game,
        outcome: Outcome,
        opponent: Opponent,
        side: Mark,
        revision: u32,
    ) -> JsonRecord<'_> {
        let (size, win_length) = (game.rules().size(), game.rules().win_length());
        JsonRecord {
            id,
            size,
            win_length,
            opponent,
            side,
            revision,
            moves: game.moves(),
            result: outcome.name(),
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
    let (before, object) = (&text[..start], &text[start..].to_ascii_lowercase());
    let mut objects = serde_json::Deserializer::from_str(object).into_iter::<Fields>();
    let fields = objects
        .next()
        .ok_or(RecordError::NoRecord)?
        .map_err(|error| match error.to_string() {
            cause if cause.starts_with("missing field") => RecordError::NoRecord,
            _ => RecordError::Broken {
                line: before.matches('\n').count() + error.line(),
            },
        })?;
    let cell = |(number, text): (usize, &String)| {
        text.parse().map_err(|_| {
            let line = 1
                + before.matches('\n').count()
                + object[..object.find(text.as_str()).unwrap_or(0)]
                    .matches('\n')
                    .count();
            RecordError::NotAMove {
                line,
                number,
                text: text.clone(),
            }
        })
    };
    let moves: Vec<Cell> = (1..)
        .zip(&fields.moves)
        .map(cell)
        .collect::<Result<_, _>>()?;
    let resigned = fields
        .result
        .as_deref()
        .and_then(Mark::from_name)
        .map(|winner| !winner);
    let stamp = Stamp {
        size: fields.size,
        win_length: fields.win_length,
        resigned,
    };
    super::record(
        stamp.rules(assumed)?,
        &moves,
        stamp,
        object[objects.byte_offset()..].contains('{'),
    )
}
