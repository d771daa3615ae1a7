//! Why a record or a move list was refused.

use super::{
    language::{Phrase, excerpt},
    page::Page,
};
use crate::{
    game::{IllegalMove, RulesError},
    notation::{DEEPEST_NESTING, Foreign, MOST_GAMES, ReadError, RecordError, TextLocation},
};

pub fn explain_rules(error: RulesError, page: &Page) -> Phrase {
    match error {
        RulesError::Size => page.say("fault-size"),
        RulesError::WinLength { size } => page.say("fault-win-length").with("size", size),
        RulesError::RenjuLength => page.say("fault-renju-length"),
    }
}

pub fn explain_unknown_rule(name: &str, page: &Page) -> Phrase {
    page.say("fault-rule").with("text", excerpt(name))
}

/// Which game, which line, and what is wrong there.
pub fn explain_record(fault: &ReadError, page: &Page) -> Phrase {
    let is_numbered = fault.place.as_ref().is_some_and(|it| it.number.is_some());
    let mut words = cause(&fault.error, is_numbered, page);
    if let Some(place) = &fault.place {
        words = name_place(place, page).with("cause", words);
    }
    if fault.games_before > 0 && fault.error != RecordError::TooManyGames {
        let in_game = page.say("record-in-game").with("cause", words);
        words = in_game.with("game", fault.games_before + 1);
    }
    words
}

fn name_place(place: &TextLocation, page: &Page) -> Phrase {
    let phrase = match place.number {
        None => page.say("record-at-line"),
        Some(_) if !place.is_line_numbered => page.say("record-at-number"),
        Some(number) if number as usize == place.line => page.say("record-at-line"),
        Some(_) => page.say("record-at-numbered-line"),
    };
    phrase
        .with("line", place.line)
        .with("number", place.number.unwrap_or_default())
}

fn cause(error: &RecordError, is_numbered: bool, page: &Page) -> Phrase {
    // Beside the writer's own numbers, a count of single moves would only confuse.
    let subject = |number: &usize, text: &str| {
        let phrase = if is_numbered {
            page.say("record-move")
        } else {
            page.say("record-move-counted")
        };
        phrase.with("number", number).with("text", text)
    };
    let quoted = |text: &str| {
        page.say("record-quoted")
            .with("text", excerpt(text))
            .to_string()
    };
    match error {
        RecordError::NoRecord => page.say("record-none"),
        RecordError::Foreign(Foreign::RenjuNet) => page.say("record-renjunet"),
        RecordError::Foreign(Foreign::Pos) => page.say("record-pos"),
        RecordError::Foreign(Foreign::Rec) => page.say("record-rec"),
        RecordError::Foreign(Foreign::PlayOkNumber) => page.say("record-playok-number"),
        RecordError::TooManyGames => page.say("record-too-many").with("count", MOST_GAMES),
        RecordError::Rules(error) => explain_rules(*error, page),
        RecordError::UnknownRule(name) => explain_unknown_rule(name, page),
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
                .with("move", subject(&illegal.number, &illegal.cell.to_string()))
                .with("size", rules.size())
        }
        RecordError::NotAMove { number, text } => page
            .say("record-not-a-move")
            .with("move", subject(number, &quoted(text))),
        RecordError::OffBoard { number, text, size } => page
            .say("record-off-board")
            .with("move", subject(number, &excerpt(text)))
            .with("size", size),
        RecordError::OutOfTurn { number, expected } => page
            .say("record-out-of-turn")
            .with("number", number)
            .with("mark", expected),
        RecordError::NoSide { number, text } => page
            .say("record-no-side")
            .with("move", subject(number, &excerpt(text))),
        RecordError::Misnumbered { found, expected } => page
            .say("record-misnumbered")
            .with("found", found)
            .with("expected", expected),
        RecordError::Miscounted { found, expected } => page
            .say("record-miscounted")
            .with("found", found)
            .with("expected", expected),
        RecordError::Pass { number } => page.say("record-pass").with("number", number),
        RecordError::UnevenSetup { crosses, noughts } => page
            .say("record-uneven-setup")
            .with("crosses", crosses)
            .with("noughts", noughts),
        RecordError::LateSetup { number } => page.say("record-late-setup").with("number", number),
        RecordError::Broken => page.say("record-broken"),
        RecordError::TooDeep => page.say("record-too-deep").with("depth", DEEPEST_NESTING),
    }
}
