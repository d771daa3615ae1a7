//! A second try at one mistake.

use askama::Template;

use super::board::{Board, BoardForm, FormKind};
use super::overlay::Annotation;
use crate::{
    service::SecondTry,
    web::{language::Phrase, page::Page},
};

#[derive(Template)]
#[template(path = "retry.html")]
pub struct RetryPage<'a> {
    pub page: &'a Page,
    pub second_try: SecondTry,
}

impl RetryPage<'_> {
    fn is_solved(&self) -> bool {
        let attempt = self.second_try.attempt;
        attempt.is_some_and(|attempt| attempt.is_right)
    }

    /// The ply of the same side's next mistake.
    fn next_mistake(&self) -> Option<usize> {
        let this = &self.second_try.blunder;
        let mut blunders = self.second_try.review.blunders.iter();
        let next = blunders.find(|next| next.ply > this.ply && next.mover() == this.mover())?;
        Some(next.ply)
    }

    fn form(&self) -> BoardForm {
        BoardForm {
            action: self.page.game_url(&self.second_try.seated.id, "/retry"),
            kind: FormKind::Try,
            fields: vec![("ply", self.second_try.blunder.ply.to_string())],
        }
    }

    fn board(&self) -> Board<'_> {
        let form = (!self.is_solved()).then(|| self.form());
        let mut board = Board::new(self.page, &self.second_try.board, form);
        if let Some(attempt) = self.second_try.attempt {
            let class = if attempt.is_right { "good" } else { "bad" };
            board
                .annotations
                .push(Annotation::pointer(attempt.cell, class));
        }
        board
    }

    fn headline(&self) -> Phrase {
        let page = self.page;
        let mover = self.second_try.blunder.mover();
        match self.second_try.attempt {
            Some(attempt) if attempt.is_right => page.say("retry-right").with("cell", attempt.cell),
            Some(attempt) => page.say("retry-wrong").with("cell", attempt.cell),
            None => page.say("turn-mark").with("mark", mover),
        }
    }

    fn task(&self) -> Phrase {
        let page = self.page;
        let blunder = &self.second_try.blunder;
        let played = self.second_try.seated.game.moves()[blunder.ply - 1];
        if self.is_solved() {
            page.reason(blunder, played)
        } else if blunder.asks_for_win() {
            page.say("retry-find-win").with("played", played)
        } else {
            page.say("retry-find-defence").with("played", played)
        }
    }
}
