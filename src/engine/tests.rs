use super::{player::ScoredMove, score::is_loss, *};
use crate::{
    game::{Cell, Game, Mark, Outcome, Rules},
    testing::{FORCED_WINS, SOLVED, cases, cell, cells, game},
};

fn choose(game: &Game, seed: u64, nodes: u64, avoid: &[Cell]) -> ScoredMove {
    let mut position = Position::of(game);
    let mut player = Player::new(seed, 1 << 22);
    let choice = player.choose(&mut position, Strength::FULL, Limits::nodes(nodes), avoid);
    choice.unwrap()
}

fn master(game: &Game, nodes: u64) -> ScoredMove {
    choose(game, 1, nodes, &[])
}

#[test]
fn no_line_of_tic_tac_toe_beats_it() {
    fn explore(game: &Game, engine: Mark) {
        assert_ne!(game.outcome(), Outcome::Won(!engine), "{:?}", game.moves());
        if game.outcome() != Outcome::Playing {
            return;
        }
        let moves = if game.turn() == engine {
            vec![master(game, 50_000).cell]
        } else {
            game.rules().cells().collect()
        };
        for cell in moves {
            let mut next = game.clone();
            if next.play(cell).is_ok() {
                explore(&next, engine);
            }
        }
    }
    for engine in Mark::BOTH {
        explore(&Game::new(Rules::TIC_TAC_TOE), engine);
    }
}

#[test]
fn it_takes_and_blocks_a_win_for_every_length_even_with_no_budget() {
    for (size, length) in [
        (3, 3),
        (9, 4),
        (15, 5),
        (19, 6),
        (30, 7),
        (100, 40),
        (100, 100),
    ] {
        let mut game = Game::new(Rules::new(size, length.into()).unwrap());
        for column in 0..length - 1 {
            game.play(Cell::new(column, 0)).unwrap();
            if column == length - 2 {
                assert_eq!(
                    master(&game, 0).cell,
                    Cell::new(length - 1, 0),
                    "block on {size}"
                );
            }
            game.play(Cell::new(column, 2)).unwrap();
        }
        assert_eq!(
            master(&game, 0).cell,
            Cell::new(length - 1, 0),
            "win on {size}"
        );
    }
}

#[test]
fn it_keeps_the_value_of_every_solved_position() {
    for (game, columns) in cases(SOLVED) {
        assert!(
            cells(columns[1]).contains(&master(&game, 1_000_000).cell),
            "{:?}",
            game.moves()
        );
    }
}

#[test]
fn it_converts_every_forced_win_no_slower_than_the_known_line() {
    for (mut game, columns) in cases(FORCED_WINS) {
        let attacker = game.turn();
        let longest = game.moves().len() + cells(columns[0]).len();
        while game.outcome() == Outcome::Playing {
            game.play(master(&game, 30_000).cell).unwrap();
        }
        assert_eq!(game.outcome(), Outcome::Won(attacker), "{}", columns[0]);
        assert!(game.moves().len() <= longest, "{}", columns[0]);
    }
}

#[test]
fn a_forced_move_costs_no_search() {
    let choice = master(&game(15, 5, "h8 g8 i8 a1 j8 a3 k8"), 1_000_000);
    assert_eq!(choice.cell, cell("l8"));
    assert_eq!(choice.nodes, 0);
}

#[test]
fn advice_keeps_it_off_a_move() {
    let game = game(15, 5, "h8 h9 j10 i9");
    let own = master(&game, 5_000).cell;
    assert_ne!(choose(&game, 1, 5_000, &[own]).cell, own);
}

#[test]
fn it_varies_its_openings() {
    for start in ["", "h8 i9"] {
        let game = game(15, 5, start);
        let opening = |seed| choose(&game, seed, 2_000, &[]).cell;
        assert!((1..10).any(|seed| opening(seed) != opening(0)), "{start}");
    }
}

#[test]
fn wherever_the_budget_ends_it_never_plays_a_move_known_to_lose_while_another_holds() {
    // The move that leads at first is found to lose after about a hundred nodes.
    let game = game(15, 5, "i3 h5 j2 i5 j5 i6 j4 j3 i4 h4");
    assert!(!is_loss(master(&game, 20_000).score));
    for nodes in (10..400).step_by(10) {
        assert!(!is_loss(master(&game, nodes).score), "{nodes}");
    }
}

#[test]
fn a_search_on_several_threads_finds_the_same_wins_and_leaves_the_position_as_it_was() {
    let game = game(15, 5, "f8 a1 g8 a5 h10 a9 h9 a13 c3 o1 d3 o5 f5 o9");
    let mut position = Position::of(&game);
    let key = position.key();
    let mut player = Player::new(1, 1 << 20);
    player.set_threads(4);
    let won = player
        .estimate(&mut position, Limits::nodes(20_000))
        .unwrap();
    assert!(score::is_win(won.score));
    assert_eq!(position.key(), key);

    let mut quiet = Position::of(&crate::testing::game(15, 5, "o9 n8 i10 l10 j9"));
    let choice = player.estimate(&mut quiet, Limits::nodes(20_000)).unwrap();
    assert!(!score::is_decided(choice.score));
    assert!((20_000..=80_000).contains(&choice.nodes));
}
