//! Proves wins. Unlike the alpha-beta search it tries every defence, so a win found here is certain.

mod endgame;

use endgame::Endgame;

use super::{
    budget::Budget,
    point::Point,
    position::{Position, Tactics},
    shape::Threat,
    table::{Bound, Entry, Table},
};
use crate::game::Mark;

/// Which moves the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Fours,
    FoursAndThrees,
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

/// More attacking moves than any proof within reach needs.
const UNLIMITED: i32 = 40;

pub struct Prover<'a> {
    position: &'a mut Position,
    table: &'a mut Table,
    budget: &'a mut Budget,
    attacker: Mark,
    means: Means,
    endgame: Option<Endgame>,
}

/// Whether `attacker` wins by `means`, whoever is to move. Shorter wins are looked for first.
pub fn prove(
    position: &mut Position,
    table: &mut Table,
    budget: &mut Budget,
    attacker: Mark,
    means: Means,
) -> Proof {
    let endgame = if means == Means::AnyMove {
        Endgame::of(position)
    } else {
        None
    };
    if means == Means::AnyMove && endgame.is_none() {
        return Proof::Unknown;
    }
    let mut prover = Prover {
        position,
        table,
        budget,
        attacker,
        means,
        endgame,
    };
    // With every move allowed, middling depths cost more than going to the end.
    let depths = (1..=UNLIMITED)
        .filter(|&depth| means != Means::AnyMove || depth <= 3 || depth == UNLIMITED);
    depths
        .map(|depth| prover.node(depth))
        .find(|&proof| proof != Proof::Unknown)
        .unwrap_or(Proof::Unknown)
}

impl Prover<'_> {
    /// `depth` is how many more moves of its own choice the attacker may make.
    fn node(&mut self, depth: i32) -> Proof {
        let attacking = self.position.turn() == self.attacker;
        match self.position.tactics() {
            Tactics::Wins { by, length } if attacking => {
                return Proof::Win {
                    by,
                    length: length.into(),
                };
            }
            Tactics::Lost(by) if !attacking => return Proof::Win { by, length: 2 },
            Tactics::Wins { .. } | Tactics::Lost(_) | Tactics::Drawn => return Proof::NoWin,
            _ if !self.budget.spend() => return Proof::Unknown,
            Tactics::MustBlock(block) => return self.after(block, depth),
            Tactics::Open => {}
        }
        if self
            .endgame
            .as_ref()
            .is_some_and(|endgame| endgame.is_hopeless(self.attacker, self.position.turn()))
        {
            return Proof::NoWin;
        }
        if attacking && depth == 0 {
            return Proof::Unknown;
        }
        let key =
            self.position.key() ^ (1 + self.attacker.index() as u64 + 2 * self.means as u64) << 8;
        match self.table.get(key) {
            Some(Entry {
                bound: Bound::AtLeast,
                best: Some(by),
                score,
                ..
            }) => {
                return Proof::Win {
                    by,
                    length: score as usize,
                };
            }
            Some(Entry {
                bound: Bound::Exact,
                ..
            }) => return Proof::NoWin,
            Some(entry) if entry.depth >= depth => return Proof::Unknown,
            _ => {}
        }
        let proof = if attacking {
            self.attack(depth)
        } else {
            self.defend(depth)
        };
        let (bound, best, score) = match proof {
            Proof::Win { by, length } => (Bound::AtLeast, Some(by), length as i32),
            Proof::NoWin => (Bound::Exact, None, 0),
            Proof::Unknown if self.budget.is_exhausted() => return proof,
            Proof::Unknown => (Bound::AtMost, None, 0),
        };
        self.table.put(
            key,
            Entry {
                best,
                score,
                depth,
                bound,
            },
        );
        proof
    }

    fn attack(&mut self, depth: i32) -> Proof {
        let (position, mut moves) = (&*self.position, Vec::new());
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
            let promise = position.policy();
            moves.sort_by_cached_key(|&point| -promise(point));
        }
        let mut result = Proof::NoWin;
        for point in moves {
            match self.after(point, depth - 1) {
                Proof::NoWin => {}
                Proof::Unknown if !self.budget.is_exhausted() => result = Proof::Unknown,
                decided => return decided,
            }
        }
        result
    }

    fn defend(&mut self, depth: i32) -> Proof {
        let mut moves = Vec::new();
        if !self.position.defences(&mut moves) {
            let Some(endgame) = &self.endgame else {
                return Proof::NoWin;
            };
            moves = endgame.moves(self.attacker);
        }
        // With no defence at all, any block shows how the threat is carried out.
        moves.extend(
            self.position
                .find(self.attacker, Threat::Fork)
                .filter(|_| moves.is_empty()),
        );
        let mut longest = Proof::NoWin;
        for point in moves {
            match (self.after(point, depth), longest) {
                (Proof::Win { length, .. }, Proof::Win { length: known, .. })
                    if length <= known => {}
                (win @ Proof::Win { .. }, _) => longest = win,
                (refuted, _) => return refuted,
            }
        }
        longest
    }

    fn after(&mut self, point: Point, depth: i32) -> Proof {
        let mover = self.position.turn();
        self.endgame
            .iter_mut()
            .for_each(|endgame| endgame.toggle(point, mover));
        self.position.play(point);
        let proof = self.node(depth);
        self.position.undo();
        self.endgame
            .iter_mut()
            .for_each(|endgame| endgame.toggle(point, mover));
        match proof {
            Proof::Win { length, .. } => Proof::Win {
                by: point,
                length: length + 1,
            },
            other => other,
        }
    }
}
