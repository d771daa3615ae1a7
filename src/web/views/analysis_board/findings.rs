//! What a review found: the plain mistakes first, then the turning point, then the rest.

use askama::Template;

use super::{Link, Replay};
use crate::{
    analysis::{Blunder, Cause, Decider, Review},
    game::Mark,
    service::ReviewState,
    web::{i18n::Phrase, views::page::Page},
};

/// Under each heading. The list of moves marks them all.
const MOST_LISTED: usize = 12;

#[derive(Template)]
#[template(path = "parts/findings.html")]
pub struct ReviewNotes<'a> {
    page: &'a Page,
    /// While the review runs: how it stands, and the moves judged of how many.
    progress: Option<(Phrase, usize, usize)>,
    groups: Vec<Group>,
    remarks: Vec<Phrase>,
    second_tries: Vec<Link>,
}

struct Group {
    id: &'static str,
    heading: Phrase,
    items: Vec<Finding>,
    left_out: usize,
}

struct Finding {
    mark: Mark,
    /// Such as `8. i8`.
    label: String,
    link: Link,
    story: Vec<Phrase>,
    /// Whether it is on the board. The status beside the board then describes it.
    is_shown: bool,
}

impl<'a> Replay<'a> {
    /// The plain mistakes, with the visitor's own first and the simplest of those first.
    pub(super) fn plain_mistakes<'r>(&self, review: &'r Review) -> Vec<&'r Blunder> {
        let mut plain: Vec<&Blunder> = review.blunders.iter().collect();
        plain.retain(|blunder| blunder.cause.is_plain());
        plain.sort_by_key(|blunder| {
            let is_own = self.shown.own_side() == Some(blunder.mover());
            (!is_own, blunder.cause.motif())
        });
        plain
    }

    /// `told` is the move whose mistake the status beside the board already describes.
    pub(super) fn findings(&self, state: &ReviewState, told: Option<usize>) -> ReviewNotes<'a> {
        let page = self.shown.page;
        let review = &state.review;
        let group = |id, heading, blunders: Vec<&Blunder>| {
            let listed = blunders.iter().take(MOST_LISTED);
            Group {
                id,
                heading,
                items: listed.map(|it| self.finding(it, told)).collect(),
                left_out: blunders.len().saturating_sub(MOST_LISTED),
            }
        };
        let mut others: Vec<&Blunder> = review.blunders.iter().collect();
        others.retain(|it| !it.cause.is_plain());
        others.retain(|it| review.decider != Some(Decider::Blunder(it.ply)));
        let plain = self.plain_mistakes(review);
        let mut groups = vec![
            group("plain", page.say("review-plain"), plain),
            Group {
                id: "turning-point",
                heading: page.say("review-turning-point"),
                items: self.turning_point(review, told).into_iter().collect(),
                left_out: 0,
            },
            group("others", page.say("review-others"), others),
        ];
        groups.retain(|group| !group.items.is_empty());

        let mut findings = ReviewNotes {
            page,
            progress: self.progress(state),
            groups,
            remarks: Vec::new(),
            second_tries: Vec::new(),
        };
        if state.is_done() {
            self.conclude(review, &mut findings);
        }
        if state.is_unsaved {
            findings.remarks.push(page.say("review-unsaved"));
            // They are set from the stored review.
            findings.second_tries.clear();
        }
        findings
    }

    fn progress(&self, state: &ReviewState) -> Option<(Phrase, usize, usize)> {
        let page = self.shown.page;
        let moves = self.game().moves().len();
        let done = moves.saturating_sub(state.review.unjudged);
        let words = match state.games_ahead? {
            0 => page.say("review-running").with("count", moves),
            games => page.say("review-waiting").with("count", games),
        };
        Some((words.with("done", done), done, moves.max(1)))
    }

    fn finding(&self, blunder: &Blunder, told: Option<usize>) -> Finding {
        let page = self.shown.page;
        let game = self.game();
        let name = page.cause(blunder.cause, game.rules());
        Finding {
            mark: blunder.mover(),
            label: format!("{}. {}", blunder.ply, game.moves()[blunder.ply - 1]),
            link: Link::new(name, self.url_at(blunder.ply)),
            story: page.mistake(blunder, game),
            is_shown: told == Some(blunder.ply),
        }
    }

    fn turning_point(&self, review: &Review, told: Option<usize>) -> Option<Finding> {
        let page = self.shown.page;
        match review.decider.as_ref()? {
            Decider::Blunder(ply) => {
                let blunder = review.blunder_at(*ply)?;
                let mut finding = self.finding(blunder, told);
                if blunder.cause.is_plain() || finding.is_shown {
                    finding.story.clear();
                }
                let decided = match blunder.cause {
                    Cause::Foul(_) => page.say("decided-by-foul"),
                    _ => page.say("decided-by-move"),
                };
                finding
                    .story
                    .insert(0, decided.with("mark", !blunder.mover()));
                finding.is_shown = false;
                Some(finding)
            }
            Decider::Foregone {
                ply,
                winner,
                is_from_start,
                line,
            } => {
                let decided = if *is_from_start {
                    page.say("decided-from-start")
                } else {
                    page.say("decided-unblamed").with("number", ply)
                };
                let how = page.say("decided-how").with("number", ply);
                let how = how.with("count", line.wins_in()).with("cell", line.first());
                let story = [decided.with("other", !*winner), how];
                let name = page.say("show-win").with("mark", winner);
                Some(Finding {
                    mark: *winner,
                    label: String::new(),
                    link: Link::new(name, self.url_of_line("win", *ply)),
                    story: story.map(|it| it.with("mark", winner)).into(),
                    is_shown: false,
                })
            }
        }
    }

    fn conclude(&self, review: &Review, findings: &mut ReviewNotes<'_>) {
        let page = self.shown.page;
        if findings.groups.is_empty() {
            findings.remarks.push(page.say("review-clean"));
        }
        if review.skimmed > 0 {
            let skimmed = page.say("review-skimmed").with("count", review.skimmed);
            findings.remarks.push(skimmed);
        }
        let first_of = |mark: Mark| {
            let mut blunders = review.blunders.iter();
            let first = blunders.find(|it| it.mover() == mark && it.can_be_retried())?;
            Some(self.url_of_retry(first))
        };
        let own_side = self.shown.own_side();
        if let Some(url) = own_side.and_then(first_of) {
            let own = Link::primary(page.say("retry-own"), url);
            findings.second_tries.push(own);
            return;
        }
        if own_side.is_some() && !findings.groups.is_empty() {
            findings.remarks.push(page.say("retry-none-own"));
        }
        findings
            .second_tries
            .extend(Mark::BOTH.into_iter().filter_map(|mark| {
                let label = page.say("retry-side").with("mark", mark);
                let label = label.with("name", self.shown.seat(mark));
                Some(Link::new(label, first_of(mark)?))
            }));
    }
}
