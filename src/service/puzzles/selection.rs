//! Which puzzles a player is set next.

use std::{collections::HashMap, sync::LazyLock};

use super::{Puzzles, digests::Digested};
use crate::{
    analysis::{Digest, Motif, Puzzle, WinFound},
    game::{Cell, Mark},
    model::{GameId, PlayerId, PuzzleAttempt, PuzzleProgress, SeatedGame},
    service::{blocking::blocking, error::Result},
    store::Finished,
};

const QUEUE_LENGTH: usize = 12;
/// A skipped puzzle comes back after this many other skips, if not before.
const MOST_SKIPPED: usize = 30;

static SHIPPED: LazyLock<Vec<SetPuzzle>> = LazyLock::new(|| {
    let named = |puzzle: &Puzzle| SetPuzzle {
        id: format!("{:08x}", puzzle.checksum()),
        puzzle: puzzle.clone(),
        origin: None,
    };
    Puzzle::shipped().iter().map(named).collect()
});

/// A puzzle with its name.
#[derive(Clone)]
pub struct SetPuzzle {
    pub id: String,
    pub puzzle: Puzzle,
    /// `None` for one that comes with the program.
    pub origin: Option<PuzzleOrigin>,
}

#[derive(Clone)]
pub struct PuzzleOrigin {
    pub game: GameId,
    /// The player whose puzzle it is.
    pub owner: Option<PlayerId>,
    /// The move that the game went on with, unless it ended here.
    pub played: Option<Cell>,
}

pub struct PuzzleQueue {
    pub progress: PuzzleProgress,
    /// Each with the last attempt at it.
    pub puzzles: Vec<(SetPuzzle, Option<PuzzleAttempt>)>,
}

/// The ids of the puzzles that a player has skipped, the latest last.
#[derive(Clone, Default)]
pub struct Skipped(pub Vec<String>);

impl SetPuzzle {
    fn from_game(seated: &SeatedGame, find: &WinFound) -> SetPuzzle {
        let solver = seated.seats[Mark::after(find.ply)].past_or_present_person();
        SetPuzzle {
            id: format!("{}-{}", seated.id, find.ply),
            puzzle: find.puzzle(&seated.game),
            origin: Some(PuzzleOrigin {
                game: seated.id.clone(),
                owner: solver
                    .or(seated.creator().filter(|_| !seated.is_between_friends()))
                    .cloned(),
                played: seated.game.moves().get(find.ply).copied(),
            }),
        }
    }
}

impl Puzzles {
    pub async fn puzzle_queue(
        &self,
        player: &PlayerId,
        motif: Option<Motif>,
        skipped: Skipped,
    ) -> Result<PuzzleQueue> {
        let (solver, own) = self.solver(player, skipped).await?;
        Ok(solver.queue(&own, motif))
    }

    /// The puzzle to go to from the one named `left`. If that was not tried, it joins the skipped ones.
    pub async fn next_puzzle(
        &self,
        player: &PlayerId,
        motif: Option<Motif>,
        left: &str,
        skipped: Skipped,
    ) -> Result<(Option<SetPuzzle>, Skipped)> {
        let (mut solver, own) = self.solver(player, skipped).await?;
        let is_known = own.iter().chain(SHIPPED.iter()).any(|set| set.id == left);
        let is_untried = solver.progress.counts(solver.attempts.get(left).copied());
        let Skipped(ids) = &mut solver.skipped;
        ids.retain(|id| id != left);
        ids.extend((is_known && is_untried).then(|| left.to_owned()));
        ids.drain(..ids.len().saturating_sub(MOST_SKIPPED));
        let mut queue = solver
            .queue(&own, motif)
            .puzzles
            .into_iter()
            .map(|(set, _)| set);
        Ok((queue.find(|set| set.id != left), solver.skipped))
    }

    /// With the puzzles from the player's own games.
    async fn solver(
        &self,
        player: &PlayerId,
        skipped: Skipped,
    ) -> Result<(Solver, Vec<SetPuzzle>)> {
        let games = self.digested_games(player, Finished::All, |_| true).await?;
        let player = player.clone();
        blocking(&self.store, move |store| {
            let solver = Solver {
                progress: store.puzzle_progress(&player)?,
                attempts: store.puzzle_attempts(&player)?,
                skipped,
            };
            Ok((solver, own_puzzles(&player, &games)))
        })
        .await
    }

    /// Like its game, a puzzle from a game is open to anyone who has its id.
    pub async fn puzzle(&self, id: &str) -> Result<Option<SetPuzzle>> {
        let Some((game, _)) = id.split_once('-') else {
            return Ok(SHIPPED.iter().find(|set| set.id == id).cloned());
        };
        let game = GameId::from(game);
        let id = id.to_owned();
        blocking(&self.store, move |store| {
            let Some(seated) = store.game(&game)? else {
                return Ok(None);
            };
            let digest: Option<Digest> = store.digest(&game, Digest::FORMAT)?;
            let finds = digest.iter().flat_map(|digest| &digest.finds);
            let mut puzzles = finds.map(|find| SetPuzzle::from_game(&seated, find));
            Ok(puzzles.find(|set| set.id == id))
        })
        .await
    }
}

/// A position that came up in several games is set once.
fn own_puzzles(player: &PlayerId, games: &[Digested]) -> Vec<SetPuzzle> {
    let mut puzzles: Vec<SetPuzzle> = Vec::new();
    for game in games {
        let seated = &game.seated;
        let finds = game.digest.iter().flat_map(|digest| &digest.finds);
        // The computer's winning attack is set too. Only a friend's finds are somebody else's.
        let is_own = |find: &&WinFound| {
            let solver = &seated.seats[Mark::after(find.ply)];
            !seated.is_between_friends() || solver.is_held_by(player)
        };
        for find in finds.filter(is_own) {
            let new = SetPuzzle::from_game(seated, find);
            if puzzles.iter().all(|set| set.puzzle.game != new.puzzle.game) {
                puzzles.push(new);
            }
        }
    }
    puzzles
}

#[derive(Default)]
struct Solver {
    progress: PuzzleProgress,
    attempts: HashMap<String, PuzzleAttempt>,
    skipped: Skipped,
}

impl Solver {
    /// The player's own, then shipped ones, with each failed one where it falls due. The skipped come last.
    fn queue(&self, own: &[SetPuzzle], motif: Option<Motif>) -> PuzzleQueue {
        let mut untried = Vec::new();
        let mut tried = Vec::new();
        let mut skipped = Vec::new();
        for set in own.iter().chain(SHIPPED.iter()) {
            if motif.is_some_and(|motif| motif != set.puzzle.solution.motif) {
                continue;
            }
            let attempt = self.attempts.get(&set.id).copied();
            let skip = self.skipped.0.iter().position(|id| *id == set.id);
            match (skip.filter(|_| self.progress.counts(attempt)), attempt) {
                (Some(place), _) => skipped.push((place, set)),
                (None, Some(attempt)) => tried.push((set, attempt)),
                (None, None) => untried.push(set),
            }
        }
        tried.sort_by_key(|(_, attempt)| attempt.number);

        let mut queue = self.climb(untried);
        let mut earliest_place = 0;
        for &(set, attempt) in &tried {
            if let Some(wait) = self.progress.wait_for(attempt) {
                let place = (wait as usize).clamp(earliest_place, queue.len());
                queue.insert(place, set);
                earliest_place = place + 1;
            }
        }
        skipped.sort_by_key(|&(place, _)| place);
        queue.extend(skipped.into_iter().map(|(_, set)| set));
        // Whoever has solved them all goes round again.
        let solved = tried.iter().filter(|(_, attempt)| attempt.is_solved);
        queue.extend(solved.map(|&(set, _)| set));
        queue.truncate(QUEUE_LENGTH);

        let with_attempt = |set: &SetPuzzle| (set.clone(), self.attempts.get(&set.id).copied());
        PuzzleQueue {
            progress: self.progress,
            puzzles: queue.into_iter().map(with_attempt).collect(),
        }
    }

    /// Each shipped puzzle suits the level that solving those before it would bring.
    fn climb<'a>(&self, untried: Vec<&'a SetPuzzle>) -> Vec<&'a SetPuzzle> {
        let (mut queue, mut shipped): (Vec<_>, Vec<_>) =
            untried.into_iter().partition(|set| set.origin.is_some());
        let solve = |progress: PuzzleProgress, _| progress.after(true);
        let mut progress = queue.iter().fold(self.progress, solve);
        while queue.len() < QUEUE_LENGTH {
            let level = progress.level() as usize;
            let gap = |&at: &usize| shipped[at].puzzle.solution.wins_in.abs_diff(level);
            let Some(nearest) = (0..shipped.len()).min_by_key(gap) else {
                break;
            };
            queue.push(shipped.remove(nearest));
            progress = progress.after(true);
        }
        queue
    }
}
