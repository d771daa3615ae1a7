//! The rules and their fouls in plain words.

use std::{borrow::Borrow, cmp::Ordering};

use super::verdicts::cell_list;
use crate::{
    game::{Cell, DIRECTIONS, Game, Outcome, Rule},
    model::{Opening, Variant},
    web::{i18n::Phrase, views::page::Page},
};

/// The board marks them all, but a sentence names only so many.
const MOST_FORBIDDEN_NAMED: usize = 6;

impl Page {
    /// As in "5 in a row, renju".
    pub fn variant(&self, variant: impl Borrow<Variant>) -> Phrase {
        let variant = variant.borrow();
        let length = self.say("in-a-row").with("length", variant.win_length);
        self.under(length, variant.rule)
    }

    /// `board` with the rule, unless that goes without saying.
    pub(super) fn under(&self, board: Phrase, rule: Rule) -> Phrase {
        if rule == Rule::Freestyle {
            return board;
        }
        let named = self.say("rules-under").with("board", board);
        named.with("rule", self.rule(&rule))
    }

    pub fn rule_title(&self, rule: Rule) -> Phrase {
        self.say("rule-title").with("rule", rule.name())
    }

    pub fn opening_title(&self, opening: Opening) -> Phrase {
        self.say("opening-title").with("opening", opening.name())
    }

    /// The cells that the side to move may not play, if there are any.
    pub fn forbidden_cells(&self, game: &Game) -> Option<Phrase> {
        match game.forbidden() {
            cells if cells.is_empty() => None,
            cells if cells.len() > MOST_FORBIDDEN_NAMED => Some(self.say("forbidden-many")),
            cells => Some(self.say("forbidden-cells").with("cells", cell_list(&cells))),
        }
    }

    /// Why a line that one of the last `count` moves completed has not won.
    pub fn void_lines(&self, game: &Game, count: usize) -> Vec<Phrase> {
        if matches!(game.outcome(), Outcome::Won(_)) {
            return Vec::new();
        }
        let win_length = usize::from(game.rules().win_length());
        let latest = game.stones().skip(game.moves().len().saturating_sub(count));
        let explained = latest.filter_map(|(cell, mark)| {
            let stones = longest_run(game, cell);
            let phrase = match stones.cmp(&win_length) {
                Ordering::Less => return None,
                Ordering::Equal => self.say("line-enclosed"),
                Ordering::Greater => self.say("line-too-long").with("length", win_length),
            };
            Some(phrase.with("mark", mark).with("count", stones))
        });
        explained.collect()
    }

    /// Why a game that the board has drawn cannot go on.
    pub fn drawn_board(&self, game: &Game) -> Phrase {
        let rules = game.rules();
        let mut empty = rules.cells().filter(|&cell| game.mark_at(cell).is_none());
        let has_room = game.moves().len() < rules.area();
        if rules.rule() == Rule::Freestyle {
            self.say("ending-draw")
        } else if has_room && empty.all(|cell| game.foul_at(cell).is_some()) {
            self.say("ending-only-fouls")
        } else {
            self.say("ending-no-winning-line")
        }
    }

    pub fn rule(&self, rule: &Rule) -> Phrase {
        match rule {
            Rule::Freestyle => self.say("rule-freestyle"),
            Rule::Exact => self.say("rule-exact"),
            Rule::Caro => self.say("rule-caro"),
            Rule::Renju => self.say("rule-renju"),
            Rule::ExactCaro => self.say("rule-exact-caro"),
        }
    }
}

/// The most stones of one side that stand in an unbroken line through the stone on `cell`.
fn longest_run(game: &Game, cell: Cell) -> usize {
    let beyond = |direction, sign: i32| {
        let cells = (1..).map_while(|steps| game.rules().step(cell, direction, sign * steps));
        cells
            .take_while(|&next| game.mark_at(next) == game.mark_at(cell))
            .count()
    };
    let runs = DIRECTIONS.map(|direction| beyond(direction, -1) + 1 + beyond(direction, 1));
    runs.into_iter().max().unwrap_or(1)
}
