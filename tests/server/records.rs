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
fn an_unfinished_record_is_played_on_and_a_second_game_is_mentioned() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor
        .upload(&[("text", b"1. a1 b1 2. a2 b2\n1. c3"), ("size", b"3")])
        .location();
    assert!(visitor.get(&game).text("#remark").contains("several games"));
    assert_eq!(visitor.review(&game)[1]["verdict"], "losing");
    visitor.play_all(&game, "a3");
    assert_eq!(visitor.review(&game).as_array().unwrap().len(), 5);
}

#[test]
fn a_refused_record_comes_back_as_text_with_its_cause() {
    let server = Server::start();
    let visitor = server.visitor();
    let page = visitor.upload(&[("text", b"h8\ni9 </textarea><b>")]);
    page.assert_refused(422, "Line 2: move 3, “</textarea><b>”");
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
