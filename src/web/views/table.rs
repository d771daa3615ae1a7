//! A game being played: its page, and the fragment that answers a move.

use askama::Template;

use super::{
    StudyNote,
    board::{Board, BoardForm, CellView, FormKind},
};
use crate::{
    game::{Cell, Game, Mark, Opponent},
    service::{NewGame, PlayerId, Remark, StoredGame, StudyState},
    web::{
        error::WebError,
        language::Phrase,
        settings::{Faults, PRESETS, SettingsForm},
        visit::Visit,
    },
};

pub struct Table<'a> {
    visit: &'a Visit,
    stored: StoredGame,
    /// False for the front page's empty board, which becomes a game with the first click.
    is_started: bool,
    /// The visitor's wins, draws and losses against this opponent.
    score: Option<[u32; 3]>,
    study: Option<StudyState>,
    /// Why the last request was refused.
    pub notice: Option<Phrase>,
    /// The cell of a move that was refused only for now.
    pub unplayed: Option<String>,
}

#[derive(Template)]
#[template(path = "play.html")]
pub struct PlayPage<'a> {
    pub visit: &'a Visit,
    pub table: &'a Table<'a>,
    pub form: SettingsForm,
    pub faults: Faults,
}

#[derive(Template)]
#[template(path = "move.html")]
pub struct MoveFragment<'a> {
    visit: &'a Visit,
    table: &'a Table<'a>,
    board: Board<'a>,
    cells: Vec<CellView>,
}

impl<'a> PlayPage<'a> {
    pub fn new(table: &'a Table<'a>) -> PlayPage<'a> {
        PlayPage {
            visit: table.visit,
            table,
            form: table.visit.settings().into(),
            faults: Faults::default(),
        }
    }
}

impl<'a> Table<'a> {
    pub fn new(visit: &'a Visit, stored: StoredGame) -> Result<Table<'a>, WebError> {
        let mut score = None;
        if visit.owns(&stored) && stored.opponent != Opponent::Human {
            let shelves = visit.service().shelves(&stored.owner)?;
            let [won, drawn, lost, _] = super::history::tally(&shelves, stored.opponent);
            score = (won + drawn + lost > 0).then_some([won, drawn, lost]);
        }
        let study = if visit.owns(&stored) && stored.is_to_be_studied() {
            visit.service().study_state(&stored.id)?
        } else {
            None
        };
        Ok(Table {
            visit,
            stored,
            is_started: true,
            score,
            study,
            notice: None,
            unplayed: None,
        })
    }

    pub fn unstarted(visit: &'a Visit) -> Table<'a> {
        let settings = visit.settings();
        let new = NewGame {
            game: Game::new(settings.rules),
            opponent: settings.opponent,
            side: Some(Mark::X),
        };
        let stored = new.seat(&visit.player().cloned().unwrap_or_else(PlayerId::random));
        Table {
            visit,
            stored,
            is_started: false,
            score: None,
            study: None,
            notice: None,
            unplayed: None,
        }
    }

    /// The fragment for a page that shows the first `known` moves.
    pub fn changes_since(&'a self, known: usize) -> MoveFragment<'a> {
        let moves = self.stored.game.moves();
        // The stone before the new ones loses its mark as the last move. With no new ones, an undo overtook this move.
        if known < moves.len() {
            self.changes(&moves[known.saturating_sub(1)..])
        } else {
            self.whole()
        }
    }

    pub fn changes(&'a self, cells: &[Cell]) -> MoveFragment<'a> {
        let board = self.board_with(Some(self.form()));
        MoveFragment {
            visit: self.visit,
            table: self,
            cells: board.changed(cells),
            board,
        }
    }

    /// The fragment for a page that may show anything.
    pub fn whole(&'a self) -> MoveFragment<'a> {
        let mut board = self.board();
        board.swapped = true;
        MoveFragment {
            visit: self.visit,
            table: self,
            board,
            cells: Vec::new(),
        }
    }

    fn is_own(&self) -> bool {
        !self.is_started || self.visit.owns(&self.stored)
    }

    fn study_note(&self) -> Option<StudyNote<'_>> {
        let win_length = self.stored.game.rules().win_length();
        self.study.as_ref().map(|state| StudyNote {
            visit: self.visit,
            id: &self.stored.id,
            win_length,
            state,
        })
    }

    /// Only for the owner: it may link to another of their games.
    fn remark(&self) -> Option<Remark> {
        Remark::on(&self.stored).filter(|_| self.is_own())
    }

    fn is_open(&self) -> bool {
        self.is_own() && !self.stored.is_over()
    }

    fn url(&self, suffix: &str) -> String {
        self.visit.game_url(&self.stored.id, suffix)
    }

    fn seat(&self, mark: &Mark) -> Phrase {
        match self.stored.opponent {
            _ if self.is_started || self.stored.is_computer(*mark) => {
                self.visit.seat(&self.stored, *mark)
            }
            Opponent::Human => self.visit.name("seat", mark.name()),
            _ => self.visit.say("seat-you"),
        }
    }

    fn settings_fields(&self, side: Mark) -> Vec<(&'static str, String)> {
        let rules = self.stored.game.rules();
        vec![
            ("size", rules.size().to_string()),
            ("win_length", rules.win_length().to_string()),
            ("opponent", self.stored.opponent.name().into()),
            ("side", side.name().into()),
        ]
    }

    /// A rematch swaps sides.
    fn rematch_fields(&self) -> Vec<(&'static str, String)> {
        self.settings_fields(if self.stored.opponent == Opponent::Human {
            Mark::X
        } else {
            !self.stored.side()
        })
    }

    fn form(&self) -> BoardForm {
        if self.is_started {
            BoardForm {
                action: self.url("/moves"),
                kind: FormKind::Move,
                fields: vec![("revision", self.stored.revision.to_string())],
            }
        } else {
            BoardForm {
                action: self.visit.url("/games"),
                kind: FormKind::Start,
                fields: self.settings_fields(Mark::X),
            }
        }
    }

    fn board(&self) -> Board<'_> {
        self.board_with(self.is_open().then(|| self.form()))
    }

    fn board_with(&self, form: Option<BoardForm>) -> Board<'_> {
        let mut board = Board::new(self.visit, &self.stored.game, form);
        if let Some(Remark::Hint(hint)) = self.remark() {
            board.pointer = Some((hint.cell, "good"));
        }
        board
    }

    /// Whose turn it is, or the result.
    fn headline(&self) -> Phrase {
        let (visit, stored) = (self.visit, &self.stored);
        match stored.opponent {
            _ if stored.is_over() => visit.result(stored),
            _ if stored.awaits_computer() => visit.say("turn-computer"),
            opponent if opponent == Opponent::Human || !self.is_own() => {
                visit.say("turn-mark").with("mark", stored.game.turn())
            }
            _ => visit.say("turn-yours"),
        }
    }

    fn story(&self) -> Vec<Phrase> {
        let mut story = self.visit.last_moves(&self.stored.game, 2);
        story.extend(self.visit.ending(&self.stored));
        if story.is_empty() && self.is_own() {
            story.push(self.visit.say("first-move"));
        }
        if let Some(Remark::Hint(hint)) = self.remark() {
            story = vec![self.visit.hint(&hint)];
        }
        story
    }
}
