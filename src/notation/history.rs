//! A player's whole history as JSON, in parts that one import can take.

use std::ops::Range;

use serde::Serialize;

use super::{JsonRecord, LARGEST_FILE, MOST_GAMES};
use crate::{
    game::Rules,
    model::{HistoryEntry, PlayerId, SeatedGame},
};

/// As in `"cv100",`.
const BYTES_A_CELL: usize = 8;
/// Enough for all but the cells, with the longest names.
const BYTES_A_GAME: usize = 1000;

#[derive(Serialize)]
pub struct HistoryRecord<'a> {
    #[serde(flatten)]
    record: JsonRecord<'a>,
    history: HistoryEntry,
}

/// Many games as one array.
pub fn collection<'a>(games: &'a [SeatedGame], viewer: &PlayerId) -> Vec<HistoryRecord<'a>> {
    let with_entry = |seated| HistoryRecord {
        record: JsonRecord::of(seated, viewer),
        history: seated.history_entry(viewer),
    };
    games.iter().map(with_entry).collect()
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
