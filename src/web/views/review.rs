//! A game's review: while it runs, when it is done, and a second try at one mistake.

use askama::Template;

use super::{
    board::{Board, BoardForm, FormKind},
    chart::Chart,
    diagram::Diagram,
};
use crate::{
    analysis::{Blunder, Review, Verdict},
    game::{Cell, Game, Mark},
    service::{ReviewState, StoredGame},
    web::{language::Phrase, visit::Visit},
};

/// A longer game is charted at even intervals.
const MOST_POINTS: usize = 300;

#[derive(Template)]
#[template(path = "review-progress.html", blocks = ["bar"])]
pub struct ReviewProgress<'a> {
    visit: &'a Visit,
    stored: &'a StoredGame,
    moves_done: usize,
    games_ahead: usize,
}

impl<'a> ReviewProgress<'a> {
    pub fn new(
        visit: &'a Visit,
        stored: &'a StoredGame,
        state: &ReviewState,
    ) -> ReviewProgress<'a> {
        let (moves_done, games_ahead) = match *state {
            ReviewState::Running {
                moves_done,
                games_ahead,
            } => (moves_done, games_ahead),
            _ => (0, 0),
        };
        ReviewProgress {
            visit,
            stored,
            moves_done,
            games_ahead,
        }
    }
}

#[derive(Template)]
#[template(path = "review.html")]
pub struct ReviewPage<'a> {
    pub visit: &'a Visit,
    pub stored: StoredGame,
    pub review: Review,
}

impl ReviewPage<'_> {
    fn stride(&self) -> usize {
        self.review.scores.len().div_ceil(MOST_POINTS).max(1)
    }

    /// Each charted move's number, and X's chances after it. The last move is always among them.
    fn chances(&self) -> Vec<(usize, f32)> {
        (0..self.review.scores.len())
            .rev()
            .step_by(self.stride())
            .rev()
            .map(|ply| (ply, self.review.chance(ply)))
            .collect()
    }

    fn percent(chance: &f32) -> u32 {
        (100.0 * chance).round() as u32
    }

    fn chart(&self) -> Chart {
        let say = |key: &str| self.visit.say(key);
        Chart {
            values: self
                .chances()
                .into_iter()
                .map(|(_, chance)| chance)
                .collect(),
            base: 0.5,
            dots: self
                .review
                .blunders
                .iter()
                .map(|blunder| {
                    (
                        blunder.ply / self.stride(),
                        self.review.chance(blunder.ply),
                        "bad",
                    )
                })
                .collect(),
            levels: [
                say("chart-ahead").with("mark", Mark::X),
                say("chart-even"),
                say("chart-ahead").with("mark", Mark::O),
            ]
            .map(|name| name.to_string()),
            ends: [
                say("step-first"),
                say("move-number").with("number", self.stored.game.moves().len()),
            ]
            .map(|name| name.to_string()),
            label: say("chart-summary")
                .with("count", self.review.blunders.len())
                .to_string(),
        }
    }

    /// The first mistake of a person, or failing that of the computer.
    fn first_to_retry(&self) -> Option<&Blunder> {
        self.review
            .blunders
            .iter()
            .min_by_key(|blunder| self.stored.is_computer(blunder.mover()))
    }

    fn played(&self, blunder: &Blunder) -> &Cell {
        &self.stored.game.moves()[blunder.ply - 1]
    }

    fn diagram(&self, blunder: &Blunder) -> Diagram {
        let (game, played) = (&self.stored.game, *self.played(blunder));
        // A missed win is drawn on the board as it was before the move.
        let shown = blunder.ply - usize::from(blunder.verdict == Verdict::MissedWin);
        let mut focus: Vec<Cell> = blunder
            .line
            .iter()
            .copied()
            .chain([blunder.better])
            .collect();
        focus.extend((played.distance(focus[0]) <= 12).then_some(played));
        let diagram = Diagram::around(game.rules(), &focus, 11, game.stones().take(shown))
            .spot(played, "bad")
            .spot(blunder.better, "good");
        diagram
            .with_line(&blunder.line, Mark::after(shown))
            .labelled(self.line(blunder))
    }

    fn line(&self, blunder: &Blunder) -> Phrase {
        self.visit.say("forced-line").with(
            "moves",
            blunder
                .line
                .iter()
                .map(Cell::to_string)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

#[derive(Template)]
#[template(path = "retry.html")]
pub struct RetryPage<'a> {
    visit: &'a Visit,
    stored: StoredGame,
    blunder: Blunder,
    /// The cell tried, and whether it is as good as the engine's.
    attempt: Option<(Cell, bool)>,
    shown: Game,
    /// The same side's next mistake.
    next: Option<usize>,
}

impl<'a> RetryPage<'a> {
    pub fn new(
        visit: &'a Visit,
        stored: StoredGame,
        review: &Review,
        blunder: Blunder,
        attempt: Option<(Cell, bool)>,
    ) -> RetryPage<'a> {
        let mut shown = stored.game.at(blunder.ply - 1);
        if let Some((cell, true)) = attempt {
            // The attempt has been judged, so it is legal.
            let _ = shown.play(cell);
        }
        let next = review
            .blunders
            .iter()
            .find(|later| later.ply > blunder.ply && later.mover() == blunder.mover());
        RetryPage {
            visit,
            next: next.map(|later| later.ply),
            stored,
            blunder,
            attempt,
            shown,
        }
    }

    fn is_solved(&self) -> bool {
        matches!(self.attempt, Some((_, true)))
    }

    fn form(&self) -> BoardForm {
        BoardForm {
            action: self.visit.game_url(&self.stored.id, "/retry"),
            kind: FormKind::Try,
            fields: vec![("ply", self.blunder.ply.to_string())],
        }
    }

    fn board(&self) -> Board<'_> {
        let mut board = Board::new(
            self.visit,
            &self.shown,
            (!self.is_solved()).then(|| self.form()),
        );
        board.pointer = self
            .attempt
            .map(|(cell, accepted)| (cell, if accepted { "good" } else { "bad" }));
        board
    }

    fn headline(&self) -> Phrase {
        match self.attempt {
            Some((cell, accepted)) => self
                .visit
                .say(if accepted {
                    "retry-right"
                } else {
                    "retry-wrong"
                })
                .with("cell", cell),
            None => self
                .visit
                .say("turn-mark")
                .with("mark", self.blunder.mover()),
        }
    }

    fn task(&self) -> Phrase {
        let played = &self.stored.game.moves()[self.blunder.ply - 1];
        if self.is_solved() {
            return self.visit.reason(&self.blunder, played);
        }
        self.visit
            .say(if self.blunder.had_win {
                "retry-find-win"
            } else {
                "retry-find-defence"
            })
            .with("played", played)
    }
}
