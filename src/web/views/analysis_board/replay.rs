//! A stored game on the analysis board, with its review if it has one.

use super::{
    AnalysisBoard, Link, MOST_MOVES_ANALYSED, Play, Scrubber, Track, address,
    analysis::{origin_fields, position_fields},
    track::{Fields, threats_field},
};
use crate::{
    analysis::{Blunder, Cause, Decider, Review, WinningLine},
    game::{Game, Mark},
    service::ReviewState,
    web::{
        forms::BoardQuery,
        views::{
            ShownGame,
            overlay::{Annotation, BLAMED},
        },
    },
};

pub struct Replay<'a> {
    pub shown: ShownGame<'a>,
    pub state: Option<ReviewState>,
    /// Whether the review was asked for, rather than the moves alone.
    pub is_review: bool,
    pub query: &'a BoardQuery,
}

impl Replay<'_> {
    pub fn board(&self) -> AnalysisBoard<'_> {
        let ply = self.ply();
        let line = self.line(ply);
        let mut board = match line {
            Some((start, line)) => self.board_of_line(ply, start, line),
            None => self.board_of_game(ply),
        };
        if let Some(state) = &self.state {
            let moves = self.game().moves().len();
            let is_in_game = line.is_none();
            let scrubber = Scrubber::new(&state.review, moves, ply, self.stem(), is_in_game);
            board.scrubber = Some(scrubber);
            board.findings = Some(self.findings(state, is_in_game.then_some(ply)));
            board.awaits = (!state.is_done()).then_some("review");
        }
        if self.shown.seated.can_be_reviewed() {
            self.offer_analysis(&mut board, ply);
            board.offer_threats(self.query.shows_threats());
        }
        if self.shown.is_own && !self.shown.seated.is_over() {
            let resume = Link::new(board.page.say("resume"), self.shown.url(""));
            board.minor_actions.push(resume);
        }
        let start_fields = match line {
            Some(_) => position_fields(&board.track.position),
            None => vec![
                ("game", self.shown.seated.id.to_string()),
                ("ply", ply.to_string()),
            ],
        };
        let opponent = self.shown.seated.options.opponent.name();
        // Playing on against the computer would be a hint in a game that a friend is still playing.
        let is_live = self.shown.seated.is_between_friends() && !self.shown.seated.is_over();
        board.play_on = (!is_live).then_some((start_fields, opponent));
        board.downloads = Some(&self.shown.seated);
        board
    }

    pub(super) fn game(&self) -> &Game {
        &self.shown.seated.game
    }

    fn review(&self) -> Option<&Review> {
        self.state.as_ref().map(|state| &state.review)
    }

    /// Unless the address names a move, a review opens on the first thing that it tells.
    fn ply(&self) -> usize {
        let first_told = || {
            let review = self.review().filter(|_| self.is_review)?;
            match (self.plain_mistakes(review).first(), &review.decider) {
                (Some(plain), _) => Some(plain.ply),
                (None, Some(Decider::Blunder(ply))) => Some(*ply),
                (None, _) => review.blunders.first().map(|blunder| blunder.ply),
            }
        };
        let moves = self.game().moves().len();
        let chosen = self.query.ply().0.or_else(first_told);
        chosen.map_or(moves, |ply| ply.min(moves))
    }

    /// The line that the address asks for, and the moves of the game before it.
    fn line(&self, ply: usize) -> Option<(usize, &WinningLine)> {
        let review = self.review()?;
        match (self.query.line.as_str(), &review.decider) {
            ("win", Some(Decider::Foregone { ply, line, .. })) => Some((*ply, line)),
            ("mistake", _) => review
                .blunder_at(ply)
                .and_then(|it| Some((it.line_start(), it.line.as_ref()?))),
            _ => None,
        }
    }

    fn new_board(&self, track: Track) -> AnalysisBoard<'_> {
        let page = self.shown.page;
        let title = if self.is_review {
            page.say("review")
        } else {
            page.say("replay")
        };
        AnalysisBoard::of_game(&self.shown, title, track)
    }

    fn board_of_game(&self, ply: usize) -> AnalysisBoard<'_> {
        let page = self.shown.page;
        let game = self.game();
        let track = Track::whole(game.clone(), Some(ply), self.path(), self.fields());
        let mut board = self.new_board(track);
        let moves = game.moves().len();
        board.headline = page.say("move-of").with("ply", ply).with("count", moves);
        board.story = page.last_moves(&board.track.position, 1);
        if self.query.ply.is_empty() && self.state.as_ref().is_some_and(|it| !it.is_done()) {
            // No move is chosen yet, so the board may still go to the first mistake.
            board.address = Some(address(&self.path(), &self.fields()));
        }

        if let Some(review) = self.review() {
            let listed = board.track.listed();
            let blunders = review.blunders.iter();
            for blunder in blunders.filter(|it| listed.contains(&(it.ply - 1))) {
                let sign = if blunder.consequence.is_some() {
                    "??"
                } else {
                    "?"
                };
                let name = page.cause(blunder.cause, game.rules());
                board.mistakes.push((blunder.ply, sign, name));
            }
            if let Some(blunder) = review.blunder_at(ply) {
                self.tell(&mut board, blunder);
            } else if (review.unjudged..moves).contains(&ply) {
                let percent = (100.0 * review.chance(ply)).round() as u32;
                board
                    .story
                    .push(page.say("chances-now").with("percent", percent));
            }
        } else if self.shown.seated.can_be_reviewed() {
            let review = Link::primary(page.say("review"), self.shown.url("/review"));
            board.actions.push(review);
        }
        let told = self.review().and_then(|review| review.blunder_at(ply));
        // The words about a foul have said how the game ended.
        if ply == moves && !told.is_some_and(|it| matches!(it.cause, Cause::Foul(_))) {
            board.story.extend(self.shown.ending());
        }
        board
    }

    fn tell(&self, board: &mut AnalysisBoard<'_>, blunder: &Blunder) {
        let page = self.shown.page;
        let game = self.game();
        board.headline = page.cause(blunder.cause, game.rules());
        board.story.extend(page.mistake(blunder, game));
        board.mark(&blunder.stones, "threat");
        board.mark(&[game.moves()[blunder.ply - 1]], BLAMED);
        let better = Annotation::pointer(blunder.better, "good");
        board.annotations.push(better);

        if blunder.line.is_some() {
            let winner = Mark::after(blunder.line_start());
            let label = page.say("show-win").with("mark", winner);
            let url = self.url_of_line("mistake", blunder.ply);
            board.actions.push(Link::new(label, url));
        }
        if blunder.can_be_retried() && self.state.as_ref().is_some_and(ReviewState::is_stored) {
            let url = self.url_of_retry(blunder);
            let mover = blunder.mover();
            board.actions.push(if self.shown.own_side() == Some(mover) {
                Link::primary(page.say("retry"), url)
            } else {
                Link::new(page.say("retry-for").with("mark", mover), url)
            });
        }
    }

    fn board_of_line(&self, ply: usize, start: usize, line: &WinningLine) -> AnalysisBoard<'_> {
        let page = self.shown.page;
        let at = self.query.at().unwrap_or(start + 1);
        let fields = self.fields_of_line(&self.query.line, ply);
        let before = self.game().at(start);
        let mut board =
            self.new_board(Track::branch(before, line.cells(), at, self.path(), fields));
        let headline = page.say("line-wins").with("mark", Mark::after(start));
        board.headline = headline.with("count", line.wins_in());
        board.story = vec![page.say("line-about").with("number", start)];
        if board.track.at() > start {
            board
                .story
                .extend(page.last_moves(&board.track.position, 1));
        }
        let back = Link::primary(page.say("back-to-game"), self.url_at(ply));
        board.actions.push(back);
        board
    }

    /// A stone put on this board opens the analysis with it.
    fn offer_analysis(&self, board: &mut AnalysisBoard<'_>, ply: usize) {
        let track = &board.track;
        if track.last() > MOST_MOVES_ANALYSED {
            return;
        }
        let page = self.shown.page;
        let mut fields = position_fields(&track.line);
        fields.extend(origin_fields(&self.shown.seated.id, ply));
        fields.extend(self.fields());
        fields.push(("ply", track.at().to_string()));
        let path = page.url("/analysis");
        let link = Link::new(page.say("analyse"), address(&path, &fields));
        board.minor_actions.push(link);
        board.play = Some(Play { path, fields });
    }

    fn path(&self) -> String {
        self.shown
            .url(if self.is_review { "/review" } else { "/replay" })
    }

    fn fields(&self) -> Fields {
        Vec::from_iter(threats_field(self.query.shows_threats()))
    }

    fn fields_of_line(&self, line: &str, ply: usize) -> Fields {
        let mut fields = self.fields();
        fields.extend([("ply", ply.to_string()), ("line", line.into())]);
        fields
    }

    /// The address of a position of the game, with the number left off its end.
    fn stem(&self) -> String {
        let mut fields = self.fields();
        fields.push(("ply", String::new()));
        address(&self.path(), &fields)
    }

    pub(super) fn url_at(&self, ply: usize) -> String {
        format!("{}{ply}", self.stem())
    }

    pub(super) fn url_of_line(&self, line: &str, ply: usize) -> String {
        address(&self.path(), &self.fields_of_line(line, ply))
    }

    pub(super) fn url_of_retry(&self, blunder: &Blunder) -> String {
        self.shown.url(&format!("/retry?ply={}", blunder.ply))
    }
}
