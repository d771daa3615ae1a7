//! Games as files: a move list, JSON, PSQ and SGF. Reading goes by content, takes linear time, and
//! refuses whatever it would otherwise have to guess.

mod decode;
mod json;
mod psq;
mod sgf;
mod stamp;
#[cfg(test)]
mod tests;
mod text;
mod typed;

pub use json::JsonRecord;
pub use sgf::{DEEPEST_NESTING, LARGEST_BOARD as LARGEST_SGF_BOARD};
use stamp::Stamp;
pub use typed::{cyrillic_readings, has_cyrillic};

use crate::{
    game::{Cell, Game, IllegalRecord, Mark, Outcome, Rules, RulesError},
    model::Settlement,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    pub settlement: Option<Settlement>,
    /// Whether the file went on to further games, which were left unread.
    pub has_more: bool,
}

/// Lines and moves are counted from one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordError {
    NoRecord,
    Rules(RulesError),
    NotSquare {
        width: i64,
        height: i64,
    },
    Illegal(IllegalRecord, Rules),
    NotAMove {
        line: usize,
        number: usize,
        text: String,
    },
    /// A move whose coordinates, as the file has them, are off the board.
    OffBoard {
        number: usize,
        text: String,
        size: u8,
    },
    OutOfTurn {
        number: usize,
        expected: Mark,
    },
    Pass {
        number: usize,
    },
    UnevenSetup {
        crosses: usize,
        noughts: usize,
    },
    LateSetup {
        number: usize,
    },
    Broken {
        line: usize,
    },
    TooDeep,
}

impl From<RulesError> for RecordError {
    fn from(error: RulesError) -> RecordError {
        RecordError::Rules(error)
    }
}

/// The rules to read by wherever a record does not state its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumed {
    pub size: Option<i64>,
    pub win_length: Option<i64>,
}

/// The formats besides JSON, whose record says more than the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Psq,
    Sgf,
}

pub fn read(bytes: &[u8], assumed: Assumed) -> Result<Record, RecordError> {
    read_text(&decode::decode(bytes), assumed)
}

/// A record that is text already, as a pasted one is: any charset that it declares is past.
pub fn read_text(text: &str, assumed: Assumed) -> Result<Record, RecordError> {
    let text = &decode::tidy(text);
    match (json::find_start(text), sgf::find_start(text)) {
        (Some(json), Some(sgf)) if sgf < json => sgf::read(text, sgf, assumed),
        (Some(json), _) => json::read(text, json, assumed),
        (None, Some(sgf)) => sgf::read(text, sgf, assumed),
        (None, None) if psq::recognises(text) => psq::read(text, assumed),
        (None, None) => text::read(text, assumed),
    }
}

/// A typed list of moves for a board already chosen.
pub fn read_moves(text: &str, rules: Rules) -> Result<Game, RecordError> {
    replay(rules, &text::read_list(text)?)
}

/// `None` for SGF on a board that it cannot hold.
pub fn write(format: Format, game: &Game, settlement: Option<Settlement>) -> Option<String> {
    let stamp = Stamp::of(game.rules(), settlement);
    match format {
        Format::Text => Some(format!("# {stamp}\n{}\n", game.move_list())),
        Format::Psq => Some(psq::write(game, stamp)),
        Format::Sgf => sgf::write(game, stamp),
    }
}

fn replay(rules: Rules, moves: &[Cell]) -> Result<Game, RecordError> {
    Game::from_moves(rules, moves).map_err(|illegal| RecordError::Illegal(illegal, rules))
}

fn record(
    rules: Rules,
    moves: &[Cell],
    stamp: Stamp,
    has_more: bool,
) -> Result<Record, RecordError> {
    let game = replay(rules, moves)?;
    let settlement = match game.outcome() {
        Outcome::Playing => stamp.settlement,
        _ => None,
    };
    Ok(Record {
        game,
        settlement,
        has_more,
    })
}

fn line_at(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}

fn square(width: i64, height: i64) -> Result<i64, RecordError> {
    if width == height {
        Ok(width)
    } else {
        Err(RecordError::NotSquare { width, height })
    }
}

/// The first `15x15` or the like among the words of `line`.
fn find_size(line: &str) -> Option<(i64, i64)> {
    line.split(|c: char| !c.is_alphanumeric() && c != '×')
        .find_map(|word| {
            let (width, height) = word.split_once(['x', 'X', '×', 'х', 'Х'])?;
            Some((width.parse().ok()?, height.parse().ok()?))
        })
}
