//! What is remembered about one exact position, however it is turned or flipped.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::game::{Cell, Mark, Rules, Symmetry};

/// In a hash, the rules are numbered after the two marks.
const FIRST_RULE: u8 = 2;

/// A key that is the same for all eight rotations and reflections of a position.
#[derive(Clone, Debug)]
pub struct PositionKey {
    pub hash: i64,
    rules: Rules,
    /// Each turns the position into its standard orientation; a symmetric position has several.
    symmetries: Vec<Symmetry>,
}

impl PositionKey {
    pub fn of(rules: Rules, moves: &[Cell]) -> PositionKey {
        let stones: Vec<(Cell, Mark)> = moves
            .iter()
            .copied()
            .zip(Mark::BOTH.into_iter().cycle())
            .collect();
        PositionKey::of_stones(rules, &stones)
    }

    pub fn of_stones(rules: Rules, stones: &[(Cell, Mark)]) -> PositionKey {
        let hash_under = |symmetry: Symmetry| {
            let board = mix([
                rules.size(),
                rules.win_length(),
                FIRST_RULE + rules.rule() as u8,
            ]);
            stones.iter().fold(board, |hash, &(cell, mark)| {
                let cell = symmetry.apply(cell, rules);
                hash ^ mix([cell.column, cell.row, mark.index() as u8])
            })
        };
        let hashes: Vec<(i64, Symmetry)> = Symmetry::all()
            .map(|symmetry| (hash_under(symmetry), symmetry))
            .collect();
        let hash = hashes.iter().map(|&(hash, _)| hash).min().unwrap_or(0);
        PositionKey {
            hash,
            rules,
            symmetries: hashes
                .iter()
                .filter(|(found, _)| *found == hash)
                .map(|&(_, symmetry)| symmetry)
                .collect(),
        }
    }

    fn standard(&self, cell: Cell) -> Cell {
        self.symmetries[0].apply(cell, self.rules)
    }

    fn actual(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.symmetries
            .iter()
            .map(move |symmetry| symmetry.revert(cell, self.rules))
    }
}

/// Hashes are stored, so unlike the engine's this function may change only with `FORMAT`.
fn mix([a, b, c]: [u8; 3]) -> i64 {
    let seed = u64::from_le_bytes([a, b, c, 1, 0, 0, 0, 0]);
    (0..3).fold(seed, |bits, _| {
        (bits ^ bits >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }) as i64
}

/// By `PositionKey::hash`.
pub type Lessons = HashMap<i64, Lesson>;

/// A position from a lost game. Without a move to avoid, the mistake came later in that game.
/// Its cells are in the standard orientation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    /// Every move that has gone wrong here, the latest first.
    avoid: Vec<Cell>,
    prefer: Option<Cell>,
}

impl Lesson {
    const MOST_AVOIDED: usize = 64;

    pub(super) fn add_mistake(&mut self, key: &PositionKey, played: Cell, better: Option<Cell>) {
        let played = key.standard(played);
        self.avoid.retain(|&cell| cell != played);
        self.avoid.insert(0, played);
        self.avoid.truncate(Lesson::MOST_AVOIDED);
        self.prefer = better.map(|cell| key.standard(cell));
    }

    /// The cells not to play in the position that `key` names, the latest mistake first.
    pub fn avoid(&self, key: &PositionKey) -> Vec<Cell> {
        let avoid = self.avoid.iter();
        avoid.flat_map(|&cell| key.actual(cell)).collect()
    }

    /// The cells to play there: one move and its mirror images, or none.
    pub fn prefer(&self, key: &PositionKey) -> Vec<Cell> {
        let prefer = self.prefer.iter();
        prefer.flat_map(|&cell| key.actual(cell)).collect()
    }
}

/// `cell` and the cells that are the same move in a symmetric position.
pub fn equivalents(key: &PositionKey, cell: Cell) -> Vec<Cell> {
    key.actual(key.standard(cell)).collect()
}
