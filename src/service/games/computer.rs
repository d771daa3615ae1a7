//! The computer's turn: a place in the queue, a search on a copy of the game, and one commit.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use jiff::Timestamp;

use super::{
    Games,
    report::{GameReport, Remark},
};
use crate::{
    computer::{
        Computer, RivalPlayer, Setup, better_side, offers_draw, swap2_opening, table_bytes_for,
    },
    learn::Lessons,
    model::{
        Action, Actor, Bot, GameId, GameKind, Pace, PlayerId, Proposal, Refusal, SeatedGame,
        SwapChoice, SwapStep,
    },
    service::{
        error::{Result, ServiceError},
        queue::{JobKind, Ticket, Turn},
    },
    store::{LessonBook, SideEffects},
};

/// The computer's actions in one turn, and a copy of the game with them applied.
struct ComputerTurn {
    game: SeatedGame,
    actions: Vec<Action>,
    remark: Option<Remark>,
    is_cut_short: bool,
}

impl ComputerTurn {
    fn push(&mut self, action: Action) -> Result<()> {
        let revision = self.game.revision;
        let applied =
            apply_as_computer(&mut self.game, revision, [action.clone()], Timestamp::now());
        self.actions.push(action);
        applied.map_err(|_| ServiceError::SearchFailed)
    }
}

/// `seen` is the revision that the first of the actions was chosen for.
pub(super) fn apply_as_computer(
    seated: &mut SeatedGame,
    mut seen: u32,
    actions: impl IntoIterator<Item = Action>,
    now: Timestamp,
) -> Result<(), Refusal> {
    for action in actions {
        seated.apply(Actor::Computer { seen }, action, now)?;
        seen = seated.revision;
    }
    Ok(())
}

impl Games {
    /// `None` unless it is the computer's turn.
    pub(super) fn reserve_reply(&self, seated: &SeatedGame) -> Result<Option<Ticket>> {
        let (Some(_), Some(player)) = (seated.bot_to_move(), seated.creator()) else {
            return Ok(None);
        };
        Ok(Some(
            self.queue.reserve(JobKind::Move, player)?.about(&seated.id),
        ))
    }

    /// What came before is already stored, so a failed reply only leaves the game on the computer's turn.
    pub(super) async fn await_reply(
        &self,
        mut report: GameReport,
        ticket: Option<Ticket>,
    ) -> GameReport {
        let Some(ticket) = ticket else {
            return report;
        };
        match self.think(&report.seated, ticket).await {
            Ok(replied) => return replied,
            Err(ServiceError::NoSuchGame) => {}
            Err(ServiceError::Damaged(damage)) => {
                log::error!("the computer cannot reply: {damage}");
                report.damage = Some(damage);
            }
            Err(error) => log::warn!("the computer could not reply: {error}"),
        }
        report
    }

    async fn think(&self, seated: &SeatedGame, ticket: Ticket) -> Result<GameReport> {
        if let Some(player) = seated
            .creator()
            .filter(|_| seated.bot().is_some_and(Bot::learns))
        {
            self.training.catch_up_before_move(player).await?;
        }
        let (games, id) = (self.clone(), seated.id.clone());
        ticket.run(move |turn| games.reply(&id, turn)).await
    }

    /// Takes the computer's turn if it is still due, and returns the game as it then stands.
    fn reply(&self, id: &GameId, turn: &Turn) -> Result<GameReport> {
        let report = self.load_report(id)?;
        let (Some(bot), Some(player)) = (
            report.seated.bot_to_move(),
            report.seated.creator().cloned(),
        ) else {
            return Ok(report);
        };
        let seen = report.seated.revision;
        let mut reply = ComputerTurn {
            game: report.seated,
            actions: Vec::new(),
            remark: None,
            is_cut_short: false,
        };
        take_swap_step(&mut reply, turn)?;
        if reply.game.bot_to_move().is_some() {
            self.choose_move(bot, &player, &mut reply, turn)?;
        }
        turn.step_aside();
        let remark = reply.remark.clone();
        let change = move |seated: &mut SeatedGame, now| {
            apply_as_computer(seated, seen, reply.actions, now)?;
            if let GameKind::Computer { cut_short, .. } = &mut seated.kind {
                *cut_short |= reply.is_cut_short;
            }
            Ok(((), SideEffects::only(reply.remark)))
        };
        match self.commit(id, None, change).wait() {
            Ok(changed) => Ok(GameReport::with_remark(changed.after, remark)),
            // The person has taken their move back or resigned meanwhile.
            Err(ServiceError::Refused(_)) => self.load_report(id),
            Err(error) => Err(error),
        }
    }

    fn choose_move(
        &self,
        bot: Bot,
        player: &PlayerId,
        reply: &mut ComputerTurn,
        turn: &Turn,
    ) -> Result<()> {
        let setup = Setup::of(&reply.game.game);
        let position = setup.key().hash;
        let mut lessons = Lessons::new();
        let mut taught_by = None;
        if let Some(book) = LessonBook::of(bot)
            && let Some(stored) = self.store.lesson(player, book, position)?
        {
            lessons.insert(position, stored.lesson);
            taught_by = stored.game;
        }
        let mut computer = self.computer(bot, player, &reply.game, lessons, turn.time_on_core())?;
        let heeds_time = computer.heeds_time();
        let mut choose = |limits| computer.choose(&setup, limits);
        let decision;
        (decision, reply.is_cut_short) = if heeds_time {
            turn.timed(choose)?
        } else {
            (choose(turn.limits(turn.time()))?, false)
        };
        let decision = decision.ok_or(ServiceError::SearchFailed)?;
        reply.push(Action::Move(decision.cell))?;
        reply.remark = taught_by
            .filter(|_| decision.is_remembered)
            .map(Remark::Remembers);
        if !reply.game.is_over() && offers_draw(&reply.game.game, turn.control())? {
            reply.push(Action::Propose(Proposal::Draw))?;
        }
        Ok(())
    }

    fn computer(
        &self,
        bot: Bot,
        player: &PlayerId,
        seated: &SeatedGame,
        lessons: Lessons,
        time: Duration,
    ) -> Result<Computer> {
        let (seed, table_bytes) = (seed(&seated.id), table_bytes_for(time));
        if let Bot::Level(level) = bot {
            return Ok(Computer::level(level, lessons, seed, table_bytes));
        }
        let rival = self.store.rival(player, seated.variant())?;
        let even = seated
            .effort()
            .filter(|_| seated.options.pace == Pace::Even);
        let level = even.map(|effort| effort.level);
        Ok(RivalPlayer::new(rival, lessons, level, seed, table_bytes).into())
    }
}

/// Takes the computer's step of swap2, if one is due. It never chooses to add two stones.
fn take_swap_step(reply: &mut ComputerTurn, turn: &Turn) -> Result<()> {
    let (board, seed) = (&reply.game.game, rand::random());
    match reply.game.swap_step() {
        None => Ok(()),
        Some(SwapStep::PlaceThree) => {
            let opening = swap2_opening(board.rules(), seed, turn.limits(turn.time()))?;
            let mut stones = opening.moves().iter();
            stones.try_for_each(|&cell| reply.push(Action::Move(cell)))
        }
        Some(SwapStep::FirstChoice | SwapStep::LastChoice) => {
            // The other half of the time is for its move, should it take O.
            let side = better_side(&Setup::of(board), seed, turn.limits(turn.time() / 2))?;
            reply.push(Action::Choose(SwapChoice::Side(side)))
        }
        Some(SwapStep::PlaceTwo) => Err(ServiceError::SearchFailed),
    }
}

/// The seed is the same through a game, so that what the computer overlooks stays overlooked.
fn seed(game: &GameId) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.hash(&mut hasher);
    hasher.finish()
}
