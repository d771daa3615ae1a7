//! The motif that a run of puzzles is about, which every address in the run carries.

use strum::VariantArray;

use crate::{
    analysis::Motif,
    service::SetPuzzle,
    web::{i18n::Phrase, views::page::Page},
};

/// `None` is all puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Topic(pub Option<Motif>);

impl Topic {
    pub fn all() -> impl Iterator<Item = Topic> {
        let motifs = Motif::VARIANTS.iter().map(|&motif| Topic(Some(motif)));
        [Topic(None)].into_iter().chain(motifs)
    }

    pub fn list_url(self, page: &Page) -> String {
        page.url("/puzzles") + &self.parameter('?')
    }

    pub fn puzzle_url(self, page: &Page, set: &SetPuzzle) -> String {
        page.url(&format!("/puzzles/{}", set.id)) + &self.parameter('?')
    }

    pub fn next_url(self, page: &Page, after: &SetPuzzle) -> String {
        page.url(&format!("/puzzles/next?after={}", after.id)) + &self.parameter('&')
    }

    pub fn title(self, page: &Page) -> Phrase {
        match self.0 {
            None => page.say("topic-all"),
            Some(Motif::Four) => page.say("topic-four"),
            Some(Motif::OpenThree) => page.say("topic-open-three"),
            Some(Motif::Fork) => page.say("topic-fork"),
            Some(Motif::DoubleFour) => page.say("topic-double-four"),
            Some(Motif::FourThree) => page.say("topic-four-three"),
            Some(Motif::DoubleThree) => page.say("topic-double-three"),
            Some(Motif::Sequence) => page.say("topic-sequence"),
        }
    }

    /// The motif's fixed word, or nothing.
    pub fn name(self) -> &'static str {
        self.0.map_or("", Into::into)
    }

    fn parameter(self, separator: char) -> String {
        match self.name() {
            "" => String::new(),
            name => format!("{separator}motif={name}"),
        }
    }
}
