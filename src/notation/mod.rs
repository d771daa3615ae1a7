//! Reads and writes game records. The format is detected from the content. Reading takes linear time,
//! and refuses whatever it would have to guess.

mod decode;
mod error;
mod history;
mod json;
mod link;
mod list;
mod psq;
mod record;
mod renlib;
mod result_words;
mod rule_words;
mod sgf;
mod sniff;
mod stamp;
#[cfg(test)]
mod tests;
mod typed;

pub use decode::text_of;
pub use error::{Foreign, ReadError, RecordError, TextLocation};
pub use history::{collection, parts};
pub use json::JsonRecord;
pub use psq::PISKVORK_SIZES;
use record::RecordList;
pub use record::{LARGEST_FILE, MOST_GAMES, Record};
pub use sgf::{DEEPEST_NESTING, LARGEST_BOARD as LARGEST_SGF_BOARD};
use sniff::Syntax;
pub use stamp::Chosen;
use stamp::Stamp;
pub use typed::{cyrillic_readings, has_cyrillic};

use crate::game::{Game, Rules};

/// The formats that are written besides JSON, whose record says more than the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Psq,
    Sgf,
}

/// Reads every game of a file. It fails if there is none, or if any game is faulty.
pub fn read(bytes: &[u8], chosen: Chosen) -> Result<Vec<Record>, ReadError> {
    if sniff::is_pos(bytes) {
        return Err(RecordError::Foreign(Foreign::Pos).into());
    }
    if renlib::recognises(bytes) {
        return RecordList::collect(chosen, |games| renlib::read(bytes, games));
    }
    read_text(&decode::decode(bytes), chosen)
}

/// Reads a record that is already text, such as a pasted one.
pub fn read_text(text: &str, chosen: Chosen) -> Result<Vec<Record>, ReadError> {
    let text = &decode::tidy(text);
    if text.contains('\0') {
        return Err(RecordError::NotText.into());
    }
    RecordList::collect(chosen, |games| match sniff::sniff(text.as_bytes()) {
        Syntax::Json { start } => json::read(text, start, games),
        Syntax::Sgf { start } => sgf::read(text, start, games),
        Syntax::RenjuNet => Err(RecordError::Foreign(Foreign::RenjuNet).into()),
        Syntax::Lines if psq::recognises(text) => psq::read(text, games),
        Syntax::Lines if psq::is_rec(text) => Err(RecordError::Foreign(Foreign::Rec).into()),
        Syntax::Lines => {
            list::read(text, games)?;
            // Above a list of moves, a link only says where they came from.
            if games.is_empty() {
                link::read(text, games)?;
            }
            Ok(())
        }
    })
}

/// A typed list of moves for a board already chosen.
pub fn read_moves(text: &str, rules: Rules) -> Result<Game, ReadError> {
    list::read_moves(text, rules).map_err(|mut fault| {
        let has_lines = text.trim().contains('\n');
        fault.place = fault.place.filter(|it| has_lines || it.number.is_some());
        fault
    })
}

/// `None` for SGF on a board that it cannot hold.
pub fn write(format: Format, record: &Record) -> Option<String> {
    match format {
        Format::Text => {
            let moves = record.game.move_list();
            Some(format!("# {}\n{moves}\n", record.stamp()))
        }
        Format::Psq => Some(psq::write(record)),
        Format::Sgf => sgf::write(record),
    }
}
