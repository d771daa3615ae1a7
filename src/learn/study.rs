//! Going over one finished game with the judge.

use super::{
    Blame, Findings, Lesson, Lessons, Notebook, PositionKey, Rival, Saying,
    mistakes::{self, Mistake},
};
use crate::{
    analysis::{Sighting, Survey, Verdict},
    engine::{Tactics, Threat},
    game::{Cell, Game, Mark, Outcome},
};

/// Only this many of a game's last moves are studied, however long it was.
const MOST_POSITIONS: usize = 80;
/// The player is waiting, so a blame that needs more than this is left to the review.
const TESTS_FOR_BLAME: usize = 1;
/// On a board this small a player repeats whole games, so every position of a lost one is kept.
const LARGEST_KNOWN_BY_HEART: usize = 25;

pub struct Study<'a> {
    game: &'a Game,
    computer: Mark,
    /// How many moves the game was started with. They teach nothing.
    given: usize,
    survey: Survey<'a>,
    mistakes: Vec<Mistake>,
    pub findings: Findings,
}

impl<'a> Study<'a> {
    /// `pause` is called often, so that the caller can put more urgent work first.
    pub fn of(game: &'a Game, computer: Mark, given: usize, pause: &'a dyn Fn()) -> Study<'a> {
        let since = game.moves().len().saturating_sub(MOST_POSITIONS);
        Study {
            game,
            computer,
            given,
            survey: Survey::of(game, since.max(given), pause),
            mistakes: Vec::new(),
            findings: Findings::default(),
        }
    }

    /// The new or extended lessons of a lost game.
    pub fn remember(&mut self, known: &Lessons) -> Vec<(i64, Lesson)> {
        if !self.is_lost() {
            return Vec::new();
        }
        self.mistakes = mistakes::find(&mut self.survey, self.computer, self.given, known);
        self.findings.lessons = self.mistakes.len();
        let is_known_by_heart = self.game.rules().area() <= LARGEST_KNOWN_BY_HEART;
        let last_mistake = self.mistakes.iter().map(|it| it.before).max();
        let mut lessons = Vec::new();
        for before in self.turns_of(self.computer) {
            let mistake = self.mistakes.iter().find(|it| it.before == before);
            let leads_to_mistake = is_known_by_heart && Some(before) < last_mistake;
            if mistake.is_none() && !leads_to_mistake {
                continue;
            }
            let key = PositionKey::of(self.game.rules(), &self.game.moves()[..before]);
            let lesson = match (mistake, known.get(&key.hash)) {
                (Some(mistake), earlier) => {
                    let mut lesson = earlier.cloned().unwrap_or_default();
                    lesson.add_mistake(&key, self.game.moves()[before], mistake.better);
                    lesson
                }
                (None, None) => Lesson::default(),
                (None, Some(_)) => continue,
            };
            lessons.push((key.hash, lesson));
        }
        lessons
    }

    /// Has the judge take its deep look at the last mistake that `remember` found. Only that look
    /// may blame a move, and it costs more than all the rest.
    pub fn blame(&mut self) {
        let Some(before) = self.mistakes.first().map(|mistake| mistake.before) else {
            return;
        };
        if let Some(fault) = self.survey.examine(before, TESTS_FOR_BLAME)
            && fault.verdict == Verdict::Losing
        {
            let played = self.game.moves()[before];
            self.findings.blame = Some(Blame { played, fault });
        }
    }

    /// Lets `rival` gain an idea and refit its judgement. `name` is kept with the idea.
    pub fn teach(&mut self, rival: &mut Rival, notebook: &mut Notebook, name: &str) {
        let mut sightings = Sighting::all_in(&mut self.survey, self.given);
        // The most advanced first, and of one idea the longest.
        sightings.sort_by_key(|sighting| std::cmp::Reverse((sighting.idea, sighting.cells.len())));
        let known = rival.known();
        let win_length = self.game.rules().win_length();
        let new = sightings
            .iter()
            .find(|sighting| known.can_gain(sighting.idea, win_length));
        let familiar = sightings.iter().find(|it| known.contains(it.idea));

        self.findings.saying = match (self.is_lost(), new, familiar, self.open_cell()) {
            (true, Some(sighting), _, _) => {
                rival.gain(sighting.clone(), self.game, name);
                self.findings.idea = Some(sighting.clone());
                Saying::Learned(sighting.idea)
            }
            (true, _, _, Some(cell)) => Saying::Overlooked(cell),
            (true, _, Some(sighting), _) => Saying::BeatenBy(sighting.idea),
            (false, _, _, Some(cell)) => Saying::LeftOpen(cell),
            (false, _, Some(sighting), _) => Saying::WonBy(sighting.idea),
            _ => Saying::Nothing,
        };
        self.findings.rank = rival.rank();
        if self.was_contested() {
            let judgement = &mut rival.judgement;
            self.findings.positions = notebook.enter(&mut self.survey, self.given, judgement);
        }
    }

    fn is_lost(&self) -> bool {
        self.game.outcome() == Outcome::Won(!self.computer)
    }

    /// For each studied move of `mark`, how many came before it.
    fn turns_of(&self, mark: Mark) -> impl Iterator<Item = usize> + use<> {
        let studied = self.survey.first()..self.game.moves().len();
        studied.filter(move |&before| Mark::after(before) == mark)
    }

    /// The winning cell, if it was the only one and the loser's last move could have taken it.
    fn open_cell(&mut self) -> Option<Cell> {
        let before = self.game.moves().len().checked_sub(2)?;
        if before < self.given || self.game.winning_line().is_empty() {
            return None;
        }
        let position = self.survey.judge_at(before).position();
        match position.tactics() {
            Tactics::MustBlock(block) => Some(position.cell(block)),
            _ => None,
        }
    }

    /// Whether the player ever threatened anything. A game that was given away shows only
    /// positions that no real game has.
    fn was_contested(&mut self) -> bool {
        let player = !self.computer;
        let least = match self.game.rules().win_length() {
            3 => Threat::Four,
            _ => Threat::Three,
        };
        self.turns_of(player).any(|before| {
            let position = self.survey.judge_at(before).position();
            position.threat(position.point(self.game.moves()[before]), player) >= least
        })
    }
}
