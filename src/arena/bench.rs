//! Fixed positions searched to a fixed depth. The node count changes only when the engine's play does.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use crate::{
    computer::{EngineOptions, Setup},
    engine::{Instructions, Limits, Player, Point, Position},
    game::{Game, Rules},
};

const MIDDLE_GAME: &str = "h8 i9 j7 i7 i8 g8 h9 g10 g7 j10 k11 h7";

const TABLE_BYTES: usize = 1 << 22;
const EVALUATION_RUNS: usize = 100;

struct Case {
    size: i64,
    win_length: i64,
    depth: i32,
    /// Given for 15x15, and moved to the board's centre.
    moves: &'static str,
}

const CASES: [Case; 7] = [
    Case::new(15, 5, 19, MIDDLE_GAME),
    Case::new(100, 5, 19, MIDDLE_GAME),
    Case::new(15, 5, 19, "o9 n8 i10 l10 j9"),
    Case::new(15, 5, 19, "g7 g4 j3 f4 h6"),
    Case::new(5, 4, 12, "h8 g7"),
    Case::new(19, 6, 14, MIDDLE_GAME),
    Case::new(100, 8, 8, MIDDLE_GAME),
];

pub struct Measurement {
    pub rules: Rules,
    pub stones: usize,
    pub nodes: u64,
    pub time: Duration,
}

pub fn run(options: &EngineOptions) -> impl Iterator<Item = Measurement> {
    CASES.iter().filter_map(|case| case.measure(options))
}

/// On vector code, and on scalar.
pub fn evaluations_a_second(options: &EngineOptions) -> [f64; 2] {
    [Instructions::Vector, Instructions::Scalar].map(|it| evaluation_rate(options, it))
}

/// How often the network can follow a move, give the value and take the move back. The board's own
/// work for the move is timed apart and left out.
fn evaluation_rate(options: &EngineOptions, instructions: Instructions) -> f64 {
    let Some(mut position) = CASES[0].position(options) else {
        return 0.0;
    };
    let points: Vec<Point> = position.candidates().collect();
    let mut time = |evaluates: bool| {
        position.evaluate_on(instructions);
        let start = Instant::now();
        for &point in &points {
            position.play(point);
            if evaluates {
                black_box(position.evaluate());
            }
            position.undo();
        }
        start.elapsed()
    };
    let mut quickest = |evaluates| (0..EVALUATION_RUNS).map(|_| time(evaluates)).min();
    let with = quickest(true).unwrap_or_default();
    let without = quickest(false).unwrap_or_default();
    points.len() as f64 / with.saturating_sub(without).as_secs_f64()
}

impl Case {
    const fn new(size: i64, win_length: i64, depth: i32, moves: &'static str) -> Case {
        Case {
            size,
            win_length,
            depth,
            moves,
        }
    }

    fn game(&self) -> Option<Game> {
        let rules = Rules::new(self.size, self.win_length).ok()?;
        let shift = i32::from(rules.centre().row) - i32::from(Rules::GOMOKU.centre().row);
        let mut game = Game::new(rules);
        for name in self.moves.split(' ') {
            let cell = rules.step(name.parse().ok()?, (1, 1), shift)?;
            game.play(cell).ok()?;
        }
        Some(game)
    }

    fn position(&self, options: &EngineOptions) -> Option<Position> {
        let setup = Setup::of(&self.game()?);
        setup.warm_up();
        Some(setup.position(options.weights(setup.rules.win_length())))
    }

    fn measure(&self, options: &EngineOptions) -> Option<Measurement> {
        let mut position = self.position(options)?;
        let start = Instant::now();
        let mut player = Player::new(0, TABLE_BYTES);
        player.set_threads(options.threads);
        let choice =
            player.estimate_to_depth(&mut position, Limits::nodes(u64::MAX), self.depth)?;
        Some(Measurement {
            rules: position.rules(),
            stones: position.stones(),
            nodes: choice.nodes,
            time: start.elapsed(),
        })
    }
}
