//! What people type.

use super::*;

#[test]
fn the_ways_people_type_give_the_same_moves() {
    for text in [
        "H8,I9,\tJ10",
        "1.h8 i9 2.j10",
        "1) h8\n2) i9\n3) j10",
        "1. h8 i9 3. j10",
        "0. h8\n1. i9\n2. j10",
        "1. h8 1... i9 2. j10 3.",
        "1 h8 2 i9 3 j10",
        "1.\nh8\ni9\n2.\nj10",
        "h8 i9\n2. j10",
        "no,x,o\n1,h8,i9\n2,j10,",
        "move;side;cell\n1;X;h8\n2;O;i9\n3;X;j10",
        "Moves: h8-i9-j10",
        "Move 1: h8\nMove 2: i9\nMove 3: j10",
        "Game 1: h8 -> i9 => j10",
        "* h8\n* i9\n* j10",
        "h8 / i9 -- j10",
        "Black h8 White i9 Black j10",
        "1. Х: Н8 О: і9\n2. Х: j10",
        "第1局\n１．黑Ｈ８，白Ｉ９\n２．黑Ｊ１０",
        "h8! {why not (;} i9?? (time trouble) j10 // hm",
        "h8 i9\n# k=3?\nj10",
        "[\"h8\", \"i9\", \"j10\"]",
        "My game\n{\"Moves\": [\"H8\", \"i9\", \"j10\"]}",
        "Piskvorky 15x15, 0:0, 0\n8,8\n9,7\n10,6\n1,Fastgame",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,0\n10,6,0\nA.zip\nB.zip\n-1\n1,2",
        "Piskvorky 15x15\nh8 i9 j10",
        "2026-12-25\n[Event \"club\"]\n1. h8 i9 2. j10 *",
        "25.12.2026 12:30\n1. Liga\nAnn - Bob 1-0\n1. h8 i9\n2. j10\n\nTo be continued",
        "(;SZ[15:15]AB[hh]AW[ig];Black[jf];W[])",
    ] {
        assert_eq!(only(text).game, game(15, 5, "h8 i9 j10"), "{text}");
    }
}

#[test]
fn rows_of_any_one_length_may_be_numbered() {
    let rows = "1. a1 a2 a3\n2. b1 b2 b3\n3. c1";
    assert_eq!(only(rows).game.moves().len(), 7);
}

#[test]
fn a_slip_is_refused_with_its_line_the_writers_number_and_the_place() {
    for (text, line, number, selected) in [
        ("1. h i9\n2. g7 i8", 1, Some(1), "h"),
        ("1. elo i9\n2. g7 i8", 1, Some(1), "elo"),
        ("h i9\ng7 i8", 1, None, "h"),
        ("h\ni9\ng7", 1, None, "h"),
        ("8\ni9\ng7", 1, Some(8), "8"),
        ("8h\ni9", 1, None, "8h"),
        ("1 i9 g7 i8", 1, Some(1), "1"),
        ("b i9 g7 i8", 1, None, "b"),
        ("h8 o g7 i8", 1, None, "o"),
        ("h8 i9 g7 i8 5 f6", 1, None, "5"),
        ("Партия 😀\nh8 ш9", 2, None, "ш9"),
        ("h8 i9\nj10 oops k11", 2, None, "oops"),
        ("h8 i9\n\noops\nj10 k11", 3, None, "oops"),
        ("h8 i9\n\noops k11", 3, None, "oops"),
        ("h8 (i9) j10", 1, None, "(i9)"),
        ("h8 {good i9 {bad} j10", 1, None, "{"),
        ("X: h8\nX: i9", 2, None, "X"),
        ("X: h8 h9 h10\nO: i9 i10", 1, None, "h9"),
        ("1. h8\n2. g7 i8", 1, Some(1), "1"),
        ("1. h8 i9\n2. g7\n3. a1 a2", 2, Some(2), "2"),
        ("1. h8 i9\n2. g7 --\n3. a1 a2", 2, Some(2), "2"),
        ("1. h8 i9 j10\n2. g7 i8", 1, Some(1), "1"),
        ("1. h8 i9\n3. g7 i8\n4. a1 a2", 2, Some(3), "3"),
        ("2. g7 i8\n3. a1 a2", 1, Some(2), "2"),
        ("1. h8 i9\n2. g7 i8\n1. a1 a2", 3, Some(1), "1"),
        ("1. h8 i9\n\n2. g7 i8\n\n1. a1 a2\n\n4. b1", 5, Some(1), "1"),
        ("1. h8 i9\n\n2. gee eye\n3. a1", 3, Some(2), "gee"),
        ("Club\r\n\r\n1. h8 i9\r\n2. g7 h8", 4, Some(2), "h8"),
    ] {
        let place = refusal(text).place.unwrap();
        let units: Vec<u16> = text.replace("\r\n", "\n").encode_utf16().collect();
        let found = String::from_utf16(&units[place.selection]).unwrap();
        assert_eq!(
            (place.line, place.number, &*found),
            (line, number, selected),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_move_that_loses_a_half_or_leaves_a_numbered_line_is_never_passed_over(
        (_, cells) in crate::testing::rules_and_shuffled_cells(15..=15, 5..=5),
        slip in 0..6_usize,
        kept in 0..3_usize,
        per_line in 1..=2_usize,
        is_numbered: bool,
        gap in proptest::sample::select(&["\n", "\n\n", " "]),
    ) {
        let mut moves: Vec<String> = cells[..8].iter().map(ToString::to_string).collect();
        let (column, row) = moves[slip].split_at(1);
        moves[slip] = [column, row, if is_numbered { "" } else { row }][kept].into();
        let number = |at: usize| if is_numbered { format!("{}. ", at + 1) } else { String::new() };
        let lines = moves.chunks(per_line).enumerate().map(|(at, line)| number(at) + &line.join(" "));
        let text = lines.collect::<Vec<_>>().join(gap);
        prop_assert!(read_all(&text).is_err(), "{}", text);
    }
}
