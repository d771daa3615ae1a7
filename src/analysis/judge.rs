//! Judges positions and moves. Reviews, second tries, hints and training all use it, so they agree.

use std::time::Duration;

use super::{Value, Verdict};
use crate::{
    engine::{
        Analyst, Control, Limits, Position, Tactics, Threat, holding_move, score::Score,
        table_bytes_for,
    },
    game::{Cell, Game, Symmetry},
};

const TABLE_BYTES: usize = 4 << 20;
/// Up to this many stones, a node costs about the same.
const UNCROWDED: u64 = 120;
const FEWEST_NODES: u64 = 20;
/// A board with at most this many cells can be solved, so it gets `SOLVABLE_FACTOR` times the nodes.
const SOLVABLE_AREA: usize = 36;
const SOLVABLE_FACTOR: u64 = 10;
/// `way_out` gives up after it has tested this many moves that look safe.
pub const MOST_TESTED: usize = 6;
/// From this score for the other side on, a longer search proves a win about half of the time.
const HOPELESS: Score = 1300;
/// So a move that looks hopeless is searched this many more times, each on what the last has stored.
const FURTHER_SEARCHES: usize = 2;

/// How much the judge searches. All but `Timed` count nodes, so that a verdict can be repeated exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchEffort {
    /// Short forced wins only.
    Glance,
    Quick,
    Steady,
    /// Enough to blame a move on, or to recommend one.
    Deep,
    Timed(Duration),
}

/// The result of searching a move that looked safe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trial {
    Survived,
    Refuted,
    /// The move is a four, and no defence was found after its block. It may only delay the loss.
    Doubted,
}

/// The full test of one move, which decides a review's better move, a second try and a puzzle move.
pub(super) struct MoveTest {
    /// The judge that made it, at the position before the move.
    pub judge: Judge,
    /// The move as it was tested. In a symmetric position it may be a mirror image of the one asked
    /// about, so that mirror images get one answer.
    pub cell: Cell,
    /// Turns the move that was asked about into `cell`.
    pub symmetry: Symmetry,
    pub trial: Trial,
    /// For the other side, after the move.
    pub reply: Verdict,
}

impl MoveTest {
    /// It starts from an empty table, so it depends on nothing that was searched before. After a four
    /// and its block, up to `tests` more moves are tested.
    pub fn of(game: &Game, cell: Cell, mut tests: usize, control: &Control) -> MoveTest {
        let images = Symmetry::matching(game, game).map(|it| (it.apply(cell, game.rules()), it));
        let least = images.min_by_key(|&(image, _)| image);
        let (cell, symmetry) = least.unwrap_or((cell, Symmetry::IDENTITY));
        let mut judge = Judge::new(game, control);
        let mut reply = judge.reply_to(cell, SearchEffort::Deep);
        for _ in 0..FURTHER_SEARCHES {
            if !reply.is_proved() && reply.score >= HOPELESS {
                reply = judge.reply_to(cell, SearchEffort::Deep);
            }
        }
        let trial = judge.trial(cell, &reply, SearchEffort::Deep, &mut tests);
        MoveTest {
            judge,
            cell,
            symmetry,
            trial,
            reply,
        }
    }
}

/// Searches one position at a time. Once its control is cancelled it searches no more and calls every
/// position `Unknown`, so a function that builds a result on it must return through `Control::finish`.
pub struct Judge {
    analyst: Analyst,
    position: Position,
    control: Control,
}

impl Judge {
    pub fn new(game: &Game, control: &Control) -> Judge {
        Judge {
            analyst: Analyst::new(0, TABLE_BYTES),
            position: Position::of(game),
            control: control.clone(),
        }
    }

    /// A judge for one `SearchEffort::Timed` of about `time`, whose choice among equals varies with `seed`.
    pub fn for_time(game: &Game, time: Duration, seed: u64, control: &Control) -> Judge {
        Judge {
            analyst: Analyst::new(seed, table_bytes_for(time)),
            position: Position::of(game),
            control: control.clone(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Moves to the position after the first `ply` of `moves`, which are those of its game.
    pub fn go_to(&mut self, moves: &[Cell], ply: usize) {
        while self.position.stones() > ply {
            self.position.undo();
        }
        for &cell in &moves[self.position.stones()..ply] {
            self.position.play(self.position.point(cell));
        }
    }

    /// The verdict for the side to move.
    pub fn verdict(&mut self, effort: SearchEffort) -> Verdict {
        self.verdict_without(&[], effort)
    }

    /// What playing `cell`, which must be empty, is worth to the side to move.
    pub fn move_verdict(&mut self, cell: Cell, effort: SearchEffort) -> Verdict {
        self.reply_to(cell, effort).for_move(cell)
    }

    fn reply_to(&mut self, cell: Cell, effort: SearchEffort) -> Verdict {
        if self.wins_at_once(cell) {
            return Verdict::beaten();
        }
        self.after(cell, |judge| judge.verdict(effort))
    }

    /// The best move outside `avoid` that also survives a search of its own. A `Loss` means that every
    /// such move is proved to lose, and `None` that no move passed the test. Fewer `tests` give `None`
    /// sooner, but never another move.
    pub fn way_out(
        &mut self,
        avoid: &[Cell],
        effort: SearchEffort,
        tests: usize,
    ) -> Option<Verdict> {
        let mut tests_left = tests;
        self.seek_way_out(avoid, effort, &mut tests_left)
    }

    /// As `way_out`, for a move to recommend in place of `played`. It has passed the `MoveTest`, or is
    /// proved to win or draw.
    pub(super) fn better_move(
        game: &Game,
        played: Cell,
        mut tests: usize,
        control: &Control,
    ) -> Option<Verdict> {
        let test = |_: &mut Judge, cell, _: &mut usize| {
            MoveTest::of(game, cell, MOST_TESTED, control).trial
        };
        Judge::new(game, control).first_to_pass(&[played], SearchEffort::Deep, &mut tests, test)
    }

    /// The nodes of one `Deep` search of this position.
    pub(super) fn deep_nodes(&self) -> u64 {
        self.limits(SearchEffort::Deep).nodes
    }

    /// The quickest win by threats for the side to move, and the moves that it needs at most.
    pub fn quickest_win(&mut self, effort: SearchEffort) -> Option<(Cell, usize)> {
        let limits = self.control.proceed().then(|| self.limits(effort))?;
        let win = self.analyst.quickest_win(&mut self.position, limits)?;
        Some((self.position.cell(win.first), win.moves))
    }

    /// A move after which the other side is proved not to win within `moves` of its own.
    pub(super) fn holding_move(&mut self, moves: usize) -> Option<Cell> {
        self.control.check().ok()?;
        let point = holding_move(&mut self.position, moves)?;
        Some(self.position.cell(point))
    }

    fn seek_way_out(
        &mut self,
        avoid: &[Cell],
        effort: SearchEffort,
        tests_left: &mut usize,
    ) -> Option<Verdict> {
        let test = |judge: &mut Judge, cell, left: &mut usize| {
            let reply = judge.reply_to(cell, effort);
            judge.trial(cell, &reply, effort, left)
        };
        self.first_to_pass(avoid, effort, tests_left, test)
    }

    fn first_to_pass(
        &mut self,
        avoid: &[Cell],
        effort: SearchEffort,
        tests_left: &mut usize,
        test: impl Fn(&mut Judge, Cell, &mut usize) -> Trial,
    ) -> Option<Verdict> {
        let mut rejected = avoid.to_vec();
        let mut has_doubts = false;
        while *tests_left > 0 {
            *tests_left -= 1;
            let found = self.verdict_without(&rejected, effort);
            let best = *found.best.first()?;
            match found.value {
                Value::Loss if has_doubts => return None,
                Value::Loss => return Some(found),
                _ if rejected.contains(&best) => return None,
                Value::Win | Value::Draw => return Some(found),
                Value::Unknown => {}
            }
            match test(self, best, tests_left) {
                Trial::Survived => return Some(found),
                Trial::Refuted => {}
                Trial::Doubted => has_doubts = true,
            }
            rejected.push(best);
        }
        None
    }

    /// `reply` is the verdict for the other side after the move.
    fn trial(
        &mut self,
        cell: Cell,
        reply: &Verdict,
        effort: SearchEffort,
        tests_left: &mut usize,
    ) -> Trial {
        match reply.value {
            Value::Loss | Value::Draw => Trial::Survived,
            Value::Win => Trial::Refuted,
            Value::Unknown => self.test_past_block(cell, effort, tests_left),
        }
    }

    fn test_past_block(
        &mut self,
        cell: Cell,
        effort: SearchEffort,
        tests_left: &mut usize,
    ) -> Trial {
        self.after(cell, |judge| {
            let Tactics::MustBlock(block) = judge.position.tactics() else {
                return Trial::Survived;
            };
            let block = judge.position.cell(block);
            match judge.after(block, |judge| judge.seek_way_out(&[], effort, tests_left)) {
                Some(found) if found.value == Value::Loss => Trial::Refuted,
                Some(_) => Trial::Survived,
                None => Trial::Doubted,
            }
        })
    }

    /// The cells of `avoid` are left out, unless one is forced or forces a win.
    pub(super) fn verdict_without(&mut self, avoid: &[Cell], effort: SearchEffort) -> Verdict {
        if !self.control.proceed() {
            return Verdict::UNSEEN;
        }
        let limits = self.limits(effort);
        self.analyst
            .assess(&mut self.position, limits, avoid)
            .into()
    }

    /// A search gets fewer nodes where each costs more, which keeps its time about the same on every
    /// board.
    fn limits(&self, effort: SearchEffort) -> Limits {
        let mut nodes = match effort {
            SearchEffort::Glance => 100,
            SearchEffort::Quick => 8_000,
            SearchEffort::Steady => 40_000,
            SearchEffort::Deep => 300_000,
            SearchEffort::Timed(time) => return Limits::time(time).under(&self.control),
        };
        let rules = self.position.rules();
        if rules.area() <= SOLVABLE_AREA {
            nodes *= SOLVABLE_FACTOR;
        }
        let length = u64::from(rules.win_length());
        if length > 6 {
            nodes /= length / 2;
        }
        let crowd = UNCROWDED.max(self.position.stones() as u64);
        Limits::nodes(FEWEST_NODES.max(nodes * UNCROWDED / crowd)).under(&self.control)
    }

    pub(super) fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(self.position.point(cell));
        let seen = work(self);
        self.position.undo();
        seen
    }

    pub(super) fn wins_at_once(&self, cell: Cell) -> bool {
        let point = self.position.point(cell);
        self.position.threat(point, self.position.turn()) == Threat::Five
    }
}
