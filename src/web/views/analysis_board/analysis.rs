//! Free analysis on the analysis board. The address holds the whole position.

use askama::Template;

use super::{
    AnalysisBoard, Link, Play, Track, address,
    track::{Fields, extended, threats_field},
};
use crate::{
    analysis::{Advice, Value},
    game::{Cell, Game, Mark, Outcome},
    model::{GameId, GameOptions, Settings},
    web::{
        forms::{BoardQuery, SettingsForm, rule_field},
        i18n::Phrase,
        views::{overlay::Annotation, page::Page},
    },
};

/// Every link and every row of the board carries the moves, so a page cannot take any number.
pub const MOST_MOVES_ANALYSED: usize = 1000;
/// Of an advised line, the list spells out this many moves.
const MOVES_SPELLED: usize = 7;

/// The fields that `/analysis` and `/games` read as this position.
pub fn position_fields(game: &Game) -> Fields {
    let rules = game.rules();
    let mut fields = vec![
        ("size", rules.size().to_string()),
        ("win_length", rules.win_length().to_string()),
    ];
    fields.extend(rule_field(rules));
    fields.push(("moves", game.move_list()));
    fields
}

/// The fields by which an analysis finds its way back to a game.
pub fn origin_fields(game: &GameId, ply: usize) -> Fields {
    vec![("game", game.to_string()), ("left_at", ply.to_string())]
}

pub struct Analysis<'a> {
    page: &'a Page,
    query: &'a BoardQuery,
    /// With the moves that can be stepped forward to.
    line: Game,
    ply: usize,
    /// The game that it came from, and the move.
    pub origin: Option<(GameId, usize)>,
    /// `None` until it is worked out.
    pub advice: Option<Vec<Advice>>,
    /// Whether the visitor may have no help with this position.
    pub is_withheld: bool,
    /// What was typed, if it is no position.
    pub refused: Option<SettingsForm>,
}

#[derive(Template)]
#[template(path = "parts/advice.html")]
pub struct AdviceList<'a> {
    page: &'a Page,
    mover: Mark,
    /// Empty until it is worked out.
    moves: Vec<AdviceRow>,
    address: String,
}

struct AdviceRow {
    cell: Cell,
    worth: Phrase,
    class: &'static str,
    line: String,
    url: String,
}

impl<'a> Analysis<'a> {
    pub fn new(page: &'a Page, query: &'a BoardQuery) -> Analysis<'a> {
        Analysis {
            page,
            query,
            line: Game::new(GameOptions::default().rules),
            ply: 0,
            origin: None,
            advice: None,
            is_withheld: false,
            refused: None,
        }
    }

    pub fn set_line(&mut self, line: Game, ply: Option<usize>) {
        self.ply = ply.unwrap_or(usize::MAX).min(line.moves().len());
        self.line = line;
    }

    /// `played` is the position with one more stone. The line's own next move keeps the rest of it.
    pub fn go_on_to(&mut self, played: Game) {
        self.ply = played.moves().len();
        if !self.line.moves().starts_with(played.moves()) {
            self.line = played;
        }
    }

    pub fn position(&self) -> Game {
        self.line.at(self.ply)
    }

    pub fn board(&self) -> AnalysisBoard<'a> {
        let page = self.page;
        let mut fields = self.fields(&self.line);
        let track = Track::whole(
            self.line.clone(),
            Some(self.ply),
            self.path(),
            fields.clone(),
        );
        let mut board = AnalysisBoard::new(page, page.say("analysis"), track);
        let position = self.position();
        fields.push(("ply", self.ply.to_string()));
        board.play = Some(Play {
            path: self.path(),
            fields,
        });
        board.story = page.last_moves(&position, 1);
        match position.outcome() {
            Outcome::Won(mark) => board.headline = page.say("result-mark").with("mark", mark),
            Outcome::Playing => board.story.push(page.say("analysis-about")),
            _ => board.headline = page.say("result-drawn"),
        }
        if let Some((game, ply)) = &self.origin {
            let url = page.game_url(game, &format!("/replay?ply={ply}"));
            board.actions.push(Link::new(page.say("back-to-game"), url));
        }
        board.offer_threats(self.query.shows_threats() && !self.is_withheld);
        if !self.line.moves().is_empty() {
            let empty = position_fields(&Game::new(position.rules()));
            let clear = Link::new(page.say("analysis-clear"), address(&self.path(), &empty));
            board.minor_actions.push(clear);
        }

        let options = GameOptions {
            rules: position.rules(),
            ..GameOptions::default()
        };
        board.play_on = Some((position_fields(&position), options.opponent.name()));
        if let Some(typed) = &self.refused {
            board.setup = Some((typed.clone(), true));
            board.address = None;
            return board;
        }
        let form = SettingsForm {
            moves: position.move_list(),
            ..SettingsForm::from(&Settings::from(options))
        };
        board.setup = Some((form, false));
        board.is_step = self.query.will_ask_later();
        if board.is_open() && !self.is_withheld {
            self.advise(&mut board);
        }
        board
    }

    fn advise(&self, board: &mut AnalysisBoard<'a>) {
        let advice = self.advice.as_deref().unwrap_or_default();
        let marks = (1..).zip(advice).map(|(rank, advice): (u8, _)| Annotation {
            cell: advice.cell,
            class: if advice.value == Value::Loss {
                "bad"
            } else {
                "good"
            },
            label: Some(rank.to_string()),
            is_focal: false,
        });
        board.annotations.extend(marks);
        board.awaits = self.advice.is_none().then_some("advice");
        board.advice = Some(AdviceList {
            page: self.page,
            mover: board.track.position.turn(),
            moves: advice.iter().map(|it| self.advised_move(it)).collect(),
            address: board.track.url(self.ply),
        });
    }

    fn advised_move(&self, advice: &Advice) -> AdviceRow {
        let page = self.page;
        // Only a proof is certain.
        let percent = ((100.0 * advice.chance()).round() as u32).clamp(1, 99);
        let (worth, class) = match (advice.wins_in(), advice.loses_in()) {
            (Some(moves), _) => (page.say("advice-wins").with("count", moves), "won"),
            (_, Some(moves)) => (page.say("advice-loses").with("count", moves), "lost"),
            _ if advice.value == Value::Draw => (page.say("advice-draws"), ""),
            _ => (page.say("advice-chances").with("percent", percent), ""),
        };
        let spelled = advice.line.iter().take(MOVES_SPELLED);
        let mut line: Vec<String> = spelled.map(Cell::to_string).collect();
        if advice.line.len() > MOVES_SPELLED {
            line.push("…".into());
        }
        let mut fields = self.fields(&extended(self.position(), &advice.line));
        fields.push(("ply", (self.ply + 1).to_string()));
        AdviceRow {
            cell: advice.cell,
            worth,
            class,
            line: line.join(" "),
            url: address(&self.path(), &fields),
        }
    }

    fn path(&self) -> String {
        self.page.url("/analysis")
    }

    fn fields(&self, line: &Game) -> Fields {
        let mut fields = position_fields(line);
        if let Some((game, ply)) = &self.origin {
            fields.extend(origin_fields(game, *ply));
        }
        fields.extend(threats_field(self.query.shows_threats()));
        fields
    }
}
