//! Judges a second try or a puzzle move. A search that finds nothing makes a move neither right nor
//! wrong.

use super::{
    Blunder, Cause, Consequence, Judge, Motif, SearchEffort, Value, Verdict, WinningLine,
    threats::answers,
};
use crate::{
    engine::{Cancelled, Control, Position},
    game::{Cell, Game},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The move is proved to win. The line starts with the move itself.
    Wins(WinningLine),
    /// The move is proved to keep a draw, and no win was asked for.
    Draws,
    /// The move is the review's better move, or stops the line that a plain mistake ignored. It is not
    /// proved to save the game.
    Defends,
    Wrong(Refutation),
    /// The move is proved neither right nor wrong. This holds the best reply found.
    Unknown(Option<Cell>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refutation {
    /// The other side wins by this line, which starts after the move.
    Loses(WinningLine),
    /// A win was asked for, but the position is a proved draw after this reply. `None` if the game is
    /// over.
    Draws(Option<Cell>),
    /// After this reply there is no win in the number of moves that was asked for.
    TooSlow(Cell),
}

impl Refutation {
    /// The moves that follow the wrong one.
    pub fn moves(&self) -> &[Cell] {
        match self {
            Refutation::Loses(line) => line.cells(),
            Refutation::Draws(reply) => reply.as_slice(),
            Refutation::TooSlow(reply) => std::slice::from_ref(reply),
        }
    }
}

impl Answer {
    /// `right`, `wrong` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Answer::Wins(_) | Answer::Draws | Answer::Defends => "right",
            Answer::Wrong(_) => "wrong",
            Answer::Unknown(_) => "unknown",
        }
    }

    /// Judges the empty `cell` in a position that the side to move wins in `moves`. Any move that is
    /// proved to keep the win is right, however long it takes.
    pub fn to_win(
        game: &Game,
        cell: Cell,
        moves: usize,
        control: &Control,
    ) -> Result<Answer, Cancelled> {
        let mut judge = Judge::new(game, control);
        let answer = match judge.answer(cell) {
            Answer::Draws => Answer::Wrong(Refutation::Draws(judge.reply_to(cell))),
            Answer::Unknown(reply) => {
                let moves_left = moves.saturating_sub(1);
                match judge.after(cell, |judge| judge.holding_move(moves_left)) {
                    Some(holding) => Answer::Wrong(Refutation::TooSlow(holding)),
                    None => Answer::Unknown(reply),
                }
            }
            proved => proved,
        };
        control.finish(answer)
    }

    /// Judges the empty `cell` as a replacement for the move that `blunder` is about.
    pub fn to_second_try(
        game: &Game,
        blunder: &Blunder,
        cell: Cell,
        control: &Control,
    ) -> Result<Answer, Cancelled> {
        let board = game.at(blunder.ply - 1);
        let is_repeated = game.moves()[blunder.ply - 1] == cell;
        // The review has already judged the played move and the better one, and it knew how the game
        // went on.
        if is_repeated && blunder.line_start() == blunder.ply {
            return Ok(Answer::Wrong(Refutation::Loses(blunder.line.clone())));
        }
        if cell == blunder.better && blunder.consequence == Some(Consequence::MissedWin) {
            return Ok(Answer::Wins(blunder.line.clone()));
        }
        if blunder.asks_for_win() {
            return Ok(
                match Answer::to_win(&board, cell, blunder.win_in_sight(), control)? {
                    // This search contradicts the review, so the player is told neither result as fact.
                    Answer::Wins(_) if is_repeated => Answer::Unknown(None),
                    Answer::Unknown(_) if cell == blunder.better => Answer::Defends,
                    answer => answer,
                },
            );
        }
        let stops_line = || answers(&mut Position::of(&board)).contains(&cell);
        if blunder.consequence.is_none() && stops_line() {
            return Ok(Answer::Defends);
        }
        control.finish(match blunder.had {
            Value::Draw if cell == blunder.better => Answer::Draws,
            _ if cell == blunder.better => Answer::Defends,
            _ => Judge::new(&board, control).answer(cell),
        })
    }
}

impl Blunder {
    /// Whether the mistake can be tried again. A missed win that left the game won cannot, since any
    /// move would do.
    pub fn can_be_retried(&self) -> bool {
        self.consequence.is_some() || matches!(self.cause, Cause::Allowed(_))
    }

    /// Whether a second try has to win, rather than defend.
    pub fn asks_for_win(&self) -> bool {
        self.consequence.is_some() && self.had == Value::Win
    }

    /// The moves that the missed win needs, as far as the review shows them.
    fn win_in_sight(&self) -> usize {
        match self.cause {
            Cause::Missed(Motif::Four) => 1,
            Cause::Missed(_) => self.line.wins_in(),
            Cause::Allowed(_) => usize::MAX,
        }
    }
}

impl Judge {
    /// What is proved of `cell`, whatever was asked for.
    fn answer(&mut self, cell: Cell) -> Answer {
        if self.wins_at_once(cell) {
            return Answer::Wins(WinningLine::at_once(cell));
        }
        let Verdict { value, best, .. } =
            self.after(cell, |judge| judge.verdict(SearchEffort::Deep));
        let reply = best.first().copied();
        let proved = match (value, reply) {
            (Value::Loss, _) => self.winning_line_from(cell).map(Answer::Wins),
            (Value::Win, Some(reply)) => {
                let line = self.after(cell, |judge| judge.winning_line(reply));
                line.map(|line| Answer::Wrong(Refutation::Loses(line)))
            }
            (Value::Draw, _) => Some(Answer::Draws),
            _ => None,
        };
        proved.unwrap_or(Answer::Unknown(reply))
    }

    fn reply_to(&mut self, cell: Cell) -> Option<Cell> {
        let verdict = self.after(cell, |judge| judge.verdict(SearchEffort::Deep));
        verdict.best.first().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cell, game};

    fn to_win(moves: &str, tried: &str, within: usize) -> Answer {
        Answer::to_win(
            &game(15, 5, moves),
            cell(tried),
            within,
            &Control::default(),
        )
        .unwrap()
    }

    #[test]
    fn both_ends_win_and_so_does_a_slower_move() {
        let open_four = "h8 a1 i8 a5 j8 a9 k8 a13";
        for (tried, moves) in [("g8", 1), ("l8", 1), ("o15", 2)] {
            let Answer::Wins(line) = to_win(open_four, tried, 1) else {
                panic!("{tried} does not win");
            };
            assert_eq!(line.wins_in(), moves);
        }
    }

    #[test]
    fn a_wrong_move_comes_with_its_proof() {
        let slow = to_win("h8 g8 i8 h9 j8 j7 k8 c13", "a1", 1);
        assert_eq!(slow, Answer::Wrong(Refutation::TooSlow(cell("l8"))));
        let Answer::Wrong(Refutation::Loses(line)) = to_win("h8 a1 i8 a2 j8 a3 k8 a4", "o1", 1)
        else {
            panic!("it is not refuted");
        };
        assert_eq!(line.cells(), [cell("a5")]);
    }

    #[test]
    fn a_draw_is_wrong_where_a_win_was_there() {
        let answer =
            Answer::to_win(&game(3, 3, "b2 b1"), cell("b3"), 3, &Control::default()).unwrap();
        assert!(matches!(answer, Answer::Wrong(Refutation::Draws(Some(_)))));
    }
}
