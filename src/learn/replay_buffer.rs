//! The Rival's recent games with the judge's labels, kept so that its model can be refitted to them.

use std::collections::VecDeque;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use super::{fit::Fitter, linear_model::LinearModel};
use crate::{
    analysis::{GameEvaluation, Value, Verdict},
    engine::{Position, Tactics, Threat, score::Score},
    game::{Cell, Game, Rules},
};

/// The oldest games are dropped beyond this many stones.
const MOST_STONES: usize = 8_000;
/// The limit for win lengths at which the engine ignores the fitted value. The policy alone needs few
/// games.
const MOST_STONES_FOR_MOVES_ALONE: usize = 1_000;
const FITTED_WIN_LENGTHS: std::ops::RangeInclusive<u8> = 4..=6;
const LONGEST_GAME: usize = 300;
/// How many earlier games are replayed with each new one.
const REVISED_GAMES: usize = 24;
/// With fewer stones down, any sensible move will do.
const FEWEST_STONES: usize = 3;
const MOST_GOOD_MOVES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReplayBuffer {
    /// Oldest first.
    #[serde(rename = "pages")]
    games: VecDeque<LabelledGame>,
    /// Games ever entered.
    #[serde(rename = "games")]
    games_entered: u64,
    fitter: Fitter,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LabelledGame {
    rules: Rules,
    moves: Vec<Cell>,
    /// One label for each of the game's last positions.
    labels: Vec<Label>,
}

/// The score for the side to move, and the moves to learn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Label(Score, Vec<Cell>);

impl ReplayBuffer {
    /// Adds the evaluated game, less its `given` moves, and fits `model` to it and to some of the
    /// earlier ones. Returns how many positions it added.
    pub(super) fn enter(
        &mut self,
        evaluation: &mut GameEvaluation<'_>,
        given: usize,
        model: &mut LinearModel,
    ) -> usize {
        let game = evaluation.game();
        if game.moves().len() > LONGEST_GAME {
            return 0;
        }
        let labels = (evaluation.first().max(given)..game.moves().len()).map(|ply| {
            let verdict = evaluation.verdict(ply).clone();
            let good = good_moves(evaluation.judge_at(ply).position(), &verdict);
            Label(verdict.score, good)
        });
        let labelled = LabelledGame {
            rules: game.rules(),
            moves: game.moves().to_vec(),
            labels: labels.collect(),
        };
        let positions = labelled.labels.len();

        self.games_entered += 1;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.games_entered);
        labelled.teach(&mut self.fitter, model);
        for earlier in self.games.iter().sample(&mut random, REVISED_GAMES) {
            earlier.teach(&mut self.fitter, model);
        }
        self.games.push_back(labelled);
        self.drop_oldest(game.rules());
        positions
    }

    pub(super) fn stones(&self) -> usize {
        self.games.iter().map(|labelled| labelled.moves.len()).sum()
    }

    fn drop_oldest(&mut self, rules: Rules) {
        let most = if FITTED_WIN_LENGTHS.contains(&rules.win_length()) {
            MOST_STONES
        } else {
            MOST_STONES_FOR_MOVES_ALONE
        };
        while self.stones() > most {
            self.games.pop_front();
        }
    }
}

impl LabelledGame {
    fn teach(&self, fitter: &mut Fitter, model: &mut LinearModel) {
        let Ok(game) = Game::from_moves(self.rules, &self.moves) else {
            return;
        };
        let mut position = Position::of(&game);
        for Label(score, good) in self.labels.iter().rev().take(self.moves.len()) {
            position.undo();
            fitter.fit_policy(model, &position, good);
            // The search never estimates a position that the threats on the board settle.
            if position.tactics() == Tactics::Open {
                fitter.fit_value(model, &position, *score);
            }
        }
    }
}

/// The moves to learn from in this position, if it is one to learn from.
fn good_moves(position: &Position, verdict: &Verdict) -> Vec<Cell> {
    let own = position.turn();
    let is_forced = position.count(own, Threat::Five) + position.count(!own, Threat::Five) > 0;
    if is_forced || (position.stones() < FEWEST_STONES && !verdict.is_proved()) {
        return Vec::new();
    }
    let mut good = verdict.best.clone();
    if verdict.value == Value::Loss {
        // In a lost position the judge's best moves are fours that delay the end, so the blocks are
        // taught instead.
        let mut defences = Vec::new();
        position.defences(&mut defences);
        defences.retain(|&point| position.threat(point, !own) >= Threat::Three);
        good = defences.iter().map(|&it| position.cell(it)).collect();
    }
    if good.len() > MOST_GOOD_MOVES {
        good.clear();
    }
    good
}
