//! How an imported game's record was read, and the forms that read it otherwise.

use askama::Template;

use super::{page::Page, shown_game::ShownGame};
use crate::{
    game::{Outcome, Rule, Rules},
    model::{Origin, RuleSource},
    web::i18n::Phrase,
};

#[derive(Template)]
#[template(path = "parts/record-note.html")]
pub struct RecordNote<'a> {
    page: &'a Page,
    shown: &'a ShownGame<'a>,
    origin: Origin,
    rules: Rules,
}

impl<'a> RecordNote<'a> {
    /// `None` unless the game is an import.
    pub fn of(shown: &'a ShownGame<'a>) -> Option<RecordNote<'a>> {
        Some(RecordNote {
            page: shown.page,
            shown,
            origin: shown.seated.origin()?,
            rules: shown.seated.game.rules(),
        })
    }

    fn sentences(&self) -> Vec<Phrase> {
        let (page, origin) = (self.page, self.origin);
        let date = origin
            .is_date_unclear
            .then(|| page.say("record-date-unclear"));
        let rule = match origin.rule {
            RuleSource::Named => None,
            RuleSource::Assumed => {
                let rule = page.rule(&self.rules.rule());
                Some(page.say("record-rule-assumed").with("rule", rule))
            }
            RuleSource::PlaysPastOverline => Some(page.say("record-rule-inferred")),
            RuleSource::LeavesOverline => Some(page.say("record-rule-corrected")),
        };
        let board = match (origin.is_size_assumed, origin.is_win_length_assumed) {
            (true, true) => Some(page.say("record-board-assumed")),
            (true, false) => Some(page.say("record-size-assumed")),
            (false, true) => Some(page.say("record-length-assumed")),
            (false, false) => None,
        };
        let (size, length) = (self.rules.size(), self.rules.win_length());
        let board = board.map(|it| it.with("size", size).with("length", length));
        let all = [self.shown.played_on(), date, self.overruled(), board, rule];
        all.into_iter().flatten().collect()
    }

    /// The record's own result, where the board gives another.
    fn overruled(&self) -> Option<Phrase> {
        let stated = match self.origin.overruled?.outcome() {
            same if same == self.shown.seated.outcome() => return None,
            Outcome::Won(mark) => self.page.say("ending-stated-win").with("mark", mark),
            Outcome::Draw | Outcome::Playing => self.page.say("ending-stated-draw"),
        };
        Some(self.page.say("record-overruled").with("stated", stated))
    }

    fn is_rule_doubtful(&self) -> bool {
        self.origin.rule != RuleSource::Named
    }

    fn other_rules(&self) -> Vec<Rule> {
        let is_other = |&rule: &Rule| self.rules.under(rule).is_ok_and(|it| it != self.rules);
        Rule::OFFERED.into_iter().filter(is_other).collect()
    }
}
