use std::fs;

use crate::support::Server;

#[test]
fn every_sample_file_imports_as_the_same_won_game() {
    let server = Server::start();
    let visitor = server.visitor();
    let expected = fs::read_to_string("tests/cases/records/plain.txt").unwrap();
    for entry in fs::read_dir("tests/cases/records").unwrap() {
        let game = visitor
            .upload(&[
                ("file", &fs::read(entry.unwrap().path()).unwrap()),
                ("text", b""),
                ("size", b""),
            ])
            .location();
        assert_eq!(visitor.moves(&game).join(" "), expected.trim());
        let record = visitor.record(&game);
        assert_eq!(record["result"], "x");
        assert_eq!(record["opponent"], "human");
    }
    assert_eq!(
        visitor
            .get("/games")
            .attributes(".thumbnail svg", "class")
            .len(),
        7
    );
}

#[test]
fn each_export_comes_back_with_its_rules_and_result() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=40&win_length=7&opponent=human&moves=a1 an40 ab3");
    visitor.act(&game, "resign").location();
    for format in ["json", "txt", "psq", "sgf"] {
        let copy = visitor
            .upload(&[(
                "text",
                visitor.get(&format!("{game}.{format}")).body.as_bytes(),
            )])
            .location();
        for field in ["size", "win_length", "moves", "result"] {
            assert_eq!(
                visitor.record(&copy)[field],
                visitor.record(&game)[field],
                "{format}"
            );
        }
    }
}

#[test]
fn sgf_says_where_it_stops_and_offers_the_others() {
    let server = Server::start();
    let game = server.visitor().start("size=53&opponent=human");
    let page = server.visitor().get(&format!("{game}.sgf"));
    page.assert_refused(422, "52×52");
    assert_eq!(
        page.attributes("a[download]", "href"),
        ["txt", "json", "psq"].map(|format| format!("{game}.{format}"))
    );
}

#[test]
fn an_unfinished_record_is_played_on_and_the_files_games_are_counted() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor
        .upload(&[("text", b"1. a1 b1 2. a2 b2\n\n1. c3"), ("size", b"3")])
        .location();
    assert!(visitor.get(&game).text("#remark").contains("2 games"));
    assert_eq!(visitor.history("").len(), 2);
    assert_eq!(visitor.review(&game)[1]["verdict"], "losing");
    visitor.play_all(&game, "a3");
    assert_eq!(visitor.review(&game).as_array().unwrap().len(), 5);
}

#[test]
fn a_refused_record_comes_back_as_text_with_its_cause() {
    let server = Server::start();
    let visitor = server.visitor();
    let page = visitor.upload(&[("text", b"h8\ni9 </textarea><b>")]);
    page.assert_refused(422, "Line 2. Move 3, “textarea”");
    assert_eq!(page.text("textarea"), "h8\ni9 </textarea><b>");
    visitor
        .upload(&[("file", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")])
        .assert_refused(422, "not a game record");
    visitor
        .upload(&[("file", "(;".repeat(200_000).as_bytes())])
        .assert_refused(422, "1000 deep");
    visitor
        .upload(&[("file", &vec![b' '; (1 << 20) + 1])])
        .assert_refused(413, "1 MiB");
    visitor.upload(&[]).assert_refused(422, "record is empty");
    assert!(visitor.history("").is_empty());
    let mut largest = b"h8".to_vec();
    largest.resize(1 << 20, b' ');
    assert_eq!(visitor.upload(&[("file", &largest)]).status, 303);
}

/// Pasted text must reach `notation::read_text`: as GB2312, this comment would swallow its bracket.
#[test]
fn a_pasted_record_is_not_decoded_by_the_charset_that_it_declares() {
    let server = Server::start();
    let visitor = server.visitor();
    let pasted = "(;CA[gb2312];B[hh]C[好];W[ig])";
    let game = visitor.upload(&[("text", pasted.as_bytes())]).location();
    assert_eq!(visitor.moves(&game), ["h8", "i9"]);
}

#[test]
fn every_case_imports_as_expected_or_is_refused() {
    let server = Server::start();
    let visitor = server.visitor();
    let table = fs::read_to_string("tests/cases/imports/expected.tsv").unwrap();
    for row in table.lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        let [name, size, rule, result, players, moves] = columns[..] else {
            panic!("{row}");
        };
        let file = fs::read(format!("tests/cases/imports/{name}")).unwrap();
        let answer = visitor.upload(&[("file", &file)]);
        if result == "refused" {
            assert_eq!(answer.status, 422, "{name}");
            assert!(answer.text("#fault").starts_with("Line "), "{name}");
            continue;
        }
        assert_eq!(answer.status, 303, "{name}: {}", answer.text("#fault"));
        let game = answer.location();
        let record = visitor.record(&game);
        assert_eq!(record["size"].to_string(), size, "{name}");
        assert_eq!(record["win_length"], 5, "{name}");
        assert!(rule == "any" || record["rule"] == rule, "{name}");
        assert_eq!(record["result"], result, "{name}");
        let names = ["x", "o"].map(|side| record["players"][side].as_str().unwrap_or(""));
        assert_eq!(names.join("|").trim_matches('|'), players, "{name}");
        assert_eq!(visitor.moves(&game).join(" "), moves, "{name}");
    }
}

#[test]
fn a_slip_is_named_by_the_writers_line_and_selected_in_the_text() {
    let server = Server::start();
    let visitor = server.visitor();
    let start = "1. a1 b2\n2. a3 b4\n3. a5 b6\n";
    for (text, words, selection) in [
        (
            "1. h i9\n2. g7 i8".into(),
            "Line 1. The move “h” cannot",
            "3 4",
        ),
        (
            format!("{start}4. c1\n5. d1 d2"),
            "Line 4. This number has one move",
            "27 28",
        ),
        (
            format!("{start}5. c1 c2"),
            "Line 5 as numbered (row 4 of the text). The number 5",
            "27 28",
        ),
        (
            format!("{start}4. 7 c2"),
            "Line 4. The move “7” cannot",
            "30 31",
        ),
        (
            format!("{start}1. c1 c2"),
            "The number 1 is out of order: 4 should",
            "27 28",
        ),
        (
            format!("{start}\n4. cee one"),
            "Line 4 as numbered (row 5",
            "31 34",
        ),
        (
            format!("Club\n{start}4. c1 b4"),
            "Line 4 as numbered (row 5 of the text). The move b4 repeats",
            "38 40",
        ),
    ] {
        for field in ["text", "file"] {
            let page = visitor.upload(&[(field, text.as_bytes())]);
            page.assert_refused(422, words);
            assert_eq!(page.text("textarea"), text);
            assert_eq!(
                page.attributes("textarea", "data-select"),
                [selection],
                "{text}"
            );
        }
    }
    assert!(visitor.history("").is_empty());
}

#[test]
fn a_corrected_file_replaces_the_text_of_the_refused_one() {
    let server = Server::start();
    let visitor = server.visitor();
    let page = visitor.upload(&[("file", b"h8 9")]);
    assert_eq!(
        page.attributes(".import [name=from_file]", "value"),
        ["yes"]
    );
    let again = visitor.upload(&[("file", b"h8 i9"), ("text", b"h8 9"), ("from_file", b"yes")]);
    assert_eq!(visitor.moves(&again.location()), ["h8", "i9"]);
}

#[test]
fn what_cannot_be_read_is_refused_by_name_and_a_file_is_taken_whole_or_not_at_all() {
    let server = Server::start();
    let visitor = server.visitor();
    let too_many = "(;B[hh])".repeat(1001);
    let files: [(&[u8], &str); 6] = [
        (b"<database><games><move>h8</move>", "RenjuNet"),
        (b"\x02\x70\x71", ".pos"),
        (b"one\ntwo\n9,9,0\n", ".rec"),
        (b"https://www.playok.com/p/?g=gm1234", "only the number"),
        (b"(;B[hh])\n(;B[hh];W[hh])", "game 2 in the file. Line 2."),
        (too_many.as_bytes(), "more than 1000 games"),
    ];
    for (file, words) in files {
        visitor.upload(&[("file", file)]).assert_refused(422, words);
    }
    assert!(visitor.history("").is_empty());
}

#[test]
fn the_page_says_which_sizes_piskvork_takes() {
    let server = Server::start();
    let visitor = server.visitor();
    for (size, is_said) in [(5, true), (6, false), (80, false), (81, true)] {
        let game = visitor.start(&format!("size={size}&opponent=human"));
        let page = visitor.get(&format!("{game}/delete"));
        assert_eq!(page.body.contains("from 6×6 to 80×80"), is_said, "{size}");
    }
}
