//! Which lines on the board a player has noticed. Whether it notices one is drawn once, from the
//! game's seed and the line's stones, so a line is not seen at one move and missed at the next.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::{Setup, skill::Skill};
use crate::{
    analysis::{Idea, stones_in_line},
    engine::{Line, Lines, Point, Position},
    game::{Cell, DIRECTIONS, Mark},
    learn::Ideas,
};

// The chance of noticing a line is raised to a power: 1 for a plain line, and these on top.
const DIAGONAL: f32 = 0.4;
const GAP: f32 = 0.5;
const FAR: f32 = 0.4;
const CROWD_A_STONE: f32 = 0.015;
const MOST_CROWD: f32 = 1.0;
/// A line made further than this from the player's own last move is far.
const NEAR: u8 = 3;
/// A player considers only cells this near to a stone. With lines unnoticed, a far corner could
/// otherwise seem as good as any cell.
const SIGHT: i32 = 2;
const LARGEST_SEEN_WHOLE: u8 = 5;
const CELLS_A_STONE_WHEN_EMPTY: usize = 4;

#[derive(Clone, Copy)]
pub struct Attention {
    pub skill: Skill,
    pub ideas: Ideas,
    /// Whether a line that stands alone is always noticed, once its kind is known.
    pub always_sees_lone_lines: bool,
    pub seed: u64,
}

/// A move, with the lines that the player sees it make and stop.
pub struct SeenMove {
    pub point: Point,
    /// The mover's lines, then the other side's.
    pub lines: [Lines; 2],
}

pub struct View {
    pub moves: Vec<SeenMove>,
    /// Whether a four or an open three of the other side's went unseen.
    pub misses_a_threat: bool,
}

impl Attention {
    pub fn look(&self, setup: &Setup, position: &Position) -> View {
        let order = setup.stones.iter().map(|&(cell, _)| cell).zip(0..);
        let board = StoneOrder {
            setup,
            position,
            order: order.collect(),
        };
        let see = |point: Point| SeenMove {
            point,
            lines: [setup.turn, !setup.turn].map(|mark| self.lines_seen(&board, point, mark)),
        };
        let moves: Vec<SeenMove> = options(position).into_iter().map(see).collect();
        let hides_threat = |seen: &SeenMove| {
            let real = position.lines(seen.point, !setup.turn).strongest_first()[0];
            real >= Line::OpenFour && seen.lines[1].strongest_first()[0] < real
        };
        View {
            misses_a_threat: moves.iter().any(hides_threat),
            moves,
        }
    }

    /// A random number from 0 to 1 that is the same for the same `what` throughout a game.
    pub fn draw(&self, what: impl Hash) -> f32 {
        let mut hasher = DefaultHasher::new();
        (self.seed, what).hash(&mut hasher);
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (hasher.finish() >> (u64::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    /// What `mark` would make at `point`, with each unnoticed line as on the empty board.
    fn lines_seen(&self, board: &StoneOrder<'_>, point: Point, mark: Mark) -> Lines {
        let rules = board.setup.rules;
        let cell = board.position.cell(point);
        let mut lines = board.position.lines(point, mark);
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let line = lines.get(direction);
            let is_own_win = mark == board.setup.turn && line >= Line::OpenFour;
            if is_own_win || line < Line::CrampedThree {
                continue;
            }
            let stones = stones_in_line(board.position, cell, direction, mark);
            if self.notices(board, &stones, mark) {
                continue;
            }
            let unnoticed = match Line::blank(rules.reach(cell, step), rules.win_length().into()) {
                // With three in a row even an empty line is worth noticing.
                blank if blank >= Line::CrampedThree => Line::Dead,
                blank => blank,
            };
            lines = lines.with(direction, unnoticed);
        }
        lines
    }

    fn notices(&self, board: &StoneOrder<'_>, stones: &[Cell], mark: Mark) -> bool {
        let win_length = usize::from(board.setup.rules.win_length());
        let chance = match win_length - stones.len() {
            _ if mark == board.setup.turn => return self.draw(stones) < self.skill.two,
            1 => self.skill.four,
            2 if !self.knows_three(stones, win_length) => return false,
            2 => self.skill.three,
            _ => return self.draw(stones) < self.skill.two,
        };
        if self.always_sees_lone_lines && board.is_alone(stones, mark) {
            return true;
        }
        self.draw(stones) < chance.powf(board.difficulty(stones))
    }

    fn knows_three(&self, stones: &[Cell], win_length: usize) -> bool {
        match win_length {
            3 => self.ideas.contains(Idea::DoubleFour),
            _ => self.ideas.contains(Idea::of_three(stones)),
        }
    }
}

/// The stones, and when each came.
struct StoneOrder<'a> {
    setup: &'a Setup,
    position: &'a Position,
    order: HashMap<Cell, usize>,
}

impl StoneOrder<'_> {
    /// Whether the board is all but empty, and `mark` has next to no stones but these.
    fn is_alone(&self, stones: &[Cell], mark: Mark) -> bool {
        let strays = usize::from(self.setup.rules.win_length() >= 5);
        let own = self.setup.stones.iter().filter(|(_, owner)| *owner == mark);
        let is_empty =
            self.setup.stones.len() * CELLS_A_STONE_WHEN_EMPTY <= self.setup.rules.area();
        is_empty && own.count() <= stones.len() + strays
    }

    /// How hard the line was to notice when it was made: the power to which the chance is raised.
    fn difficulty(&self, stones: &[Cell]) -> f32 {
        let made_at = stones.iter().map(|cell| self.order[cell]).max();
        let made_at = made_at.unwrap_or(0);
        let mut difficulty = 1.0 + MOST_CROWD.min(CROWD_A_STONE * made_at as f32);
        if let [first, .., last] = stones {
            if first.column != last.column && first.row != last.row {
                difficulty += DIAGONAL;
            }
            if usize::from(first.distance(*last)) >= stones.len() {
                difficulty += GAP;
            }
        }
        if let Some(before) = made_at.checked_sub(1) {
            let (looked_at, _) = self.setup.stones[before];
            if stones.iter().all(|cell| cell.distance(looked_at) > NEAR) {
                difficulty += FAR;
            }
        }
        difficulty
    }
}

/// The moves that a player looks at.
fn options(position: &Position) -> Vec<Point> {
    let mut points: Vec<Point> = position.candidates().collect();
    points.retain(|&point| !position.is_forbidden(point));
    let is_near = |&point: &Point| is_beside_play(position, position.cell(point));
    if position.rules().size() > LARGEST_SEEN_WHOLE && points.iter().any(is_near) {
        points.retain(is_near);
    }
    if points.is_empty() {
        points.extend(position.legal_points().filter(|&it| position.is_live(it)));
    }
    if points.is_empty() {
        points.extend(position.legal_points());
    }
    points
}

fn is_beside_play(position: &Position, cell: Cell) -> bool {
    let offsets = (-SIGHT..=SIGHT).flat_map(|across| (-SIGHT..=SIGHT).map(move |up| (across, up)));
    offsets
        .filter_map(|offset| position.rules().step(cell, offset, 1))
        .any(|near| position.stone(position.point(near)).is_some())
}
