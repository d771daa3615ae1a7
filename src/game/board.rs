use super::{Cell, DIRECTIONS, Mark, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won(Mark),
    Draw,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Playing => "playing",
            Outcome::Won(mark) => mark.name(),
            Outcome::Draw => "draw",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("is off the board")]
    OffBoard,
    #[error("is already taken")]
    Taken,
    #[error("comes after the end of the game")]
    GameOver,
}

/// The first move of a list that the rules refuse. `number` counts from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {cell}, {fault}")]
pub struct IllegalRecord {
    pub number: usize,
    pub cell: Cell,
    pub fault: IllegalMove,
}

/// A legal sequence of moves and the board it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    marks: Vec<Option<Mark>>,
    moves: Vec<Cell>,
    /// Runs of `win_length` cells that do not yet hold both marks.
    open_windows: u32,
    winning_line: Vec<Cell>,
}

impl Game {
    pub fn new(rules: Rules) -> Game {
        Game {
            rules,
            marks: vec![None; rules.area()],
            moves: Vec::new(),
            open_windows: rules.window_count(),
            winning_line: Vec::new(),
        }
    }

    /// Replays a list. It may run on past a draw, as records from other programs do, but not past a win.
    pub fn from_moves(rules: Rules, moves: &[Cell]) -> Result<Game, IllegalRecord> {
        let mut game = Game::new(rules);
        for (number, &cell) in (1..).zip(moves) {
            game.append(cell).map_err(|fault| IllegalRecord {
                number,
                cell,
                fault,
            })?;
        }
        Ok(game)
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome() != Outcome::Playing {
            return Err(IllegalMove::GameOver);
        }
        self.append(cell)
    }

    /// The game as it stood after its first `ply` moves.
    pub fn at(&self, ply: usize) -> Game {
        let mut game = Game::new(self.rules);
        for &cell in self.moves.iter().take(ply) {
            game.place(cell);
        }
        game
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The moves, separated by spaces.
    pub fn move_list(&self) -> String {
        self.moves
            .iter()
            .map(Cell::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn stones(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.moves
            .iter()
            .enumerate()
            .map(|(ply, &cell)| (cell, Mark::after(ply)))
    }

    pub fn turn(&self) -> Mark {
        Mark::after(self.moves.len())
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        if !self.rules.contains(cell) {
            return None;
        }
        self.marks[self.index(cell)]
    }

    pub fn outcome(&self) -> Outcome {
        if !self.winning_line.is_empty() {
            Outcome::Won(!self.turn())
        } else if self.open_windows == 0 {
            Outcome::Draw
        } else {
            Outcome::Playing
        }
    }

    /// The whole run that won, end to end; empty until then.
    pub fn winning_line(&self) -> &[Cell] {
        &self.winning_line
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.rules.size()) + usize::from(cell.column)
    }

    fn append(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if !self.winning_line.is_empty() {
            return Err(IllegalMove::GameOver);
        }
        if !self.rules.contains(cell) {
            return Err(IllegalMove::OffBoard);
        }
        if self.mark_at(cell).is_some() {
            return Err(IllegalMove::Taken);
        }
        self.place(cell);
        Ok(())
    }

    fn place(&mut self, cell: Cell) {
        debug_assert_eq!(self.mark_at(cell), None, "{cell} is taken");
        let mark = self.turn();
        let length = usize::from(self.rules.win_length());
        for direction in DIRECTIONS {
            let windows = |(behind, ahead): (usize, usize)| {
                (behind + ahead + 2).saturating_sub(length) as u32
            };
            // A window closes now if it held the other mark and not yet this one.
            let without_own = windows(self.span(cell, direction, |found| found != Some(mark)));
            let empty = windows(self.span(cell, direction, |found| found.is_none()));
            self.open_windows -= without_own - empty;

            let (behind, ahead) = self.span(cell, direction, |found| found == Some(mark));
            if behind + ahead + 1 >= length && self.winning_line.is_empty() {
                let run = -(behind as i32)..=ahead as i32;
                self.winning_line = run
                    .filter_map(|steps| self.rules.step(cell, direction, steps))
                    .collect();
            }
        }
        let index = self.index(cell);
        self.marks[index] = Some(mark);
        self.moves.push(cell);
    }

    /// How far the cells behind and ahead of `cell` satisfy `keep`, within one win length.
    fn span(
        &self,
        cell: Cell,
        direction: (i32, i32),
        keep: impl Fn(Option<Mark>) -> bool,
    ) -> (usize, usize) {
        let (behind, ahead) = self.rules.reach(cell, direction);
        let stride = (direction.1 * i32::from(self.rules.size()) + direction.0) as usize;
        let centre = self.index(cell);
        let behind = (1..=behind).take_while(|steps| keep(self.marks[centre - steps * stride]));
        let ahead = (1..=ahead).take_while(|steps| keep(self.marks[centre + steps * stride]));
        (behind.count(), ahead.count())
    }
}

#[cfg(test)]
mod tests;
