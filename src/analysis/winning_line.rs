//! A proved win, played out to its last stone.

use serde::{Deserialize, Serialize};

use super::{Judge, SearchEffort, Value, threats::winning_cells};
use crate::{
    engine::{Position, Tactics},
    game::Cell,
};

const LONGEST: usize = 121;
/// Up to this many defences are compared one by one. With more, the search picks one.
const MOST_COMPARED: usize = 16;

/// Both sides' moves, from the winner's first to the winning stone: the quickest attack against
/// the longest defence that the judge found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinningLine(Vec<Cell>);

impl WinningLine {
    pub(super) fn at_once(cell: Cell) -> WinningLine {
        WinningLine(vec![cell])
    }

    /// `fork` gives the side to move two winning cells.
    pub(super) fn by_fork(position: &mut Position, fork: Cell) -> Option<WinningLine> {
        let winner = position.turn();
        position.play(position.point(fork));
        let mut line = None;
        if let Tactics::Lost(block) = position.tactics() {
            position.play(block);
            let last = winning_cells(position, winner).next();
            line = last.map(|last| WinningLine(vec![fork, position.cell(block), last]));
            position.undo();
        }
        position.undo();
        line
    }

    pub(super) fn moved(self, to: impl Fn(Cell) -> Cell) -> WinningLine {
        WinningLine(self.0.into_iter().map(to).collect())
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn first(&self) -> Cell {
        self.0[0]
    }

    /// The winner's moves.
    pub fn wins_in(&self) -> usize {
        self.0.len().div_ceil(2)
    }
}

impl Judge {
    /// The line for the side to move, which is proved to win with `proved`. It starts with another move
    /// if that is quicker. `None` in the rare case that the proof cannot be followed to its end.
    pub fn winning_line(&mut self, proved: Cell) -> Option<WinningLine> {
        let line = self.winning_line_from(proved);
        let quicker = match self.quickest_win(SearchEffort::Quick) {
            Some((first, _)) if first != proved => self.winning_line_from(first),
            _ => None,
        };
        let lines = line.into_iter().chain(quicker);
        lines.min_by_key(WinningLine::wins_in)
    }

    /// As `winning_line`, but it starts with `first`.
    pub fn winning_line_from(&mut self, first: Cell) -> Option<WinningLine> {
        let mut cells = Vec::new();
        self.follow(first, &mut cells)?;
        Some(WinningLine(cells))
    }

    fn follow(&mut self, attack: Cell, cells: &mut Vec<Cell>) -> Option<()> {
        cells.push(attack);
        if self.wins_at_once(attack) {
            return Some(());
        }
        if cells.len() >= LONGEST {
            return None;
        }
        self.after(attack, |judge| {
            let defence = judge.longest_defence()?;
            cells.push(defence);
            judge.after(defence, |judge| {
                let (next, _) = judge.quickest_attack()?;
                judge.follow(next, cells)
            })
        })
    }

    /// A proved win's first move, and the moves that it needs at most.
    fn quickest_attack(&mut self) -> Option<(Cell, usize)> {
        if let Some(by_threats) = self.quickest_win(SearchEffort::Quick) {
            return Some(by_threats);
        }
        for effort in [SearchEffort::Steady, SearchEffort::Deep] {
            let verdict = self.verdict(effort);
            match verdict.value {
                Value::Win => return Some((*verdict.best.first()?, verdict.winning_moves())),
                Value::Loss | Value::Draw => return None,
                Value::Unknown => {}
            }
        }
        None
    }

    fn longest_defence(&mut self) -> Option<Cell> {
        let position = self.position();
        let mut points = Vec::new();
        match position.tactics() {
            Tactics::Lost(block) | Tactics::MustBlock(block) => return Some(position.cell(block)),
            Tactics::Wins { .. } | Tactics::Drawn => return None,
            Tactics::Open => position.defences(&mut points),
        };
        if !(1..=MOST_COMPARED).contains(&points.len()) {
            return self.verdict(SearchEffort::Steady).best.first().copied();
        }
        // Of equally long defences the last is taken, so the most natural one goes there.
        let prior = position.quick_policy();
        points.sort_by_cached_key(move |&point| prior(point));
        let defences: Vec<Cell> = points.iter().map(|&point| position.cell(point)).collect();
        defences.into_iter().max_by_key(|&defence| {
            let attack = self.after(defence, |judge| judge.quickest_win(SearchEffort::Quick));
            attack.map_or(usize::MAX, |(_, moves)| moves)
        })
    }
}
