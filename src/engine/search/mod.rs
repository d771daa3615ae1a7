//! Selective alpha-beta search.

mod leaf;
mod picker;
mod root;

use picker::Picker;
pub use root::{RootMove, safest, search_to_depth};

use super::{
    budget::Budget,
    point::Point,
    position::{Position, Tactics},
    score::{INFINITE, Score, is_decided, is_loss, nearer, win_in},
    shape::Threat,
    table::{Bound, Entry, Table},
};

/// Depth is kept in fractions of a move.
const PLY: i32 = 16;
const DEEPEST: usize = 120;

// The margins below were set together by self-play at about 10 ms a move. Depths are in `PLY` units.
const FORCED_REPLY_EXTENSION: i32 = 3;
const DEFENCE_EXTENSION: i32 = 4;
/// How far past the horizon a threatened fork is still answered rather than estimated.
const FORK_OVERTIME: i32 = 12;
const FUTILITY_A_PLY: Score = 65;
const FUTILITY_FACING_FORK: Score = 160;
const RAZOR: Score = 35;
const RAZOR_A_PLY: Score = 62;
/// A move that promises this much less than the best is not tried.
const SHORTFALL: i32 = 165;
const SHORTFALL_A_PLY: i32 = 45;

pub struct Search<'a> {
    position: &'a mut Position,
    table: &'a mut Table,
    budget: &'a mut Budget,
    sees_runs_of_fours: bool,
    root_stones: usize,
    pickers: Vec<Picker>,
    estimates: [Score; DEEPEST + 1],
    /// How often each side's move to a point has refuted something.
    history: [Vec<i16>; 2],
    fours: Vec<Point>,
}

/// The bounds and depth of one node.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
    depth: i32,
    /// Whether some move is expected to reach `beta`.
    expects_cutoff: bool,
}

impl Window {
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

impl<'a> Search<'a> {
    pub fn new(
        position: &'a mut Position,
        table: &'a mut Table,
        budget: &'a mut Budget,
        sees_runs_of_fours: bool,
    ) -> Search<'a> {
        Search {
            root_stones: position.stones(),
            history: [0, 1].map(|_| vec![0; position.point_limit()]),
            pickers: (0..=DEEPEST).map(|_| Picker::default()).collect(),
            estimates: [0; DEEPEST + 1],
            fours: Vec::new(),
            position,
            table,
            budget,
            sees_runs_of_fours,
        }
    }

    fn ply(&self) -> usize {
        self.position.stones() - self.root_stones
    }

    /// Scores the position just reached for the side that moved into it.
    fn reply(&mut self, alpha: Score, beta: Score, depth: i32, expects_cutoff: bool) -> Score {
        -self.node(Window {
            alpha: -beta,
            beta: -alpha,
            depth,
            expects_cutoff,
        })
    }

    fn node(&mut self, mut window: Window) -> Score {
        let ply = self.ply();
        if !self.budget.spend() {
            return 0;
        }
        match self.position.tactics() {
            Tactics::Wins { length, .. } => return win_in(ply + usize::from(length)),
            Tactics::Lost(_) => return -win_in(ply + 2),
            Tactics::Drawn => return 0,
            _ if ply >= DEEPEST => return self.position.evaluate(),
            Tactics::MustBlock(block) => {
                // A forced reply costs no depth.
                self.estimates[ply] = self.estimates[ply.saturating_sub(2)];
                self.position.play(block);
                let score = self.reply(
                    window.alpha,
                    window.beta,
                    window.depth + FORCED_REPLY_EXTENSION,
                    !window.expects_cutoff,
                );
                self.position.undo();
                return score;
            }
            Tactics::Open => {}
        }
        if window.alpha >= win_in(ply + 5) {
            return window.alpha;
        }
        let faces_fork = self.position.faces_fork();
        if window.depth <= 0 && !(faces_fork && window.depth > -FORK_OVERTIME) {
            let estimate = self.position.evaluate();
            return self.leaf(estimate, window.beta);
        }

        let stored = self.table.get(self.position.key()).map(|entry| Entry {
            score: nearer(entry.score, -(ply as i32)),
            ..entry
        });
        if let Some(entry) = stored.filter(|entry| settles(entry, window)) {
            return entry.score;
        }
        let estimate = self.position.evaluate();
        self.estimates[ply] = estimate;
        let improving = ply < 2 || estimate > self.estimates[ply - 2];
        let guess = stored
            .filter(|entry| bounds(entry, estimate) && !is_decided(entry.score))
            .map_or(estimate, |entry| entry.score);
        if let Some(score) = self.shortcut(window, guess, improving) {
            return score;
        }
        let first = stored
            .and_then(|entry| entry.best)
            .filter(|&point| self.position.is_empty(point));
        if first.is_none() && window.depth >= 4 * PLY {
            window.depth -= PLY;
        }

        let (score, best) = self.try_moves(window, first, improving);
        if !self.budget.is_exhausted() {
            let bound = match best {
                None => Bound::AtMost,
                Some(_) if score >= window.beta => Bound::AtLeast,
                Some(_) => Bound::Exact,
            };
            self.table.put(
                self.position.key(),
                Entry {
                    best,
                    score: nearer(score, ply as i32),
                    depth: window.depth,
                    bound,
                },
            );
        }
        score
    }

    /// Skips the moves when the position is far too good, or too bad for anything but a run of fours.
    fn shortcut(&mut self, window: Window, guess: Score, improving: bool) -> Option<Score> {
        if window.is_principal() || is_decided(window.beta) {
            return None;
        }
        let futility = FUTILITY_A_PLY * (window.depth - i32::from(improving) * PLY / 2) / PLY
            + i32::from(self.position.faces_fork()) * FUTILITY_FACING_FORK;
        if guess - futility >= window.beta {
            return Some(guess);
        }
        let hopeless = window.depth < 5 * PLY
            && guess + RAZOR + RAZOR_A_PLY * window.depth / PLY < window.alpha;
        hopeless.then(|| self.leaf(guess, window.beta))
    }

    /// The best score, and its move if that raised alpha.
    fn try_moves(
        &mut self,
        mut window: Window,
        first: Option<Point>,
        improving: bool,
    ) -> (Score, Option<Point>) {
        let (ply, own) = (self.ply(), self.position.turn());
        let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
        let (mut defending, mut top_rank) = (None, None);
        let faces_fork = self.position.faces_fork();
        let plies = window.depth.max(0) / PLY;
        let enough_moves = (5 + plies + plies * plies * 7 / 16) * if improving { 3 } else { 2 } / 3;
        loop {
            let (point, shortfall) = match first.filter(|_| tried == 0) {
                Some(point) => (point, 0),
                None => {
                    if defending.is_none() {
                        defending =
                            Some(self.pickers[ply].fill(self.position, &self.history[own.index()]));
                    }
                    let Some((point, rank)) = self.pickers[ply].next() else {
                        break;
                    };
                    let top = *top_rank.get_or_insert(rank);
                    if Some(point) == first {
                        continue;
                    }
                    (point, top - rank)
                }
            };
            // Nothing is pruned until a move that holds is found, so a loss is never a guess.
            if !is_loss(best_score)
                && (tried >= enough_moves || shortfall > SHORTFALL + SHORTFALL_A_PLY * plies)
            {
                break;
            }
            tried += 1;
            let threat = self.position.threat(point, own);
            let mut reduction = 0;
            if tried > 1 && window.depth >= 2 * PLY {
                reduction = late_move_reduction(window.depth, tried) + shortfall * 3 / 64;
                reduction += i32::from(window.expects_cutoff) * PLY / 2
                    - i32::from(window.is_principal()) * PLY / 2;
                reduction -= i32::from(if faces_fork {
                    threat < Threat::Four
                } else {
                    threat >= Threat::Three
                }) * 7;
            }
            let cost = if faces_fork && threat < Threat::Four {
                PLY - DEFENCE_EXTENSION
            } else {
                PLY
            };
            let score = self.try_move(
                point,
                Window {
                    depth: window.depth - cost,
                    ..window
                },
                tried == 1,
                reduction,
            );
            if self.budget.is_exhausted() {
                return (0, None);
            }
            best_score = best_score.max(score);
            if score > window.alpha {
                (best, window.alpha) = (Some(point), score);
            }
            if threat < Threat::Four && !faces_fork {
                self.remember(
                    point,
                    if score >= window.beta {
                        64 * plies
                    } else {
                        -16 * plies
                    },
                );
            }
            if score >= window.beta {
                break;
            }
        }
        match (tried, defending) {
            (0, Some(true)) => (-win_in(ply + 4), None),
            (0, _) => (0, None),
            _ => (best_score, best),
        }
    }

    /// Searches a move to `window.depth`. After the first, a move must earn each wider, deeper look.
    fn try_move(&mut self, point: Point, window: Window, is_first: bool, reduction: i32) -> Score {
        let Window {
            alpha,
            beta,
            depth,
            expects_cutoff,
        } = window;
        self.position.play(point);
        let mut score = alpha + 1;
        if reduction >= PLY / 2 {
            score = self.reply(alpha, alpha + 1, (depth - reduction).max(0), true);
        }
        if score > alpha && !(is_first && window.is_principal()) {
            score = self.reply(alpha, alpha + 1, depth, !expects_cutoff);
        }
        if score > alpha && window.is_principal() {
            score = self.reply(alpha, beta, depth, false);
        }
        self.position.undo();
        score
    }

    fn remember(&mut self, point: Point, bonus: i32) {
        const LIMIT: i32 = 8192;
        let entry = &mut self.history[self.position.turn().index()][point];
        *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
    }
}

/// Whether the stored score is known to lie on its side of `value`.
fn bounds(entry: &Entry, value: Score) -> bool {
    entry.bound
        != if entry.score >= value {
            Bound::AtMost
        } else {
            Bound::AtLeast
        }
}

fn settles(entry: &Entry, window: Window) -> bool {
    let proved = is_decided(entry.score) && bounds(entry, 0);
    let outside = entry.score >= window.beta || entry.score <= window.alpha;
    (proved || entry.depth >= window.depth && !window.is_principal())
        && outside
        && bounds(entry, window.beta)
}

fn late_move_reduction(depth: i32, tried: i32) -> i32 {
    static LOGARITHMS: std::sync::LazyLock<[i32; 64]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|number| (16.0 * (number.max(1) as f32).ln()) as i32)
    });
    let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
    logarithm(depth / PLY) * logarithm(tried) * 9 / 256
}
