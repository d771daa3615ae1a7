//! Why a record or a move list was refused.

use super::language::{Language, Phrase, excerpt};
use crate::{
    game::{IllegalMove, RulesError},
    notation::{DEEPEST_NESTING, RecordError},
};

pub fn explain_rules(error: RulesError, language: Language) -> Phrase {
    match error {
        RulesError::Size => language.say("fault-size"),
        RulesError::WinLength { size } => language.say("fault-win-length").with("size", size),
    }
}

pub fn explain_record(error: &RecordError, language: Language) -> Phrase {
    let say = |key: &str| language.say(format!("record-{key}"));
    match error {
        RecordError::NoRecord => say("none"),
        RecordError::Rules(error) => explain_rules(*error, language),
        RecordError::NotSquare { width, height } => say("not-square")
            .with("width", width.to_string())
            .with("height", height.to_string()),
        RecordError::Illegal(illegal, rules) => {
            let key = match illegal.fault {
                IllegalMove::OffBoard => "off-board",
                IllegalMove::Taken => "taken",
                IllegalMove::GameOver => "after-win",
            };
            say(key)
                .with("number", illegal.number)
                .with("cell", illegal.cell)
                .with("size", rules.size())
        }
        RecordError::NotAMove { line, number, text } => say("not-a-move")
            .with("line", line)
            .with("number", number)
            .with("text", excerpt(text)),
        RecordError::OffBoard { number, text, size } => say("off-board")
            .with("number", number)
            .with("cell", excerpt(text))
            .with("size", size),
        RecordError::OutOfTurn { number, expected } => say("out-of-turn")
            .with("number", number)
            .with("mark", expected),
        RecordError::Pass { number } => say("pass").with("number", number),
        RecordError::UnevenSetup { crosses, noughts } => say("uneven-setup")
            .with("crosses", crosses)
            .with("noughts", noughts),
        RecordError::LateSetup { number } => say("late-setup").with("number", number),
        RecordError::Broken { line } => say("broken").with("line", line),
        RecordError::TooDeep => say("too-deep").with("depth", DEEPEST_NESTING),
    }
}
