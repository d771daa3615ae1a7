//! Proves wins. Unlike the alpha-beta search it tries every defence, so a win found here is certain.

mod endgame;
mod horizon;

use endgame::Endgame;
pub use horizon::holding_move;

use super::{
    budget::SearchBudget,
    point::Point,
    position::{LOST_LENGTH, Position, Tactics},
    shape::Threat,
    transposition::{Bound, Entry, TranspositionTable},
};
use crate::game::Mark;

/// Which moves the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// Victory by continuous fours (VCF).
    Fours,
    /// Victory by continuous threats (VCT).
    FoursAndThrees,
    /// Only where few cells are live.
    AnyMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The game ends in `length` moves against the longest defence. `by` is the next move of that line.
    Win {
        by: Point,
        length: usize,
    },
    /// No win by these means, however long.
    NoWin,
    Unknown,
}

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub first: Point,
    /// The winner's, against the longest defence.
    pub moves: usize,
}

impl Proof {
    /// Of a proof for the side to move.
    pub fn win(self) -> Option<Win> {
        match self {
            Proof::Win { by, length } => Some(Win {
                first: by,
                moves: length.div_ceil(2),
            }),
            Proof::NoWin | Proof::Unknown => None,
        }
    }

    pub fn is_win(self) -> bool {
        matches!(self, Proof::Win { .. })
    }
}

/// More attacking moves than any proof within reach needs.
const UNLIMITED: i32 = 40;
/// With every move allowed, depths between this and `UNLIMITED` cost more than going to the end.
const DEEPEST_ENDGAME_ITERATION: i32 = 3;

struct Prover<'a> {
    position: &'a mut Position,
    table: TranspositionTable<'a>,
    budget: &'a mut SearchBudget,
    attacker: Mark,
    means: Means,
    endgame: Option<Endgame>,
}

/// Whether `attacker` wins by `means`, whoever is to move. Shorter wins are looked for first.
pub fn prove(
    position: &mut Position,
    table: TranspositionTable<'_>,
    budget: &mut SearchBudget,
    attacker: Mark,
    means: Means,
) -> Proof {
    let endgame = match means {
        Means::Fours | Means::FoursAndThrees => None,
        Means::AnyMove => match Endgame::of(position) {
            Some(endgame) => Some(endgame),
            None => return Proof::Unknown,
        },
    };
    let key = position.key();
    let mut prover = Prover {
        position,
        table,
        budget,
        attacker,
        means,
        endgame,
    };
    for depth in 1..=UNLIMITED {
        if means == Means::AnyMove && DEEPEST_ENDGAME_ITERATION < depth && depth < UNLIMITED {
            continue;
        }
        let proof = prover.search(depth);
        debug_assert_eq!(prover.position.key(), key, "every move must be taken back");
        if proof != Proof::Unknown {
            return proof;
        }
    }
    Proof::Unknown
}

impl Prover<'_> {
    /// `depth` is how many more moves of its own choice the attacker may make.
    fn search(&mut self, depth: i32) -> Proof {
        debug_assert!(depth >= 0);
        let turn = self.position.turn();
        let attacking = turn == self.attacker;

        // Step 1. Threats that end the game or force the move.
        match self.position.tactics() {
            Tactics::Wins { by, length } if attacking => {
                let length = length.into();
                return Proof::Win { by, length };
            }
            Tactics::Lost(by) if !attacking => {
                let length = LOST_LENGTH;
                return Proof::Win { by, length };
            }
            Tactics::Wins { .. } | Tactics::Lost(_) | Tactics::Drawn => return Proof::NoWin,
            _ if !self.budget.spend() => return Proof::Unknown,
            Tactics::MustBlock(block) => {
                return match self.position.other_block(block) {
                    None => self.search_move(block, depth),
                    Some(other) if attacking => self.try_attacks(&[block, other], depth),
                    Some(other) => self.try_defences(&[block, other], depth),
                };
            }
            Tactics::Open => {}
        }

        // Step 2. Too few windows left to win with.
        if let Some(endgame) = &self.endgame
            && endgame.is_hopeless(self.attacker, turn)
        {
            return Proof::NoWin;
        }

        // Step 3. The horizon.
        if attacking && depth == 0 {
            return Proof::Unknown;
        }

        // Step 4. Transposition table cutoff.
        let key = self.key();
        if let Some(known) = self.probe(key, depth) {
            return known;
        }

        // Step 5. The moves: one attack must win, against every defence.
        let proof = if attacking {
            self.attack(depth)
        } else {
            self.defend(depth)
        };

        // Step 6. Store the result.
        self.store(key, depth, proof);
        proof
    }

    /// Apart from the alpha-beta search's key, and from those of other attackers and means.
    fn key(&self) -> u64 {
        let question = 1 + self.attacker.index() as u64 + 2 * self.means as u64;
        self.position.key() ^ question << 8
    }

    /// Reads what `store` writes.
    fn probe(&self, key: u64, depth: i32) -> Option<Proof> {
        let entry = self.table.probe(key)?;
        match (entry.bound, entry.best) {
            (Bound::Lower, Some(by)) => {
                let length = entry.score as usize;
                Some(Proof::Win { by, length })
            }
            (Bound::Exact, _) => Some(Proof::NoWin),
            _ if entry.depth >= depth => Some(Proof::Unknown),
            _ => None,
        }
    }

    /// The bound stands for the kind of proof, and the score for a win's length.
    fn store(&mut self, key: u64, depth: i32, proof: Proof) {
        let mut entry = Entry {
            best: None,
            score: 0,
            depth,
            bound: Bound::Upper,
        };
        match proof {
            Proof::Win { by, length } => {
                entry.bound = Bound::Lower;
                entry.best = Some(by);
                entry.score = length as i32;
            }
            Proof::NoWin => entry.bound = Bound::Exact,
            Proof::Unknown if self.budget.is_exhausted() => return,
            Proof::Unknown => {}
        }
        self.table.store(key, entry);
    }

    fn attack(&mut self, depth: i32) -> Proof {
        let position = &*self.position;
        let mut moves = Vec::new();
        let least = match self.means {
            Means::Fours => Threat::Four,
            Means::FoursAndThrees => Threat::ClosedThreePlus,
            Means::AnyMove => Threat::Dead,
        };
        if !position.defences(&mut moves) {
            moves = match &self.endgame {
                Some(endgame) => endgame.moves(self.attacker),
                None if self.means == Means::Fours => position.fours(self.attacker).collect(),
                None => position.candidates().collect(),
            };
        }
        if self.endgame.is_none() {
            moves.retain(|&point| position.threat(point, self.attacker) >= least);
            let prior = position.quick_policy();
            moves.sort_by_cached_key(|&point| -prior(point));
        }
        moves.retain(|&point| !position.is_forbidden(point));
        self.try_attacks(&moves, depth - 1)
    }

    fn try_attacks(&mut self, moves: &[Point], depth: i32) -> Proof {
        let mut result = Proof::NoWin;
        for &point in moves {
            match self.search_move(point, depth) {
                Proof::NoWin => {}
                Proof::Unknown if !self.budget.is_exhausted() => result = Proof::Unknown,
                decided => return decided,
            }
        }
        result
    }

    fn defend(&mut self, depth: i32) -> Proof {
        let mut moves = Vec::new();
        let position = &*self.position;
        if !position.defences(&mut moves) {
            let Some(endgame) = &self.endgame else {
                return Proof::NoWin;
            };
            moves = endgame.moves(self.attacker);
            moves.retain(|&point| !position.is_forbidden(point));
        } else if moves.is_empty() {
            // With no defence at all, any block shows how the threat is carried out.
            let threat = position.fork(self.attacker);
            let threat = threat.or(position.find(self.attacker, Threat::FourThree));
            moves.extend(threat.and_then(|point| position.last_resort(point)));
        }
        self.try_defences(&moves, depth)
    }

    fn try_defences(&mut self, moves: &[Point], depth: i32) -> Proof {
        let mut longest = Proof::NoWin;
        let mut longest_length = 0;
        for &point in moves {
            let proof = self.search_move(point, depth);
            let Proof::Win { length, .. } = proof else {
                return proof;
            };
            if length > longest_length {
                longest = proof;
                longest_length = length;
            }
        }
        longest
    }

    fn search_move(&mut self, point: Point, depth: i32) -> Proof {
        let mover = self.position.turn();
        if let Some(endgame) = &mut self.endgame {
            endgame.toggle(point, mover);
        }
        self.position.play(point);
        let proof = self.search(depth);
        self.position.undo();
        if let Some(endgame) = &mut self.endgame {
            endgame.toggle(point, mover);
        }
        match proof {
            Proof::Win { length, .. } => Proof::Win {
                by: point,
                length: length + 1,
            },
            other => other,
        }
    }
}
