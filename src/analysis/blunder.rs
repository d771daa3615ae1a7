//! One mistake, with its name and its proof.

use serde::{Deserialize, Serialize};

use super::{
    Consequence, GameEvaluation, Motif, ProvedMistake, Value, WinningLine,
    threats::{answers, winning_cells},
};
use crate::{
    engine::{Position, Tactics, Threat},
    game::{Cell, FoulKind, Game, Mark},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The move allowed the other side this win.
    Allowed(Motif),
    /// The move missed this win.
    Missed(Motif),
    /// The move is forbidden, and so loses on the spot.
    Foul(FoulKind),
}

impl Cause {
    /// The name in JSON output. Programs rely on it, so it must not change.
    pub fn name(self) -> &'static str {
        match self {
            Cause::Allowed(Motif::Four) => "ignored-four",
            Cause::Allowed(Motif::OpenThree) => "ignored-open-three",
            Cause::Allowed(Motif::Fork) => "allowed-fork",
            Cause::Allowed(Motif::DoubleFour) => "allowed-double-four",
            Cause::Allowed(Motif::FourThree) => "allowed-four-three",
            Cause::Allowed(Motif::DoubleThree) => "allowed-double-three",
            Cause::Allowed(Motif::Sequence) => "allowed-forced-win",
            Cause::Missed(Motif::Four) => "missed-win-in-one",
            Cause::Missed(Motif::OpenThree) => "missed-open-four",
            Cause::Missed(Motif::Fork) => "missed-fork",
            Cause::Missed(Motif::DoubleFour) => "missed-double-four",
            Cause::Missed(Motif::FourThree) => "missed-four-three",
            Cause::Missed(Motif::DoubleThree) => "missed-double-three",
            Cause::Missed(Motif::Sequence) => "missed-forced-win",
            Cause::Foul(_) => "foul",
        }
    }

    pub fn motif(self) -> Option<Motif> {
        match self {
            Cause::Allowed(motif) | Cause::Missed(motif) => Some(motif),
            Cause::Foul(_) => None,
        }
    }

    /// Whether the mistake is plain: visible on the board, with no line to follow.
    pub fn is_plain(self) -> bool {
        self.motif() != Some(Motif::Sequence)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blunder {
    /// Counted from one.
    pub ply: usize,
    /// `None` for a plain mistake that is not proved to have changed the result.
    #[serde(rename = "verdict")]
    pub consequence: Option<Consequence>,
    pub cause: Cause,
    /// What was proved for the mover before the move.
    pub had: Value,
    /// The stones that make up the cause. They were all down before the move.
    pub stones: Vec<Cell>,
    /// A better move. With a `consequence`, it has survived a search as deep as the one that refuted
    /// the played move. Without one, it only blocks the line or completes it.
    pub better: Cell,
    /// The win that was allowed or missed. It starts after `line_start` moves. A foul has none.
    pub line: Option<WinningLine>,
}

impl Blunder {
    /// The ignored fours and open threes, the missed wins in one and any foul, after the first `since` moves.
    /// They need no search, and have no consequence yet.
    pub fn plain_ones(game: &Game, since: usize) -> Vec<Blunder> {
        let mut position = Position::of(&game.at(since));
        let mut blunders = Vec::new();
        for &played in &game.moves()[since..] {
            let is_last = position.stones() + 1 == game.moves().len();
            blunders.extend(match game.foul().filter(|_| is_last) {
                Some(foul) => Blunder::foul(&mut position, foul.kind),
                None => Blunder::plain(&mut position, played),
            });
            position.play(position.point(played));
        }
        blunders
    }

    fn foul(position: &mut Position, kind: FoulKind) -> Option<Blunder> {
        let mut instead: Vec<Cell> = winning_cells(position, position.turn()).collect();
        if instead.is_empty() {
            instead = answers(position);
        }
        if instead.is_empty() {
            instead.extend(position.legal_points().map(|point| position.cell(point)));
        }
        Some(Blunder {
            ply: position.stones() + 1,
            consequence: None,
            cause: Cause::Foul(kind),
            had: Value::Unknown,
            stones: Vec::new(),
            better: most_natural(position, instead)?,
            line: None,
        })
    }

    fn plain(position: &mut Position, played: Cell) -> Option<Blunder> {
        let own = position.turn();
        let ply = position.stones() + 1;
        if position.threat(position.point(played), own) == Threat::Five {
            return None;
        }
        if let Some(win) = winning_cells(position, own).next() {
            return Some(Blunder {
                ply,
                consequence: None,
                cause: Cause::Missed(Motif::Four),
                had: Value::Win,
                stones: Motif::Four.stones(position, win, own),
                better: win,
                line: Some(WinningLine::at_once(win)),
            });
        }
        let answers = answers(position);
        if answers.contains(&played) {
            return None;
        }
        let better = most_natural(position, answers)?;
        position.play(position.point(played));
        let blunder = plain_win(position).map(|(motif, line)| Blunder {
            ply,
            consequence: None,
            cause: Cause::Allowed(motif),
            had: Value::Unknown,
            stones: motif.stones(position, line.first(), !own),
            better,
            line: Some(line),
        });
        position.undo();
        blunder
    }

    /// Names a proved mistake and finds its winning line. `plain` is what `plain_ones` found for the
    /// same move.
    pub(super) fn of_mistake(
        mistake: ProvedMistake,
        plain: Option<&Blunder>,
        evaluation: &mut GameEvaluation<'_>,
    ) -> Option<Blunder> {
        let before = mistake.ply - 1;
        let had = evaluation.verdict(before).value;
        if let Some(foul) = plain.filter(|plain| matches!(plain.cause, Cause::Foul(_))) {
            return Some(Blunder {
                consequence: Some(mistake.consequence),
                had,
                better: mistake.better,
                ..foul.clone()
            });
        }
        let won_after = match mistake.consequence {
            Consequence::Losing => mistake.ply,
            Consequence::MissedWin => before,
        };
        let proved = *evaluation.verdict(won_after).best.first()?;
        let judge = evaluation.judge_at(won_after);
        let line = judge.winning_line(proved)?;
        let motif = Motif::of(judge.position(), line.first(), line.wins_in());
        let (cause, better) = match mistake.consequence {
            Consequence::Losing => (Cause::Allowed(motif), mistake.better),
            Consequence::MissedWin => (Cause::Missed(motif), line.first()),
        };
        let mut blunder = Blunder {
            ply: mistake.ply,
            consequence: Some(mistake.consequence),
            cause,
            had,
            stones: motif.stones(judge.position(), line.first(), Mark::after(won_after)),
            better,
            line: Some(line),
        };
        // A win in one was the first thing to see, whatever else the move did.
        if let Some(plain) = plain
            && plain.cause == Cause::Missed(Motif::Four)
        {
            blunder.cause = plain.cause;
            blunder.stones = plain.stones.clone();
            blunder.better = plain.better;
        }
        Some(blunder)
    }

    pub fn mover(&self) -> Mark {
        Mark::after(self.ply - 1)
    }

    /// How many moves of the game come before `line`.
    pub fn line_start(&self) -> usize {
        match (self.consequence, self.cause) {
            (Some(Consequence::Losing), _) | (_, Cause::Allowed(_) | Cause::Foul(_)) => self.ply,
            (_, Cause::Missed(_)) => self.ply - 1,
        }
    }
}

fn most_natural(position: &Position, cells: Vec<Cell>) -> Option<Cell> {
    let prior = position.quick_policy();
    let cells = cells.into_iter();
    cells.max_by_key(|&cell| prior(position.point(cell)))
}

/// The side to move's win by completing a four, or by making an open four of a three.
fn plain_win(position: &mut Position) -> Option<(Motif, WinningLine)> {
    let Tactics::Wins { by, length } = position.tactics() else {
        return None;
    };
    let first = position.cell(by);
    match Motif::of(position, first, usize::from(length).div_ceil(2)) {
        Motif::Four => Some((Motif::Four, WinningLine::at_once(first))),
        Motif::OpenThree => Some((Motif::OpenThree, WinningLine::by_fork(position, first)?)),
        _ => None,
    }
}
