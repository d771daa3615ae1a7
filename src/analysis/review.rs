//! Verdicts on a game's moves. Each rests on a proved win: the one let in, or the one let go.

use serde::{Deserialize, Serialize};

use super::{idea::Idea, teacher::Teacher};
use crate::{
    engine::{
        Assessment, Position, Threat,
        score::{Score, is_decided, is_loss, is_win, win_in, winning_chance},
    },
    game::{Cell, Game, Mark, Outcome},
};

/// This many last moves get a real search. Earlier ones are checked for short forced wins only.
const SEARCHED_MOVES: usize = 150;
const NODES_A_POSITION: u64 = 40_000;
const NODES_FOR_A_GLANCE: u64 = 100;
const NODES_FOR_A_SECOND_LOOK: u64 = 300_000;
/// Where the whole game can be solved, it is worth the nodes that this takes.
const SOLVABLE_AREA: usize = 36;
const SOLVABLE_FACTOR: u64 = 10;
const MOST_SECOND_LOOKS: usize = 40;
const MOST_REFUTED: usize = 4;
const LONGEST_LINE: usize = 61;
/// Unless it took at most this many moves, a win counts as given up only if the other side is back to this score.
const PLAIN_WIN: usize = 5;
const BACK_IN_THE_GAME: Score = -500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Losing,
    MissedWin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blunder {
    /// Counted from one.
    pub ply: usize,
    pub verdict: Verdict,
    pub better: Cell,
    /// Whether `better` is a proved win, so that a second try has to win too.
    pub had_win: bool,
    /// Why the first move of `line` wins.
    pub idea: Idea,
    /// The forced win: after the move if it is losing, instead of it if it missed one.
    pub line: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// For X, before the first move and after each.
    pub scores: Vec<Score>,
    /// In the order played.
    pub blunders: Vec<Blunder>,
    /// How many first moves of a very long game got less than a full look.
    pub skimmed: usize,
}

impl Review {
    /// Raise this when a stored review should be worked out again.
    pub const FORMAT: u32 = 1;

    pub fn blunder_at(&self, ply: usize) -> Option<&Blunder> {
        self.blunders.iter().find(|blunder| blunder.ply == ply)
    }

    /// X's expected share of the point after `ply` moves.
    pub fn chance(&self, ply: usize) -> f32 {
        winning_chance(self.scores.get(ply).copied().unwrap_or(0))
    }

    /// `progress` is told how many moves are done; `pause` is called before each search.
    pub fn of(game: &Game, pause: &dyn Fn(), progress: &dyn Fn(usize)) -> Review {
        let (moves, mut judge) = (game.moves(), Judge::new(game, pause));
        let mut review = Review {
            skimmed: moves.len().saturating_sub(SEARCHED_MOVES),
            ..Review::default()
        };
        let mut after = match game.outcome() {
            Outcome::Won(_) => Assessment {
                best: Vec::new(),
                score: -win_in(0),
                is_proved: true,
            },
            _ => judge.assess(NODES_FOR_A_SECOND_LOOK, &[]),
        };
        let mut second_looks = 0;
        for (ply, &played) in moves.iter().enumerate().rev() {
            judge.position.undo();
            let mut before = judge.assess(
                if ply < review.skimmed {
                    NODES_FOR_A_GLANCE
                } else {
                    NODES_A_POSITION
                },
                &[],
            );
            let is_suspect = is_win(after.score) && !is_loss(before.score)
                || before.is_proved_win() && !is_loss(after.score);
            // The game itself may show a win that the search did not reach.
            if is_loss(after.score) && !is_win(before.score) {
                before = Assessment {
                    best: vec![played],
                    score: -after.score - 1,
                    is_proved: after.is_proved,
                };
            } else if is_suspect && second_looks == MOST_SECOND_LOOKS {
                review.skimmed = review.skimmed.max(ply + 1);
            } else if is_suspect {
                second_looks += 1;
                review
                    .blunders
                    .extend(judge.second_look(played, &mut before, &mut after));
            }
            review.scores.push(for_x(after.score, ply + 1));
            after = before;
            progress(moves.len() - ply);
        }
        review.scores.push(for_x(after.score, 0));
        review.scores.reverse();
        review.blunders.reverse();
        review
    }
}

impl Blunder {
    pub fn mover(&self) -> Mark {
        Mark::after(self.ply - 1)
    }

    /// Whether `cell`, which must be empty, is as good as the better move.
    pub fn accepts(&self, game: &Game, cell: Cell) -> bool {
        let mut judge = Judge::new(&game.at(self.ply - 1), &|| ());
        if cell == self.better || judge.wins_at_once(cell) {
            return true;
        }
        let reply = judge.after(cell, |judge| judge.assess(NODES_FOR_A_SECOND_LOOK, &[]));
        if self.had_win {
            is_loss(reply.score)
        } else {
            !is_win(reply.score)
        }
    }
}

fn for_x(score: Score, ply: usize) -> Score {
    if Mark::after(ply) == Mark::X {
        score
    } else {
        -score
    }
}

struct Judge<'a> {
    teacher: Teacher<'a>,
    position: Position,
}

impl<'a> Judge<'a> {
    fn new(game: &Game, pause: &'a dyn Fn()) -> Judge<'a> {
        Judge {
            teacher: Teacher::new(pause),
            position: Position::of(game),
        }
    }

    fn assess(&mut self, nodes: u64, avoid: &[Cell]) -> Assessment {
        let factor = if self.position.rules().area() <= SOLVABLE_AREA {
            SOLVABLE_FACTOR
        } else {
            1
        };
        self.teacher
            .assess(&mut self.position, nodes * factor, avoid)
    }

    fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(self.position.point(cell));
        let seen = look(self);
        self.position.undo();
        seen
    }

    fn wins_at_once(&self, cell: Cell) -> bool {
        self.position
            .threat(self.position.point(cell), self.position.turn())
            == Threat::Five
    }

    /// Searches deeper on both sides of a suspect move, and corrects the two assessments.
    fn second_look(
        &mut self,
        played: Cell,
        before: &mut Assessment,
        after: &mut Assessment,
    ) -> Option<Blunder> {
        if !after.is_proved {
            *after = self.after(played, |judge| judge.assess(NODES_FOR_A_SECOND_LOOK, &[]));
        }
        if !before.is_proved {
            *before = self.best_other_than(played)?;
        }
        let (ply, had_win, better) = (
            self.position.stones() + 1,
            before.is_proved_win(),
            *before.best.first()?,
        );
        let (verdict, (idea, line)) = if better == played || is_loss(before.score) {
            return None;
        } else if after.is_proved_win() {
            (
                Verdict::Losing,
                self.after(played, |judge| judge.explain(after))?,
            )
        } else if had_win
            && !is_loss(after.score)
            && (after.score >= BACK_IN_THE_GAME || before.score >= win_in(PLAIN_WIN))
        {
            (Verdict::MissedWin, self.explain(before)?)
        } else {
            return None;
        };
        Some(Blunder {
            ply,
            verdict,
            better,
            had_win,
            idea,
            line,
        })
    }

    /// The best other move. The first few that look safe must also survive a search of their own.
    fn best_other_than(&mut self, played: Cell) -> Option<Assessment> {
        let mut refuted = vec![played];
        loop {
            let found = self.assess(NODES_FOR_A_SECOND_LOOK, &refuted);
            let best = *found.best.first()?;
            if found.is_proved
                || refuted.len() > MOST_REFUTED
                || !is_win(
                    self.after(best, |judge| judge.assess(NODES_FOR_A_SECOND_LOOK, &[]))
                        .score,
                )
            {
                return Some(found);
            }
            refuted.push(best);
        }
    }

    /// The idea of a proved win, and its moves against the longest defence found.
    fn explain(&mut self, win: &Assessment) -> Option<(Idea, Vec<Cell>)> {
        let (first, idea) = Idea::behind(&self.position, win)?;
        let mut line = vec![first];
        self.follow(&mut line, first);
        Some((idea, line))
    }

    fn follow(&mut self, line: &mut Vec<Cell>, cell: Cell) {
        if self.wins_at_once(cell) || line.len() >= LONGEST_LINE {
            return;
        }
        self.after(cell, |judge| {
            let mut next = judge.assess(NODES_A_POSITION, &[]);
            if !next.is_proved {
                next = judge.assess(NODES_FOR_A_SECOND_LOOK, &[]);
            }
            // The line stops where its next move is no longer certain.
            if let Some(&cell) = next.best.first().filter(|_| is_decided(next.score)) {
                line.push(cell);
                judge.follow(line, cell);
            }
        });
    }
}

#[cfg(test)]
mod tests;
