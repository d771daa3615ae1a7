//! The line of moves that an analysis board steps through, and the address of each step.

use std::ops::Range;

use url::form_urlencoded::Serializer;

use crate::{
    game::{Cell, Game},
    web::{i18n::Phrase, views::page::Page},
};

/// The list shows this many moves at a time, so that a step costs the same in any game.
const MOVES_LISTED: usize = 60;
/// A longer jump sends the whole board.
const MOST_CELLS_SWAPPED: usize = 2 * MOVES_LISTED;

pub type Fields = Vec<(&'static str, String)>;

pub fn address(path: &str, fields: &[(&'static str, String)]) -> String {
    let mut query = Serializer::new(String::new());
    format!("{path}?{}", query.extend_pairs(fields).finish())
}

/// The field that keeps threats on the board from one address to the next.
pub fn threats_field(is_on: bool) -> Option<(&'static str, String)> {
    is_on.then(|| ("threats", "yes".into()))
}

pub struct Track {
    /// With all the moves of the line.
    pub line: Game,
    /// The moves before the line, which cannot be stepped back over.
    pub first: usize,
    /// What is on the board.
    pub position: Game,
    /// Whether the cells are buttons only before the line's first move.
    pub is_playable_at_first_only: bool,
    path: String,
    fields: Fields,
    /// The field that counts the moves on the board.
    counter: &'static str,
}

/// One of the stepping buttons.
pub struct StepButton {
    pub name: &'static str,
    /// As SVG path data.
    pub icon: &'static str,
    pub label: Phrase,
    pub target: usize,
}

impl Track {
    /// Without `ply`, or past the end, it stands at the end.
    pub fn whole(line: Game, ply: Option<usize>, path: String, fields: Fields) -> Track {
        Track {
            first: 0,
            position: line.at(ply.unwrap_or(usize::MAX)),
            is_playable_at_first_only: false,
            line,
            path,
            fields,
            counter: "ply",
        }
    }

    /// `cells` played after `start`.
    pub fn branch(start: Game, cells: &[Cell], at: usize, path: String, fields: Fields) -> Track {
        let first = start.moves().len();
        Track {
            first,
            counter: "at",
            ..Track::whole(extended(start, cells), Some(at.max(first)), path, fields)
        }
    }

    pub fn at(&self) -> usize {
        self.position.moves().len()
    }

    pub fn last(&self) -> usize {
        self.line.moves().len()
    }

    /// The address of a step, with the number left off its end.
    pub fn stem(&self) -> String {
        self.stem_with(self.fields.clone())
    }

    pub fn url(&self, ply: usize) -> String {
        format!("{}{ply}", self.stem())
    }

    pub fn url_with_threats(&self, is_on: bool) -> String {
        let mut fields = self.fields.clone();
        fields.retain(|(name, _)| *name != "threats");
        fields.extend(threats_field(is_on));
        format!("{}{}", self.stem_with(fields), self.at())
    }

    fn stem_with(&self, mut fields: Fields) -> String {
        fields.push((self.counter, String::new()));
        address(&self.path, &fields)
    }

    /// The cells that look different after `known` moves, unless the whole board has to be sent.
    pub fn changed_since(&self, known: usize) -> Option<&[Cell]> {
        let earlier = known.min(self.at());
        let later = known.max(self.at());
        if self.is_playable_at_first_only && earlier <= self.first {
            return None;
        }
        let between = self.line.moves().get(earlier.saturating_sub(1)..later)?;
        (between.len() <= MOST_CELLS_SWAPPED).then_some(between)
    }

    /// Indices of the moves listed.
    pub fn listed(&self) -> Range<usize> {
        let before = self.at().saturating_sub(self.first + 1);
        let start = self.first + before / MOVES_LISTED * MOVES_LISTED;
        start..self.last().min(start + MOVES_LISTED)
    }

    pub fn steps(&self, page: &Page) -> [StepButton; 4] {
        let step = |name, icon, label, target: usize| StepButton {
            name,
            icon,
            label,
            target: target.clamp(self.first, self.last()),
        };
        let previous = self.at().saturating_sub(1);
        let next = self.at() + 1;
        [
            step("first", "M6 5v14M18 5l-7 7 7 7", page.say("step-first"), 0),
            step(
                "previous",
                "m15 5-7 7 7 7",
                page.say("step-previous"),
                previous,
            ),
            step("next", "m9 5 7 7-7 7", page.say("step-next"), next),
            step(
                "last",
                "M18 5v14M6 5l7 7-7 7",
                page.say("step-last"),
                usize::MAX,
            ),
        ]
    }
}

/// `game` with `cells` played, as far as they can be.
pub fn extended(mut game: Game, cells: &[Cell]) -> Game {
    for &cell in cells {
        if game.play(cell).is_err() {
            break;
        }
    }
    game
}
