//! Playing a puzzle. The page carries the moves, and only how an attempt ended is stored.

use super::{Puzzles, selection::SetPuzzle};
use crate::{
    analysis::{Answer, Solution},
    computer::Control,
    game::{Cell, Game, Outcome},
    model::{Refusal, Visitor, place},
    service::{error::Result, typed_cell::TypedCell},
};

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum HintStep {
    What,
    /// This gives the move away, so the attempt has failed.
    Where,
}

pub struct PuzzleTurn {
    /// With the solver to move, unless the puzzle is solved. It holds no move that was not right.
    pub board: Game,
    pub event: PuzzleEvent,
    /// Once the attempt has ended, whether it counted.
    pub counted: Option<bool>,
}

pub enum PuzzleEvent {
    Shown,
    /// `None` if no win is found from here.
    Hint(HintStep, Option<Solution>),
    Judged {
        cell: Cell,
        answer: Answer,
        /// The moves that a win needed before `cell`, if one was found.
        needed: Option<usize>,
    },
}

impl PuzzleTurn {
    pub fn shown(board: Game) -> PuzzleTurn {
        PuzzleTurn {
            board,
            event: PuzzleEvent::Shown,
            counted: None,
        }
    }

    /// `board` without a last move of the solver's that has yet to be judged. A winning one stays.
    pub fn before_verdict(set: &SetPuzzle, board: Game) -> PuzzleTurn {
        if set.awaits_verdict(&board) && board.outcome() != Outcome::Won(set.puzzle.game.turn()) {
            return PuzzleTurn::shown(board.at(board.moves().len() - 1));
        }
        PuzzleTurn::shown(board)
    }

    pub fn is_solved(&self) -> bool {
        self.board.outcome() != Outcome::Playing
    }

    /// Whether the attempt has ended in success, if it has ended. An unproved move or a slower win ends nothing.
    fn success(&self) -> Option<bool> {
        match &self.event {
            PuzzleEvent::Judged { answer, .. } => match answer {
                Answer::Wrong(_) => Some(false),
                _ => self.is_solved().then_some(true),
            },
            PuzzleEvent::Hint(HintStep::Where, Some(_)) => Some(false),
            PuzzleEvent::Hint(..) | PuzzleEvent::Shown => None,
        }
    }
}

impl SetPuzzle {
    /// `board` after `moves`, which only a move of the solver's may end.
    pub fn play_on(&self, board: &Game, moves: Vec<TypedCell>) -> Result<Game> {
        let mut board = board.clone();
        for typed in moves {
            let cell = typed.on_board(board.rules())?;
            place(&mut board, cell)?;
        }
        if board.outcome() != Outcome::Playing && !self.awaits_verdict(&board) {
            return Err(Refusal::Finished.into());
        }
        Ok(board)
    }

    /// Whether the last move on `board` is the solver's.
    pub fn awaits_verdict(&self, board: &Game) -> bool {
        board.turn() != self.puzzle.game.turn()
    }
}

impl Puzzles {
    /// Judges the solver's last move on `board` and defends, or else gives the hint.
    pub async fn play(
        &self,
        visitor: &Visitor,
        set: &SetPuzzle,
        board: Game,
        hint: Option<HintStep>,
    ) -> Result<PuzzleTurn> {
        let (store, solver) = (self.store.clone(), visitor.clone());
        let set = set.clone();
        let work = move |control: &Control| -> Result<PuzzleTurn> {
            let mut turn = take_turn(&set, board, hint, control)?;
            if let Some(is_solved) = turn.success() {
                let game = set.origin.as_ref().map(|origin| origin.game.clone());
                let commit = store.record_attempt(solver, set.id, game, is_solved);
                turn.counted = Some(commit.wait()?);
            }
            Ok(turn)
        };
        self.queue.answer(&visitor.player, None, work).await
    }
}

fn take_turn(
    set: &SetPuzzle,
    board: Game,
    hint: Option<HintStep>,
    control: &Control,
) -> Result<PuzzleTurn> {
    let tried = board.moves().last().filter(|_| set.awaits_verdict(&board));
    let Some(&cell) = tried else {
        let mut turn = PuzzleTurn::shown(board);
        if let Some(step) = hint {
            turn.event = PuzzleEvent::Hint(step, set.puzzle.solution_at(&turn.board, control)?);
        }
        return Ok(turn);
    };
    let mut board = board.at(board.moves().len() - 1);
    let (answer, needed) = set.puzzle.judge(&board, cell, control)?;
    if let Answer::Wins(line) = &answer {
        let move_and_defence = line.cells().iter().take(2);
        for &cell in move_and_defence {
            place(&mut board, cell)?;
        }
    }
    Ok(PuzzleTurn {
        board,
        event: PuzzleEvent::Judged {
            cell,
            answer,
            needed,
        },
        counted: None,
    })
}
