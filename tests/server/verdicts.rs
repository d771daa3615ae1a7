//! A second try is held to the review's own test, and a stored review to no clock.

use std::{thread, time::Duration};

use crate::support::{Answer, Server, Visitor};

/// O's three on g8–i8 can be blocked at f8 or j8, and the position is its own mirror image.
const SYMMETRIC: &str = "h9 h8 h7 g8 h10 i8 h3 f8 e8 j8";

fn verdict(page: &Answer) -> String {
    page.attributes("[data-answer]", "data-answer").concat()
}

fn reviewed(visitor: &Visitor, form: &str) -> String {
    let game = visitor.start(&format!("opponent=human&{form}"));
    visitor.review(&game);
    game
}

#[test]
fn mirror_images_get_one_answer_and_the_hints_lead_to_a_right_move() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = reviewed(&visitor, &format!("moves={SYMMETRIC}"));
    let tried = |cell: &str| visitor.get(&format!("{game}/retry?ply=7&cell={cell}"));
    assert_eq!(["f8", "j8"].map(|cell| verdict(&tried(cell))), ["right"; 2]);
    let [left, right] = ["e8", "k8"].map(tried);
    assert_eq!([verdict(&left), verdict(&right)], ["wrong"; 2]);
    assert!(left.stones().contains(&"j8".into()) && right.stones().contains(&"f8".into()));

    let hinted = visitor.get(&format!("{game}/retry?ply=7&hint=2"));
    let better = visitor.review(&game)[6]["better"].take();
    let marked = hinted.attributes(".annotation", "data-at");
    assert!(marked.contains(&better.as_str().unwrap().into()));
    // Only one cell of the line itself is marked, since another end may lose.
    assert_eq!(marked.iter().filter(|cell| &cell[1..] == "8").count(), 1);
}

#[test]
fn a_block_that_passes_the_reviews_test_is_right_though_the_review_named_the_other() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = reviewed(&visitor, "moves=h8 a1 i8 h9 j8 o15 k8 l8 g8");
    let review = visitor.review(&game);
    let better = review[5]["better"].as_str().unwrap_or("g8");
    let answers = ["g8", "k8", better]
        .map(|cell| verdict(&visitor.get(&format!("{game}/retry?ply=6&cell={cell}"))));
    assert_eq!(answers, ["right"; 3]);
}

#[test]
fn a_foul_is_the_losing_move() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = reviewed(&visitor, "rule=renju&moves=f8 a1 g8 a5 h9 a9 h10 a13 h8");
    let last = visitor.review(&game)[8].take();
    assert_eq!([&last["verdict"], &last["reason"]], ["losing", "foul"]);
    let page = visitor.get(&format!("{game}/review?ply=9"));
    let told = page.text("#status");
    assert_eq!(told.matches("h8 makes two open threes").count(), 1);
    assert!(page.text("#turning-point").contains("9. h8"));
    let better = last["better"].as_str().unwrap();
    assert_eq!(
        verdict(&visitor.get(&format!("{game}/retry?ply=9&cell={better}"))),
        "right"
    );
}

#[test]
fn a_review_is_the_same_after_the_process_has_slept() {
    let server = Server::start();
    let visitor = server.visitor();
    let [idle, slept] =
        [(); 2].map(|()| visitor.start(&format!("opponent=human&moves={SYMMETRIC}")));
    let expected = visitor.review(&idle);
    visitor.get(&format!("{slept}/review.json"));
    server.send_signal("STOP");
    thread::sleep(Duration::from_secs(31));
    server.send_signal("CONT");
    assert_eq!(visitor.review(&slept), expected);
    assert!(
        !visitor
            .get(&format!("{slept}/review"))
            .body
            .contains("skimmed")
    );
}
