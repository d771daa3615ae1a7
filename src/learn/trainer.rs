//! Trains on one finished game. A step that is cancelled returns an error and adds nothing to the
//! findings.

use super::{
    Blame, Comment, Findings, Lesson, Lessons, PositionKey, ReplayBuffer, Rival,
    mistakes::{self, MoveToAvoid},
};
use crate::{
    analysis::{Consequence, GameEvaluation, MotifFound},
    engine::{Cancelled, Control, Tactics, Threat},
    game::{Cell, Game, Mark, Outcome},
};

/// Training uses only this many of a game's last moves, however long it was.
const MOST_POSITIONS: usize = 80;
/// The player is waiting, so a move that takes more tests than this to blame is left to the review.
const TESTS_FOR_BLAME: usize = 1;
/// On a board this small a player repeats whole games, so every position of a lost one is kept.
const LARGEST_KNOWN_BY_HEART: usize = 25;

pub struct Trainer<'a> {
    game: &'a Game,
    computer: Mark,
    /// How many moves the game was started with. They teach nothing.
    given: usize,
    evaluation: GameEvaluation<'a>,
    control: Control,
    mistakes: Vec<MoveToAvoid>,
    pub findings: Findings,
}

impl<'a> Trainer<'a> {
    pub fn of(
        game: &'a Game,
        computer: Mark,
        given: usize,
        control: &Control,
    ) -> Result<Trainer<'a>, Cancelled> {
        let since = game.moves().len().saturating_sub(MOST_POSITIONS);
        Ok(Trainer {
            game,
            computer,
            given,
            evaluation: GameEvaluation::of(game, since.max(given), control)?,
            control: control.clone(),
            mistakes: Vec::new(),
            findings: Findings::default(),
        })
    }

    /// The new or extended lessons of a lost game.
    pub fn remember(&mut self, known: &Lessons) -> Result<Vec<(i64, Lesson)>, Cancelled> {
        if !self.is_lost() {
            return Ok(Vec::new());
        }
        let mistakes = mistakes::find(&mut self.evaluation, self.computer, self.given, known);
        self.mistakes = self.control.finish(mistakes)?;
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
        Ok(lessons)
    }

    /// Searches deeply at the last mistake that `remember` found. Only that search may blame a move,
    /// and it costs more than all the rest.
    pub fn blame(mut self) -> Result<Trainer<'a>, Cancelled> {
        let Some(before) = self.mistakes.first().map(|mistake| mistake.before) else {
            return Ok(self);
        };
        if let Some(mistake) = self.evaluation.examine(before, TESTS_FOR_BLAME)
            && mistake.consequence == Consequence::Losing
        {
            let played = self.game.moves()[before];
            self.findings.blame = Some(Blame { played, mistake });
        }
        self.control.check().map(|()| self)
    }

    /// Lets `rival` gain an idea, and refits its model. `name` is the game's id, which is kept with the
    /// idea.
    pub fn teach(&mut self, rival: &mut Rival, buffer: &mut ReplayBuffer, name: &str) {
        let mut motifs = MotifFound::all_in(&mut self.evaluation, self.given);
        // The most advanced first, and of one idea the longest.
        motifs.sort_by_key(|found| std::cmp::Reverse((found.idea, found.cells.len())));
        let known = rival.known();
        let win_length = self.game.rules().win_length();
        let new = motifs
            .iter()
            .find(|found| known.can_gain(found.idea, win_length));
        let familiar = motifs.iter().find(|it| known.contains(it.idea));

        self.findings.comment = match (self.is_lost(), new, familiar, self.open_cell()) {
            (true, Some(found), _, _) => {
                rival.gain(found.clone(), self.game, name);
                self.findings.idea = Some(found.clone());
                Comment::Learned(found.idea)
            }
            (true, _, _, Some(cell)) => Comment::Overlooked(cell),
            (true, _, Some(found), _) => Comment::BeatenBy(found.idea),
            (false, _, _, Some(cell)) => Comment::LeftOpen(cell),
            (false, _, Some(found), _) => Comment::WonBy(found.idea),
            _ => Comment::Nothing,
        };
        self.findings.rank = rival.rank();
        if self.was_contested() {
            let model = &mut rival.model;
            self.findings.positions = buffer.enter(&mut self.evaluation, self.given, model);
        }
    }

    fn is_lost(&self) -> bool {
        self.game.outcome() == Outcome::Won(!self.computer)
    }

    /// For each evaluated move of `mark`, how many came before it.
    fn turns_of(&self, mark: Mark) -> impl Iterator<Item = usize> + use<> {
        let evaluated = self.evaluation.first()..self.game.moves().len();
        evaluated.filter(move |&before| Mark::after(before) == mark)
    }

    /// The winning cell, if it was the only one and the loser's last move could have taken it.
    fn open_cell(&mut self) -> Option<Cell> {
        let before = self.game.moves().len().checked_sub(2)?;
        if before < self.given || self.game.winning_line().is_empty() {
            return None;
        }
        let position = self.evaluation.judge_at(before).position();
        match position.tactics() {
            Tactics::MustBlock(block) => Some(position.cell(block)),
            _ => None,
        }
    }

    /// Whether the player ever threatened anything. A game that was thrown away has unnatural
    /// positions, which would mislead the model.
    fn was_contested(&mut self) -> bool {
        let player = !self.computer;
        let least = match self.game.rules().win_length() {
            3 => Threat::Four,
            _ => Threat::Three,
        };
        self.turns_of(player).any(|before| {
            let position = self.evaluation.judge_at(before).position();
            position.threat(position.point(self.game.moves()[before]), player) >= least
        })
    }
}
