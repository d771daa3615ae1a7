//! What is remembered about one exact position, however it is turned or flipped.

use serde::{Deserialize, Serialize};

use crate::game::{Cell, Mark, Rules, Symmetry};

/// Names a position and its seven mirror images alike.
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
            let board = mix([rules.size(), rules.win_length(), 2]);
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

/// The latest mistake made in a position, as it looked in that game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// Counted from one.
    pub ply: usize,
    pub played: Cell,
    pub better: Cell,
    pub kind: MistakeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MistakeKind {
    /// The move is proved to lose, and no loss was found after the better one.
    Losing,
    MissedWin,
    /// The game was lost and this is the choice to vary, though no other move is proved to be better.
    Doubtful,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    pub rules: Rules,
    pub mistake: Mistake,
    /// The stones around the mistake, for showing it after the game itself is deleted.
    pub nearby: Vec<(Cell, Mark)>,
    /// Every move that has gone wrong here, in the standard orientation.
    avoid: Vec<Cell>,
    /// In the standard orientation.
    prefer: Cell,
}

impl Lesson {
    const NEARBY: u8 = 7;
    const MOST_AVOIDED: usize = 64;

    /// Adds `mistake`, made after `moves`, to what was known of that position.
    pub fn new(
        key: &PositionKey,
        moves: &[Cell],
        mistake: Mistake,
        known: Option<&Lesson>,
    ) -> Lesson {
        let mut avoid = vec![key.standard(mistake.played)];
        avoid.extend(
            known
                .iter()
                .flat_map(|known| &known.avoid)
                .filter(|&&cell| cell != key.standard(mistake.played)),
        );
        avoid.truncate(Lesson::MOST_AVOIDED);
        let is_near = |cell: Cell| {
            [mistake.played, mistake.better]
                .into_iter()
                .any(|focus| focus.distance(cell) <= Lesson::NEARBY)
        };
        let nearby = moves
            .iter()
            .enumerate()
            .filter(|&(_, &cell)| is_near(cell))
            .map(|(ply, &cell)| (cell, Mark::after(ply)))
            .collect();
        Lesson {
            rules: key.rules,
            prefer: key.standard(mistake.better),
            mistake,
            nearby,
            avoid,
        }
    }

    /// The cells not to play in the position that `key` names.
    pub fn avoid(&self, key: &PositionKey) -> Vec<Cell> {
        self.avoid
            .iter()
            .flat_map(|&cell| key.actual(cell))
            .collect()
    }

    /// The cells to play there: one move and its mirror images.
    pub fn prefer(&self, key: &PositionKey) -> Vec<Cell> {
        key.actual(self.prefer).collect()
    }
}

/// `cell` and the cells that are the same move in a symmetric position.
pub fn equivalents(key: &PositionKey, cell: Cell) -> Vec<Cell> {
    key.actual(key.standard(cell)).collect()
}
