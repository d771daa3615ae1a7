//! Making puzzles from games between middle levels. The same seed gives the same puzzles.

use std::{collections::HashSet, ops::RangeInclusive};

use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random, seq::SliceRandom};

use crate::{
    analysis::{Judge, Puzzle, SearchEffort, WinFound},
    computer::{Computer, ComputerKind, Level, Scatter, Setup},
    engine::{Control, Limits, Tactics},
    game::{Cell, Game, Mark, Outcome, Rules, Symmetry},
};

/// Each board's share of the puzzles, by the length of the win.
const SHARES: [(Rules, [usize; Puzzle::LONGEST]); 3] = [
    (Rules::TIC_TAC_TOE, [10, 14, 12, 0, 0, 0, 0]),
    (Rules::ROOMY_FOUR, [10, 18, 20, 18, 14, 8, 4]),
    (Rules::GOMOKU, [14, 26, 38, 36, 32, 30, 26]),
];
const LEVELS: RangeInclusive<u8> = 4..=8;
const TABLE_BYTES: usize = 1 << 16;
const OPENING_STONES: RangeInclusive<usize> = 2..=4;
/// How far from the centre an opening's stone may lie.
const SPREAD: i32 = 2;
/// A puzzle with fewer stones is too easy. On tic-tac-toe a quarter of the cells is enough.
const FEWEST_STONES: usize = 6;
/// A longer game is given up, for its board is too crowded to read.
const MOST_STONES: usize = 50;
/// A board's games end at this many for each puzzle wanted, even if some kind is still short.
const MOST_GAMES_A_PUZZLE: usize = 20;

pub struct PuzzlePlan {
    pub count: usize,
    /// For each move of the games.
    pub nodes: u64,
    pub seed: u64,
}

/// Shortest wins first, with the boards mixed.
pub fn make(plan: &PuzzlePlan, progress: &ProgressBar) -> Vec<Puzzle> {
    let all_shares: usize = SHARES.iter().flat_map(|(_, shares)| shares).sum();
    let quota = |share: usize| (share * plan.count).div_ceil(all_shares);
    let boards = SHARES.map(|(rules, shares)| (rules, shares.map(quota)));
    let wanted: usize = boards.iter().flat_map(|(_, quotas)| quotas).sum();
    progress.set_length(wanted as u64);

    let mut random = Random::seed_from_u64(plan.seed);
    let mut puzzles = Vec::new();
    for (rules, quotas) in boards {
        progress.set_message(format!("{0}x{0}", rules.size()));
        let mut collection = Collection::new(quotas);
        for _ in 0..collection.wanted() * MOST_GAMES_A_PUZZLE {
            if collection.puzzles.len() == collection.wanted() {
                break;
            }
            if collection.take_from(&play(rules, plan.nodes, &mut random)) {
                progress.inc(1);
            }
        }
        puzzles.extend(collection.puzzles);
    }
    puzzles.shuffle(&mut random);
    puzzles.sort_by_key(|puzzle| puzzle.solution.wins_in);
    puzzles
}

/// The puzzles of one board.
struct Collection {
    quotas: [usize; Puzzle::LONGEST],
    puzzles: Vec<Puzzle>,
    seen: HashSet<CanonicalStones>,
}

/// A position's stones by side, the same however the board is turned.
type CanonicalStones = Vec<(usize, Cell)>;

impl Collection {
    fn new(quotas: [usize; Puzzle::LONGEST]) -> Collection {
        Collection {
            quotas,
            puzzles: Vec::new(),
            seen: HashSet::new(),
        }
    }

    fn wanted(&self) -> usize {
        self.quotas.iter().sum()
    }

    /// Takes one puzzle at most, so that none gives away another.
    fn take_from(&mut self, game: &Game) -> bool {
        let Outcome::Won(winner) = game.outcome() else {
            return false;
        };
        for find in WinFound::final_attack(game, winner, &Control::default()).unwrap_or_default() {
            let puzzle = find.puzzle(game);
            if self.has_room_for(&puzzle)
                && is_sound(&puzzle)
                && self.seen.insert(canonical_stones(&puzzle.game))
            {
                self.puzzles.push(puzzle);
                return true;
            }
        }
        false
    }

    fn has_room_for(&self, puzzle: &Puzzle) -> bool {
        let solution = puzzle.solution;
        let Some(&quota) = self.quotas.get(solution.wins_in - 1) else {
            return false;
        };
        let taken = self.puzzles.iter().map(|taken| taken.solution);
        let as_long = taken.filter(|taken| taken.wins_in == solution.wins_in);
        let alike = as_long.clone().filter(|it| it.motif == solution.motif);
        // Wins in two and three come in several motifs, of which the commonest must leave room.
        let has_variety =
            puzzle.game.rules().win_length() > 3 && (2..=3).contains(&solution.wins_in);
        let most_alike = if has_variety { quota * 2 / 3 } else { quota };
        as_long.count() < quota && alike.count() < most_alike.max(1)
    }
}

/// Whether the puzzle's first move is not forced, a longer search finds no quicker win, and playing it
/// out takes exactly the moves that it states.
fn is_sound(puzzle: &Puzzle) -> bool {
    let solution = puzzle.solution;
    let mut judge = Judge::new(&puzzle.game, &Control::default());
    let is_bare = puzzle.game.moves().len() < FEWEST_STONES.min(puzzle.game.rules().area() / 4);
    if is_bare || matches!(judge.position().tactics(), Tactics::MustBlock(_)) {
        return false;
    }
    let quickest = judge
        .solution(SearchEffort::Steady)
        .map(|found| found.wins_in);
    let played_out = judge.winning_line_from(solution.first);
    quickest == Some(solution.wins_in) && played_out.map(|line| line.wins_in()) == quickest
}

fn canonical_stones(game: &Game) -> CanonicalStones {
    let turned = |symmetry: Symmetry| {
        let stone = |(cell, mark): (Cell, Mark)| (mark.index(), symmetry.apply(cell, game.rules()));
        let mut stones: CanonicalStones = game.stones().map(stone).collect();
        stones.sort_unstable();
        stones
    };
    Symmetry::all().map(turned).min().unwrap_or_default()
}

fn play(rules: Rules, nodes: u64, random: &mut Random) -> Game {
    let opening = Scatter {
        centre: rules.centre(),
        spread: SPREAD,
        stones: random.random_range(OPENING_STONES),
        tries: usize::MAX,
    };
    let mut game = opening.onto(Game::new(rules), random);
    let mut players = Mark::BOTH.map(|_| {
        let level = Level::new(random.random_range(LEVELS));
        Computer::new(ComputerKind::Level(level), random.random(), TABLE_BYTES)
    });
    while game.outcome() == Outcome::Playing && game.moves().len() < MOST_STONES {
        let player = &mut players[game.turn().index()];
        let decision = player.choose(&Setup::of(&game), Limits::nodes(nodes));
        if !matches!(decision, Ok(Some(decision)) if game.play(decision.cell).is_ok()) {
            break;
        }
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    #[test]
    fn no_shipped_puzzle_is_another_one_turned() {
        assert_eq!(
            canonical_stones(&game(3, 3, "a1 b1")),
            canonical_stones(&game(3, 3, "c3 c2"))
        );
        let name = |puzzle: &Puzzle| (puzzle.game.rules(), canonical_stones(&puzzle.game));
        let seen: HashSet<_> = Puzzle::shipped().iter().map(name).collect();
        assert_eq!(seen.len(), Puzzle::shipped().len());
    }
}
