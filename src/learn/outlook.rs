//! What a move leaves on the board for each side. The learner sees this from its first game, but only
//! its studies tell it whether any of it matters.

use crate::engine::{Means, Player, Point, Position, Threat};

/// The strongest double threat that a move leaves a side able to make, or has already let it make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    Nothing,
    DoubleThree,
    FourThree,
    Fork,
    OneWin,
    TwoWins,
}

impl Danger {
    pub const COUNT: usize = Danger::TwoWins as usize + 1;

    pub fn able_to_make(threat: Threat) -> Danger {
        match threat {
            Threat::Five => Danger::OneWin,
            Threat::Fork => Danger::Fork,
            Threat::FourThree => Danger::FourThree,
            Threat::DoubleThree => Danger::DoubleThree,
            _ => Danger::Nothing,
        }
    }

    /// A four and the block that it forces count as one move.
    pub fn after(position: &mut Position, point: Point) -> [Danger; 2] {
        let own = position.turn();
        position.play(point);
        let block = position.find(own, Threat::Five);
        block.into_iter().for_each(|block| position.play(block));
        let left = [own, !own].map(|mark| {
            let threats = [
                Threat::Five,
                Threat::Fork,
                Threat::FourThree,
                Threat::DoubleThree,
            ];
            match threats
                .into_iter()
                .find(|&threat| position.count(mark, threat) > 0)
            {
                Some(Threat::Five) if position.count(mark, Threat::Five) > 1 => Danger::TwoWins,
                threat => threat.map_or(Danger::Nothing, Danger::able_to_make),
            }
        });
        block.into_iter().for_each(|_| position.undo());
        position.undo();
        left
    }
}

/// A win by unbroken threats that is short enough to see at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Nothing,
    WithThrees,
    /// Also a double three that no four can interrupt.
    ByFours,
}

impl Attack {
    pub const COUNT: usize = Attack::ByFours as usize + 1;

    /// The attack that starts with the double threat `left`.
    pub fn given(left: Danger) -> Attack {
        match left {
            Danger::Nothing => Attack::Nothing,
            Danger::DoubleThree => Attack::WithThrees,
            _ => Attack::ByFours,
        }
    }
}

/// Looks for attacks after each move of one position.
pub struct Foresight {
    engine: Player,
    nodes: u64,
}

impl Foresight {
    const NODES_A_MOVE: usize = 100;
    const UNCROWDED: usize = 150;

    pub fn new(position: &Position) -> Foresight {
        // More candidates mean both more moves to look after and dearer nodes.
        let crowd = position.candidates().count().max(Foresight::UNCROWDED);
        let nodes = Foresight::NODES_A_MOVE * Foresight::UNCROWDED.pow(2) / crowd.pow(2);
        // With three in a row a glance solves the game, which would leave a player nothing to teach.
        let nodes = if position.rules().win_length() == 3 {
            0
        } else {
            nodes as u64
        };
        Foresight {
            engine: Player::new(0, 1 << 18),
            nodes,
        }
    }

    /// The mover's attack, then the other side's.
    pub fn after(&mut self, position: &mut Position, point: Point) -> [Attack; 2] {
        if self.nodes == 0 {
            return [Attack::Nothing; 2];
        }
        let own = position.turn();
        position.play(point);
        let attacks = [own, !own].map(|mark| {
            [
                (Means::Fours, Attack::ByFours),
                (Means::FoursAndThrees, Attack::WithThrees),
            ]
            .into_iter()
            .find(|&(means, _)| self.engine.sees_win(position, mark, means, self.nodes))
            .map_or(Attack::Nothing, |(_, attack)| attack)
        });
        position.undo();
        attacks
    }
}
