//! The page of a game being played.

mod changes;
mod story;

use askama::Template;
use jiff::Timestamp;

use super::{
    ShownGame, StudyNote,
    board::{Board, BoardForm, FormKind},
    face::{Face, Mood},
    friends::FriendView,
    overlay::Annotation,
    shown_game::name_fields,
    start::StartButton,
    study::{MemoryNote, face_in},
};
use crate::{
    game::{Cell, Game, Mark},
    model::{Opening, Opponent, Pace, PlayerId, SeatedGame},
    service::{GameReport, RatingStep, Remark, StudyState, Tally},
    web::{
        language::Phrase,
        page::Page,
        rule_form::{opening_field, rule_field},
        settings::{Faults, PRESETS, Settings, SettingsForm},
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
    rating: Option<RatingStep>,
    tally: Tally,
    study: Option<StudyState>,
    rank: u32,
    /// Why the last request was refused.
    pub notice: Option<String>,
    /// The cell of a move that was refused only for now.
    pub unplayed: Option<String>,
    /// The cell of a move that was refused as a foul.
    pub refused_foul: Option<Cell>,
    /// Other games, in which a friend waits for the one looking.
    waiting: Vec<ShownGame<'a>>,
}

#[derive(Template)]
#[template(path = "play.html")]
pub struct PlayPage<'a> {
    pub page: &'a Page,
    pub view: &'a PlayView<'a>,
    pub form: SettingsForm,
    pub faults: Faults,
}

/// All that a page needs when only the clocks have gone on.
#[derive(Template)]
#[template(path = "seats.html")]
pub struct SeatsFragment<'a> {
    pub view: &'a PlayView<'a>,
}

impl<'a> PlayView<'a> {
    pub fn new(page: &'a Page, report: GameReport, visitor: Option<&PlayerId>) -> PlayView<'a> {
        PlayView {
            page,
            shown: ShownGame::new(page, report.seated, visitor),
            proposed: None,
            remark: report.remark,
            rating: report.rating,
            tally: report.tally,
            study: report.study,
            rank: report.rank,
            notice: report.damage.map(|damage| page.damage(&damage).to_string()),
            unplayed: None,
            refused_foul: None,
            waiting: Vec::new(),
        }
    }

    /// The game that a click would start. Its ids and its time are never shown.
    pub fn unstarted(page: &'a Page, settings: Settings) -> PlayView<'a> {
        let player = PlayerId::random();
        let board = Game::new(settings.rules);
        let time = Timestamp::UNIX_EPOCH;
        let side = settings.side.unwrap_or(Mark::X);
        let seated = SeatedGame::start(&player, side, settings.opponent, board, time);
        let mut seated = seated.opened_as(settings.opening);
        seated.name_players(settings.names.clone());
        PlayView {
            proposed: Some(settings),
            ..PlayView::new(page, GameReport::bare(seated), Some(&player))
        }
    }

    /// Lists those of `games` that it does not show itself.
    pub fn list_waiting(&mut self, mut games: Vec<SeatedGame>) {
        games.retain(|seated| seated.id != self.seated().id);
        let shown = |seated| ShownGame {
            page: self.page,
            seated,
            is_own: true,
        };
        self.waiting = games.into_iter().map(shown).collect();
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
        let awaits_friend = seated.is_between_friends() && !seated.is_owner_to_move();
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
        !self.is_started() && self.seated().opening == Opening::Balanced
    }

    fn seated(&self) -> &SeatedGame {
        &self.shown.seated
    }

    /// Whether the one looking can still act in it.
    fn is_open(&self) -> bool {
        self.shown.is_own && !self.seated().is_over()
    }

    fn awaits_computer(&self) -> bool {
        self.is_started() && self.seated().bot_to_move().is_some()
    }

    fn can_undo(&self) -> bool {
        let seated = self.seated();
        seated.undo_point(&seated.owner).is_some()
    }

    fn is_to_move(&self, mark: Mark) -> bool {
        !self.seated().is_over() && self.seated().seat_to_act() == mark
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

    fn is_unrated_for_load(&self) -> bool {
        self.shown.is_own && self.seated().cut_short
    }

    fn rating_news(&self) -> Option<Phrase> {
        let step = self.rating.as_ref()?;
        let news = self.page.say("rating-news");
        let news = news.with("rating", step.rating.points());
        Some(news.with("change", Page::rating_change(step)))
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
                fields: vec![("revision", self.seated().revision.to_string())],
            };
        };
        let form = SettingsForm::from(settings.clone());
        let mut fields = vec![
            ("size", form.size),
            ("win_length", form.win_length),
            ("opponent", form.opponent),
            ("side", form.side),
            ("pace", form.pace),
            ("via", "board".into()),
        ];
        fields.extend(rule_field(settings.rules));
        fields.extend(opening_field(settings.opening));
        fields.extend(name_fields(&settings.names));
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
