//! Rules and results, as records name them.

use super::*;
use crate::model::Settlement::{self, *};

#[test]
fn a_rule_is_the_one_that_its_name_or_number_means_or_is_refused_by_name() {
    let rule_of = |name: &str| {
        let records = read_all(&format!("(;RU[{name}];B[hh])"));
        records.map(|records| {
            (
                records[0].game.rules().rule().name(),
                records[0].origin.rule,
            )
        })
    };
    for (rule, names) in [
        ("freestyle", "0|Free-style|Freestyle Gomoku|无禁手"),
        ("exact", "1|Standard|Gomoku, exactly five|standard swap2"),
        (
            "renju",
            "4|RIF|Taraguchi-10|Soosõrv-8|SOOSYRV|Yamaguchi rule|Sakata|Рэндзю",
        ),
        ("caro", "8|Caro"),
        ("exact-caro", "9|Standard Caro|exact-caro"),
    ] {
        for name in names.split('|') {
            assert_eq!(rule_of(name), Ok((rule, RuleSource::Named)), "{name}");
        }
    }
    for name in ["", "Gomoku", "Swap2", "Five in a row"] {
        assert_eq!(
            rule_of(name),
            Ok(("freestyle", RuleSource::Assumed)),
            "{name}"
        );
    }
    for name in [
        "2",
        "renjuu",
        "Japanese",
        "not renju",
        "Renju caro",
        "Connect6",
    ] {
        assert_eq!(
            rule_of(name).unwrap_err().error,
            RecordError::UnknownRule(name.into())
        );
    }
    for text in [
        "Renju\nh8",
        "Opening rule: Yamaguchi\nh8",
        "[Rules \"RIF\"] h8",
    ] {
        assert_eq!(only(text).game.rules().rule().name(), "renju", "{text}");
    }
}

#[test]
fn a_result_in_words_is_the_same_in_a_field_and_under_the_moves() {
    let results: [(Settlement, &str); 5] = [
        (
            Stated(Some(Mark::O)),
            "White wins|BLACK LOST|Победа белых|白胜|黑负",
        ),
        (Stated(Some(Mark::X)), "X won|Выиграли крестики|黑棋胜"),
        (
            Resigned(Mark::X),
            "Black resigns|White wins by resignation|Чёрные сдались|白中盘胜",
        ),
        (
            OutOfTime(Mark::O),
            "Black won on time|White lost on time|白超时负",
        ),
        (Stated(None), "Draw|Ничья|和棋"),
    ];
    for (result, phrases) in results {
        for words in phrases.split('|') {
            for text in [
                format!("(;RE[{words}];B[hh])"),
                format!("Result: {words}\nh8 i9"),
                format!("h8 i9\nFinal result: {words}"),
                format!("1. h8 i9\n\n{words}"),
            ] {
                assert_eq!(only(&text).settlement, Some(result), "{text}");
            }
        }
    }
    assert_eq!(only("h8 i9\n\nWhite could have won").settlement, None);
}

#[test]
fn resign_in_the_place_of_a_move_ends_the_game_for_the_side_to_move() {
    for text in [
        "h8 i9 j9 resign",
        "h8\ni9\nj9\nResigns",
        "1. h8 i9 2. j9 resign 1-0",
        "h8 i9 j9 сдался",
    ] {
        assert_eq!(only(text).settlement, Some(Resigned(Mark::O)), "{text}");
    }
}

#[test]
fn a_title_may_name_a_cell_where_that_cannot_be_a_move() {
    for text in [
        "Table A1\nh8 i9",
        "Opening D4\n1. h8 i9",
        "# Start a1\nh8 i9",
        "Cup U12\nh8 i9",
        "Game2\nh8 i9",
    ] {
        assert_eq!(only(text).game, game(15, 5, "h8 i9"), "{text}");
    }
}

#[test]
fn whatever_a_record_leaves_out_is_marked_as_assumed() {
    let assumed = |text: &str| {
        let origin = only(text).origin;
        [
            origin.is_size_assumed,
            origin.is_win_length_assumed,
            origin.rule == RuleSource::Assumed,
        ]
    };
    assert_eq!(assumed("h8"), [true; 3]);
    assert_eq!(assumed("Piskvorky 15x15, 0:0, 0\n8,8"), [false, true, true]);
    assert_eq!(assumed("(;RU[Renju];B[hh])"), [true, false, false]);
    assert_eq!(
        assumed("# inarow size=9 win_length=4 rule=caro\na1"),
        [false; 3]
    );
}
