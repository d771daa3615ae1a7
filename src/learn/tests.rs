use std::collections::HashMap;

use super::*;
use crate::{
    analysis::{Idea, Review},
    engine::Control,
    game::{Cell, Game, Mark, Rules, Symmetry},
    testing::{assert_cancels_cleanly, cancelled_at, cell, cells, game},
};

const LONE_THREE: &str = "h8 g8 h7 g7 h6 g6 h5 h4 h9";
const FOUR_THREE: &str = "e8 d8 f8 a1 g8 a5 h10 a9 h9 a13 h8 i8 h7 h6 h11";

/// O's side of a series of games.
#[derive(Default)]
struct Trainee {
    rival: Rival,
    buffer: ReplayBuffer,
    lessons: Lessons,
}

impl Trainee {
    fn train(&mut self, game: &Game, given: usize) -> Findings {
        let mut trainer = Trainer::of(game, Mark::O, given, &Control::default()).unwrap();
        let lessons = trainer.remember(&self.lessons).unwrap();
        self.lessons.extend(lessons);
        trainer.teach(&mut self.rival, &mut self.buffer, "the game");
        trainer.findings
    }

    fn comment_on(&mut self, moves: &str) -> Comment {
        self.train(&game(15, 5, moves), 0).comment
    }

    fn lesson(&self, game: &Game) -> (Vec<Cell>, Vec<Cell>) {
        let key = PositionKey::of(game.rules(), game.moves());
        let lesson = &self.lessons[&key.hash];
        (lesson.avoid(&key), lesson.prefer(&key))
    }
}

#[test]
fn it_gains_one_idea_a_game_and_only_after_those_that_it_rests_on() {
    let mut trainee = Trainee::default();
    assert_eq!(
        trainee.comment_on(FOUR_THREE),
        Comment::Learned(Idea::OpenThree)
    );
    assert_eq!(
        trainee.comment_on(LONE_THREE),
        Comment::BeatenBy(Idea::OpenThree)
    );
    assert_eq!(
        trainee.comment_on(FOUR_THREE),
        Comment::Learned(Idea::FourThree)
    );
    assert_eq!(
        trainee.comment_on(FOUR_THREE),
        Comment::BeatenBy(Idea::FourThree)
    );
    assert_eq!(trainee.rival.rank(), 2);
    let example = trainee.rival.ideas[1].example.as_ref().unwrap();
    assert_eq!(example.found.ply, 11);
    assert_eq!(example.found.cells, cells("e8 f8 g8 h9 h10 h8"));
    assert!(example.stones.contains(&(cell("d8"), Mark::O)));
}

#[test]
fn an_unblocked_four_is_told_as_that_by_either_side() {
    let mut trainee = Trainee::default();
    let lost = "h8 g8 i8 i9 j8 j7 k8 a9 l8";
    assert_eq!(trainee.comment_on(lost), Comment::Overlooked(cell("l8")));
    assert_eq!(trainee.lesson(&game(15, 5, lost).at(7)).1, cells("l8"));
    let won = "g8 h8 a1 i8 a5 j8 a9 k8 a13 l8";
    assert_eq!(trainee.comment_on(won), Comment::LeftOpen(cell("l8")));
    assert_eq!(trainee.rival.rank(), 0);
}

#[test]
fn empty_given_and_thrown_games_teach_nothing() {
    let mut trainee = Trainee::default();
    let thrown = "a1 h8 o1 i8 a15 j8 o15 k8 c3 l8";
    for (moves, given) in [("", 0), ("h8 i9", 0), (LONE_THREE, 8), (thrown, 0)] {
        let findings = trainee.train(&game(15, 5, moves), given);
        assert_eq!((findings.idea, findings.lessons), (None, 0), "{moves}");
    }
    assert_eq!(trainee.rival.known(), Ideas::default());
    trainee.train(&game(15, 5, LONE_THREE), 2);
    assert!(trainee.rival.known().contains(Idea::OpenThree));
}

#[test]
fn a_thrown_game_leaves_the_model_alone_and_a_contested_one_moves_it() {
    let mut trainee = Trainee::default();
    trainee.comment_on("a1 h8 o1 i8 a15 j8 o15 k8 c3 l8");
    assert_eq!(trainee.rival, Rival::default());
    trainee.comment_on(LONE_THREE);
    assert_ne!(trainee.rival.model, Rival::default().model);
}

#[test]
fn a_lesson_holds_in_every_orientation() {
    let mut trainee = Trainee::default();
    trainee.train(&game(3, 3, "a1 b1 b2 c3 a2 a3 c2"), 0);
    for symmetry in Symmetry::all() {
        let turn = |name| symmetry.apply(cell(name), Rules::TIC_TAC_TOE);
        let opening = Game::from_moves(Rules::TIC_TAC_TOE, &[turn("a1")]).unwrap();
        let (avoid, prefer) = trainee.lesson(&opening);
        assert!(avoid.contains(&turn("b1")) && avoid.contains(&turn("a2")));
        assert!(prefer.contains(&cell("b2")));
    }
}

#[test]
fn a_board_lost_from_the_start_gets_a_different_line_and_no_blame() {
    let lost = game(4, 3, "b2 a1 c2 a2 d2");
    let mut trainer = Trainer::of(&lost, Mark::O, 0, &Control::default()).unwrap();
    assert_eq!(trainer.remember(&Lessons::new()).unwrap().len(), 1);
    let trainer = trainer.blame().unwrap();
    assert_eq!(
        (trainer.findings.lessons, trainer.findings.blame),
        (1, None)
    );
}

#[test]
fn what_a_training_blames_the_review_blames_too() {
    for (size, win_length, moves) in [(3, 3, "a1 b1 b2 c3 a2 a3 c2"), (15, 5, LONE_THREE)] {
        let lost = game(size, win_length, moves);
        let mut trainer = Trainer::of(&lost, Mark::O, 0, &Control::default()).unwrap();
        trainer.remember(&Lessons::new()).unwrap();
        let trainer = trainer.blame().unwrap();
        let mistake = trainer.findings.blame.unwrap().mistake;
        let review = Review::of(&lost, &Control::default(), &|_| ()).unwrap();
        let blunder = review.blunder_at(mistake.ply).unwrap();
        assert_eq!(
            (blunder.consequence, blunder.better),
            (Some(mistake.consequence), mistake.better)
        );
    }
}

#[test]
fn the_replay_buffer_is_bounded() {
    let mut trainee = Trainee::default();
    let drawn = game(3, 3, "b2 a1 c3 a3 a2 c2 b1 b3");
    for _ in 0..140 {
        trainee.train(&drawn, 0);
    }
    assert_eq!(trainee.buffer.stones(), 1000);
}

#[test]
fn a_stored_rival_reads_back_and_a_short_one_is_refused() {
    let mut trainee = Trainee::default();
    trainee.comment_on(LONE_THREE);
    let stored = serde_json::to_string(&trainee.rival).unwrap();
    assert_eq!(
        serde_json::from_str::<Rival>(&stored).unwrap(),
        trainee.rival
    );
    let short = r#"{"judgement": {"policy": [1], "value": []}}"#;
    assert!(serde_json::from_str::<Rival>(short).is_err());
}

#[test]
fn the_training_on_a_long_game_is_bounded() {
    let rules = Rules::new(100, 5).unwrap();
    let (crosses, noughts): (Vec<Cell>, Vec<Cell>) = rules
        .cells()
        .take(9900)
        .partition(|cell| (cell.column / 2 + cell.row) % 2 == 0);
    let pairs = crosses.into_iter().zip(noughts);
    let moves: Vec<Cell> = pairs.flat_map(<[Cell; 2]>::from).collect();
    let game = Game::from_moves(rules, &moves).unwrap();
    let (control, pauses) = cancelled_at(usize::MAX);
    let mut trainer = Trainer::of(&game, Mark::O, 0, &control).unwrap();
    trainer.teach(&mut Rival::default(), &mut ReplayBuffer::default(), "");
    // Each of 81 positions gets a search of about 100 nodes, in several parts.
    assert!((1..=2_000).contains(&pauses()), "{}", pauses());
}

#[test]
fn a_training_yields_nothing_wherever_it_is_cancelled() {
    let lost = game(15, 5, LONE_THREE);
    assert_cancels_cleanly(|control| {
        let mut trainer = Trainer::of(&lost, Mark::O, 0, control)?;
        let lessons = trainer.remember(&Lessons::new())?;
        Ok((lessons, trainer.blame()?.findings))
    });
}

/// What the migration of 0.1.0's learners makes of one stored `rival`.
fn migrated(win_length: u8, rival: &str) -> String {
    let db = rusqlite::Connection::open_in_memory().unwrap();
    let create = "CREATE TABLE rivals AS SELECT ? AS win_length, ? AS rival";
    db.execute(create, (win_length, rival)).unwrap();
    db.execute_batch(include_str!("../store/migrations/15-rivals.sql"))
        .unwrap();
    db.query_row("SELECT rival FROM rivals", [], |row| row.get(0))
        .unwrap()
}

fn heirloom(win_length: u8, shapes: &str) -> String {
    format!(r#"{{"heirloom":{{"win_length":{win_length},"shapes":{shapes}}}}}"#)
}

#[test]
fn a_learner_of_0_1_0_becomes_a_rival_with_its_weights_and_the_short_ideas() {
    let fixture = "file:tests/fixtures/0.1.0/inarow.db?immutable=1";
    let db = rusqlite::Connection::open(fixture).unwrap();
    let shapes: String = db
        .query_row("SELECT weights FROM shapes", [], |row| row.get(0))
        .unwrap();
    let parsed: HashMap<String, Vec<f32>> = serde_json::from_str(&shapes).unwrap();
    for (win_length, ideas) in [(3, 2), (5, 8)] {
        let mut expected = Rival::default();
        for (start, block) in [
            (0, terms::LINES..terms::THREATS),
            (32, terms::THREATS..terms::PAIRS),
            (118, terms::PAIRS..terms::CROSSINGS),
            (630, terms::CROSSINGS..terms::NEARNESS),
        ] {
            let old = &parsed["weights"][start..start + block.len()];
            expected.model.policy[block].copy_from_slice(old);
        }
        let known = |&idea| KnownIdea {
            idea,
            example: None,
        };
        expected.ideas = Idea::path(win_length)[..ideas].iter().map(known).collect();
        let stored = migrated(win_length, &heirloom(win_length, &shapes));
        assert_eq!(serde_json::from_str::<Rival>(&stored).unwrap(), expected);
    }
}

#[test]
fn the_migration_passes_over_a_malformed_learner_and_leaves_a_newer_rival_alone() {
    let with_a_null = format!(r#"{{"weights":[null{}]}}"#, ",1.0".repeat(829));
    for shapes in ["{broken", "7", r#"{"weights":[1.0]}"#, &with_a_null] {
        let malformed = heirloom(5, shapes);
        assert_eq!(migrated(5, &malformed), malformed);
        assert!(serde_json::from_str::<Rival>(&malformed).is_err());
    }
    let newer = serde_json::to_string(&Rival::default()).unwrap();
    assert_eq!(migrated(5, &newer), newer);
}
