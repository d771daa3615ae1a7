//! The illustrated explanation of each rule and opening.

use super::diagram::Diagram;
use crate::{
    game::{Cell, FoulKind, Game, Rule, Rules},
    model::Opening,
    notation,
    web::{i18n::Phrase, views::page::Page},
};

const PICTURE_SIDE: u8 = 7;

/// A position, and the cells in it that the text is about. Stones far from those are cut off.
struct Picture {
    rule: Rule,
    moves: &'static str,
    marked: &'static str,
}

const TOO_LONG: Picture = Picture {
    rule: Rule::Exact,
    moves: "f8 g9 g8 h7 h8 i9 j8 j7 k8 h10 i8",
    marked: "f8 g8 h8 i8 j8 k8",
};
const ENCLOSED: Picture = Picture {
    rule: Rule::Caro,
    moves: "f8 e8 g8 k8 h8 h9 i8 g7 j8",
    marked: "e8 k8",
};
const FOULS: [(FoulKind, Picture); 3] = [
    (FoulKind::DoubleThree, foul("g8 a1 i8 a3 h9 a5 h7 a7")),
    (
        FoulKind::DoubleFour,
        foul("f8 a1 g8 a3 i8 a5 h9 a7 h7 a9 h6 a11"),
    ),
    (FoulKind::Overline, foul("e8 a1 f8 a3 g8 a5 i8 a7 j8 a9")),
];
const BALANCED: Picture = opening("h8 i9 j7 g9", "");
const THREE_STONES: Picture = opening("h8 i9 j6", "");
const FIVE_STONES: Picture = opening("h8 i9 j6 g7 f9", "g7 f9");

const fn foul(moves: &'static str) -> Picture {
    Picture {
        rule: Rule::Renju,
        moves,
        marked: "h8",
    }
}

const fn opening(moves: &'static str, marked: &'static str) -> Picture {
    Picture {
        rule: Rule::Freestyle,
        moves,
        marked,
    }
}

impl Picture {
    fn game(&self) -> Option<Game> {
        notation::read_moves(self.moves, Rules::GOMOKU.under(self.rule).ok()?).ok()
    }

    fn marked(&self) -> Option<Vec<Cell>> {
        let cells = notation::read_moves(self.marked, Rules::GOMOKU).ok()?;
        Some(cells.moves().to_vec())
    }

    /// With the marked cells in the CSS `class`.
    fn figure(&self, class: &'static str, caption: Phrase) -> Option<(Diagram, Phrase)> {
        let game = self.game()?;
        let marked = self.marked()?;
        let is_near = |cell: &Cell| cell.distance(game.rules().centre()) <= PICTURE_SIDE / 2;
        let near = game.moves().iter().copied().filter(is_near);
        let focus: Vec<Cell> = near.collect();
        let diagram = Diagram::around(game.rules(), &focus, PICTURE_SIDE, game.stones());
        let spot = |diagram: Diagram, cell| diagram.spot(cell, class);
        Some((marked.into_iter().fold(diagram, spot), caption))
    }
}

pub struct Explanation {
    /// The name of the rule or the opening, which links lead to.
    pub anchor: &'static str,
    pub title: Phrase,
    pub text: Phrase,
    /// Each with its caption.
    pub figures: Vec<(Diagram, Phrase)>,
}

impl Explanation {
    pub fn all(page: &Page) -> [Explanation; 5] {
        let rule = |rule: Rule, text, figures: Vec<Option<_>>| Explanation {
            anchor: rule.name(),
            title: page.rule_title(rule),
            text,
            figures: figures.into_iter().flatten().collect(),
        };
        let opening = |opening: Opening, text, figures: Vec<Option<_>>| Explanation {
            anchor: opening.name(),
            title: page.opening_title(opening),
            text,
            figures: figures.into_iter().flatten().collect(),
        };
        let too_long = TOO_LONG.figure("bad", page.say("help-exact-picture"));
        let enclosed = ENCLOSED.figure("bad", page.say("help-caro-picture"));
        let fouls = FOULS.map(|(kind, picture)| picture.figure("bad", page.language.foul(kind)));
        let balanced = BALANCED.figure("good", page.say("help-balanced-picture"));
        let three = THREE_STONES.figure("good", page.say("help-swap2-three"));
        let five = FIVE_STONES.figure("good", page.say("help-swap2-five"));
        [
            rule(Rule::Exact, page.say("help-exact"), vec![too_long]),
            rule(Rule::Caro, page.say("help-caro"), vec![enclosed]),
            rule(Rule::Renju, page.say("help-renju"), fouls.into()),
            opening(Opening::Balanced, page.say("help-balanced"), vec![balanced]),
            opening(Opening::Swap2, page.say("help-swap2"), vec![three, five]),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Mark, Outcome};

    #[test]
    fn the_lines_that_do_not_win_would_in_freestyle() {
        for (picture, length) in [(TOO_LONG, 6), (ENCLOSED, 5)] {
            let game = picture.game().unwrap();
            assert_eq!(game.outcome(), Outcome::Playing);
            let freestyle = Game::from_moves(Rules::GOMOKU, game.moves()).unwrap();
            assert_eq!(freestyle.outcome(), Outcome::Won(Mark::X));
            assert_eq!(freestyle.winning_line().len(), length);
        }
    }

    #[test]
    fn each_marked_foul_is_the_one_named_and_the_only_one() {
        for (kind, picture) in FOULS {
            let game = picture.game().unwrap();
            let marked = picture.marked().unwrap();
            assert_eq!(game.forbidden(), marked);
            assert_eq!(game.foul_at(marked[0]).unwrap().kind, kind);
        }
    }

    #[test]
    fn the_second_picture_of_swap2_adds_the_marked_stones_to_the_first() {
        let three = THREE_STONES.game().unwrap();
        let added = FIVE_STONES.marked().unwrap();
        assert_eq!(
            FIVE_STONES.game().unwrap().moves(),
            [three.moves(), &added].concat()
        );
        assert_eq!(BALANCED.game().unwrap().outcome(), Outcome::Playing);
    }
}
