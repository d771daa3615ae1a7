//! What the page of a game says about it.

use super::PlayView;
use crate::{
    model::{Opening, Settings},
    service::Remark,
    web::i18n::Phrase,
};

impl PlayView<'_> {
    /// Whose turn it is, or the result.
    pub(super) fn headline(&self) -> Phrase {
        let page = self.page;
        if self.seated().is_over() {
            self.shown.result()
        } else if let Some(friends) = self.friends() {
            friends.headline()
        } else if !self.is_started() && self.own_mark().is_none() {
            page.say("turn-unstarted")
        } else if self.awaits_computer() {
            page.say("turn-computer")
        } else if self.shown.has_own_side() {
            page.say("turn-yours")
        } else {
            self.shown.turn()
        }
    }

    /// The headline's CSS class. Only one's own result is coloured.
    pub(super) fn headline_class(&self) -> &'static str {
        if self.shown.has_own_side() {
            self.shown.own_result().name()
        } else {
            ""
        }
    }

    pub(super) fn story(&self) -> Vec<Phrase> {
        let page = self.page;
        if let Some(Remark::Hint(hint)) = &self.remark {
            return vec![page.hint(hint)];
        }
        let own_offer = self
            .seated()
            .offer
            .filter(|it| self.shown.is_own && it.by == self.shown.side);
        if self.seated().bot().is_some() && own_offer.is_some_and(|offer| offer.is_declined) {
            return vec![page.say("draw-declined")];
        }
        let seated = self.seated();
        let mut story = Vec::new();
        if self.is_started() || self.own_mark().is_some() {
            story.extend(self.shown.swap_news());
        }
        if seated.swap_step().is_none() {
            let unfixed = seated.game.moves().len() - seated.fixed_moves();
            let told = if seated.options.opening == Opening::Free {
                2
            } else {
                unfixed.min(2)
            };
            story.extend(page.last_moves(&seated.game, told));
            story.extend(page.void_lines(&seated.game, told));
        }
        if self.shown.is_own_turn() {
            story.extend(page.forbidden_cells(&seated.game));
        }
        if self.is_draw_offered() {
            story.push(page.say("draw-offered"));
        }
        story.extend(self.shown.ending());
        story.extend(self.friends().and_then(|friends| friends.news()));
        let is_kept_waiting = self.friends().is_some() && self.own_mark().is_none();
        if story.is_empty() && self.shown.is_own && !is_kept_waiting {
            story.push(self.invitation());
        }
        story
    }

    /// What to do before the first move.
    fn invitation(&self) -> Phrase {
        if self.awaits_balanced_stones() {
            return self.page.say("first-move-balanced");
        }
        if self.seated().options.opening == Opening::Balanced {
            return self.page.say("balanced-ready");
        }
        if !self.is_started() && self.seated().is_between_friends() {
            return self.page.say("first-move-friend");
        }
        match self.proposed.as_ref().filter(|_| self.own_mark().is_none()) {
            None => self.page.say("first-move"),
            Some(Settings { side: None, .. }) => self.page.say("first-move-toss"),
            Some(_) => self.page.say("first-move-theirs"),
        }
    }
}
