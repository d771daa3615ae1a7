use std::{fs, path::Path};

use super::{sample::visit_samples, *};
use crate::{
    engine::score::{POLICY_UNIT, SCORE_PER_LOGIT},
    game::Rules,
};

const PLAN: TuningPlan = TuningPlan {
    rules: Rules::GOMOKU,
    games: 20,
    nodes: 60,
    blunders: None,
    epochs: 2,
    seed: 1,
    threads: 1,
};

fn train(plan: TuningPlan, folder: &Path, rounds: u32) -> Result<Vec<u8>, FolderError> {
    let mut tuner = Tuner {
        plan,
        folder: Folder::open(folder, plan.rules)?,
        trained: None,
        progress: &ProgressBar::hidden(),
    };
    for round in 1..=rounds {
        tuner.round(round)?;
    }
    Ok(tuner.trained.unwrap().to_bytes())
}

fn episodes(games: u64) -> Vec<Episode> {
    let weights = Weights::shipped(5);
    let play = |seed| selfplay::play(&PLAN, &weights, seed);
    (0..games).map(play).collect()
}

fn board() -> Position {
    Position::empty(PLAN.rules, Weights::shipped(5))
}

fn random() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

#[test]
fn neither_threads_nor_a_stop_in_the_middle_of_a_line_change_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    let unbroken = train(PLAN, folder.path(), 2).unwrap();
    assert!(unbroken != fs::read(folder.path().join("round-1.bin")).unwrap());

    let games = folder.path().join("round-2.jsonl");
    let text = fs::read_to_string(&games).unwrap();
    fs::write(&games, &text[..text.len() / 2]).unwrap();
    fs::remove_file(folder.path().join("round-2.bin")).unwrap();
    let resumed = train(TuningPlan { threads: 3, ..PLAN }, folder.path(), 2).unwrap();
    assert!(resumed == unbroken);
    assert!(fs::read_to_string(&games).unwrap() == text);
}

#[test]
fn a_folder_of_other_rules_or_with_an_illegal_game_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |plan| train(plan, folder.path(), 1).unwrap_err().to_string();
    let twice = r#"{"opening":["h8","h8"],"steps":[]}"#;
    fs::write(folder.path().join("round-1.jsonl"), format!("{twice}\n")).unwrap();
    assert!(refusal(PLAN).contains("round-1.jsonl: line 1: "));
    let rules = Rules::new(19, 6).unwrap();
    assert!(refusal(TuningPlan { rules, ..PLAN }).contains("another board or win length"));
}

#[test]
fn a_fit_lowers_every_loss() {
    let episodes = episodes(100);
    let loss = |trained: &Trained| {
        let model = Model::new(trained, PLAN.rules);
        let loss = fit::loss(model, &episodes, &mut board(), &mut random());
        [loss.value, loss.policy, loss.shape_policy].map(|mean| mean.get())
    };
    let start = random_weights(5, &mut random());
    let mut model = Model::new(&start, PLAN.rules);
    let progress = ProgressBar::hidden();
    fit::fit(
        &mut model,
        &episodes,
        30,
        &mut board(),
        &mut random(),
        &progress,
    );
    let before = loss(&start);
    let after = loss(&model.to_integers());
    for (before, after) in before.into_iter().zip(after) {
        assert!(after < 0.9 * before, "from {before} to {after}");
    }
}

#[test]
fn weights_come_back_from_floating_point_unchanged() {
    let trained = random_weights(5, &mut random());
    let model = Model::new(&trained, PLAN.rules);
    assert!(model.to_integers().to_bytes() == trained.to_bytes());
}

#[test]
fn the_engine_plays_the_network_that_was_trained() {
    let trained = Trained::from_bytes(include_bytes!("../../engine/weights/k5.bin")).unwrap();
    let mut model = Model::new(&trained, PLAN.rules);
    let mut compared = 0;
    for episode in episodes(6) {
        visit_samples(
            &episode,
            &mut board(),
            1.0,
            &mut random(),
            |position, sample| {
                let (value, priors) = model.opinion(sample);
                let played = position.evaluate() as f32 / SCORE_PER_LOGIT;
                assert!(
                    (played - value).abs() < 0.15 + 0.05 * value.abs(),
                    "{played}, {value}"
                );

                let points: Vec<_> = sample.moves.iter().map(|it| position.point(it.0)).collect();
                let mut priors = priors.into_iter();
                position.visit_priors(&points, |_, prior| {
                    let played = prior as f32 / POLICY_UNIT;
                    let prior = priors.next().unwrap();
                    assert!((played - prior).abs() < 0.3, "{played}, {prior}");
                    compared += 1;
                });
            },
        );
    }
    assert!(compared > 1000);
}
