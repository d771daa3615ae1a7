//! Mistakes, wins and judged tries in plain words. Each sentence says only what was proved.

use crate::{
    analysis::{Answer, Blunder, Cause, Clue, Consequence, Motif, Refutation, Value},
    game::{Cell, Game, Mark, Rules},
    web::{i18n::Phrase, views::page::Page},
};

/// Such as `h8, h9, h10`.
pub fn cell_list(cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    names.join(", ")
}

impl Page {
    /// As the object of a sentence: "an open three".
    pub fn motif(&self, motif: Motif, rules: Rules) -> Phrase {
        let length = rules.win_length();
        let has_fours = length == Rules::GOMOKU.win_length();
        match motif {
            Motif::Four => self.say("line-any").with("count", length - 1),
            Motif::OpenThree => self.say("line-open").with("count", length - 2),
            Motif::DoubleFour if has_fours => self.say("shape-two-fours"),
            Motif::FourThree if has_fours => self.say("shape-four-three"),
            Motif::DoubleThree if has_fours => self.say("shape-two-threes"),
            Motif::Sequence => self.say("shape-sequence"),
            _ => self.say("shape-two-threats"),
        }
    }

    /// A mistake's name, as a heading.
    pub fn cause(&self, cause: Cause, rules: Rules) -> Phrase {
        let (phrase, motif) = match cause {
            Cause::Allowed(motif @ (Motif::Four | Motif::OpenThree)) => {
                (self.say("mistake-ignored"), motif)
            }
            Cause::Allowed(motif) => (self.say("mistake-allowed"), motif),
            Cause::Missed(Motif::Four) => return self.say("mistake-missed-at-once"),
            Cause::Missed(Motif::OpenThree) => return self.say("mistake-missed-in-two"),
            Cause::Missed(motif) => (self.say("mistake-missed"), motif),
            Cause::Foul(_) => return self.say("mistake-foul"),
        };
        phrase.with("shape", self.motif(motif, rules))
    }

    /// What went wrong, and what is known of the move to play instead.
    pub fn mistake(&self, blunder: &Blunder, game: &Game) -> Vec<Phrase> {
        let fault = match blunder.cause {
            Cause::Allowed(Motif::Four) => self.say("allowed-completes"),
            Cause::Allowed(Motif::OpenThree) => self.say("allowed-opens"),
            Cause::Allowed(Motif::Sequence) => self.say("allowed-forces"),
            Cause::Allowed(_) => self.say("allowed-double"),
            Cause::Missed(Motif::Four) => self.say("missed-completes"),
            Cause::Missed(Motif::OpenThree) => self.say("missed-opens"),
            Cause::Missed(Motif::Sequence) => self.say("missed-forces"),
            Cause::Missed(_) => self.say("missed-double"),
            Cause::Foul(kind) => self
                .say("played-foul")
                .with("foul", self.language.foul(kind)),
        };
        let sequel = match (blunder.cause, blunder.consequence, blunder.had) {
            (Cause::Missed(_), Some(Consequence::Losing), _) => Some(self.say("missed-and-lost")),
            (Cause::Missed(_), ..) => None,
            (Cause::Foul(_), None, Value::Loss) => Some(self.say("foul-too-late")),
            (Cause::Foul(_), None, _) => None,
            (_, None, Value::Loss) => Some(self.say("block-too-late")),
            (_, None, _) => Some(self.say("block-unproved")),
            (_, Some(_), Value::Win) => Some(self.say("better-wins")),
            (_, Some(_), Value::Draw) => Some(self.say("better-draws")),
            (_, Some(_), _) => Some(self.say("better-holds")),
        };
        let fill = |phrase: Phrase| {
            let phrase = phrase
                .with("other", !blunder.mover())
                .with("played", game.moves()[blunder.ply - 1])
                .with("better", blunder.better);
            let (Some(line), Some(motif)) = (&blunder.line, blunder.cause.motif()) else {
                return phrase;
            };
            phrase
                .with("cell", line.first())
                .with("count", line.wins_in())
                .with("shape", self.motif(motif, game.rules()))
                .with("stones", cell_list(&blunder.stones))
        };
        [fault].into_iter().chain(sequel).map(fill).collect()
    }

    /// What to look for in a position where `other` is the opponent.
    pub fn clue(&self, clue: Clue, rules: Rules, other: Mark) -> Phrase {
        let phrase = match clue {
            Clue::Win(Motif::Four) => self.say("look-to-complete"),
            Clue::Win(Motif::OpenThree) => self.say("look-to-extend"),
            Clue::Win(Motif::Sequence) => self.say("look-to-force"),
            Clue::Win(_) => self.say("look-to-fork"),
            Clue::Attack => self.say("look-to-attack"),
            Clue::Block(Motif::Four | Motif::OpenThree) => self.say("look-out-line"),
            Clue::Block(Motif::Sequence) => self.say("look-out-attack"),
            Clue::Block(_) => self.say("look-out-fork"),
            Clue::Counter => self.say("look-to-counter"),
            Clue::Quiet => self.say("look-for-quiet"),
        };
        match clue {
            Clue::Win(motif) | Clue::Block(motif) => phrase.with("shape", self.motif(motif, rules)),
            Clue::Attack | Clue::Counter | Clue::Quiet => phrase,
        }
        .with("other", other)
    }

    pub fn answer_headline(&self, answer: &Answer, cell: Cell) -> Phrase {
        let phrase = match answer {
            Answer::Unknown(_) => self.say("retry-unknown"),
            Answer::LooksLost(_) => self.say("retry-looks-lost"),
            Answer::Blocks => self.say("retry-blocks"),
            right if right.is_right() => self.say("retry-right"),
            _ => self.say("retry-wrong"),
        };
        phrase.with("cell", cell)
    }

    /// Why `cell`, tried by `mover`, got this answer.
    pub fn answer(&self, answer: &Answer, cell: Cell, mover: Mark) -> Phrase {
        let phrase = match answer {
            Answer::Wins(line) if line.wins_in() == 1 => self.say("tried-wins-at-once"),
            Answer::Wins(line) | Answer::WinsSlowly(line) => {
                self.say("tried-wins").with("count", line.wins_in())
            }
            Answer::Draws => self.say("tried-draws"),
            Answer::Holds => self.say("tried-holds"),
            Answer::Blocks => self.say("tried-blocks"),
            Answer::Wrong(Refutation::Loses(line)) => self
                .say("tried-loses")
                .with("reply", line.first())
                .with("count", line.wins_in()),
            Answer::Wrong(Refutation::Draws(_)) => self.say("tried-only-draws"),
            Answer::Wrong(Refutation::TooSlow(reply)) => {
                self.say("tried-too-slow").with("reply", reply)
            }
            Answer::LooksLost(_) => self.say("tried-looks-lost"),
            Answer::Unknown(_) => self.say("tried-unknown"),
        };
        phrase.with("cell", cell).with("other", !mover)
    }
}
