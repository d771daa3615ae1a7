use super::{Cell, DIRECTIONS, Foul, FoulKind, Mark, Rule, Rules};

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
    #[error("is forbidden: it makes {0}")]
    Forbidden(FoulKind),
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
    foul: Option<Foul>,
}

impl Game {
    pub fn new(rules: Rules) -> Game {
        Game {
            rules,
            marks: vec![None; rules.area()],
            moves: Vec::new(),
            open_windows: rules.window_count(),
            winning_line: Vec::new(),
            foul: None,
        }
    }

    /// Replays a list. It may run on past a draw, as records from other programs do, but not past a
    /// win. A forbidden move in it loses the game.
    pub fn from_moves(rules: Rules, moves: &[Cell]) -> Result<Game, IllegalRecord> {
        let mut game = Game::new(rules);
        game.moves.reserve(moves.len() + 1);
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
        if let Some(foul) = self.foul_at(cell) {
            return Err(IllegalMove::Forbidden(foul.kind));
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
        } else if self.foul.is_some() {
            Outcome::Won(self.turn())
        } else if self.is_drawn() {
            Outcome::Draw
        } else {
            Outcome::Playing
        }
    }

    /// The whole run that won, end to end; empty until then.
    pub fn winning_line(&self) -> &[Cell] {
        &self.winning_line
    }

    /// The foul with which the last move lost the game.
    pub fn foul(&self) -> Option<&Foul> {
        self.foul.as_ref()
    }

    /// Why the side to move may not play `cell`, if that is an empty cell of the board.
    pub fn foul_at(&self, cell: Cell) -> Option<Foul> {
        let can_foul = self.rules.rule().has_fouls(self.turn());
        if !can_foul || !self.rules.contains(cell) || self.mark_at(cell).is_some() {
            return None;
        }
        Foul::at(self.rules, cell, |cell| self.mark_at(cell))
    }

    /// The empty cells that the side to move may not play.
    pub fn forbidden(&self) -> Vec<Cell> {
        if !self.rules.rule().has_fouls(self.turn()) || self.outcome() != Outcome::Playing {
            return Vec::new();
        }
        let cells = self.rules.cells();
        cells.filter(|&cell| self.foul_at(cell).is_some()).collect()
    }

    /// Whether `mark` could still complete a winning line, if the other side let it.
    pub fn has_line_left(&self, mark: Mark) -> bool {
        let starts_a_line = |cell| DIRECTIONS.iter().any(|&it| self.could_win(mark, cell, it));
        self.rules.cells().any(starts_a_line)
    }

    /// No line can win any more, or the side to move has only fouls left.
    fn is_drawn(&self) -> bool {
        if self.open_windows == 0 || self.rules.rule() == Rule::Freestyle {
            return self.open_windows == 0;
        }
        let is_playable = |cell| self.mark_at(cell).is_none() && self.foul_at(cell).is_none();
        !Mark::BOTH.into_iter().any(|mark| self.has_line_left(mark))
            || !self.rules.cells().any(is_playable)
    }

    /// Whether `mark` would win by filling the window that begins at `start`.
    fn could_win(&self, mark: Mark, start: Cell, direction: (i32, i32)) -> bool {
        let length = i32::from(self.rules.win_length());
        if self.rules.step(start, direction, length - 1).is_none() {
            return false;
        }
        let mark_after = |steps| self.mark_along(start, direction, steps);
        let ends = [mark_after(-1), mark_after(length)];
        self.rules.rule().lets_win(mark, ends)
            && (0..length).all(|steps| mark_after(steps) != Some(!mark))
    }

    fn mark_along(&self, cell: Cell, direction: (i32, i32), steps: i32) -> Option<Mark> {
        self.mark_at(self.rules.step(cell, direction, steps)?)
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.rules.size()) + usize::from(cell.column)
    }

    fn append(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if !self.winning_line.is_empty() || self.foul.is_some() {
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
        self.foul = self.foul_at(cell);
        let mark = self.turn();
        let index = self.index(cell);
        self.marks[index] = Some(mark);
        self.moves.push(cell);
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
                self.winning_line = self.winning_run(cell, direction, mark);
            }
        }
    }

    /// The whole run through `cell`, which is at least a win length long, or nothing if it does not win.
    fn winning_run(&self, cell: Cell, direction: (i32, i32), mark: Mark) -> Vec<Cell> {
        let mark_after = |steps| self.mark_along(cell, direction, steps);
        let stones_towards = |sign: i32| {
            let own = (1..).take_while(|steps| mark_after(sign * steps) == Some(mark));
            own.count() as i32
        };
        let first = -stones_towards(-1);
        let length = i32::from(self.rules.win_length());
        let ends = [mark_after(first - 1), mark_after(first + length)];
        if !self.rules.rule().lets_win(mark, ends) {
            return Vec::new();
        }
        (first..=stones_towards(1))
            .filter_map(|steps| self.rules.step(cell, direction, steps))
            .collect()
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
