//! Why a record or a move list was refused.

use super::{
    language::{Phrase, excerpt},
    page::Page,
};
use crate::{
    game::{IllegalMove, RulesError},
    notation::{DEEPEST_NESTING, RecordError},
};

pub fn explain_rules(error: RulesError, page: &Page) -> Phrase {
    match error {
        RulesError::Size => page.say("fault-size"),
        RulesError::WinLength { size } => page.say("fault-win-length").with("size", size),
        RulesError::RenjuLength => page.say("fault-renju-length"),
    }
}

pub fn explain_record(error: &RecordError, page: &Page) -> Phrase {
    match error {
        RecordError::NoRecord => page.say("record-none"),
        RecordError::Rules(error) => explain_rules(*error, page),
        RecordError::NotSquare { width, height } => page
            .say("record-not-square")
            .with("width", width.to_string())
            .with("height", height.to_string()),
        RecordError::Illegal(illegal, rules) => {
            let phrase = match illegal.fault {
                IllegalMove::OffBoard => page.say("record-off-board"),
                IllegalMove::Taken => page.say("record-taken"),
                IllegalMove::Forbidden(foul) => page.forbidden(illegal.cell, foul),
                IllegalMove::GameOver => page.say("record-after-win"),
            };
            phrase
                .with("number", illegal.number)
                .with("cell", illegal.cell)
                .with("size", rules.size())
        }
        RecordError::NotAMove { line, number, text } => page
            .say("record-not-a-move")
            .with("line", line)
            .with("number", number)
            .with("text", excerpt(text)),
        RecordError::OffBoard { number, text, size } => page
            .say("record-off-board")
            .with("number", number)
            .with("cell", excerpt(text))
            .with("size", size),
        RecordError::OutOfTurn { number, expected } => page
            .say("record-out-of-turn")
            .with("number", number)
            .with("mark", expected),
        RecordError::Pass { number } => page.say("record-pass").with("number", number),
        RecordError::UnevenSetup { crosses, noughts } => page
            .say("record-uneven-setup")
            .with("crosses", crosses)
            .with("noughts", noughts),
        RecordError::LateSetup { number } => page.say("record-late-setup").with("number", number),
        RecordError::Broken { line } => page.say("record-broken").with("line", line),
        RecordError::TooDeep => page.say("record-too-deep").with("depth", DEEPEST_NESTING),
    }
}
