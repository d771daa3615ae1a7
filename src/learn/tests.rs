use super::*;
use crate::{
    analysis::{Idea, Review},
    game::{Cell, Game, Mark, Rules, Symmetry},
    testing::{cell, cells, game},
};

const LONE_THREE: &str = "h8 g8 h7 g7 h6 g6 h5 h4 h9";
const FOUR_THREE: &str = "e8 d8 f8 a1 g8 a5 h10 a9 h9 a13 h8 i8 h7 h6 h11";

/// O's side of a series of studies.
#[derive(Default)]
struct Pupil {
    rival: Rival,
    notebook: Notebook,
    lessons: Lessons,
}

impl Pupil {
    fn study(&mut self, game: &Game, given: usize) -> Findings {
        let mut study = Study::of(game, Mark::O, given, &|| ());
        let lessons = study.remember(&self.lessons);
        self.lessons.extend(lessons);
        study.teach(&mut self.rival, &mut self.notebook, "the game");
        study.findings
    }

    fn hear(&mut self, moves: &str) -> Saying {
        self.study(&game(15, 5, moves), 0).saying
    }

    fn lesson(&self, game: &Game) -> (Vec<Cell>, Vec<Cell>) {
        let key = PositionKey::of(game.rules(), game.moves());
        let lesson = &self.lessons[&key.hash];
        (lesson.avoid(&key), lesson.prefer(&key))
    }
}

#[test]
fn it_gains_one_idea_a_game_and_only_after_those_that_it_rests_on() {
    let mut pupil = Pupil::default();
    assert_eq!(pupil.hear(FOUR_THREE), Saying::Learned(Idea::OpenThree));
    assert_eq!(pupil.hear(LONE_THREE), Saying::BeatenBy(Idea::OpenThree));
    assert_eq!(pupil.hear(FOUR_THREE), Saying::Learned(Idea::FourThree));
    assert_eq!(pupil.hear(FOUR_THREE), Saying::BeatenBy(Idea::FourThree));
    assert_eq!(pupil.rival.rank(), 2);
    let example = pupil.rival.ideas[1].example.as_ref().unwrap();
    assert_eq!(example.sighting.ply, 11);
    assert_eq!(example.sighting.cells, cells("e8 f8 g8 h9 h10 h8"));
    assert!(example.stones.contains(&(cell("d8"), Mark::O)));
}

#[test]
fn an_unblocked_four_is_told_as_that_by_either_side() {
    let mut pupil = Pupil::default();
    let lost = "h8 g8 i8 i9 j8 j7 k8 a9 l8";
    assert_eq!(pupil.hear(lost), Saying::Overlooked(cell("l8")));
    assert_eq!(pupil.lesson(&game(15, 5, lost).at(7)).1, cells("l8"));
    let won = "g8 h8 a1 i8 a5 j8 a9 k8 a13 l8";
    assert_eq!(pupil.hear(won), Saying::LeftOpen(cell("l8")));
    assert_eq!(pupil.rival.rank(), 0);
}

#[test]
fn empty_given_and_thrown_games_teach_nothing() {
    let mut pupil = Pupil::default();
    let thrown = "a1 h8 o1 i8 a15 j8 o15 k8 c3 l8";
    for (moves, given) in [("", 0), ("h8 i9", 0), (LONE_THREE, 8), (thrown, 0)] {
        let findings = pupil.study(&game(15, 5, moves), given);
        assert_eq!((findings.idea, findings.lessons), (None, 0), "{moves}");
    }
    assert_eq!(pupil.rival.known(), Ideas::default());
    pupil.study(&game(15, 5, LONE_THREE), 2);
    assert!(pupil.rival.known().contains(Idea::OpenThree));
}

#[test]
fn a_thrown_game_leaves_the_judgement_alone_and_a_contested_one_moves_it() {
    let mut pupil = Pupil::default();
    pupil.hear("a1 h8 o1 i8 a15 j8 o15 k8 c3 l8");
    assert_eq!(pupil.rival, Rival::default());
    pupil.hear(LONE_THREE);
    assert_ne!(pupil.rival.judgement, Rival::default().judgement);
}

#[test]
fn a_lesson_holds_in_every_orientation() {
    let mut pupil = Pupil::default();
    pupil.study(&game(3, 3, "a1 b1 b2 c3 a2 a3 c2"), 0);
    for symmetry in Symmetry::all() {
        let turn = |name| symmetry.apply(cell(name), Rules::TIC_TAC_TOE);
        let opening = Game::from_moves(Rules::TIC_TAC_TOE, &[turn("a1")]).unwrap();
        let (avoid, prefer) = pupil.lesson(&opening);
        assert!(avoid.contains(&turn("b1")) && avoid.contains(&turn("a2")));
        assert!(prefer.contains(&cell("b2")));
    }
}

#[test]
fn a_board_lost_from_the_start_gets_a_different_line_and_no_blame() {
    let lost = game(4, 3, "b2 a1 c2 a2 d2");
    let mut study = Study::of(&lost, Mark::O, 0, &|| ());
    assert_eq!(study.remember(&Lessons::new()).len(), 1);
    study.blame();
    assert_eq!((study.findings.lessons, study.findings.blame), (1, None));
}

#[test]
fn what_a_study_blames_the_review_blames_too() {
    for (size, win_length, moves) in [(3, 3, "a1 b1 b2 c3 a2 a3 c2"), (15, 5, LONE_THREE)] {
        let lost = game(size, win_length, moves);
        let mut study = Study::of(&lost, Mark::O, 0, &|| ());
        study.remember(&Lessons::new());
        study.blame();
        let fault = study.findings.blame.unwrap().fault;
        let review = Review::of(&lost, &|| (), &|_| ());
        let blunder = review.blunder_at(fault.ply).unwrap();
        assert_eq!(
            (blunder.verdict, blunder.better),
            (Some(fault.verdict), fault.better)
        );
    }
}

#[test]
fn the_notebook_is_bounded() {
    let mut pupil = Pupil::default();
    let drawn = game(3, 3, "b2 a1 c3 a3 a2 c2 b1 b3");
    for _ in 0..140 {
        pupil.study(&drawn, 0);
    }
    assert_eq!(pupil.notebook.stones(), 1000);
}

#[test]
fn a_stored_rival_reads_back_and_a_short_one_is_refused() {
    let mut pupil = Pupil::default();
    pupil.hear(LONE_THREE);
    let stored = serde_json::to_string(&pupil.rival).unwrap();
    assert_eq!(serde_json::from_str::<Rival>(&stored).unwrap(), pupil.rival);
    let short = r#"{"judgement": {"policy": [1], "value": []}}"#;
    assert!(serde_json::from_str::<Rival>(short).is_err());
}

#[test]
fn the_study_of_a_long_game_is_bounded() {
    let rules = Rules::new(100, 5).unwrap();
    let (crosses, noughts): (Vec<Cell>, Vec<Cell>) = rules
        .cells()
        .take(9900)
        .partition(|cell| (cell.column / 2 + cell.row) % 2 == 0);
    let pairs = crosses.into_iter().zip(noughts);
    let moves: Vec<Cell> = pairs.flat_map(<[Cell; 2]>::from).collect();
    let game = Game::from_moves(rules, &moves).unwrap();
    let searches = std::cell::Cell::new(0);
    let count = || searches.set(searches.get() + 1);
    let mut study = Study::of(&game, Mark::O, 0, &count);
    study.teach(&mut Rival::default(), &mut Notebook::default(), "");
    assert!((1..=100).contains(&searches.get()));
}
