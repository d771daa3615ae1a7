//! A game being played: its page, and the fragment that answers a move.

use askama::Template;
use jiff::Timestamp;

use super::{
    ShownGame, StudyNote,
    board::{Board, BoardForm, CellView, FormKind},
    face::{Face, Mood},
    overlay::Annotation,
    study::{MemoryNote, face_in},
};
use crate::{
    game::{Cell, Game, Mark},
    model::{Opponent, Pace, PlayerId, SeatedGame},
    service::{GameReport, RatingStep, Remark, StudyState, Tally},
    web::{
        language::Phrase,
        page::Page,
        settings::{Faults, PRESETS, Settings, SettingsForm},
    },
};

pub struct PlayView<'a> {
    page: &'a Page,
    shown: ShownGame<'a>,
    /// False for the front page's empty board, which becomes a game with the first click.
    is_started: bool,
    /// For the next game that the page starts, if that is against the learner.
    pace: Option<Pace>,
    remark: Option<Remark>,
    rating: Option<RatingStep>,
    tally: Tally,
    study: Option<StudyState>,
    rank: u32,
    /// Why the last request was refused.
    pub notice: Option<Phrase>,
    /// The cell of a move that was refused only for now.
    pub unplayed: Option<String>,
}

#[derive(Template)]
#[template(path = "play.html")]
pub struct PlayPage<'a> {
    pub page: &'a Page,
    pub view: &'a PlayView<'a>,
    pub form: SettingsForm,
    pub faults: Faults,
}

#[derive(Template)]
#[template(path = "move.html")]
pub struct MoveFragment<'a> {
    page: &'a Page,
    view: &'a PlayView<'a>,
    board: Board<'a>,
    cells: Vec<CellView>,
}

impl<'a> PlayView<'a> {
    pub fn new(page: &'a Page, report: GameReport, visitor: Option<&PlayerId>) -> PlayView<'a> {
        PlayView {
            page,
            pace: report.seated.effort.map(|effort| effort.pace),
            shown: ShownGame::new(page, report.seated, visitor),
            is_started: true,
            remark: report.remark,
            rating: report.rating,
            tally: report.tally,
            study: report.study,
            rank: report.rank,
            notice: report.damage.map(|damage| page.damage(&damage)),
            unplayed: None,
        }
    }

    /// The game that a click would start. Its ids and its time are never shown.
    pub fn unstarted(page: &'a Page, settings: Settings) -> PlayView<'a> {
        let player = PlayerId::random();
        let board = Game::new(settings.rules);
        let time = Timestamp::UNIX_EPOCH;
        let seated = SeatedGame::start(&player, Mark::X, settings.opponent, board, time);
        PlayView {
            is_started: false,
            pace: Some(settings.pace),
            ..PlayView::new(page, GameReport::bare(seated), Some(&player))
        }
    }

    /// The whole page, with `settings` in the form for a new game.
    pub fn page(&'a self, settings: Settings) -> PlayPage<'a> {
        PlayPage {
            page: self.page,
            view: self,
            form: settings.into(),
            faults: Faults::default(),
        }
    }

    /// The fragment for a page that shows the first `known` moves.
    pub fn changes_since(&'a self, known: usize) -> MoveFragment<'a> {
        let moves = self.seated().game.moves();
        if known >= moves.len() {
            // An undo overtook this move.
            return self.whole();
        }
        // The stone before the new ones loses its mark as the last move.
        self.changes(&moves[known.saturating_sub(1)..])
    }

    pub fn changes(&'a self, cells: &[Cell]) -> MoveFragment<'a> {
        let board = self.board_with(Some(self.form()));
        MoveFragment {
            page: self.page,
            view: self,
            cells: board.changed(cells),
            board,
        }
    }

    /// The fragment for a page that may show anything.
    pub fn whole(&'a self) -> MoveFragment<'a> {
        let mut board = self.board();
        board.swapped = true;
        MoveFragment {
            page: self.page,
            view: self,
            board,
            cells: Vec::new(),
        }
    }

    pub(super) fn rules(&self) -> Phrase {
        self.shown.rules()
    }

    fn seated(&self) -> &SeatedGame {
        &self.shown.seated
    }

    /// Whether the one looking can still act in it.
    fn is_open(&self) -> bool {
        self.shown.is_own && !self.seated().is_over()
    }

    fn awaits_computer(&self) -> bool {
        self.seated().bot_to_move().is_some()
    }

    fn can_undo(&self) -> bool {
        let seated = self.seated();
        seated.undo_point(&seated.owner).is_some()
    }

    fn is_to_move(&self, mark: Mark) -> bool {
        !self.seated().is_over() && self.seated().game.turn() == mark
    }

    /// How often the player of `mark` has beaten the other, once they have finished a game.
    fn wins(&self, mark: Mark) -> Option<u32> {
        if self.tally.finished() == 0 {
            None
        } else if mark == self.seated().owner_side() {
            Some(self.tally.won)
        } else {
            Some(self.tally.lost)
        }
    }

    fn study_note(&self) -> Option<StudyNote<'_>> {
        Some(StudyNote {
            page: self.page,
            seated: self.seated(),
            state: self.study.as_ref()?,
            rank: self.rank,
        })
    }

    fn memory_note(&self) -> Option<MemoryNote<'_>> {
        MemoryNote::of(self.page, self.seated(), self.remark.as_ref()?, self.rank)
    }

    /// The rival's, if it plays `mark`.
    fn face(&self, mark: Mark) -> Option<Face> {
        let mood = Mood::after(self.seated().owner_result());
        let face = face_in(self.seated(), mood, self.rank as usize);
        face.filter(|_| mark != self.seated().owner_side())
    }

    fn is_draw_offered(&self) -> bool {
        matches!(self.remark, Some(Remark::DrawOffered))
    }

    /// How hard the learner tries, where that is not simply its best.
    fn effort(&self) -> Option<Phrase> {
        let effort = self.seated().effort?;
        let is_told = self.shown.is_own && effort.pace == Pace::Even;
        is_told.then(|| self.page.effort(effort, self.seated().is_over()))
    }

    fn rating_news(&self) -> Option<Phrase> {
        let step = self.rating.as_ref()?;
        let news = self.page.say("rating-news");
        let news = news.with("rating", step.rating.points());
        Some(news.with("change", Page::rating_change(step)))
    }

    fn settings_fields(&self, side: Mark, pace: Option<Pace>) -> Vec<(&'static str, String)> {
        let rules = self.seated().game.rules();
        let mut fields = vec![
            ("size", rules.size().to_string()),
            ("win_length", rules.win_length().to_string()),
            ("opponent", self.seated().seats.opponent().name().into()),
            ("side", side.name().into()),
        ];
        fields.extend(pace.map(|pace| ("pace", pace.name().into())));
        fields
    }

    fn all_out_fields(&self) -> Vec<(&'static str, String)> {
        self.settings_fields(self.seated().owner_side(), Some(Pace::Full))
    }

    /// A rematch swaps sides.
    fn rematch_fields(&self) -> Vec<(&'static str, String)> {
        let seated = self.seated();
        if seated.seats.are_shared() {
            return self.settings_fields(Mark::X, None);
        }
        self.settings_fields(!seated.owner_side(), self.pace)
    }

    fn form(&self) -> BoardForm {
        if self.is_started {
            BoardForm {
                action: self.shown.url("/moves"),
                kind: FormKind::Move,
                fields: vec![("revision", self.seated().revision.to_string())],
            }
        } else {
            BoardForm {
                action: self.page.url("/games"),
                kind: FormKind::Start,
                fields: self.settings_fields(Mark::X, self.pace),
            }
        }
    }

    fn board(&self) -> Board<'_> {
        self.board_with(self.is_open().then(|| self.form()))
    }

    fn board_with(&self, form: Option<BoardForm>) -> Board<'_> {
        let mut board = Board::new(self.page, &self.seated().game, form);
        if let Some(Remark::Hint(hint)) = &self.remark {
            board
                .annotations
                .push(Annotation::pointer(hint.cell, "good"));
        }
        board
    }

    /// Whose turn it is, or the result.
    fn headline(&self) -> Phrase {
        let page = self.page;
        if self.seated().is_over() {
            self.shown.result()
        } else if self.awaits_computer() {
            page.say("turn-computer")
        } else if self.shown.has_own_side() {
            page.say("turn-yours")
        } else {
            let turn = self.seated().game.turn();
            page.say("turn-mark").with("mark", turn)
        }
    }

    /// The headline's CSS class. Only one's own result is coloured.
    fn headline_class(&self) -> &'static str {
        if self.shown.has_own_side() {
            self.seated().owner_result().name()
        } else {
            ""
        }
    }

    fn story(&self) -> Vec<Phrase> {
        let page = self.page;
        if let Some(Remark::Hint(hint)) = &self.remark {
            return vec![page.hint(hint)];
        }
        if let Some(Remark::DrawDeclined) = self.remark {
            return vec![page.say("draw-declined")];
        }
        let mut story = page.last_moves(&self.seated().game, 2);
        if self.is_draw_offered() {
            story.push(page.say("draw-offered"));
        }
        story.extend(self.shown.ending());
        if story.is_empty() && self.shown.is_own {
            story.push(page.say("first-move"));
        }
        story
    }
}
