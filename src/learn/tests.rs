use std::collections::HashMap;

use rand::{
    SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    outlook::{Attack, Foresight},
    *,
};
use crate::{
    computer::greedy_move,
    engine::{Analyst, Limits, Position},
    game::{Cell, Game, Mark, Outcome, Rules, Symmetry},
    testing::{cell, cells, game},
};

type Random = Xoshiro256PlusPlus;

struct Learner {
    shapes: Judgement,
    lessons: HashMap<i64, Lesson>,
    random: Random,
}

impl Learner {
    fn new(seed: u64) -> Learner {
        Learner {
            shapes: Judgement::default(),
            lessons: HashMap::new(),
            random: Random::seed_from_u64(seed),
        }
    }

    fn choose(&mut self, game: &Game) -> Cell {
        let key = PositionKey::of(game.rules(), game.moves());
        let taught = self
            .lessons
            .get(&key.hash)
            .map(|lesson| lesson.prefer(&key)[0]);
        taught
            .or_else(|| {
                self.shapes
                    .choose(&mut Position::of(game), &mut self.random)
            })
            .unwrap()
    }

    fn study(&mut self, game: &Game, computer: Mark) -> Findings {
        let (lessons, findings) = Study {
            game,
            computer,
            given: 0,
            known: &self.lessons,
            pause: &|| (),
        }
        .run(Some(&mut self.shapes));
        self.lessons.extend(lessons);
        findings
    }

    fn play(
        &mut self,
        rules: Rules,
        side: Mark,
        opponent: impl Fn(&Game, &mut Random) -> Option<Cell>,
    ) -> Game {
        let mut game = Game::new(rules);
        while game.outcome() == Outcome::Playing {
            let cell = if game.turn() == side {
                self.choose(&game)
            } else {
                opponent(&game, &mut self.random).unwrap()
            };
            game.play(cell).unwrap();
        }
        game
    }

    /// Its share of the points against the greedy player, studying each game if `studies`.
    fn score(&mut self, rules: Rules, games: usize, studies: bool) -> f32 {
        let points = (0..games).map(Mark::after).map(|side| {
            let game = self.play(rules, side, varied_greedy);
            if studies {
                self.study(&game, side);
            }
            [Outcome::Won(!side), Outcome::Draw, Outcome::Won(side)]
                .iter()
                .position(|&outcome| outcome == game.outcome())
                .unwrap()
        });
        points.sum::<usize>() as f32 / (2 * games) as f32
    }
}

/// The greedy player alone would repeat one game against a learner that has stopped studying.
fn varied_greedy(game: &Game, random: &mut Random) -> Option<Cell> {
    let is_open =
        |cell: &Cell| cell.distance(game.rules().centre()) <= 2 && game.mark_at(*cell).is_none();
    if game.moves().len() < 4 {
        game.rules().cells().filter(is_open).choose(random)
    } else {
        greedy_move(game, random)
    }
}

fn perfect(game: &Game, random: &mut Random) -> Option<Cell> {
    Analyst::new(0, 1 << 16)
        .assess(&mut Position::of(game), Limits::nodes(1 << 20), &[])
        .best
        .choose(random)
        .copied()
}

#[test]
fn a_lesson_holds_in_every_orientation() {
    let mut learner = Learner::new(1);
    let findings = learner.study(&game(3, 3, "a1 b1 b2 c3 a2 a3 c2"), Mark::O);
    let mistake = findings.mistake.unwrap();
    assert_eq!(
        (mistake.ply, mistake.better, mistake.kind),
        (2, cell("b2"), MistakeKind::Losing)
    );
    for symmetry in Symmetry::all() {
        let turn = |name| symmetry.apply(cell(name), Rules::TIC_TAC_TOE);
        let key = PositionKey::of(Rules::TIC_TAC_TOE, &[turn("a1")]);
        let avoid = learner.lessons[&key.hash].avoid(&key);
        assert!(avoid.contains(&turn("b1")) && avoid.contains(&turn("a2")));
    }
}

#[test]
fn on_tic_tac_toe_it_soon_stops_losing() {
    for seed in 0..3 {
        let mut learner = Learner::new(seed);
        let lost: Vec<usize> = (1..=200)
            .filter(|_| {
                let game = learner.play(Rules::TIC_TAC_TOE, Mark::O, perfect);
                learner.study(&game, Mark::O);
                game.outcome() == Outcome::Won(Mark::X)
            })
            .collect();
        assert!(
            (1..=12).contains(&lost.len()) && lost.iter().all(|&number| number <= 100),
            "{lost:?}"
        );
    }
}

#[test]
fn it_learns_to_beat_the_greedy_player_and_silly_games_do_not_undo_that() {
    let (mut learner, larger) = (Learner::new(1), Rules::new(30, 5).unwrap());
    assert!(learner.score(Rules::GOMOKU, 20, false) <= 0.3);
    learner.score(Rules::GOMOKU, 12, true);
    assert!(learner.score(larger, 40, false) >= 0.7);
    for side in (0..12).map(Mark::after) {
        let aimless = |game: &Game, random: &mut Random| {
            game.rules()
                .cells()
                .filter(|&cell| game.mark_at(cell).is_none())
                .choose(random)
        };
        let thrown = learner.play(Rules::GOMOKU, side, aimless);
        learner.study(&thrown, side);
    }
    assert!(learner.score(Rules::GOMOKU, 40, false) >= 0.7);
}

#[test]
fn games_with_nothing_in_them_teach_nothing() {
    let mut learner = Learner::new(1);
    for moves in ["", "h8", "h8 i9"] {
        assert_eq!(
            learner.study(&game(15, 5, moves), Mark::O),
            Findings::default()
        );
    }
    assert_eq!(learner.shapes, Judgement::default());
}

#[test]
fn a_board_lost_from_the_start_still_gets_a_different_line() {
    let mut learner = Learner::new(1);
    let mistake = learner
        .study(&game(4, 3, "b2 a1 c2 a2 d2"), Mark::O)
        .mistake
        .unwrap();
    assert_eq!((mistake.ply, mistake.kind), (2, MistakeKind::Doubtful));
    assert!(!cells("a1 b2").contains(&learner.choose(&game(4, 3, "b2"))));
}

#[test]
fn losses_on_such_a_board_do_not_drive_its_first_reply_away_from_the_play() {
    let rules = Rules::new(9, 4).unwrap();
    for seed in 0..6 {
        let mut learner = Learner::new(seed);
        for _ in 0..20 {
            let game = learner.play(rules, Mark::O, greedy_move);
            assert!(
                game.moves()[1].distance(game.moves()[0]) <= 2,
                "{:?}",
                game.moves()
            );
            learner.study(&game, Mark::O);
        }
    }
}

#[test]
fn it_sees_an_attack_that_a_move_leaves_standing_and_one_that_it_stops() {
    let mut position = Position::of(&game(15, 5, "h8 a1 i8 o1 j8"));
    let mut foresight = Foresight::new(&position);
    let mut attacks_after = |name| {
        let point = position.point(cell(name));
        foresight.after(&mut position, point)
    };
    assert_eq!(attacks_after("o15"), [Attack::Nothing, Attack::ByFours]);
    assert_eq!(attacks_after("k8"), [Attack::Nothing; 2]);
}

#[test]
fn the_study_of_a_long_game_is_bounded() {
    let rules = Rules::new(100, 5).unwrap();
    let (crosses, noughts): (Vec<Cell>, Vec<Cell>) = rules
        .cells()
        .take(9900)
        .partition(|cell| (cell.column / 2 + cell.row) % 2 == 0);
    let moves: Vec<Cell> = crosses
        .into_iter()
        .zip(noughts)
        .flat_map(<[Cell; 2]>::from)
        .collect();
    let (game, searches) = (
        Game::from_moves(rules, &moves).unwrap(),
        std::cell::Cell::new(0),
    );
    Study {
        game: &game,
        computer: Mark::O,
        given: 0,
        known: &HashMap::new(),
        pause: &|| searches.set(searches.get() + 1),
    }
    .run(Some(&mut Judgement::default()));
    assert!((1..=400).contains(&searches.get()));
}
