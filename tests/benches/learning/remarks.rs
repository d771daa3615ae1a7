//! What the Rival says in and after a game, checked against the games that it names.

use std::collections::BTreeMap;

use rand::RngExt;
use serde_json::Value;

use crate::{
    harness::{Target::AtMost, note, report},
    runs::server,
    scripts::{CAREFUL, CASUAL},
    sparring::{EVEN_PACE, FULL_PACE, Partner},
    support::{SYMMETRIES, Spot, Visitor, name, spot, trained, turned},
};

const REMARKS_A_BOARD: usize = 500;
/// A new player comes after so many games, since a Rival that stops losing has little to say.
const GAMES_A_PLAYER: usize = 30;

/// How many remarks of each kind were checked, and how many were false.
type Counts = BTreeMap<&'static str, (usize, usize)>;

pub fn remarks() {
    let server = server();
    for (size, win_length) in [(3, 3), (15, 5)] {
        let mut counts = Counts::new();
        for seed in 0.. {
            let visitor = server.visitor();
            let mut partner = Partner::new(size, win_length, seed);
            let mut last_win = Vec::new();
            for _ in 0..GAMES_A_PLAYER {
                let (moves, has_won) = play(&visitor, &mut partner, &last_win, &mut counts);
                if has_won {
                    last_win = moves;
                }
            }
            if counts.values().map(|(all, _)| all).sum::<usize>() >= REMARKS_A_BOARD {
                break;
            }
        }
        let total: usize = counts.values().map(|(all, _)| all).sum();
        let untrue: usize = counts.values().map(|(_, untrue)| untrue).sum();
        report(
            &format!("{size}x{size}: false remarks of {total}"),
            untrue as f64,
            "",
            AtMost(0.0),
        );
        note("checked and false, by kind", format!("{counts:?}"));
    }
}

/// The partner plays X, and follows its last win, turned some way, for as long as the Rival does. On a
/// large board the Rival would never do so, so there the game starts a few moves before that win's end.
fn play(
    visitor: &Visitor,
    partner: &mut Partner,
    last_win: &[Spot],
    counts: &mut Counts,
) -> (Vec<Spot>, bool) {
    let (size, win_length) = (partner.size, partner.win_length);
    let symmetry = partner.random.random_range(SYMMETRIES);
    let line: Vec<Spot> = last_win
        .iter()
        .map(|&it| turned(it, size, symmetry))
        .collect();
    let mut given = 0;
    if size > 3 && partner.random.random_bool(0.7) {
        given = line
            .len()
            .saturating_sub(1 + 2 * partner.random.random_range(2..6));
    }
    let start: Vec<String> = line[..given].iter().map(|&it| name(it)).collect();
    let board = format!("size={size}&win_length={win_length}");
    // All out, it loses no game on 3x3 to a script, and so has none to remember.
    let pace = if size > 3 { FULL_PACE } else { EVEN_PACE };
    let game = visitor.start(&format!("{pace}&{board}&moves={}", start.join(" ")));
    loop {
        let record = visitor.record(&game);
        let moves = spots(&record);
        let page = visitor.get(&game);
        let mut count = |kind, is_true: bool, said: &str| {
            let (all, untrue) = counts.entry(kind).or_default();
            (*all, *untrue) = (*all + 1, *untrue + usize::from(!is_true));
            if !is_true {
                note("false", format!("{said} {record}"));
            }
        };
        if let Some(named) = page.attributes("#remark a", "href").pop() {
            let said = page.text("#remark p");
            let kind = if said.contains("turned") {
                "turned memory"
            } else {
                "memory"
            };
            count(
                kind,
                is_true_memory(&said, &moves, &visitor.record(&named), size),
                &said,
            );
        }
        if record["result"] != "playing" {
            if moves.len() > given + 1 {
                let said = trained(visitor, &game);
                count(
                    "after a game",
                    is_true_comment(&said, &moves, &record, partner),
                    &said,
                );
            }
            return (moves, record["result"] == "x");
        }
        let script = if size > 3 { CAREFUL } else { CASUAL };
        let next = match line.get(moves.len()) {
            Some(&next) if line.starts_with(&moves) => next,
            _ => script.choose(size, win_length, &moves, &mut partner.random),
        };
        visitor.play_all(&game, &name(next));
    }
}

fn spots(record: &Value) -> Vec<Spot> {
    let cells = record["moves"].as_array().unwrap();
    cells.iter().map(|it| spot(it.as_str().unwrap())).collect()
}

/// The cells that a remark names, in order.
fn cells_in(said: &str) -> Vec<Spot> {
    let words = said.split(|c: char| !c.is_ascii_alphanumeric());
    let is_cell =
        |word: &&str| word.starts_with(char::is_lowercase) && word.ends_with(char::is_numeric);
    words.filter(is_cell).map(spot).collect()
}

/// The named game was lost by the Rival, went through this position as it is said to be turned, and had
/// the move that is named.
fn is_true_memory(said: &str, moves: &[Spot], named: &Value, size: i32) -> bool {
    let (then, ply) = (spots(named), moves.len() - 1);
    let is_same_under = |symmetry: &u8| {
        let mut stones = then.iter().take(ply).enumerate();
        stones.all(|(at, &stone)| {
            let here = moves[..ply]
                .iter()
                .position(|&it| it == turned(stone, size, *symmetry));
            here.is_some_and(|here| here % 2 == at % 2)
        })
    };
    let first_fitting = SYMMETRIES.into_iter().find(is_same_under);
    let cells = cells_in(said);
    named["result"] == named["side"]
        && then.len() > ply
        && first_fitting.is_some_and(|symmetry| (symmetry != 0) == said.contains("turned"))
        && (cells.is_empty() || cells == [then[ply], moves[ply]])
}

/// The right side won, and a cell that is named was the one way to win before the loser's last move.
/// The name of a trick is left to the tests of `MotifFound`.
fn is_true_comment(said: &str, moves: &[Spot], record: &Value, partner: &Partner) -> bool {
    let winner = match said {
        _ if said.starts_with("Neither") => "draw",
        _ if said.starts_with("You beat")
            || said.starts_with("You got")
            || said.starts_with("I didn't") =>
        {
            "x"
        }
        _ => "o",
    };
    let before = &moves[..moves.len() - 2];
    let is_winners = |cell: &Spot| {
        before.iter().position(|it| it == cell).map(|at| at % 2) == Some(usize::from(winner == "o"))
    };
    let mut winning_cells: Vec<Spot> = Vec::new();
    for window in &partner.windows {
        let lacking: Vec<Spot> = window
            .iter()
            .copied()
            .filter(|it| !is_winners(it))
            .collect();
        if let [cell] = lacking[..]
            && !before.contains(&cell)
            && !winning_cells.contains(&cell)
        {
            winning_cells.push(cell);
        }
    }
    record["result"] == winner && (cells_in(said).is_empty() || cells_in(said) == winning_cells)
}
