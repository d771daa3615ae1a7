//! The board as the protocol tells it: stones are the brain's own or the opponent's, not X and O.

use std::collections::HashMap;

use crate::{
    computer::Setup,
    game::{Cell, Foul, Mark, Rules},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Brain,
    Opponent,
}

/// In the order told.
#[derive(Clone, Default)]
pub struct Stones(Vec<(Cell, Owner)>);

impl Stones {
    /// `moves` alternate from X, and the brain has `side`.
    pub fn of_moves(moves: &[Cell], side: Mark) -> Stones {
        let owner = |ply| match Mark::after(ply) == side {
            true => Owner::Brain,
            false => Owner::Opponent,
        };
        Stones(moves.iter().copied().zip((0..).map(owner)).collect())
    }

    /// False if the cell is taken.
    pub fn place(&mut self, cell: Cell, owner: Owner) -> bool {
        let is_empty = self.0.iter().all(|&(taken, _)| taken != cell);
        if is_empty {
            self.0.push((cell, owner));
        }
        is_empty
    }

    /// False if the cell is empty.
    pub fn remove(&mut self, cell: Cell) -> bool {
        let before = self.0.len();
        self.0.retain(|&(taken, _)| taken != cell);
        self.0.len() < before
    }

    /// With the brain to move. It is O if the opponent has more stones.
    pub fn setup(&self, rules: Rules) -> Setup {
        let is_behind = self.count(Owner::Brain) < self.count(Owner::Opponent);
        let turn = if is_behind { Mark::O } else { Mark::X };
        let marked = self.0.iter().map(|&(cell, owner)| match owner {
            Owner::Brain => (cell, turn),
            Owner::Opponent => (cell, !turn),
        });
        Setup {
            rules,
            stones: marked.collect(),
            turn,
        }
    }

    /// The fouls of the side to move, whichever that is. X is the owner of the first stone.
    pub fn forbidden(&self, rules: Rules) -> Vec<Cell> {
        let is_x_to_move = self.count(Owner::Brain) == self.count(Owner::Opponent);
        let (Some(&(_, x)), true) = (self.0.first(), is_x_to_move) else {
            return Vec::new();
        };
        let mark = |owner| if owner == x { Mark::X } else { Mark::O };
        let marks: HashMap<Cell, Mark> = self.0.iter().map(|&(at, it)| (at, mark(it))).collect();
        let is_foul = |&cell: &Cell| {
            rules.rule().has_fouls(Mark::X)
                && !marks.contains_key(&cell)
                && Foul::at(rules, cell, |at| marks.get(&at).copied()).is_some()
        };
        rules.cells().filter(is_foul).collect()
    }

    fn count(&self, owner: Owner) -> usize {
        self.0.iter().filter(|&&(_, found)| found == owner).count()
    }
}
