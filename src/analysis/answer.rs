//! Judges a second try or a puzzle move, by the test that a review's better move has to pass.

use super::{
    Blunder, Cause, Consequence, MOST_TESTED, Motif, Value, WinningLine,
    judge::{MoveTest, Trial},
    threats::answers,
};
use crate::{
    engine::{Cancelled, Control, Position, score::Score},
    game::{Cell, Game, Symmetry},
};

/// This score for the other side leaves a move about one chance in fifty.
const FAR_AHEAD: Score = 800;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The move is proved to win. The line starts with the move itself.
    Wins(WinningLine),
    /// The same, but a puzzle asks for a quicker win.
    WinsSlowly(WinningLine),
    /// The move is proved to keep a draw, and no win was asked for.
    Draws,
    /// The move passes the test: a deep search finds no loss after it. That is no proof.
    Holds,
    /// The move stops the line that a plain mistake ignored, where the review knows no move that holds.
    Blocks,
    Wrong(Refutation),
    /// No loss is found, but the search gives the move next to no chance. This holds the best reply.
    LooksLost(Option<Cell>),
    /// The move is not shown to do what was asked, nor proved wrong. This holds the best reply found.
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
            Answer::Wrong(_) | Answer::WinsSlowly(_) => "wrong",
            Answer::Unknown(_) | Answer::LooksLost(_) => "unknown",
            _ => "right",
        }
    }

    pub fn is_right(&self) -> bool {
        matches!(
            self,
            Answer::Wins(_) | Answer::Draws | Answer::Holds | Answer::Blocks
        )
    }

    /// Judges the empty `cell` in a position that the side to move wins in `moves`. Any move that is
    /// proved to keep the win is right, however long it takes.
    pub fn to_win(
        game: &Game,
        cell: Cell,
        moves: usize,
        control: &Control,
    ) -> Result<Answer, Cancelled> {
        // Surviving a four and its block wins nothing, so no more moves are tested.
        let mut test = MoveTest::of(game, cell, 0, control);
        let reply = test.reply.best.first().copied();
        let answer = match test.answer() {
            Answer::Draws => Answer::Wrong(Refutation::Draws(reply)),
            Answer::Holds | Answer::Unknown(_) => {
                let moves_left = moves.saturating_sub(1);
                match test
                    .judge
                    .after(test.cell, |judge| judge.holding_move(moves_left))
                {
                    Some(holding) => Answer::Wrong(Refutation::TooSlow(holding)),
                    None => Answer::Unknown(reply),
                }
            }
            proved => proved,
        };
        control.finish(answer.moved(|it| test.symmetry.revert(it, game.rules())))
    }

    /// Judges the empty `cell` in a position where the side to move only has to avoid a loss, and the
    /// review has chosen `better`.
    fn to_defend(
        game: &Game,
        cell: Cell,
        better: Cell,
        control: &Control,
    ) -> Result<Answer, Cancelled> {
        let test_of = |cell| MoveTest::of(game, cell, MOST_TESTED, control);
        let mut test = test_of(cell);
        let danger = test.reply.score;
        let answer = match test.answer() {
            // The review takes such a move only where it finds none better.
            Answer::Holds
                if danger >= FAR_AHEAD
                    && cell != better
                    && danger > test_of(better).reply.score =>
            {
                Answer::LooksLost(test.reply.best.first().copied())
            }
            answer => answer,
        };
        control.finish(answer.moved(|it| test.symmetry.revert(it, game.rules())))
    }

    /// Judges the empty `cell` as a replacement for the move that `blunder` is about.
    pub fn to_second_try(
        game: &Game,
        blunder: &Blunder,
        cell: Cell,
        control: &Control,
    ) -> Result<Answer, Cancelled> {
        let (board, rules) = (game.at(blunder.ply - 1), game.rules());
        let mirror_of = |known: Cell| {
            Symmetry::matching(&board, &board).find(|it| it.apply(known, rules) == cell)
        };
        let line_under = |symmetry: Symmetry| {
            let line = blunder.line.clone()?;
            Some(line.moved(|it| symmetry.apply(it, rules)))
        };
        let (as_played, as_better) = (
            mirror_of(game.moves()[blunder.ply - 1]),
            mirror_of(blunder.better),
        );
        // The review has proofs for these two moves, and it knew how the game went on.
        if blunder.line_start() == blunder.ply
            && let Some(line) = as_played.and_then(line_under)
        {
            return Ok(Answer::Wrong(Refutation::Loses(line)));
        }
        if blunder.consequence == Some(Consequence::MissedWin)
            && let Some(line) = as_better.and_then(line_under)
        {
            return Ok(Answer::Wins(line));
        }
        if blunder.asks_for_win() {
            return Ok(
                match Answer::to_win(&board, cell, blunder.win_in_sight(), control)? {
                    // This search contradicts the review, so the player is told neither result as fact.
                    Answer::Wins(_) if as_played.is_some() => Answer::Unknown(None),
                    Answer::Unknown(_) if as_better.is_some() => Answer::Holds,
                    answer => answer,
                },
            );
        }
        match (blunder.consequence, blunder.had) {
            (Some(_), Value::Draw) if as_better.is_some() => Ok(Answer::Draws),
            // The better move has passed this very test already.
            (Some(_), Value::Unknown) if as_better.is_some() => Ok(Answer::Holds),
            (None, had) => Answer::to_plain_mistake(&board, blunder.better, had, cell, control),
            (Some(_), had) => Ok(
                match Answer::to_defend(&board, cell, blunder.better, control)? {
                    // The better move is a proved draw, so finding no loss is not enough.
                    Answer::Holds if had == Value::Draw => Answer::Unknown(None),
                    answer => answer,
                },
            ),
        }
    }

    /// Where the review's own `block` does not pass the test, any block is as good.
    fn to_plain_mistake(
        board: &Game,
        block: Cell,
        had: Value,
        cell: Cell,
        control: &Control,
    ) -> Result<Answer, Cancelled> {
        let is_block = cell == block || answers(&mut Position::of(board)).contains(&cell);
        if is_block && had == Value::Loss {
            return Ok(Answer::Blocks);
        }
        let answer = Answer::to_defend(board, cell, block, control)?;
        let is_as_good = is_block
            && !answer.is_right()
            && (cell == block || !Answer::to_defend(board, block, block, control)?.is_right());
        Ok(match answer {
            _ if is_as_good => Answer::Blocks,
            // The review has proved that every move loses.
            Answer::Holds if had == Value::Loss => Answer::Unknown(None),
            answer => answer,
        })
    }

    /// The same answer, with each of its cells somewhere else.
    fn moved(self, to: impl Fn(Cell) -> Cell) -> Answer {
        match self {
            Answer::Wins(line) => Answer::Wins(line.moved(to)),
            Answer::WinsSlowly(line) => Answer::WinsSlowly(line.moved(to)),
            Answer::Wrong(refutation) => Answer::Wrong(match refutation {
                Refutation::Loses(line) => Refutation::Loses(line.moved(to)),
                Refutation::Draws(reply) => Refutation::Draws(reply.map(to)),
                Refutation::TooSlow(reply) => Refutation::TooSlow(to(reply)),
            }),
            Answer::LooksLost(reply) => Answer::LooksLost(reply.map(to)),
            Answer::Unknown(reply) => Answer::Unknown(reply.map(to)),
            Answer::Draws | Answer::Holds | Answer::Blocks => self,
        }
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
            Cause::Missed(_) => self.line.as_ref().map_or(usize::MAX, WinningLine::wins_in),
            Cause::Allowed(_) | Cause::Foul(_) => usize::MAX,
        }
    }
}

impl MoveTest {
    /// What the test shows, whatever was asked for. A win or a loss is claimed only with its line.
    fn answer(&mut self) -> Answer {
        let (cell, reply) = (self.cell, self.reply.best.first().copied());
        let shown = match (self.trial, self.reply.value) {
            (Trial::Survived, Value::Loss) => self.judge.winning_line_from(cell).map(Answer::Wins),
            (Trial::Survived, Value::Draw) => Some(Answer::Draws),
            (Trial::Refuted, _) => reply
                .and_then(|reply| self.judge.after(cell, |judge| judge.winning_line(reply)))
                .map(|line| Answer::Wrong(Refutation::Loses(line))),
            (Trial::Survived | Trial::Doubted, _) => None,
        };
        shown.unwrap_or(match self.trial {
            Trial::Survived => Answer::Holds,
            Trial::Refuted | Trial::Doubted => Answer::Unknown(reply),
        })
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
    fn a_move_that_looks_hopeless_is_right_only_if_the_review_has_none_better() {
        let board = game(
            15,
            5,
            "i11 h10 c7 h13 g10 g11 f12 h12 h11 i13 j14 j11 i12 j13 k13 j9 j12",
        );
        let tried =
            |better| Answer::to_defend(&board, cell("k14"), cell(better), &Control::default());
        assert!(matches!(tried("l12"), Ok(Answer::LooksLost(Some(_)))));
        assert_eq!(tried("k14").unwrap(), Answer::Holds);
    }

    #[test]
    fn a_draw_is_wrong_where_a_win_was_there() {
        let answer =
            Answer::to_win(&game(3, 3, "b2 b1"), cell("b3"), 3, &Control::default()).unwrap();
        assert!(matches!(answer, Answer::Wrong(Refutation::Draws(Some(_)))));
    }
}
