mod formats;
mod lists;
mod round_trips;
mod words;

use std::fs;

use proptest::prelude::*;

use super::*;
use crate::{
    game::{IllegalMove, IllegalRecord, Mark},
    model::RuleSource,
    testing::{game, seeded},
};

fn read_all(text: &str) -> Result<Vec<Record>, ReadError> {
    read(text.as_bytes(), Chosen::default())
}

#[track_caller]
fn only(bytes: impl AsRef<[u8]>) -> Record {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    match read(bytes.as_ref(), Chosen::default()) {
        Ok(mut records) if records.len() == 1 => records.remove(0),
        Ok(records) => panic!("{} games in {shown}", records.len()),
        Err(fault) => panic!("{fault:?} in {shown}"),
    }
}

#[track_caller]
fn refusal(text: &str) -> ReadError {
    match read_all(text) {
        Ok(records) => panic!("{text} is read as {}", records[0].game.move_list()),
        Err(fault) => fault,
    }
}

fn samples() -> Vec<Vec<u8>> {
    files_in("tests/cases/records")
}

fn files_in(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap();
    let mut files: Vec<_> = entries
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect();
    files.sort();
    files
}

#[test]
fn every_sample_is_the_same_game_however_it_is_saved() {
    let expected = game(
        15,
        5,
        include_str!("../../../tests/cases/records/plain.txt"),
    );
    assert_eq!(samples().len(), 7);
    for sample in samples() {
        let text = String::from_utf8(sample.clone())
            .unwrap()
            .replace('\u{feff}', "");
        let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
            format!("{mark}{text}")
                .encode_utf16()
                .flat_map(unit)
                .collect::<Vec<u8>>()
        };
        let retyped = [
            text.to_uppercase(),
            text.to_lowercase(),
            text.replace('\n', "\n\n"),
            text.replace("\r\n", "\r"),
            format!("Final, table A1\n{text}"),
        ];
        let encoded = [
            sample,
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            format!("{text}\x1a").into_bytes(),
            [b"\xcf\xe0\xf0\xf2\xe8\xff\n", text.as_bytes()].concat(),
        ];
        let unmarked = read(&utf16("", u16::to_le_bytes), Chosen::default());
        assert_eq!(unmarked.unwrap_err().error, RecordError::NotText);
        for variant in retyped.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(only(&variant).game, expected, "{}", variant.escape_ascii());
        }
    }
}

#[test]
fn every_game_of_a_file_is_taken() {
    for text in [
        "1. h8 i9\n\n1. a1 a2",
        "1. h8 i9\n1. a1 2. a2",
        "h8 i9 0-1 a1 a2",
        "Game one\nh8 i9\n\nGame two\na1 a2",
        "1. h8 i9\nThe second\n1. a1 a2",
        "# inarow size=15 win_length=5\nh8 i9\n# inarow size=15 win_length=5\na1 a2",
        "[Black \"Ann\"]\n1. h8 i9\n[Black \"Bob\"]\n1. a1 a2",
        "gomocalc.com/#/h8i9\nhttps://www.playok.com/p/?g=gm+a1a2#2",
        "(;B[hh];W[ig])\nand\n(;B[ao];W[an])",
        "Piskvorky 15x15, 0:0, 0\n8,8\n9,7\nPiskvorky 15x15, 0:0, 0\n1,15\n1,14",
        r#"[{"moves": ["h8", "i9"]}, {"moves": ["a1", "a2"]}]"#,
    ] {
        let records = read_all(text).unwrap_or_else(|fault| panic!("{fault:?} in {text}"));
        let games: Vec<String> = records.iter().map(|it| it.game.move_list()).collect();
        assert_eq!(games, ["h8 i9", "a1 a2"], "{text}");
    }
}

#[test]
fn a_blank_line_after_a_win_parts_games_and_the_board_carries_over() {
    let won = "a1 b1 a2 b2 a3";
    let records = read_all(&format!("3x3\n{won}\n\n{won}\n\nb2 a1 c3 a3 1-0")).unwrap();
    let games: Vec<Game> = records.into_iter().map(|it| it.game).collect();
    assert_eq!(
        games,
        [won, won, "b2 a1 c3 a3"].map(|moves| game(3, 3, moves))
    );
    let records = read_all("Board 19x19\n1. s19 a1 *\n1. r18 a1").unwrap();
    assert_eq!(records[1].game, game(19, 5, "r18 a1"));
}

#[test]
fn a_file_may_hold_one_game_on_each_line() {
    let (won, open) = ("a1 b1 a2 b2 a3 b3 a4 b4 a5", "a1 c3 c4 c5");
    for lines in [
        [won, "h8 i9 j9 k9", won],
        [open, "a1 d3 d4 d5", open],
        [open, open, won],
    ] {
        let records = read_all(&lines.join("\n")).unwrap();
        let games: Vec<String> = records.iter().map(|it| it.game.move_list()).collect();
        assert_eq!(games, lines);
    }
    let last_resigned = read_all(&format!("{open}\n{open} resign")).unwrap();
    let outcomes: Vec<_> = last_resigned.iter().map(|it| it.outcome().name()).collect();
    assert_eq!(outcomes, ["playing", "o"]);
    assert_eq!(only("a1 b1 a2 b2\na3 b3 a4 b4\na5").game, game(15, 5, won));
}

#[test]
fn a_fault_in_a_later_game_refuses_the_file_and_says_which() {
    let fault = refusal("(;B[hh])\n(;B[aa])\n(;B[aa];W[aa])");
    assert_eq!((fault.games_before, fault.place.unwrap().line), (2, 3));
    let most = "(;B[hh])".repeat(MOST_GAMES);
    assert_eq!(read_all(&most).unwrap().len(), MOST_GAMES);
    assert_eq!(refusal(&(most + "(;)")).error, RecordError::TooManyGames);
}

#[test]
fn a_records_own_rules_come_before_assumed_ones() {
    let chosen = Chosen {
        size: Some(9),
        win_length: Some(4),
        rule: Some(crate::game::Rule::Caro),
    };
    for (text, size, win_length, rule) in [
        ("a1", 9, 4, "caro"),
        ("(;SZ[20]RU[Japanese];B[at])", 20, 4, "caro"),
        ("Board 19x19, K=6\nRule: exact\na1", 19, 6, "exact"),
        ("# Gomoku 19 × 19\na1", 19, 4, "caro"),
    ] {
        let rules = read_text(text, chosen).unwrap()[0].game.rules();
        let found = (rules.size(), rules.win_length(), rules.rule().name());
        assert_eq!(found, (size, win_length, rule), "{text}");
    }
}

#[test]
fn only_a_record_that_names_no_rule_may_play_on_past_an_overline() {
    let six = "c8 c3 d8 d3 e8 e3 g8 f3 h8 m12 f8";
    assert_eq!(only(six).origin.rule, RuleSource::Assumed);
    let played_on = only(format!("{six} g3"));
    assert_eq!(played_on.origin.rule, RuleSource::PlaysPastOverline);
    assert_eq!(played_on.game.rules().rule().name(), "exact");
    let named = refusal(&format!("# rule=freestyle\n{six} g3"));
    assert!(matches!(named.error, RecordError::Illegal(illegal, _) if illegal.number == 12));
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_its_cause() {
    use RecordError::*;
    let not_a_move = |number, text: &str| NotAMove {
        number,
        text: text.into(),
    };
    let illegal = |number, cell: &str, fault| {
        let cell = cell.parse().unwrap();
        Illegal(
            IllegalRecord {
                number,
                cell,
                fault,
            },
            crate::game::Rules::GOMOKU,
        )
    };
    let out_of_turn = |number, expected| OutOfTurn { number, expected };
    let off_board = OffBoard {
        number: 2,
        text: "16,1".into(),
        size: 15,
    };
    let not_square = |width, height| NotSquare { width, height };
    let uneven = UnevenSetup {
        crosses: 3,
        noughts: 1,
    };
    let late = illegal(10, "b5", IllegalMove::GameOver);
    for (text, error, line) in [
        ("h8 i9 h8", illegal(3, "h8", IllegalMove::Taken), 1),
        ("h8 p1", illegal(2, "p1", IllegalMove::OffBoard), 1),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5\nb5", late, 2),
        (
            "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,?,0\n7,7,0",
            not_a_move(2, "9,?,0"),
            3,
        ),
        ("Piskvorky 15x15, 0:0, 0\n8,8\n16,1", off_board, 3),
        ("Piskvorky 20x15, 0:0, 0\n8,8", not_square(20, 15), 1),
        ("(;SZ[15:9])", not_square(15, 9), 1),
        ("(;AB[aa:ab][cc]AW[dd])", uneven, 0),
        ("(;B[aa];AW[dd])", LateSetup { number: 2 }, 1),
        ("(;B[aa]\n;B[bb])", out_of_turn(2, Mark::O), 2),
        ("(;PL[W]AB[aa]AW[bb])", out_of_turn(3, Mark::X), 1),
        ("(;B[aa];W[];B[bb])", Pass { number: 2 }, 1),
        ("(;B[aa]\n;W[b", Broken, 2),
        ("(;B[aa]);W[bb])", Broken, 1),
        ("{\"size\": 3,\n\"moves\": [", Broken, 2),
        ("{\"moves\": []}\n{\"mov", Broken, 2),
        ("{\"moves\": [\"h8\",\n\"9\"]}", not_a_move(2, "9"), 2),
        (
            "{\"rule\": \"pente\", \"moves\": []}",
            UnknownRule("pente".into()),
            1,
        ),
        (&"(;".repeat(DEEPEST_NESTING + 1), TooDeep, 0),
        ("Start h8\ni9 j10", MoveInTitle("h8".into()), 1),
        ("hhh8 i9\nj10 k11", MoveInTitle("i9".into()), 1),
        ("hhh8\ni9\nj10", MoveInTitle("hhh8".into()), 1),
        ("(;GM[1]SZ[19];B[pd];W[dp])", OtherGame("GM[1]".into()), 1),
        ("(;GN[Final SZ[19];B[aa])", Swallowed("SZ[19]".into()), 1),
        (
            "(;GN[表\\]RU[Renju];B[aa])",
            Swallowed("RU[Renju]".into()),
            1,
        ),
        ("(;C[a;B[hh];W[aa])", Swallowed("B[hh]".into()), 1),
        ("h8 i9\nResult: great", UnknownResult("great".into()), 2),
        (
            "[GameType \"90,19\"] h8",
            UnknownRule("GameType 90,19".into()),
            1,
        ),
        ("a1 b2 c3 white -- d4 -- e5", Pass { number: 5 }, 1),
        (
            "[GameType \"61,15\"]\na1 b2 c3 -- d4",
            Pass { number: 4 },
            2,
        ),
        // Lines that are legal apart may still be one game with a slip.
        (
            "h8 i9 j10 k11\na1 a2 i9 a4",
            illegal(7, "i9", IllegalMove::Taken),
            2,
        ),
        ("Dear diary, nothing happened.", NoRecord, 0),
        ("", NoRecord, 0),
    ] {
        let fault = refusal(text);
        let found = (fault.error, fault.place.map_or(0, |place| place.line));
        assert_eq!(found, (error, line), "{text}");
    }
}

#[test]
fn a_megabyte_of_any_one_thing_ends_without_a_crash() {
    for (start, unit) in [
        ("", "("),
        ("(;", ";"),
        ("(;AB", "[aa:oo]"),
        ("(;", "A"),
        ("(;C[", "\u{fffd}]"),
        ("(;C[", "\\]"),
        ("{\"a\":", "["),
        ("", "a1"),
        ("", "\n"),
        ("", "{"),
        ("", "{\""),
        ("", "[a \""),
        ("", "k=\""),
        ("", "(;)"),
        ("", "a1*\n"),
        ("h8 i9 ", "1. "),
        ("", "gomocalc.com/#/h8 "),
        ("", "{\"moves\":[]}"),
        ("Piskvorky 9x9\n", "1,1\n"),
    ] {
        assert!(
            read_all(&format!("{start}{}", unit.repeat((1 << 20) / unit.len()))).is_err(),
            "{unit}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_input_makes_a_reader_panic_and_whatever_is_read_survives_a_round_trip(
        mut bytes in proptest::sample::select([samples(), files_in("tests/cases/imports")].concat()),
        edits in proptest::collection::vec((any::<usize>(), any::<u8>(), 0..4_usize), 0..12),
    ) {
        for (at, byte, removed) in edits {
            let at = at % (bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), [byte]);
        }
        for record in read(&bytes, Chosen::default()).unwrap_or_default() {
            prop_assert!(Game::from_moves(record.game.rules(), record.game.moves()).is_ok());
            let file = write(Format::Text, &record).unwrap();
            let copies = read(file.as_bytes(), Chosen::default()).unwrap();
            prop_assert_eq!(&copies[0].game, &record.game, "{}", file);
        }
    }
}
