//! What the rival has learned, in words and pictures.

use askama::Template;

use super::{
    diagram::Diagram,
    face::{Face, Mood},
    start::StartButton,
    verdicts::cell_list,
};
use crate::{
    analysis::Idea,
    game::Rules,
    learn::{Blame, Example, Findings, KnownIdea},
    model::{GameId, GameOptions, SeatedGame, Variant},
    service::{LearningReport, RivalReport},
    web::{i18n::Phrase, views::page::Page},
};

/// The fewest cells across a picture of an idea.
const PICTURE_SIDE: u8 = 7;

#[derive(Template)]
#[template(path = "learning.html")]
pub struct LearningPage<'a> {
    pub page: &'a Page,
    pub report: LearningReport,
    /// Which page of the games, counted from one.
    pub number: u32,
    /// A visitor who has never started a game has nothing to forget or rebuild.
    pub is_player: bool,
    pub was_rebuilt: bool,
}

/// An idea that the rival knows, ready to show.
struct ShownIdea<'a> {
    idea: Idea,
    variant: Variant,
    name: Phrase,
    meaning: Phrase,
    example: Option<&'a Example>,
    /// The move in the replay, unless the game is gone.
    url: Option<String>,
}

impl ShownIdea<'_> {
    fn diagram(&self) -> Option<Diagram> {
        let example = self.example?;
        let cells = &example.found.cells;
        let stones = example.stones.iter().copied();
        let diagram = Diagram::around(example.rules, cells, PICTURE_SIDE, stones);
        Some(
            cells
                .iter()
                .fold(diagram, |diagram, &cell| diagram.spot(cell, "good")),
        )
    }
}

impl LearningPage<'_> {
    /// The variant that last brought an idea, as far as these games tell, or else the last played.
    fn foremost(&self) -> Option<&RivalReport> {
        let rivals = &self.report.rivals;
        let rival_in = |(seated, _): &(SeatedGame, Findings)| {
            rivals
                .iter()
                .find(|rival| rival.variant == seated.variant())
        };
        let games = &self.report.games;
        let taught = games.iter().filter(|(_, findings)| findings.idea.is_some());
        let candidates = taught.chain(games).filter_map(rival_in).chain(rivals);
        let mut with_ideas = candidates.clone().filter(|rival| !rival.ideas.is_empty());
        with_ideas.next().or(candidates.clone().next())
    }

    fn is_foremost(&self, rival: &RivalReport) -> bool {
        self.foremost().map(|it| it.variant) == Some(rival.variant)
    }

    fn paths(&self) -> Vec<&RivalReport> {
        let mut rivals: Vec<&RivalReport> = self.report.rivals.iter().collect();
        rivals.sort_by_key(|rival| !self.is_foremost(rival));
        rivals
    }

    fn face(&self) -> Face {
        let mood = if self.report.is_training {
            Mood::Thinking
        } else {
            Mood::Calm
        };
        match self.foremost() {
            Some(rival) => Face::new(mood, rival.ideas.len(), rival.variant.win_length),
            None => Face::new(mood, 0, Rules::GOMOKU.win_length()),
        }
    }

    fn latest(&self) -> Option<ShownIdea<'_>> {
        self.lessons(self.foremost()?).pop()
    }

    fn latest_words(&self, lesson: &ShownIdea) -> Phrase {
        let name = self.page.idea_name(lesson.idea, lesson.variant.win_length);
        match lesson.example {
            Some(_) => self.page.say("rival-learned").with("idea", name),
            None => self.page.say("rival-inherited"),
        }
    }

    /// With the marked cells by name, for those who cannot see it.
    fn latest_diagram(&self, lesson: &ShownIdea) -> Option<Diagram> {
        let cells = cell_list(&lesson.example?.found.cells);
        let label = self.page.say("lesson-picture").with("cells", cells);
        Some(lesson.diagram()?.labelled(label))
    }

    fn lessons<'a>(&self, rival: &'a RivalReport) -> Vec<ShownIdea<'a>> {
        let win_length = rival.variant.win_length;
        let lesson = |(known, game): &'a (KnownIdea, Option<GameId>)| {
            let example = known.example.as_ref();
            let place = game.as_ref().zip(example);
            ShownIdea {
                idea: known.idea,
                variant: rival.variant,
                name: self.page.idea_name(known.idea, win_length),
                meaning: self.page.idea_meaning(known.idea, win_length),
                example,
                url: place.map(|(game, example)| self.move_url(game, example.found.ply)),
            }
        };
        rival.ideas.iter().map(lesson).collect()
    }

    /// The name and the meaning of each idea that it lacks.
    fn to_come(&self, rival: &RivalReport) -> Vec<(Phrase, Phrase)> {
        let is_known = |idea: Idea| rival.ideas.iter().any(|(known, _)| known.idea == idea);
        let words = |&idea: &Idea| {
            let name = self.page.idea_name(idea, rival.variant.win_length);
            (name, self.page.idea_meaning(idea, rival.variant.win_length))
        };
        let path = Idea::path(rival.variant.win_length).iter();
        path.filter(|&&idea| !is_known(idea)).map(words).collect()
    }

    /// The replay, at the move that the account is about.
    fn account_url(&self, seated: &SeatedGame, findings: &Findings) -> String {
        let blamed = findings.blame.map(|blame| blame.mistake.ply);
        let shown = findings.idea.as_ref().map(|found| found.ply);
        let ply = blamed.or(shown).unwrap_or(seated.game.moves().len());
        self.move_url(&seated.id, ply)
    }

    fn blame_words(&self, blame: &Blame) -> Phrase {
        self.page
            .say("rival-mistake")
            .with("ply", blame.mistake.ply)
            .with("played", blame.played)
            .with("better", blame.mistake.better)
    }

    fn move_url(&self, game: &GameId, ply: usize) -> String {
        self.page.game_url(game, &format!("/replay?ply={ply}"))
    }

    fn first_game(&self) -> StartButton<'_> {
        StartButton::new(GameOptions::default())
    }

    fn own_url(&self) -> String {
        let query = if self.was_rebuilt { "?rebuilt=1" } else { "" };
        self.page.url("/learning") + query
    }
}
