//! Links that hold a game in their own text. Nothing is fetched.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;

use super::{Foreign, ReadError, RecordError, RecordList, list, text_of};

pub fn read(text: &str, games: &mut RecordList) -> Result<(), ReadError> {
    let mut start = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        if let Some(record) = record_in(word) {
            let read = record
                .map_err(ReadError::from)
                .and_then(|it| list::read(&it, games));
            read.map_err(|fault| fault.error.at(text, start..start + word.len()))?;
        }
        start += piece.len();
    }
    Ok(())
}

/// The move list in `word`, if that is a link to a game.
fn record_in(word: &str) -> Option<Result<String, RecordError>> {
    let folded = word.to_ascii_lowercase();
    let after = |site: &str, mark: &str| {
        let site = folded.find(site)?;
        let start = site + folded[site..].find(mark)? + mark.len();
        let value = word[start..].split(['#', '&', '?']).next()?;
        let value = value.trim_end_matches(|c: char| "\"'>)],;.".contains(c));
        Some(percent_decode_str(value).decode_utf8_lossy())
    };
    // The leading move number keeps a garbled first move from being read as a title.
    if let Some(moves) = after("gomocalc.com/", "#/") {
        return Some(Ok(format!("1. {moves}")));
    }
    let game = after("playok.com/", "g=gm")?;
    Some(match game.split_at_checked(1) {
        Some(("+" | " ", moves)) => Ok(format!("[GameType \"61,15\"] 1. {moves}")),
        Some((".", encoded)) => decode(encoded),
        _ => Err(RecordError::Foreign(Foreign::PlayOkNumber)),
    })
}

/// Base64 in either alphabet, padded or not.
fn decode(encoded: &str) -> Result<String, RecordError> {
    let standard = encoded.replace('-', "+").replace('_', "/");
    let bytes = STANDARD_NO_PAD.decode(standard.trim_end_matches('='));
    Ok(text_of(&bytes.map_err(|_| RecordError::Broken)?))
}
