use std::fs;

use jiff::Timestamp;
use proptest::prelude::*;

use super::*;
use crate::{
    game::IllegalMove,
    model::SeatedGame,
    testing::{game, rules_and_shuffled_cells, seeded},
};

fn read_str(text: &str) -> Result<Record, RecordError> {
    read(text.as_bytes(), Assumed::default())
}

fn samples() -> Vec<Vec<u8>> {
    fs::read_dir("tests/cases/records")
        .unwrap()
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect()
}

#[test]
fn every_sample_is_the_same_game_however_it_is_saved() {
    let expected = game(15, 5, include_str!("../../tests/cases/records/plain.txt"));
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
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
            format!("{text}\x1a").into_bytes(),
            [b"\xcf\xe0\xf0\xf2\xe8\xff\n", text.as_bytes()].concat(),
        ];
        for variant in retyped.map(String::into_bytes).into_iter().chain(encoded) {
            let record =
                read(&variant, Assumed::default()).map(|record| (record.game, record.has_more));
            assert_eq!(
                record,
                Ok((expected.clone(), false)),
                "{}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn the_ways_people_type_give_the_same_moves() {
    for text in [
        "H8,I9,\tJ10",
        "1.h8 i9 2.j10",
        "1) h8\n2) i9\n3) j10",
        "no,x,o\n1,h8,i9\n2,j10,",
        "Moves: h8-i9-j10",
        "h8! {why not} i9?? j10 // hm",
        "[\"h8\", \"i9\", \"j10\"]",
        "My game\n{\"Moves\": [\"H8\", \"i9\", \"j10\"]}",
        "Piskvorky 15x15, 0:0, 0\n8,8\n9,7\n10,6\n1,Fastgame",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,0\n10,6,0\nA.zip\nB.zip\n-1\n1,2",
        "2026-12-25\n[Event \"club\"]\n1. h8 i9 2. j10 *",
        "(;SZ[15:15]AB[hh]AW[ig];Black[jf];W[])",
    ] {
        assert_eq!(
            read_str(text).map(|record| record.game),
            Ok(game(15, 5, "h8 i9 j10")),
            "{text}"
        );
    }
}

#[test]
fn a_second_byte_that_looks_like_a_backslash_swallows_no_move() {
    let record = read(b"(;CA[UTF-8];B[hh]C[\x95\x5c];W[ig])", Assumed::default()).unwrap();
    assert_eq!(record.game, game(15, 5, "h8 i9"));
}

#[test]
fn a_comment_in_any_charset_ends_where_it_should() {
    let comments: [(&str, &[u8]); 14] = [
        ("CA[Shift_JIS]", b"\x95\x5c"),
        ("ca[gb2312]", b"\x83\x5d \x83\x5d;W[aa\\]"),
        ("CA[windows-1251]", b"[\xc8\xe2\xe0\xed\\];W[aa\\]"),
        ("CA[UTF-16]", b"plain"),
        ("CA[ISO-2022-KR]", b"plain"),
        ("CA[nonsense]", b"plain"),
        ("", "[Иван\\];W[aa\\]".as_bytes()),
        ("", b"a backslash \\\\"),
        // Undeclared: Shift JIS, with second bytes that look like `\` and `]`, and Latin-1.
        ("", b"\x8f\xd0\x95\x5c"),
        ("", b"\x95\x5c\x5c"),
        ("", b"\x83\x5d"),
        ("", b"(\x83\x5d) \x83\x5d\x83\x8d"),
        ("", b"caf\xe9"),
        ("", b"[Ren\xe9\\]: hi [Zo\xeb\\] hello"),
    ];
    for (declaration, comment) in comments {
        let opening = format!("(;{declaration};B[hh]C[");
        let file = [opening.as_bytes(), comment, b"];W[ig])"].concat();
        let found = read(&file, Assumed::default()).map(|record| record.game);
        assert_eq!(found, Ok(game(15, 5, "h8 i9")), "{}", file.escape_ascii());
    }
}

#[test]
fn text_is_not_decoded_again_by_the_charset_that_it_declares() {
    let pasted = "(;CA[gb2312];B[hh]C[好];W[ig])";
    let record = read_text(pasted, Assumed::default()).unwrap();
    assert_eq!(record.game, game(15, 5, "h8 i9"));
}

#[test]
fn of_several_games_the_first_is_taken_and_that_is_said() {
    for text in [
        "1. h8 i9\n1. a1 a2",
        "h8 i9 0-1 a1 a2",
        "Game one\nh8 i9\n\nGame two\na1 a2",
        "(;B[hh];W[ig])(;B[aa])",
        "Piskvorky 15x15, 0:0, 0\n8,8\n9,7\nPiskvorky 15x15, 0:0, 0\n1,1",
        r#"[{"moves": ["h8", "i9"]}, {"moves": []}]"#,
    ] {
        assert_eq!(
            read_str(text).map(|record| (record.game, record.has_more)),
            Ok((game(15, 5, "h8 i9"), true)),
            "{text}"
        );
    }
}

#[test]
fn a_records_own_rules_come_before_assumed_ones() {
    let assumed = Assumed {
        size: Some(9),
        win_length: Some(4),
    };
    assert_eq!(read(b"a1", assumed).unwrap().game, game(9, 4, "a1"));
    assert_eq!(
        read(b"(;SZ[20];B[at])", assumed).unwrap().game,
        game(20, 4, "a1")
    );
    assert_eq!(
        read(b"Board 19x19, K=6\na1", assumed).unwrap().game,
        game(19, 6, "a1")
    );
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_its_place() {
    use RecordError::{
        Broken, Illegal, LateSetup, NoRecord, NotAMove, NotSquare, OffBoard, OutOfTurn, Pass,
        TooDeep, UnevenSetup,
    };
    let not_a_move = |line, number, text: &str| NotAMove {
        line,
        number,
        text: text.into(),
    };
    let illegal = |number, cell: &str, fault| {
        Illegal(
            IllegalRecord {
                number,
                cell: cell.parse().unwrap(),
                fault,
            },
            Rules::GOMOKU,
        )
    };
    for (text, error) in [
        ("h8 i9 h8", illegal(3, "h8", IllegalMove::Taken)),
        ("h8 p1", illegal(2, "p1", IllegalMove::OffBoard)),
        (
            "a1 b1 a2 b2 a3 b3 a4 b4 a5\nb5",
            illegal(10, "b5", IllegalMove::GameOver),
        ),
        ("h8 i9\nj10 oops k11", not_a_move(2, 4, "oops")),
        ("h8 9 j10", not_a_move(1, 2, "9")),
        ("8h\ni9", not_a_move(1, 1, "8h")),
        ("е8 с9\nj10", not_a_move(1, 1, "е8")),
        (
            "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,?,0\n7,7,0",
            not_a_move(3, 2, "9,?,0"),
        ),
        (
            "Piskvorky 15x15, 0:0, 0\n8,8\n16,1",
            OffBoard {
                number: 2,
                text: "16,1".into(),
                size: 15,
            },
        ),
        (
            "Piskvorky 20x15, 0:0, 0\n8,8",
            NotSquare {
                width: 20,
                height: 15,
            },
        ),
        (
            "(;SZ[15:9])",
            NotSquare {
                width: 15,
                height: 9,
            },
        ),
        (
            "(;AB[aa:ab][cc]AW[dd])",
            UnevenSetup {
                crosses: 3,
                noughts: 1,
            },
        ),
        ("(;B[aa];AW[dd])", LateSetup { number: 2 }),
        (
            "(;B[aa];B[bb])",
            OutOfTurn {
                number: 2,
                expected: Mark::O,
            },
        ),
        ("(;B[aa];W[];B[bb])", Pass { number: 2 }),
        ("(;B[aa]\n;W[b", Broken { line: 2 }),
        ("{\"size\": 3,\n\"moves\": [", Broken { line: 2 }),
        (&"(;".repeat(DEEPEST_NESTING + 1), TooDeep),
        ("Dear diary, nothing happened.", NoRecord),
        ("", NoRecord),
    ] {
        assert_eq!(read_str(text), Err(error), "{text}");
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
        ("Piskvorky 9x9\n", "1,1\n"),
    ] {
        assert!(
            read_str(&format!("{start}{}", unit.repeat((1 << 20) / unit.len()))).is_err(),
            "{unit}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_format_comes_back_unchanged(
        (rules, cells) in prop_oneof![rules_and_shuffled_cells(3..=9, 3..=9), rules_and_shuffled_cells(10..=60, 3..=60)],
        length in 0..90_usize,
        settlement in proptest::option::of(proptest::sample::select(&[Settlement::Resigned(Mark::X), Settlement::Resigned(Mark::O), Settlement::DrawAgreed])),
    ) {
        let mut game = Game::new(rules);
        for cell in cells.into_iter().take(length) {
            _ = game.play(cell);
        }
        let settlement = settlement.filter(|_| game.outcome() == Outcome::Playing);
        let seated = SeatedGame::import(&"ann".into(), game.clone(), settlement, Timestamp::UNIX_EPOCH);
        let json = serde_json::to_string(&JsonRecord::from(&seated)).ok();
        let files = [Format::Text, Format::Psq, Format::Sgf].map(|format| write(format, &game, settlement));
        prop_assert_eq!(files[2].is_some(), rules.size() <= 52);
        for file in files.into_iter().chain([json]).flatten() {
            prop_assert_eq!(read_str(&file), Ok(Record { game: game.clone(), settlement, has_more: false }), "{}", file);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_input_makes_a_reader_panic(sample in 0..9_usize, edits in proptest::collection::vec((any::<usize>(), any::<u8>(), 0..4_usize), 0..12)) {
        let mut files = samples();
        files.sort();
        files.extend([br#"{"size": 3, "win_length": 3, "moves": ["a1", "b2"], "result": "x"}"#.to_vec(), Vec::new()]);
        let mut bytes = files.swap_remove(sample);
        for (at, byte, removed) in edits {
            let at = at % (bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), [byte]);
        }
        if let Ok(record) = read(&bytes, Assumed::default()) {
            prop_assert!(Game::from_moves(record.game.rules(), record.game.moves()).is_ok());
        }
    }
}
