//! The best few moves of any position.

use std::cmp::Reverse;

use super::{Judge, SearchEffort, Value, Verdict, WinningLine};
use crate::{
    engine::{
        Cancelled, Control,
        score::{Score, win_in, winning_chance},
    },
    game::{Cell, Game, Outcome},
};

const MOST_MOVES: usize = 3;
/// How far a move that decides nothing is followed, itself included.
const LIKELY_MOVES: usize = 5;

/// A recommended move. Its value and score are for the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub cell: Cell,
    pub value: Value,
    /// The line starts with `cell`. In a win or a loss it runs to the winning stone; otherwise it is a
    /// likely continuation.
    pub line: Vec<Cell>,
    score: Score,
}

impl Advice {
    /// The best moves of `game`, best first. A finished game has none.
    pub fn for_position(game: &Game, control: &Control) -> Result<Vec<Advice>, Cancelled> {
        if game.outcome() != Outcome::Playing {
            return control.finish(Vec::new());
        }
        let mut judge = Judge::new(game, control);
        let verdict = judge.verdict(SearchEffort::Deep);
        let Some(&best) = verdict.best.first() else {
            return control.finish(Vec::new());
        };
        let mut advice = vec![judge.advise(best, &verdict)];
        while advice.len() < MOST_MOVES {
            let taken: Vec<Cell> = advice.iter().map(|it| it.cell).collect();
            let Some(cell) = judge.next_best(&verdict, &taken) else {
                break;
            };
            let mut worth = judge.move_verdict(cell, SearchEffort::Steady);
            if !worth.is_proved() {
                // The deeper search preferred another move, so this shallower one may not score higher.
                worth.score = worth.score.min(verdict.score);
            }
            if verdict.value == Value::Loss && worth.value != Value::Loss {
                break;
            }
            advice.push(judge.advise(cell, &worth));
        }
        advice.sort_by_key(|it| Reverse(it.score));
        control.finish(advice)
    }

    /// The mover's expected score, from 0 for a loss to 1 for a win.
    pub fn chance(&self) -> f32 {
        winning_chance(self.score)
    }

    /// The mover's moves in `line`, if it is a proved win.
    pub fn wins_in(&self) -> Option<usize> {
        (self.value == Value::Win).then(|| self.line.len().div_ceil(2))
    }

    /// The other side's moves in `line`, if it is a proved loss.
    pub fn loses_in(&self) -> Option<usize> {
        (self.value == Value::Loss).then_some(self.line.len() / 2)
    }
}

impl Judge {
    fn advise(&mut self, cell: Cell, worth: &Verdict) -> Advice {
        let decisive = match worth.value {
            Value::Win => self.winning_line_from(cell).map(|it| it.cells().to_vec()),
            Value::Loss => self.losing_line(cell),
            Value::Draw | Value::Unknown => None,
        };
        let (value, score) = match (worth.value, &decisive) {
            (Value::Win, Some(line)) => (Value::Win, win_in(line.len())),
            (Value::Loss, Some(line)) => (Value::Loss, -win_in(line.len())),
            // A win or loss is claimed only with a line that shows it.
            (Value::Win | Value::Loss, None) => (Value::Unknown, worth.score),
            (undecided, _) => (undecided, worth.score),
        };
        Advice {
            cell,
            value,
            line: decisive.unwrap_or_else(|| self.likely_line(cell, LIKELY_MOVES)),
            score,
        }
    }

    fn losing_line(&mut self, cell: Cell) -> Option<Vec<Cell>> {
        let win: WinningLine = self.after(cell, |judge| {
            let verdict = judge.verdict(SearchEffort::Deep);
            let first = *verdict.best.first()?;
            (verdict.value == Value::Win).then(|| judge.winning_line(first))?
        })?;
        Some([&[cell], win.cells()].concat())
    }

    fn likely_line(&mut self, cell: Cell, moves: usize) -> Vec<Cell> {
        let mut line = vec![cell];
        if moves > 1 && !self.wins_at_once(cell) {
            self.after(cell, |judge| {
                if let Some(&next) = judge.verdict(SearchEffort::Quick).best.first() {
                    line.extend(judge.likely_line(next, moves - 1));
                }
            });
        }
        line
    }

    /// The move that looks best of those not `taken`.
    fn next_best(&mut self, verdict: &Verdict, taken: &[Cell]) -> Option<Cell> {
        let is_new = |cell: &Cell| !taken.contains(cell);
        if let Some(equal) = verdict.best.iter().copied().find(is_new) {
            return Some(equal);
        }
        let searched = self.verdict_without(taken, SearchEffort::Steady).best;
        if let Some(cell) = searched.into_iter().find(is_new) {
            return Some(cell);
        }
        // The search never leaves out a win or a forced block. An alternative to a win is worth
        // showing, so the policy picks one; an alternative to a block is not.
        if verdict.value != Value::Win {
            return None;
        }
        let position = self.position();
        let prior = position.quick_policy();
        let legal = position
            .candidates()
            .filter(|&it| !position.is_forbidden(it));
        let cells = legal.map(|point| position.cell(point));
        let new_cells = cells.filter(is_new);
        new_cells.max_by_key(|&cell| prior(position.point(cell)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{FORCED_WINS, cases, cells, game};

    fn advice(game: &Game) -> Vec<Advice> {
        Advice::for_position(game, &Control::default()).unwrap()
    }

    #[test]
    fn every_forced_win_is_found_and_its_line_wins_in_the_stated_number() {
        for (mut game, _) in cases(FORCED_WINS) {
            let winner = game.turn();
            let best = advice(&game).remove(0);
            assert_eq!(best.wins_in(), Some(best.line.len().div_ceil(2)));
            for cell in best.line {
                game.play(cell).unwrap();
            }
            assert_eq!(game.outcome(), Outcome::Won(winner));
        }
    }

    #[test]
    fn an_open_game_claims_no_proof_and_a_forced_block_stands_alone() {
        let open = advice(&game(15, 5, "h8 h9"));
        assert_eq!(open.len(), MOST_MOVES);
        assert!(open.iter().all(|it| it.value == Value::Unknown));
        assert!(open.is_sorted_by(|better, worse| better.chance() >= worse.chance()));
        let blocks = advice(&game(15, 5, "h8 g8 i8 h9 j8 j7 k8"));
        let blocks: Vec<Cell> = blocks.iter().map(|it| it.cell).collect();
        assert_eq!(blocks, cells("l8"));
    }

    #[test]
    fn a_lost_position_shows_how_it_is_lost() {
        let best = advice(&game(15, 5, "h8 a1 i8 a5 j8 a9 k8")).remove(0);
        assert_eq!(best.loses_in(), Some(1));
        assert_eq!(best.chance(), 0.0);
    }
}
