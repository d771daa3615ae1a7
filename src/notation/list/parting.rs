//! Where games end in a run of moves that has no titles, results or numbers. A long game is often
//! wrapped over several lines, so a line break alone ends nothing.

use crate::{
    game::{Cell, Game, IllegalMove, IllegalRecord, Rules},
    notation::MOST_GAMES,
};

/// Fewer moves than this are a slip, and not another game.
const SHORTEST_GAME: usize = 4;

pub struct Unparted<'a> {
    pub cells: &'a [Cell],
    /// How many moves come before each blank line, and before each line.
    pub gaps: &'a [usize],
    pub line_starts: &'a [usize],
    pub rules: Rules,
    /// Replays moves as the import will.
    pub replay: &'a dyn Fn(&[Cell]) -> Result<Game, IllegalRecord>,
}

impl Unparted<'_> {
    /// How many moves there are up to the end of each game. It stops once there are too many games.
    pub fn ends_of_games(&self) -> Vec<usize> {
        if let Some(ends) = self.one_on_each_line() {
            return ends;
        }
        let mut ends = vec![self.end_at_blank_line(0)];
        while let Some(&end) = ends.last().filter(|&&end| end < self.cells.len())
            && ends.len() <= MOST_GAMES
        {
            ends.push(self.end_at_blank_line(end));
        }
        ends
    }

    /// The lines must be legal games apart but not together. A wrapped game with a repeated cell is
    /// too, so one line must also end in a win, or all must start with the same move.
    fn one_on_each_line(&self) -> Option<Vec<usize>> {
        let later = self.line_starts.iter().copied().filter(|&start| start > 0);
        let ends: Vec<usize> = later
            .chain([self.cells.len()])
            .take(MOST_GAMES + 1)
            .collect();
        if ends.len() == 1 || Game::from_moves(self.rules, self.cells).is_ok() {
            return None;
        }
        let (mut start, mut has_win, mut start_alike) = (0, false, true);
        for &end in &ends {
            let line = Some(&self.cells[start..end]).filter(|it| it.len() >= SHORTEST_GAME)?;
            let game = (self.replay)(line).ok()?;
            has_win |= !game.winning_line().is_empty() || game.foul().is_some();
            start_alike &= line[0] == self.cells[0];
            start = end;
        }
        (has_win || start_alike).then_some(ends)
    }

    /// The end of the game that begins at `start`: a win with a blank line after it, or the last move.
    fn end_at_blank_line(&self, start: usize) -> usize {
        let (all, moves) = (self.cells.len(), &self.cells[start..]);
        if self.gaps.is_empty() {
            return all;
        }
        // If there is a blank line after every move, blank lines do not separate games.
        let is_gap = |end: usize| self.gaps.binary_search(&end).is_ok();
        let is_parted = |end: usize| is_gap(end) && !is_gap(end + 1) && !is_gap(end + 2);
        [Game::from_moves(self.rules, moves), (self.replay)(moves)]
            .into_iter()
            .filter_map(Result::err)
            .filter(|illegal| illegal.fault == IllegalMove::GameOver)
            .map(|illegal| start + illegal.number - 1)
            .find(|&end| is_parted(end) && all - end >= SHORTEST_GAME)
            .unwrap_or(all)
    }
}
