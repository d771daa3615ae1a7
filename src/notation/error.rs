//! Why a record is refused, and where.

use std::ops::Range;

use crate::game::{IllegalRecord, Mark, Rules, RulesError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub error: RecordError,
    pub place: Option<TextLocation>,
    /// How many games of the file came before the one at fault.
    pub games_before: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextLocation {
    /// Counted from one.
    pub line: usize,
    /// The last number that the writer put before the place.
    pub number: Option<u32>,
    /// Whether that number begins a line, and so is what the writer calls the line.
    pub is_line_numbered: bool,
    /// In UTF-16 units, with one for a line break, as a browser counts.
    pub selection: Range<usize>,
}

/// A `number` is that of a move, counted from one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordError {
    NoRecord,
    NotText,
    Foreign(Foreign),
    TooManyGames,
    Rules(RulesError),
    UnknownRule(String),
    UnknownResult(String),
    /// The record says that it is of another game, as SGF's `GM[1]` says Go.
    OtherGame(String),
    /// A title has this in it, which may be the first move.
    MoveInTitle(String),
    /// A value of SGF has run on over this property.
    Swallowed(String),
    NotSquare {
        width: i64,
        height: i64,
    },
    Illegal(IllegalRecord, Rules),
    NotAMove {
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
    /// A move with no side before it, in a list that gives the sides of others.
    NoSide {
        number: usize,
        text: String,
    },
    /// One of the writer's own numbers is out of order.
    Misnumbered {
        found: u32,
        expected: usize,
    },
    /// One of the writer's numbers has more or fewer moves than the others.
    Miscounted {
        found: usize,
        expected: usize,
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
    Broken,
    TooDeep,
}

/// What is recognised, and not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// Its terms forbid its use in an online system.
    RenjuNet,
    Pos,
    Rec,
    /// A link that holds the number of a game, and no moves.
    PlayOkNumber,
}

impl RecordError {
    /// `span` is in bytes.
    pub(super) fn at(self, text: &str, span: Range<usize>) -> ReadError {
        let before = &text[..text.floor_char_boundary(span.start)];
        let through = &text[..text.ceil_char_boundary(span.end)];
        let place = TextLocation {
            line: 1 + before.matches('\n').count(),
            number: None,
            is_line_numbered: false,
            selection: before.encode_utf16().count()..through.encode_utf16().count(),
        };
        ReadError {
            place: Some(place),
            ..self.into()
        }
    }
}

impl From<RecordError> for ReadError {
    fn from(error: RecordError) -> ReadError {
        ReadError {
            error,
            place: None,
            games_before: 0,
        }
    }
}

impl From<RulesError> for ReadError {
    fn from(error: RulesError) -> ReadError {
        RecordError::Rules(error).into()
    }
}
