//! Mistakes, wins and judged tries in plain words. Each sentence says only what was proved.

use crate::{
    analysis::{Answer, Blunder, Cause, Consequence, Motif, Refutation, Value},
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
        };
        phrase.with("shape", self.motif(motif, rules))
    }

    /// What went wrong, and what is known of the move to play instead.
    pub fn mistake(&self, blunder: &Blunder, game: &Game) -> Vec<Phrase> {
        let (Cause::Allowed(motif) | Cause::Missed(motif)) = blunder.cause;
        let fault = match blunder.cause {
            Cause::Allowed(Motif::Four) => self.say("allowed-completes"),
            Cause::Allowed(Motif::OpenThree) => self.say("allowed-opens"),
            Cause::Allowed(Motif::Sequence) => self.say("allowed-forces"),
            Cause::Allowed(_) => self.say("allowed-double"),
            Cause::Missed(Motif::Four) => self.say("missed-completes"),
            Cause::Missed(Motif::OpenThree) => self.say("missed-opens"),
            Cause::Missed(Motif::Sequence) => self.say("missed-forces"),
            Cause::Missed(_) => self.say("missed-double"),
        };
        let sequel = match (blunder.cause, blunder.consequence, blunder.had) {
            (Cause::Missed(_), Some(Consequence::Losing), _) => Some(self.say("missed-and-lost")),
            (Cause::Missed(_), ..) => None,
            (_, None, Value::Loss) => Some(self.say("block-too-late")),
            (_, None, _) => Some(self.say("block-unproved")),
            (_, Some(_), Value::Win) => Some(self.say("better-wins")),
            (_, Some(_), Value::Draw) => Some(self.say("better-draws")),
            (_, Some(_), _) => Some(self.say("better-holds")),
        };
        let fill = |phrase: Phrase| {
            phrase
                .with("other", !blunder.mover())
                .with("played", game.moves()[blunder.ply - 1])
                .with("better", blunder.better)
                .with("cell", blunder.line.first())
                .with("count", blunder.line.wins_in())
                .with("shape", self.motif(motif, game.rules()))
                .with("stones", cell_list(&blunder.stones))
        };
        [fault].into_iter().chain(sequel).map(fill).collect()
    }

    /// What to look for in order to win by `motif`.
    pub fn look_for_win(&self, motif: Motif, rules: Rules) -> Phrase {
        let phrase = match motif {
            Motif::Four => self.say("look-to-complete"),
            Motif::OpenThree => self.say("look-to-extend"),
            Motif::Sequence => self.say("look-to-force"),
            _ => self.say("look-to-fork"),
        };
        phrase.with("shape", self.motif(motif, rules))
    }

    /// What to look for in order to stop `other` from winning by `motif`.
    pub fn look_for_danger(&self, motif: Motif, rules: Rules, other: Mark) -> Phrase {
        let phrase = match motif {
            Motif::Four | Motif::OpenThree => self.say("look-out-line"),
            Motif::Sequence => self.say("look-out-attack"),
            _ => self.say("look-out-fork"),
        };
        phrase
            .with("shape", self.motif(motif, rules))
            .with("other", other)
    }

    pub fn answer_headline(&self, answer: &Answer, cell: Cell) -> Phrase {
        let phrase = match answer {
            Answer::Wins(_) | Answer::Draws | Answer::Defends => self.say("retry-right"),
            Answer::Wrong(_) => self.say("retry-wrong"),
            Answer::Unknown(_) => self.say("retry-unknown"),
        };
        phrase.with("cell", cell)
    }

    /// Why `cell`, tried by `mover`, got this answer.
    pub fn answer(&self, answer: &Answer, cell: Cell, mover: Mark) -> Phrase {
        let phrase = match answer {
            Answer::Wins(line) if line.wins_in() == 1 => self.say("tried-wins-at-once"),
            Answer::Wins(line) => self.say("tried-wins").with("count", line.wins_in()),
            Answer::Draws => self.say("tried-draws"),
            Answer::Defends => self.say("tried-recommended"),
            Answer::Wrong(Refutation::Loses(line)) => self
                .say("tried-loses")
                .with("reply", line.first())
                .with("count", line.wins_in()),
            Answer::Wrong(Refutation::Draws(_)) => self.say("tried-only-draws"),
            Answer::Wrong(Refutation::TooSlow(reply)) => {
                self.say("tried-too-slow").with("reply", reply)
            }
            Answer::Unknown(_) => self.say("tried-unknown"),
        };
        phrase.with("cell", cell).with("other", !mover)
    }
}
