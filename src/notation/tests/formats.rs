//! What other programs write.

use base64::{Engine, engine::general_purpose::URL_SAFE};

use super::*;

/// The names as `X|O`, the date, the rule and the result.
fn facts(bytes: impl AsRef<[u8]>) -> String {
    let record = only(bytes);
    let [x, o] = Mark::BOTH.map(|mark| record.names.text(mark));
    let date = record
        .origin
        .date
        .map_or("-".into(), |date| date.to_string());
    let rule = record.game.rules().rule().name();
    format!("{x}|{o} {date} {rule} {}", record.outcome().name())
}

fn playok(turns: &str) -> String {
    let tags = "[Date \"2026.03.14\"]\n[Black \"ann\"]\n[White \"bob\"]\n[Result \"1-0\"]";
    format!("{tags}\n[GameType \"61,15\"]\n\n{turns} 1-0\n")
}

#[test]
fn names_date_rule_and_result_are_kept() {
    for (text, expected) in [
        (
            "(;PB[Ann]PW[B\\]ob]DT[2026-03-14]RU[RIF]RE[W+T];B[hh])",
            "Ann|B]ob 2026-03-14 renju o",
        ),
        (
            "(;DT[1996]RE[Draw]RU[Gomoku];B[hh])",
            "| 1996 freestyle draw",
        ),
        (
            "(;RE[?]PB[abcdefghijklmnopqrstuvwxyz])",
            "abcdefghijklmnopqrstuvw…| - freestyle playing",
        ),
        (
            "(;GC[inarow size=15 ru\\\nle=caro resigned=x];B[hh])",
            "| - caro o",
        ),
        (
            "Club, 14.03.2026\nX: Ann\nO: Bob\nh8 i9\nResult: ½–½",
            "Ann|Bob 2026-03-14 freestyle draw",
        ),
        (
            r#"{"moves": ["h8"], "result": "draw", "Players": {"X": "Ann"}}"#,
            "Ann| - freestyle draw",
        ),
        (
            "Piskvorky 15x15, 11:11, 1\n8,8,0\nA.zip\nB.zip\n-1\n1,Renju",
            "B.zip|A.zip - renju playing",
        ),
        (
            "Piskvorky 15x15, 0:0, 0\n8,8,0\nhomo-1\nhomo-2\n1",
            "| - freestyle playing",
        ),
        // As the first release wrote it.
        (
            "Piskvorky 15x15, 11:11, 0\n8,8,0\ninarow size=15 win_length=5 resigned=o\ninarow\n-1",
            "| - freestyle x",
        ),
    ] {
        assert_eq!(facts(text), expected, "{text}");
    }
}

#[test]
fn playoks_names_and_result_follow_the_seats_through_a_swap() {
    let kept = "ann|bob 2026-03-14 exact x";
    let swapped = "bob|ann 2026-03-14 exact o";
    for (turns, expected) in [
        ("1. a1 b2 2. c3 white 3. -- d4", kept),
        ("1. a1 b2 2. c3 white", kept),
        ("1. a1 b2 2. c3 black", swapped),
        ("1. a1 b2 2. c3 black\n3. d4", swapped),
        ("1. a1 b2 2. c3 d4 3. e5 -- 4. white f6", kept),
        ("1. a1 b2 2. c3 d4 3. e5 --\n4. white -- 5. f6", swapped),
        ("1. a1 b2 2. c3 white 3. -- d4 4. -- --", kept),
        ("", kept),
    ] {
        assert_eq!(facts(playok(turns)), expected, "{turns}");
    }
}

#[test]
fn a_link_is_read_as_text() {
    let record = playok("1. a1 b2 2. c3 black 3. d4");
    let link = format!(
        "https://www.playok.com/p/?g=gm.{}#3",
        URL_SAFE.encode(&record)
    );
    assert_eq!(only(link), only(record));
    for text in [
        "Look: <https://www.gomocalc.com/#/h8i9j10>",
        "playok.com/p/?g=gm%2Bh8i9j10",
        "From https://www.playok.com/p/?g=gm123\nh8 i9 j10",
    ] {
        assert_eq!(only(text).game.move_list(), "h8 i9 j10", "{text}");
    }
    assert_eq!(facts("playok.com/p/?g=gm+h8i9"), "| - exact playing");
    let garbled = refusal("https://gomocalc.com/#/h8ij10k");
    assert!(matches!(garbled.error, RecordError::NotAMove { .. }));
}

#[test]
fn renlibs_main_line_passes_comments_labels_and_marks() {
    let header = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    let root = b"\x00\x08abc\0";
    let labelled = b"\x78\x09\x00\x01ab\0\0A\0";
    let mark = b"\x11\xc2";
    let file = [&header[..], root, labelled, mark, b"\x69\xc0\x01\x40"].concat();
    assert_eq!(only(&file).game, game(15, 5, "h8 i9"));
    let cut = read(&file[..file.len() - 3], Chosen::default());
    assert_eq!(cut.unwrap_err().error, RecordError::Broken);
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let files: [(&[u8], Foreign); 4] = [
        (
            b"<?xml version=\"1.0\"?>\n<database><move>h8 i9</move>",
            Foreign::RenjuNet,
        ),
        (b"\x03\x70\x37\x80", Foreign::Pos),
        (
            b"one.exe\r\ntwo.exe\r\n9,9,0\r\n10,10,31\r\n0\r\n",
            Foreign::Rec,
        ),
        (
            b"https://www.playok.com/p/?g=gm123456#38",
            Foreign::PlayOkNumber,
        ),
    ];
    for (file, format) in files {
        let fault = read(file, Chosen::default()).unwrap_err();
        assert_eq!(fault.error, RecordError::Foreign(format));
    }
}

#[test]
fn piskvork_finds_two_people_after_the_moves() {
    let file = write(Format::Psq, &only("X: Ann\nO: Bob\nh8")).unwrap();
    let lines: Vec<&str> = file.lines().collect();
    assert_eq!(lines[..2], ["Piskvorky 15x15, 0:0, 0", "8,8,0"]);
    assert!(lines[2..4].iter().all(|name| name.starts_with("homo-")));
}

#[test]
fn the_bytes_choose_the_encoding_whatever_the_label_says() {
    for (encoding, names) in [
        (encoding_rs::UTF_8, "甲先生|乙女士"),
        (encoding_rs::GBK, "甲先生|乙女士"),
        (encoding_rs::WINDOWS_1251, "Иван Петров|Мария Сидорова"),
        // The first name ends in a byte that reads as a backslash.
        (encoding_rs::SHIFT_JIS, "にほんの代表|なかむら しげる"),
    ] {
        for label in ["", "CA[gb2312]", "CA[UTF-8]", "CA[nonsense]"] {
            let (x, o) = names.split_once('|').unwrap();
            let text = format!("(;{label}PB[{x}]SZ[19]PW[{o}];B[jj])");
            let (file, _, _) = encoding.encode(&text);
            assert_eq!(only(&file).game, game(19, 5, "j10"), "{text}");
            assert_eq!(facts(&file), format!("{names} - freestyle playing"));
        }
    }
}

#[test]
fn a_comment_may_quote_sgf() {
    for comment in [
        "[Иван\\];W[aa\\]",
        "a backslash \\\\",
        "try SZ[9\\] or [this",
    ] {
        let file = format!("(;B[hh]C[{comment}];W[ig])");
        assert_eq!(only(&file).game, game(15, 5, "h8 i9"), "{file}");
    }
}

#[test]
fn a_go_editors_record_is_taken_if_it_ends_in_five_or_a_rule_is_chosen() {
    let five = "(;GM[1]RU[Japanese];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])";
    assert_eq!(only(five).origin.rule, RuleSource::Assumed);
    let chosen = Chosen {
        rule: Some(crate::game::Rule::Renju),
        ..Chosen::default()
    };
    let record = &read_text("(;GM[1]RU[Chinese];B[hh])", chosen).unwrap()[0];
    assert_eq!(record.game.rules().rule().name(), "renju");
}

#[test]
fn text_is_not_decoded_again_by_the_charset_that_it_declares() {
    let pasted = "(;CA[gb2312];B[hh]C[好];W[ig])";
    let record = &read_text(pasted, Chosen::default()).unwrap()[0];
    assert_eq!(record.game, game(15, 5, "h8 i9"));
}
