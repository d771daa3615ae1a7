//! One puzzle, and what came of the last thing tried in it.

use askama::Template;

use super::{
    Topic,
    analysis_board::{address, position_fields},
    board::{Board, BoardForm, FormKind},
    overlay::Annotation,
};
use crate::{
    analysis::{Answer, Motif, Refutation},
    game::{Cell, Game},
    service::{HintStep, PuzzleEvent, PuzzleTurn, SetPuzzle},
    web::{i18n::Phrase, views::page::Page},
};

/// What was sent and could not be played.
pub enum Unplayed {
    Moves(String),
    Cell(String),
    /// The server could not take these fields just now.
    Postponed(Vec<(&'static str, String)>),
}

#[derive(Template)]
#[template(path = "puzzle.html")]
pub struct PuzzlePage<'a> {
    pub page: &'a Page,
    topic: Topic,
    set: &'a SetPuzzle,
    is_own: bool,
    pub turn: PuzzleTurn,
    pub fault: Option<(Unplayed, Phrase)>,
    /// The cell of a move that was refused as a foul.
    pub refused_foul: Option<Cell>,
}

/// What a move replaces on a puzzle's page.
#[derive(Template)]
#[template(path = "puzzle-turn.html")]
pub struct PuzzleChanges<'a> {
    view: &'a PuzzlePage<'a>,
}

impl<'a> PuzzlePage<'a> {
    pub fn new(page: &'a Page, topic: Topic, set: &'a SetPuzzle) -> PuzzlePage<'a> {
        let origin = set.origin.as_ref();
        PuzzlePage {
            page,
            topic,
            set,
            is_own: origin
                .is_some_and(|origin| origin.owner.as_ref() == Some(page.identity.player())),
            turn: PuzzleTurn::shown(set.puzzle.game.clone()),
            fault: None,
            refused_foul: None,
        }
    }

    pub fn changes(&'a self) -> PuzzleChanges<'a> {
        PuzzleChanges { view: self }
    }

    fn answer(&self) -> Option<&Answer> {
        match &self.turn.event {
            PuzzleEvent::Judged { answer, .. } => Some(answer),
            _ => None,
        }
    }

    /// The wrong move, and the moves that show it.
    fn refuted(&self) -> Option<(Cell, &[Cell])> {
        let PuzzleEvent::Judged {
            cell,
            answer: Answer::Wrong(refutation),
            ..
        } = &self.turn.event
        else {
            return None;
        };
        Some((*cell, refutation.moves()))
    }

    fn is_open(&self) -> bool {
        !self.turn.is_solved() && self.refuted().is_none()
    }

    fn has_begun(&self) -> bool {
        self.turn.board != self.set.puzzle.game
    }

    fn is_hinted(&self, step: HintStep) -> bool {
        matches!(self.turn.event, PuzzleEvent::Hint(given, _) if given == step)
    }

    fn url(&self) -> String {
        self.topic.puzzle_url(self.page, self.set)
    }

    /// The puzzle's first position, to explore.
    fn analysis_url(&self) -> String {
        let fields = position_fields(&self.set.puzzle.game);
        address(&self.page.url("/analysis"), &fields)
    }

    fn played(&self) -> String {
        names(&self.turn.board.moves()[self.set.puzzle.game.moves().len()..])
    }

    /// The address that shows the attempt as it stands.
    fn address(&self) -> String {
        let url = self.url();
        if !self.has_begun() {
            return url;
        }
        let separator = if url.contains('?') { '&' } else { '?' };
        format!("{url}{separator}moves={}", self.played().replace(' ', "+"))
    }

    fn form(&self) -> BoardForm {
        BoardForm {
            action: self.url(),
            kind: FormKind::Answer,
            fields: vec![("moves".into(), self.played())],
        }
    }

    /// A wrong move and its refutation stand on the board until they are taken back.
    fn shown_game(&self) -> Game {
        let mut game = self.turn.board.clone();
        if let Some((wrong, line)) = self.refuted() {
            for &cell in [wrong].iter().chain(line) {
                // Only a move after a draw is refused, and the board is right without it.
                let _ = game.play(cell);
            }
        }
        game
    }

    fn board<'b>(&'b self, game: &'b Game, swapped: bool) -> Board<'b> {
        let mut board = Board::new(self.page, game, self.is_open().then(|| self.form()));
        board.annotations = self.annotations();
        board.refused_foul = self.refused_foul;
        board.swapped = swapped;
        match self.refuted() {
            Some(_) => board.numbered_after(self.turn.board.moves().len() + 1),
            None => board,
        }
    }

    fn annotations(&self) -> Vec<Annotation> {
        if let Some((cell, _)) = self.refuted() {
            return vec![Annotation::pointer(cell, "bad")];
        }
        match &self.turn.event {
            PuzzleEvent::Hint(HintStep::Where, Some(solution)) => {
                vec![Annotation::pointer(solution.first, "good")]
            }
            PuzzleEvent::Judged {
                cell,
                answer: Answer::Unknown(_) | Answer::WinsSlowly(_),
                ..
            } => vec![Annotation::pointer(*cell, "")],
            _ => Vec::new(),
        }
    }

    fn headline(&self) -> Phrase {
        let page = self.page;
        match &self.turn.event {
            _ if self.turn.is_solved() => page.say("puzzle-solved"),
            PuzzleEvent::Judged { cell, answer, .. } => match answer {
                Answer::Wins(_) => page.say("puzzle-right").with("cell", cell),
                Answer::WinsSlowly(_) => page.say("puzzle-slower").with("cell", cell),
                Answer::Wrong(_) => page.say("puzzle-wrong").with("cell", cell),
                _ => page.say("puzzle-unknown").with("cell", cell),
            },
            _ => page.say("puzzle-turn").with("mark", self.turn.board.turn()),
        }
    }

    fn detail(&self) -> Option<Phrase> {
        let page = self.page;
        match &self.turn.event {
            PuzzleEvent::Shown => self.is_open().then(|| page.say("puzzle-quickest-win")),
            PuzzleEvent::Hint(_, None) => Some(page.say("puzzle-no-hint")),
            PuzzleEvent::Hint(HintStep::What, Some(solution)) => Some(self.clue(solution.motif)),
            PuzzleEvent::Hint(HintStep::Where, Some(solution)) => {
                Some(page.say("puzzle-answer").with("cell", solution.first))
            }
            PuzzleEvent::Judged { answer, needed, .. } => {
                let phrase = self.verdict(answer, *needed)?;
                Some(phrase.with("mark", !self.set.puzzle.game.turn()))
            }
        }
    }

    /// Each sentence still needs the defender's `mark`.
    fn verdict(&self, answer: &Answer, needed: Option<usize>) -> Option<Phrase> {
        let page = self.page;
        Some(match answer {
            Answer::Wins(line) => page
                .say("puzzle-defended")
                .with("reply", line.cells().get(1)?)
                .with("count", line.wins_in() - 1),
            Answer::Wrong(Refutation::Loses(line)) => page
                .say("puzzle-loses")
                .with("line", names(line.cells()))
                .with("count", line.wins_in()),
            Answer::Wrong(Refutation::Draws(Some(reply))) => {
                page.say("puzzle-draws-after").with("reply", reply)
            }
            Answer::Wrong(Refutation::Draws(None)) => page.say("puzzle-draws"),
            Answer::Wrong(Refutation::TooSlow(reply)) => page
                .say("puzzle-too-slow")
                .with("reply", reply)
                .with("count", needed?),
            Answer::WinsSlowly(_) => page.say("puzzle-find-quicker").with("count", needed?),
            Answer::Unknown(_)
            | Answer::LooksLost(_)
            | Answer::Draws
            | Answer::Holds
            | Answer::Blocks => page.say("puzzle-unproved"),
        })
    }

    fn clue(&self, motif: Motif) -> Phrase {
        let page = self.page;
        match motif {
            Motif::Four => page.say("puzzle-clue-four"),
            Motif::OpenThree => page.say("puzzle-clue-open-three"),
            Motif::Fork | Motif::DoubleFour => page.say("puzzle-clue-double-four"),
            Motif::FourThree => page.say("puzzle-clue-four-three"),
            Motif::DoubleThree => page.say("puzzle-clue-double-three"),
            Motif::Sequence => page.say("puzzle-clue-sequence"),
        }
    }

    /// What the end of the attempt means for the player's progress.
    fn consequence(&self) -> Option<Phrase> {
        match (self.turn.counted?, self.turn.is_solved()) {
            (true, false) => Some(self.page.say("puzzle-will-return")),
            (false, true) => Some(self.page.say("puzzle-not-counted")),
            _ => None,
        }
    }
}

fn names(cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    names.join(" ")
}
