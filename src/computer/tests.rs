use rand::seq::IndexedRandom;

use super::*;
use crate::{
    analysis::{Idea, Judge, SearchEffort},
    game::{Cell, Outcome, Rule, Rules, Symmetry},
    learn::{KnownIdea, ReplayBuffer, Trainer},
    testing::{assert_cancels_cleanly, cell, cells, game},
};

const TABLE_BYTES: usize = 1 << 18;

fn knowing(ideas: &[Idea], level: Option<f32>, seed: u64) -> Computer {
    let mut rival = Rival::default();
    rival.ideas.extend(ideas.iter().map(|&idea| KnownIdea {
        idea,
        example: None,
    }));
    RivalPlayer::new(rival, Lessons::new(), level, seed, TABLE_BYTES).into()
}

fn named(name: &str, seed: u64) -> Computer {
    Computer::new(name.parse().unwrap(), seed, TABLE_BYTES)
}

fn reply(computer: &mut Computer, game: &Game) -> Cell {
    let decision = computer.choose(&Setup::of(game), Limits::nodes(3_000));
    decision.unwrap().unwrap().cell
}

/// A game of gomoku in which the first of `pair` has `side`.
fn play_out(mut pair: [Computer; 2], side: Mark) -> Game {
    let mut game = Game::new(Rules::GOMOKU);
    while game.outcome() == Outcome::Playing {
        let mover = &mut pair[usize::from(game.turn() != side)];
        game.play(reply(mover, &game)).unwrap();
    }
    game
}

/// Of forty games, in how many the reply to `position` is one of `wanted`.
fn times_played(position: &Game, wanted: &str, computer: impl Fn(u64) -> Computer) -> usize {
    let replies = (0..40).map(|seed| reply(&mut computer(seed), position));
    replies.filter(|it| cells(wanted).contains(it)).count()
}

#[test]
fn levels_have_their_numbers_and_their_old_names() {
    for (name, number) in [
        ("LEVEL-1", 1),
        ("easy", 2),
        ("Master", 12),
        ("level-12", 12),
    ] {
        assert_eq!(name.parse::<Level>().unwrap().number(), number);
    }
    for name in ["level-0", "level-13", "level-", "3"] {
        assert!(name.parse::<Level>().is_err(), "{name}");
    }
}

#[test]
fn with_no_effort_at_all_it_still_takes_a_win_and_makes_an_open_four() {
    let lazy = |seed| knowing(&[], Some(0.0), seed);
    let four = game(15, 5, "g8 h8 a1 i8 a5 j8 a9 k8 a13");
    assert_eq!(times_played(&four, "l8", lazy), 40);
    let three = game(15, 5, "a1 h8 a5 i8 a9 j8 a13");
    assert_eq!(times_played(&three, "g8 k8", lazy), 40);
}

#[test]
fn a_lone_three_is_always_blocked_once_it_is_known_and_not_before() {
    let rules = Rules::GOMOKU;
    for (moves, blocks, idea) in [
        ("h8 c3 i8 c4 j8", "g8 k8", Idea::OpenThree),
        ("e5 m3 f6 m4 g7", "d4 h8", Idea::OpenThree),
        ("e5 m3 f6 m4 h8", "d4 g7 i9", Idea::BrokenThree),
    ] {
        for symmetry in Symmetry::all() {
            let turned = |list: &str| -> Vec<Cell> {
                let cells = cells(list).into_iter();
                cells.map(|cell| symmetry.apply(cell, rules)).collect()
            };
            let position = Game::from_moves(rules, &turned(moves)).unwrap();
            let mut taught = knowing(&[idea], Some(0.0), 1);
            assert!(turned(blocks).contains(&reply(&mut taught, &position)));
        }
        let newcomer = |seed| knowing(&[], None, seed);
        assert!(times_played(&game(15, 5, moves), blocks, newcomer) < 40);
    }
}

#[test]
fn a_three_in_a_crowd_is_noticed_more_often_with_more_effort_and_when_it_is_straight() {
    let straight = game(15, 5, "a1 j10 o1 e12 h8 c3 i8 i10 j8");
    let diagonal = game(15, 5, "a1 h11 o1 e12 h8 c3 i9 i11 j10");
    let at = |level| move |seed| knowing(&[Idea::OpenThree], Some(level), seed);
    let some = times_played(&straight, "g8 k8", at(2.0));
    assert!(times_played(&straight, "g8 k8", at(0.0)) < some);
    assert!(times_played(&diagonal, "g7 k11", at(2.0)) < some);
    assert_eq!(times_played(&diagonal, "g7 k11", at(5.0)), 40);
}

#[test]
fn a_threat_that_was_overlooked_stays_overlooked() {
    let first = game(15, 5, "a1 g8 h8 o1 i8 c3 j8 o15 k8");
    let later = game(15, 5, "a1 g8 h8 o1 i8 c3 j8 o15 k8 e1 a15");
    let blocks = |position: &Game| -> Vec<bool> {
        let replies = (0..20).map(|seed| reply(&mut named("level-1", seed), position));
        replies.map(|it| it == cell("l8")).collect()
    };
    assert_eq!(blocks(&first), blocks(&later));
    assert!(blocks(&first).contains(&true) && blocks(&first).contains(&false));
}

#[test]
fn it_sees_a_run_of_fours_only_once_it_knows_the_idea() {
    let position = game(15, 5, "c3 b3 d3 a15 e3 f8 f6 o15 f7 o1 h5 m14 i6 a9");
    let wins = |ideas: &[Idea]| {
        let attention = Attention {
            skill: Skill::at(ceiling(Ideas::default())),
            ideas: ideas.iter().copied().collect(),
            always_sees_lone_lines: true,
            seed: 0,
        };
        let mut win_finder = win_finder::WinFinder {
            attention: &attention,
            engine: &mut crate::engine::Player::new(0, TABLE_BYTES),
            control: &Control::default(),
        };
        let win = win_finder.win(&mut crate::engine::Position::of(&position));
        win.is_some()
    };
    assert!(!wins(&[Idea::OpenThree]));
    assert!(wins(&[Idea::OpenThree, Idea::RunOfFours]));
}

/// Whether any line of play beats `computer`, which has `side`.
fn can_be_beaten(computer: &mut Computer, side: Mark, game: &Game) -> bool {
    let options = match game.outcome() {
        Outcome::Playing if game.turn() == side => vec![reply(computer, game)],
        Outcome::Playing => game.rules().cells().collect(),
        outcome => return outcome == Outcome::Won(!side),
    };
    options.into_iter().any(|cell| {
        let mut next = game.clone();
        next.play(cell).is_ok() && can_be_beaten(computer, side, &next)
    })
}

#[test]
fn with_both_of_its_ideas_it_cannot_be_beaten_at_tic_tac_toe() {
    let empty = Game::new(Rules::TIC_TAC_TOE);
    for seed in 0..12 {
        for side in Mark::BOTH {
            let mut master = knowing(Idea::path(3), None, seed);
            assert!(!can_be_beaten(&mut master, side, &empty), "{seed}");
        }
    }
    assert!(can_be_beaten(&mut named("learner", 0), Mark::O, &empty));
}

#[test]
fn on_tic_tac_toe_it_soon_stops_losing_to_perfect_play() {
    let mut random = Random::seed_from_u64(1);
    let mut player = named("learner", 1);
    let mut lost = Vec::new();
    for number in 1..=60 {
        let mut game = Game::new(Rules::TIC_TAC_TOE);
        while game.outcome() == Outcome::Playing {
            let cell = match game.turn() {
                Mark::O => reply(&mut player, &game),
                Mark::X => {
                    let best = Judge::new(&game, &Control::default())
                        .verdict(SearchEffort::Quick)
                        .best;
                    *best.choose(&mut random).unwrap()
                }
            };
            game.play(cell).unwrap();
        }
        player.finish(&game, Mark::O, 0);
        if game.outcome() == Outcome::Won(Mark::X) {
            lost.push(number);
        }
    }
    assert!((1..=6).contains(&lost.len()), "{lost:?}");
}

#[test]
fn it_never_repeats_a_lost_move_even_with_no_effort_and_says_so() {
    let lost = game(3, 3, "a1 b1 b2 c3 a2 a3 c2");
    let mut player = RivalPlayer::new(Rival::default(), Lessons::new(), None, 0, TABLE_BYTES);
    player.train(&lost, Mark::O, 0, Some(0.0)).unwrap();
    let mirrored = Setup::of(&game(3, 3, "c3"));
    let decision = Computer::from(player).choose(&mirrored, Limits::nodes(1));
    let decision = decision.unwrap().unwrap();
    assert_eq!(decision.cell, cell("b2"));
    assert!(decision.is_remembered);
}

#[test]
fn a_model_fitted_to_a_few_games_beats_an_unfitted_one_with_the_same_ideas() {
    let mut rival = Rival::default();
    let mut buffer = ReplayBuffer::default();
    for seed in 0..20 {
        let pair = [seed, seed + 100].map(|seed| named("level-4", seed));
        let game = play_out(pair, Mark::X);
        Trainer::of(&game, Mark::O, 0, &Control::default())
            .unwrap()
            .teach(&mut rival, &mut buffer, "");
    }
    let ideas: Vec<Idea> = rival.ideas.iter().map(|known| known.idea).collect();
    let fitted_wins = |&seed: &u64| {
        let fitted = RivalPlayer::new(rival.clone(), Lessons::new(), None, seed, TABLE_BYTES);
        let side = Mark::after(seed as usize);
        let game = play_out([fitted.into(), knowing(&ideas, None, seed + 100)], side);
        game.outcome() == Outcome::Won(side)
    };
    let wins = (0..200).filter(fitted_wins).count();
    assert!(wins > 120, "{wins}");
}

#[test]
fn a_careless_level_does_not_wander_off_to_a_corner() {
    let opened = game(7, 4, "d4");
    let careless = |seed| named("level-1", seed);
    assert_eq!(times_played(&opened, "a1 a7 g1 g7", careless), 0);
}

#[test]
fn every_kind_of_player_plays_whole_legal_games_under_every_rule() {
    for rule in Rule::OFFERED {
        for (seed, name) in (0..).zip(["level-1", "level-5", "level-7", "learner", "greedy"]) {
            let mut game = Game::new(Rules::new(9, 5).unwrap().under(rule).unwrap());
            let mut pair = [named(name, seed), named("level-6", seed)];
            while game.outcome() == Outcome::Playing {
                let mover = &mut pair[game.turn().index()];
                game.play(reply(mover, &game)).unwrap();
            }
        }
    }
}

#[test]
fn a_cancelled_player_gives_no_move_side_opening_or_answer_to_a_draw() {
    let position = game(15, 5, "h8 i9 j7 i7 i8 g8 h9 g10");
    let setup = Setup::of(&position);
    let limits = |control: &Control| Limits::nodes(500).under(control);
    for name in ["level-5", "level-12"] {
        assert_cancels_cleanly(|control| named(name, 1).choose(&setup, limits(control)));
    }
    assert_cancels_cleanly(|control| better_side(&setup, 1, limits(control)));
    assert_cancels_cleanly(|control| balanced_opening(Rules::GOMOKU, 1, limits(control)));
    assert_cancels_cleanly(|control| accepts_draw(&position, control));
    let crowded = game(5, 5, "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2");
    assert_cancels_cleanly(|control| offers_draw(&crowded, control));
}

#[test]
fn a_stopped_player_still_moves() {
    let control = Control::default();
    control.stop();
    let endless = Limits::nodes(u64::MAX).under(&control);
    let decision = named("level-12", 1).choose(&Setup::of(&game(15, 5, "h8 i9")), endless);
    assert!(matches!(decision, Ok(Some(_))));
}
