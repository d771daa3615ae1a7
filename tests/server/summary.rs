use crate::support::{Server, Visitor};

const OPEN_THREE: &str = "h8 a1 i8 a5 j8 a9 k8 l8 g8";
const FOUR: &str = "h8 g8 i8 a1 j8 a5 k8 a9 l8";

/// A game that X wins, stored as though every move had been played.
fn played(server: &Server, visitor: &Visitor, side: &str, moves: &str) -> String {
    let game = visitor.start(&format!("opponent=easy&side={side}&moves={moves}"));
    server.count_as_played(&game);
    game
}

#[test]
fn the_summary_names_a_weakness_only_once_it_leads_and_links_to_its_puzzles() {
    let server = Server::start();
    let visitor = server.visitor();
    visitor.start(&format!("opponent=human&moves={FOUR}"));
    visitor.start(&format!("opponent=easy&side=o&moves={FOUR}"));
    let empty = visitor.get("/summary").text(".empty");
    assert!(empty.contains("Finish a game"));

    played(&server, &visitor, "x", FOUR);
    played(&server, &visitor, "o", FOUR);
    played(&server, &visitor, "o", OPEN_THREE);
    assert_eq!(visitor.get("/summary").text("#weakness"), "");

    let last = played(&server, &visitor, "o", OPEN_THREE);
    let summary = visitor.get("/summary");
    assert!(summary.text("#weakness").contains("Open three"));
    assert_eq!(summary.text(".losses b"), "2 games1 game");
    assert_eq!(summary.text(".losses small"), "");
    assert_eq!(summary.text("#sides tbody :is(th, td)"), "X100O003");
    let puzzles = visitor.get(&summary.attributes("#losses .primary", "href")[0]);
    assert_eq!(puzzles.text(".topics [aria-current]"), "Open three");
    assert_eq!(puzzles.text(".queue a").matches("in 2 moves").count(), 12);

    visitor.act(&last, "delete");
    assert_eq!(visitor.get("/summary").text("#weakness"), "");
    for page in ["/games", "/player", "/puzzles"] {
        let links = visitor.get(page).attributes("main a", "href");
        assert!(links.contains(&"/summary".into()), "{page}");
    }
}

#[test]
fn a_change_is_told_from_ten_games_on_and_only_when_all_are_looked_through() {
    let server = Server::start();
    let visitor = server.visitor();
    let earlier = [("o", OPEN_THREE); 5];
    let recent = [("o", OPEN_THREE), ("o", FOUR), ("o", FOUR)];
    for (side, moves) in [&earlier[..], &recent, &[("x", FOUR); 2]].concat() {
        played(&server, &visitor, side, moves);
    }
    let partial = visitor.get("/summary");
    assert!(partial.text("#waiting").contains("yet: 2"));
    assert_eq!(partial.text("#weakness, .losses small"), "");

    assert_eq!(
        visitor.get("/summary").text(".losses small"),
        "Rarer now: 1 in your last 5 games, 5 in the 5 before.\
         More common now: 2 in your last 5 games, 0 in the 5 before."
    );
}

#[test]
fn over_an_odd_number_of_games_the_two_parts_add_up_to_the_whole() {
    let server = Server::start();
    let visitor = server.visitor();
    played(&server, &visitor, "o", OPEN_THREE);
    for _ in 0..18 {
        played(&server, &visitor, "x", FOUR);
    }
    let summary = visitor.get("/summary");
    assert_eq!(summary.text(".losses b"), "1 game");
    assert_eq!(
        summary.text(".losses small"),
        "Rarer now: 0 in your last 9 games, 1 in the 10 before."
    );
}
