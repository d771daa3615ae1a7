//! The scripted players against the rival at the even pace: are the games close?

use std::ops::Range;

use crate::{
    greedy,
    harness::{
        Target::{AtLeast, AtMost, Between},
        note, report,
    },
    runs::{Runs, mean, percent, rank, seeds, server},
    scripts::{BEGINNER, CAREFUL, CASUAL, Script},
    sparring::{EVEN_PACE, FULL_PACE, Played, scripted},
    support::Server,
};

const GAMES: usize = 60;
/// The first ten games find the player's strength.
const SETTLED: Range<usize> = 10..GAMES;
/// Few, because it learns from these too.
const ALL_OUT_GAMES: usize = 10;
const GAMES_ON_3X3: usize = 20;

pub fn on_15x15() {
    let server = server();
    let [beginner, _, careful] = [BEGINNER, CASUAL, CAREFUL].map(|script| {
        let runs = series(&server, script, (15, 5), GAMES);
        let label = |what: &str| format!("{}: {what}", script.name);
        let score = percent(runs.games(SETTLED).map(Played::partners_points));
        let streak = runs.by_run(SETTLED).map(most_losses_in_a_row).max();
        runs.note_by_run(&label("score"), SETTLED, Played::partners_points);
        report(
            &label("score in games 11-60"),
            score,
            "%",
            Between(35.0, 60.0),
        );
        report(
            &label("most losses in a row"),
            streak.unwrap() as f64,
            "",
            AtMost(8.0),
        );
        runs
    });

    let mean_rank = |runs: &Runs| mean(runs.ranks().into_iter().map(|rank| rank as f64));
    let lead = mean_rank(&careful) - mean_rank(&beginner);
    report("mean rank, careful less beginner", lead, "", AtLeast(0.1));

    let rivals = careful.visitors();
    let all_out = Runs::play(rivals, (15, 5), FULL_PACE, ALL_OUT_GAMES, greedy::choose);
    let score = all_out.score(0..ALL_OUT_GAMES);
    report(
        "careful's rival all out against greedy",
        score,
        "%",
        AtLeast(80.0),
    );
}

pub fn on_10x10() {
    let server = server();
    for script in [BEGINNER, CASUAL] {
        let runs = series(&server, script, (10, 5), GAMES);
        let label = |what: &str| format!("{}: {what}", script.name);
        let won = percent(runs.games(SETTLED).map(partners_win));
        report(
            &label("won outright in games 11-60"),
            won,
            "%",
            AtLeast(30.0),
        );

        let mut lengths: Vec<usize> = runs.games(SETTLED).map(|game| game.moves.len()).collect();
        lengths.sort_unstable();
        let median = lengths[lengths.len() / 2] as f64;
        report(&label("moves in the median game"), median, "", AtMost(59.0));
    }
}

pub fn on_3x3() {
    let server = server();
    let runs = series(&server, BEGINNER, (3, 3), GAMES_ON_3X3);
    let wins: Vec<f64> = runs
        .by_run(0..GAMES_ON_3X3)
        .map(|games| games.iter().map(partners_win).sum())
        .collect();
    note("beginner: wins by run", format!("{wins:.0?}"));
    let wins = mean(wins.into_iter());
    report("beginner: mean wins in 20 games", wins, "", AtLeast(5.0));
}

/// Games resigned at once, and whole games given as the starting moves.
pub fn unplayed_games() {
    let server = server();
    let visitor = server.visitor();
    for side in ["x", "o"].repeat(GAMES / 4) {
        let empty = visitor.start(&format!("{EVEN_PACE}&side={side}"));
        visitor.act(&empty, "resign").location();
        visitor.start(&format!(
            "{EVEN_PACE}&side={side}&moves=h8 a1 i8 c1 j8 e1 k8 g1 l8"
        ));
    }
    report("rank", rank(&visitor, 5) as f64, "", AtMost(0.0));
}

/// Plays the runs, and prints the shape of the curve.
fn series(server: &Server, script: Script, board: (i32, i32), games: usize) -> Runs {
    let newcomers = seeds().map(|_| server.visitor());
    let runs = Runs::play(newcomers, board, EVEN_PACE, games, scripted(script));
    let label = |what: &str| format!("{}: {what}", script.name);
    runs.note_by_tens(&label("score"), Played::partners_points);
    runs.note_by_tens(&label("rival's effort"), |game| game.effort.unwrap());
    note(&label("rival's rank by run"), format!("{:?}", runs.ranks()));
    runs
}

fn partners_win(game: &Played) -> f64 {
    f64::from(game.points == 0.0)
}

fn most_losses_in_a_row(games: &[Played]) -> usize {
    let streaks = games.split(|game| game.points < 1.0);
    streaks.map(<[Played]>::len).max().unwrap()
}
