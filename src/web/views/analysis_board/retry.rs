//! A second try at one mistake, on the analysis board.

use super::{AnalysisBoard, Link, Play, Track, address, track::Fields};
use crate::{
    analysis::{Answer, Blunder, Review, Value},
    game::{Cell, column_name},
    service::Attempt,
    web::{
        forms::BoardQuery,
        views::{ShownGame, overlay::Annotation},
    },
};

/// The first hint says what to look for, and the second where.
const LAST_HINT: usize = 2;

pub struct Retry<'a> {
    pub shown: ShownGame<'a>,
    pub review: Review,
    pub blunder: Blunder,
    pub attempt: Option<Attempt>,
    pub query: &'a BoardQuery,
}

impl Retry<'_> {
    pub fn board(&self) -> AnalysisBoard<'_> {
        let mut board = match &self.attempt {
            Some(attempt) => self.judged(attempt),
            None if self.query.show == "answer" => self.given_away(),
            None => self.task(),
        };
        board.track.is_playable_at_first_only = true;
        if board.track.at() == board.track.first {
            board.play = Some(Play {
                path: self.path(),
                fields: self.fields(self.hints()),
            });
        }
        let review = self.shown.url(&format!("/review?ply={}", self.blunder.ply));
        let back = Link::new(board.page.say("back-to-review"), review);
        board.minor_actions.push(back);
        board
    }

    /// The position before the mistake with `line` to step through, of which `shown` moves are down.
    fn new_board(&self, line: &[Cell], shown: usize, fields: Fields) -> AnalysisBoard<'_> {
        let before = self.blunder.ply - 1;
        let start = self.shown.seated.game.at(before);
        let at = self.query.at().unwrap_or(before + shown);
        let track = Track::branch(start, line, at, self.path(), fields);
        AnalysisBoard::of_game(&self.shown, self.shown.page.say("retry"), track)
    }

    fn task(&self) -> AnalysisBoard<'_> {
        let page = self.shown.page;
        let blunder = &self.blunder;
        let mover = blunder.mover();
        let mut board = self.new_board(&[], 0, self.fields(self.hints()));
        board.address = Some(address(&self.path(), &self.fields(self.hints())));
        let whose = if self.shown.own_side() == Some(mover) {
            page.say("retry-you-played")
        } else {
            page.say("retry-they-played")
                .with("name", self.shown.seat(mover))
        };
        let whose = whose.with("mark", mover).with("number", blunder.ply);
        let played = self.shown.seated.game.moves()[blunder.ply - 1];
        let task = match blunder.consequence {
            _ if blunder.asks_for_win() => page.say("retry-find-win"),
            Some(_) => page.say("retry-find-defence"),
            None => page.say("retry-find-block"),
        };
        board.story = vec![whose.with("played", played), task];
        self.give_hints(&mut board);
        self.offer_help(&mut board);
        self.offer_next(&mut board, false);
        board
    }

    fn give_hints(&self, board: &mut AnalysisBoard<'_>) {
        let page = self.shown.page;
        let blunder = &self.blunder;
        let rules = self.shown.seated.game.rules();
        if self.hints() > 0 {
            let clue = blunder.clue(&self.shown.seated.game);
            board.story.push(page.clue(clue, rules, !blunder.mover()));
        }
        if self.hints() < LAST_HINT {
            return;
        }
        // Across the stones' line and not along it, since only one of its ends may be right.
        let better = blunder.better;
        let is_in_row = |cell: &Cell| cell.row == better.row;
        let (cells, words): (Vec<Cell>, _) = if blunder.stones.iter().any(is_in_row) {
            let column = rules.cells().filter(|cell| cell.column == better.column);
            let words = page
                .say("look-at-column")
                .with("name", column_name(better.column));
            (column.collect(), words)
        } else {
            let words = page.say("look-at-row").with("number", better.row + 1);
            (rules.cells().filter(is_in_row).collect(), words)
        };
        board.mark(&cells, "threat");
        board.story.push(words);
    }

    fn judged(&self, attempt: &Attempt) -> AnalysisBoard<'_> {
        let page = self.shown.page;
        let Attempt { cell, answer } = attempt;
        let mut fields = self.fields(self.hints());
        fields.push(("cell", cell.to_string()));
        let (shown, class) = match answer {
            Answer::Wrong(_) => (2, "bad"),
            Answer::Unknown(_) | Answer::LooksLost(_) => (1, "unsure"),
            _ => (1, "good"),
        };
        let mut board = self.new_board(&line_of(answer, *cell), shown, fields);
        board.answer = Some(answer.name());
        board.headline = page.answer_headline(answer, *cell);
        board.annotations.push(Annotation::pointer(*cell, class));
        let words = match (answer, self.blunder.had) {
            (Answer::Blocks, Value::Loss) => page.say("tried-blocks-late"),
            _ => page.answer(answer, *cell, self.blunder.mover()),
        };
        board.story.push(words.with("cell", cell));
        if board.track.last() > self.blunder.ply {
            board.story.push(page.say("line-step"));
        }

        let is_right = answer.is_right();
        if !is_right {
            let again = address(&self.path(), &self.fields(self.hints()));
            board.actions.push(Link::primary(page.say("retry"), again));
            self.offer_help(&mut board);
        }
        self.offer_next(&mut board, is_right);
        board
    }

    fn given_away(&self) -> AnalysisBoard<'_> {
        let page = self.shown.page;
        let blunder = &self.blunder;
        let better = [blunder.better];
        let line = match &blunder.line {
            Some(line) if blunder.line_start() < blunder.ply && line.first() == blunder.better => {
                line.cells()
            }
            _ => &better,
        };
        let mut fields = self.fields(0);
        fields.push(("show", "answer".into()));
        let mut board = self.new_board(line, 1, fields);
        board.headline = page.say("retry-answer").with("cell", blunder.better);
        board.story = page.mistake(blunder, &self.shown.seated.game);
        board.mark(&blunder.stones, "threat");
        let pointer = Annotation::pointer(blunder.better, "good");
        board.annotations.push(pointer);
        self.offer_next(&mut board, true);
        board
    }

    fn offer_help(&self, board: &mut AnalysisBoard<'_>) {
        let page = self.shown.page;
        let hints = self.hints();
        if hints < LAST_HINT {
            let label = match hints {
                0 => page.say("hint"),
                _ => page.say("hint-where"),
            };
            let url = address(&self.path(), &self.fields(hints + 1));
            board.actions.push(Link::new(label, url));
        }
        let mut fields = self.fields(0);
        fields.push(("show", "answer".into()));
        let show = Link::new(page.say("retry-show"), address(&self.path(), &fields));
        board.minor_actions.push(show);
    }

    /// The same side's next mistake.
    fn offer_next(&self, board: &mut AnalysisBoard<'_>, is_done: bool) {
        let page = self.shown.page;
        let this = &self.blunder;
        let mut later = self.review.blunders.iter().filter(|it| it.ply > this.ply);
        let next = later.find(|it| it.mover() == this.mover() && it.can_be_retried());
        let url = next.map(|next| format!("{}?ply={}", self.path(), next.ply));
        let label = page.say("retry-next");
        match url {
            Some(url) if is_done => board.actions.push(Link::primary(label, url)),
            Some(url) => board.minor_actions.push(Link::new(label, url)),
            None if is_done => board.story.push(page.say("retry-last")),
            None => {}
        }
    }

    fn hints(&self) -> usize {
        self.query.hint.parse().unwrap_or(0).min(LAST_HINT)
    }

    fn path(&self) -> String {
        self.shown.url("/retry")
    }

    fn fields(&self, hints: usize) -> Fields {
        let mut fields = vec![("ply", self.blunder.ply.to_string())];
        fields.extend((hints > 0).then(|| ("hint", hints.to_string())));
        fields
    }
}

/// The move tried, and what follows it.
fn line_of(answer: &Answer, cell: Cell) -> Vec<Cell> {
    let sequel = match answer {
        Answer::Wins(line) | Answer::WinsSlowly(line) => return line.cells().to_vec(),
        Answer::Wrong(refutation) => refutation.moves(),
        Answer::Unknown(reply) | Answer::LooksLost(reply) => reply.as_slice(),
        Answer::Draws | Answer::Holds | Answer::Blocks => &[],
    };
    [&[cell], sequel].concat()
}
