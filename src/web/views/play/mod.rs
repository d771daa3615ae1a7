//! The page of a game being played.

mod changes;
mod story;

use askama::Template;
use jiff::Timestamp;

use super::{
    board::{Board, BoardForm, FormKind},
    face::{Face, Mood},
    friends::FriendView,
    overlay::Annotation,
    page::Page,
    record_note::RecordNote,
    rival_notes::{MemoryNote, TrainingNote, face_in},
    shown_game::ShownGame,
    start::StartButton,
};
use crate::{
    game::{Cell, Game, Mark},
    model::{Opening, Opponent, Pace, Proposal, Refusal, SeatedGame, Settings, is_rated_board},
    service::{GameReport, Memory, RatingStep, Remark, ServiceError, Tally, TrainingState},
    web::{
        error::WebError,
        forms::{FieldErrors, PRESETS, SettingsForm},
        i18n::Phrase,
    },
};

/// A larger board scrolls in its frame.
const LARGEST_WHOLE_BOARD: u8 = 20;

pub struct PlayView<'a> {
    page: &'a Page,
    shown: ShownGame<'a>,
    /// For the front page's empty board, the game that the first click starts.
    proposed: Option<Settings>,
    remark: Option<Remark>,
    memory: Option<Memory>,
    rating: Option<RatingStep>,
    tally: Option<Tally>,
    training: Option<TrainingState>,
    rank: u32,
    /// Why the last request was refused.
    pub notice: Option<String>,
    /// The cell of a move that was refused only for now.
    pub unplayed: Option<String>,
    /// The cell of a move that was refused as a foul.
    pub refused_foul: Option<Cell>,
    /// Other games, in which a friend waits for the viewer.
    waiting: Vec<ShownGame<'a>>,
}

#[derive(Template)]
#[template(path = "play.html")]
pub struct PlayPage<'a> {
    pub page: &'a Page,
    pub view: &'a PlayView<'a>,
    pub form: SettingsForm,
    pub faults: FieldErrors,
}

/// All that a page needs when only the clocks have gone on.
#[derive(Template)]
#[template(path = "seats.html")]
pub struct SeatsFragment<'a> {
    pub view: &'a PlayView<'a>,
}

impl<'a> PlayView<'a> {
    pub fn new(page: &'a Page, report: GameReport) -> PlayView<'a> {
        PlayView {
            page,
            shown: ShownGame::new(page, report.seated),
            proposed: None,
            remark: report.remark,
            memory: report.memory,
            rating: report.rating,
            tally: report.tally,
            training: report.training,
            rank: report.rank,
            notice: report
                .damage
                .map(|damage| page.language.damage(&damage).to_string()),
            unplayed: None,
            refused_foul: None,
            waiting: Vec::new(),
        }
    }

    /// The game that a click would start. Its id and its time are never shown.
    pub fn unstarted(page: &'a Page, settings: Settings) -> PlayView<'a> {
        let (player, board) = (page.identity.player(), Game::new(settings.options.rules));
        let seated = SeatedGame::start(player, settings.clone(), board, Timestamp::UNIX_EPOCH);
        PlayView {
            proposed: Some(settings),
            ..PlayView::new(page, GameReport::bare(seated))
        }
    }

    /// Lists those of `games` that it does not show itself.
    pub fn list_waiting(&mut self, mut games: Vec<SeatedGame>) {
        games.retain(|seated| seated.id != self.seated().id);
        let shown = |seated| ShownGame::new(self.page, seated);
        self.waiting = games.into_iter().map(shown).collect();
    }

    /// `cell` is that of a refused move, which the page offers again if the refusal will pass.
    pub fn show_refusal(&mut self, error: &WebError, cell: Option<String>) {
        let has_no_seat = matches!(
            error,
            WebError::Service(ServiceError::Refused(Refusal::NotYours | Refusal::NoSeat))
        );
        let cause = self.shown.why_not_seated().filter(|_| has_no_seat);
        if !error.is_repeat() {
            self.notice = Some(
                cause
                    .unwrap_or_else(|| self.page.language.explain(error))
                    .to_string(),
            );
        }
        self.refused_foul = error.forbidden_cell();
        self.unplayed = cell.filter(|_| error.retry_after().is_some());
    }

    /// The whole page. Its form has the settings of the empty board that it shows, or else the player's last.
    pub fn page(&'a self) -> PlayPage<'a> {
        PlayPage {
            page: self.page,
            view: self,
            form: SettingsForm::from(
                &self
                    .proposed
                    .clone()
                    .unwrap_or_else(|| self.page.settings()),
            ),
            faults: FieldErrors::default(),
        }
    }

    pub fn url_of_last_move(&self) -> String {
        let last_move = self.seated().game.moves().last().copied();
        self.page.cell_url(&self.seated().id, last_move)
    }

    /// The game's page, with the hint or the last move in view even without scripts.
    pub fn url_in_view(&self) -> String {
        if self.seated().game.rules().size() <= LARGEST_WHOLE_BOARD {
            self.shown.url("")
        } else if let Some(Remark::Hint(_)) = self.remark {
            self.shown.url("#pointer")
        } else {
            self.url_of_last_move()
        }
    }

    fn is_started(&self) -> bool {
        self.proposed.is_none()
    }

    /// `None` unless it is a game between friends that has been started.
    fn friends(&self) -> Option<FriendView<'_>> {
        FriendView::of(&self.shown).filter(|_| self.is_started())
    }

    /// The mark that a click puts down. While the opponent may be the next to move, there is none.
    fn own_mark(&self) -> Option<Mark> {
        let seated = self.seated();
        let awaits_friend = seated.is_between_friends() && !self.shown.is_own_turn();
        if awaits_friend || seated.is_choosing() || self.awaits_balanced_stones() {
            return None;
        }
        let may_go_second = self
            .proposed
            .as_ref()
            .is_some_and(|settings| settings.side != Some(Mark::X));
        (seated.seats.are_shared() || !may_go_second).then(|| seated.game.turn())
    }

    /// Whether a click starts the game without putting a stone down.
    fn awaits_balanced_stones(&self) -> bool {
        !self.is_started() && self.seated().options.opening == Opening::Balanced
    }

    fn seated(&self) -> &SeatedGame {
        &self.shown.seated
    }

    /// Whether the viewer can still act in it.
    fn is_open(&self) -> bool {
        self.shown.is_own && !self.seated().is_over()
    }

    fn awaits_computer(&self) -> bool {
        self.is_started() && self.seated().bot_to_move().is_some()
    }

    fn can_undo(&self) -> bool {
        self.seated().undo_point(self.shown.side).is_some()
    }

    fn is_to_move(&self, mark: Mark) -> bool {
        !self.seated().is_over() && self.seated().seat_to_act() == mark
    }

    /// How often the player of `mark` has beaten the other, once they have finished a game.
    fn wins(&self, mark: Mark) -> Option<u32> {
        let tally = self.tally.filter(|tally| tally.finished() > 0)?;
        Some(if mark == self.shown.side {
            tally.won
        } else {
            tally.lost
        })
    }

    fn draws(&self) -> u32 {
        self.tally.map_or(0, |tally| tally.drawn)
    }

    fn training_note(&self) -> Option<TrainingNote<'_>> {
        Some(TrainingNote {
            page: self.page,
            seated: self.seated(),
            state: self.training.as_ref()?,
            rank: self.rank,
        })
    }

    fn record_note(&self) -> Option<RecordNote<'_>> {
        RecordNote::of(&self.shown)
    }

    fn memory_note(&self) -> Option<MemoryNote<'_>> {
        MemoryNote::of(self.page, self.seated(), self.memory.as_ref()?, self.rank)
    }

    /// The rival's, if it plays `mark`.
    fn face(&self, mark: Mark) -> Option<Face> {
        let mood = Mood::after(self.seated().creator_result());
        let face = face_in(self.seated(), mood, self.rank as usize);
        face.filter(|_| mark != self.shown.side)
    }

    fn is_draw_offered(&self) -> bool {
        self.shown.is_own
            && self.seated().bot().is_some()
            && self
                .seated()
                .is_offered_by(!self.shown.side, Proposal::Draw)
    }

    /// How hard the Rival tries, where that is not simply its best.
    fn effort(&self) -> Option<Phrase> {
        let effort = self.seated().effort()?;
        let is_told = self.shown.is_own && self.seated().options.pace == Pace::Even;
        is_told.then(|| self.page.effort(effort, self.seated().is_over()))
    }

    /// What the game did to the viewer's rating, or why it does nothing on a rated board.
    fn rating_news(&self) -> Option<Phrase> {
        let (page, seated) = (self.page, self.seated());
        let Some(step) = &self.rating else {
            let is_rated = seated.bot().is_some() && is_rated_board(seated.game.rules());
            let is_told = self.shown.is_own && is_rated && seated.is_cut_short();
            return is_told.then(|| page.say("rating-cut-short"));
        };
        let news = match Page::rating_change(step) {
            Some(change) => page.say("rating-news").with("change", change),
            None if step.is_shown() => page.say("rating-first"),
            None => return Some(page.rating_wait(step)),
        };
        Some(news.with("rating", step.rating.points()))
    }

    fn all_out(&self) -> StartButton<'_> {
        StartButton::like(self.seated()).at_pace(Pace::Full)
    }

    fn rematch(&self) -> StartButton<'_> {
        StartButton::like(self.seated()).with_sides_swapped()
    }

    fn form(&self) -> BoardForm {
        let Some(settings) = &self.proposed else {
            return BoardForm {
                action: self.shown.url("/moves"),
                kind: FormKind::Move,
                fields: vec![("revision".into(), self.seated().revision.to_string())],
            };
        };
        let mut fields = SettingsForm::from(settings).fields();
        fields.push(("via".into(), "board".into()));
        BoardForm {
            action: self.page.url("/games"),
            kind: FormKind::Move,
            fields,
        }
    }

    fn board(&self) -> Board<'_> {
        self.board_with(self.is_open().then(|| self.form()))
    }

    fn board_with(&self, form: Option<BoardForm>) -> Board<'_> {
        let mut board = Board::new(self.page, &self.seated().game, form);
        board.refused_foul = self.refused_foul;
        if let Some(Remark::Hint(hint)) = &self.remark {
            board
                .annotations
                .push(Annotation::pointer(hint.cell, "good"));
        }
        board
    }
}
