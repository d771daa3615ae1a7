//! Why a record or a move list was refused.

use super::language::{Language, Phrase, excerpt};
use crate::{
    game::{IllegalMove, RulesError},
    notation::{DEEPEST_NESTING, Foreign, MOST_GAMES, ReadError, RecordError, TextLocation},
};

impl Language {
    pub fn explain_rules(self, error: RulesError) -> Phrase {
        match error {
            RulesError::Size => self.say("fault-size"),
            RulesError::WinLength { size } => self.say("fault-win-length").with("size", size),
            RulesError::RenjuLength => self.say("fault-renju-length"),
        }
    }

    pub fn explain_unknown_rule(self, name: &str) -> Phrase {
        self.say("fault-rule").with("text", excerpt(name))
    }

    /// Which game, which line, and what is wrong there.
    pub fn explain_record(self, fault: &ReadError) -> Phrase {
        let is_numbered = fault.place.as_ref().is_some_and(|it| it.number.is_some());
        let mut words = self.cause(&fault.error, is_numbered);
        if let Some(place) = &fault.place {
            words = self.name_place(place).with("cause", words);
        }
        if fault.games_before > 0 && fault.error != RecordError::TooManyGames {
            let in_game = self.say("record-in-game").with("cause", words);
            words = in_game.with("game", fault.games_before + 1);
        }
        words
    }

    fn name_place(self, place: &TextLocation) -> Phrase {
        let phrase = match place.number {
            None => self.say("record-at-line"),
            Some(_) if !place.is_line_numbered => self.say("record-at-number"),
            Some(number) if number as usize == place.line => self.say("record-at-line"),
            Some(_) => self.say("record-at-numbered-line"),
        };
        phrase
            .with("line", place.line)
            .with("number", place.number.unwrap_or_default())
    }

    fn cause(self, error: &RecordError, is_numbered: bool) -> Phrase {
        // Beside the writer's own numbers, a count of single moves would only confuse.
        let subject = |number: &usize, text: &str| {
            let phrase = if is_numbered {
                self.say("record-move")
            } else {
                self.say("record-move-counted")
            };
            phrase.with("number", number).with("text", text)
        };
        let quoted = |text: &str| {
            self.say("record-quoted")
                .with("text", excerpt(text))
                .to_string()
        };
        match error {
            RecordError::NoRecord => self.say("record-none"),
            RecordError::Foreign(Foreign::RenjuNet) => self.say("record-renjunet"),
            RecordError::Foreign(Foreign::Pos) => self.say("record-pos"),
            RecordError::Foreign(Foreign::Rec) => self.say("record-rec"),
            RecordError::Foreign(Foreign::PlayOkNumber) => self.say("record-playok-number"),
            RecordError::TooManyGames => self.say("record-too-many").with("count", MOST_GAMES),
            RecordError::Rules(error) => self.explain_rules(*error),
            RecordError::NotText => self.say("record-not-text"),
            RecordError::UnknownRule(name) => self
                .say("record-unknown-rule")
                .with("cause", self.explain_unknown_rule(name)),
            RecordError::UnknownResult(text) => {
                self.say("record-unknown-result").with("text", quoted(text))
            }
            RecordError::OtherGame(text) => {
                self.say("record-other-game").with("text", excerpt(text))
            }
            RecordError::MoveInTitle(text) => {
                self.say("record-move-in-title").with("text", quoted(text))
            }
            RecordError::Swallowed(text) => {
                self.say("record-swallowed").with("text", excerpt(text))
            }
            RecordError::NotSquare { width, height } => self
                .say("record-not-square")
                .with("width", width.to_string())
                .with("height", height.to_string()),
            RecordError::Illegal(illegal, rules) => {
                let phrase = match illegal.fault {
                    IllegalMove::OffBoard => self.say("record-off-board"),
                    IllegalMove::Taken => self.say("record-taken"),
                    IllegalMove::Forbidden(foul) => self.forbidden(illegal.cell, foul),
                    IllegalMove::GameOver => self.say("record-after-win"),
                };
                phrase
                    .with("move", subject(&illegal.number, &illegal.cell.to_string()))
                    .with("size", rules.size())
            }
            RecordError::NotAMove { number, text } => self
                .say("record-not-a-move")
                .with("move", subject(number, &quoted(text))),
            RecordError::OffBoard { number, text, size } => self
                .say("record-off-board")
                .with("move", subject(number, &excerpt(text)))
                .with("size", size),
            RecordError::OutOfTurn { number, expected } => self
                .say("record-out-of-turn")
                .with("number", number)
                .with("mark", expected),
            RecordError::NoSide { number, text } => self
                .say("record-no-side")
                .with("move", subject(number, &excerpt(text))),
            RecordError::Misnumbered { found, expected } => self
                .say("record-misnumbered")
                .with("found", found)
                .with("expected", expected),
            RecordError::Miscounted { found, expected } => self
                .say("record-miscounted")
                .with("found", found)
                .with("expected", expected),
            RecordError::Pass { number } => self.say("record-pass").with("number", number),
            RecordError::UnevenSetup { crosses, noughts } => self
                .say("record-uneven-setup")
                .with("crosses", crosses)
                .with("noughts", noughts),
            RecordError::LateSetup { number } => {
                self.say("record-late-setup").with("number", number)
            }
            RecordError::Broken => self.say("record-broken"),
            RecordError::TooDeep => self.say("record-too-deep").with("depth", DEEPEST_NESTING),
        }
    }
}
