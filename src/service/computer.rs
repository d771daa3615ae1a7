//! The computer's move: a place in the queue, then a search with no lock held.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
    time::Duration,
};

use super::{
    GameReport, Remark, Result, Service, ServiceError,
    queue::{JobKind, Ticket, Turn},
};
use crate::{
    computer::{Computer, LessonEffect, Level, RivalPlayer, Setup, table_bytes_for},
    learn::Lessons,
    model::{Bot, GameId, Pace, SeatedGame},
    store::Pupil,
};

/// What the player's computer remembers of the position on the board.
#[derive(Default)]
struct Memory {
    lessons: Lessons,
    taught_by: Option<GameId>,
}

impl Service {
    /// `None` unless it is the computer's turn.
    pub(super) fn reserve_reply(&self, seated: &SeatedGame) -> Result<Option<Ticket>> {
        if seated.bot_to_move().is_none() {
            return Ok(None);
        }
        let ticket = self.queue.reserve(JobKind::Move, &seated.owner)?;
        Ok(Some(ticket.about(&seated.id)))
    }

    /// What came before is already stored, so a failed reply only leaves the game on the computer's turn.
    pub(super) async fn await_reply(
        self: &Arc<Self>,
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

    async fn think(self: &Arc<Self>, seated: &SeatedGame, ticket: Ticket) -> Result<GameReport> {
        if seated.seats.bot().and_then(Pupil::of).is_some() {
            self.study_before_moving(&seated.owner).await?;
        }
        let service = self.clone();
        let id = seated.id.clone();
        ticket.run(move |turn| service.reply(&id, turn)).await
    }

    /// Moves if it is still the computer's turn, and returns the game as it then stands.
    fn reply(&self, id: &GameId, turn: &Turn) -> Result<GameReport> {
        let report = self.load_report(id)?;
        let Some(bot) = report.seated.bot_to_move() else {
            return Ok(report);
        };
        let mut seated = report.seated;
        let revision = seated.revision;
        super::openings::take_swap_step(&mut seated, turn)?;
        let mut remark = None;
        if seated.bot_to_move().is_some() {
            remark = self.make_move(bot, &mut seated, turn)?;
        }
        turn.step_aside();
        let commit = self.store.update_game(&seated, remark.clone(), revision);
        if !commit.wait()? {
            // After an undo or a resignation the reply answers nothing, and is dropped.
            return self.load_report(id);
        }
        self.note_change(&seated);
        Ok(GameReport::with_remark(seated, remark))
    }

    /// Yields what there is to say of the move.
    fn make_move(&self, bot: Bot, seated: &mut SeatedGame, turn: &Turn) -> Result<Option<Remark>> {
        let setup = Setup::of(&seated.game);
        let memory = self.recall(bot, seated, &setup)?;
        let mut computer = self.computer(bot, seated, memory.lessons, turn.time_on_core())?;
        let heeds_time = computer.heeds_time();
        let mut choose = |limits| computer.choose(&setup, limits);
        let (decision, is_cut_short) = if heeds_time {
            turn.timed(choose)?
        } else {
            (choose(turn.limits(turn.time()))?, false)
        };
        let decision = decision.ok_or(ServiceError::SearchFailed)?;
        seated.cut_short |= is_cut_short;

        seated
            .reply(decision.cell)
            .map_err(|_| ServiceError::SearchFailed)?;
        let taught_by = memory.taught_by;
        let remark = decision.lesson_effect.map(|recalled| match recalled {
            LessonEffect::Instead(instead_of) => Remark::Lesson {
                instead_of,
                played: decision.cell,
                taught_by,
            },
            LessonEffect::LostFromHere => Remark::LostFromHere { taught_by },
        });
        Ok(super::draws::offer_with_reply(seated, turn.control())?.or(remark))
    }

    fn computer(
        &self,
        bot: Bot,
        seated: &SeatedGame,
        lessons: Lessons,
        time: Duration,
    ) -> Result<Computer> {
        let seed = seed(&seated.id);
        let table_bytes = table_bytes_for(time);
        if let Some(number) = bot.level() {
            let level = Level::new(number);
            return Ok(Computer::level(level, lessons, seed, table_bytes));
        }
        let rival = self.rival(&seated.owner, seated.variant())?;
        let even = seated.effort.filter(|effort| effort.pace == Pace::Even);
        let level = even.map(|effort| effort.level);
        Ok(RivalPlayer::new(rival, lessons, level, seed, table_bytes).into())
    }

    fn recall(&self, bot: Bot, seated: &SeatedGame, setup: &Setup) -> Result<Memory> {
        let mut memory = Memory::default();
        let Some(pupil) = Pupil::of(bot) else {
            return Ok(memory);
        };
        let position = setup.key().hash;
        if let Some(stored) = self.store.lesson(&seated.owner, pupil, position)? {
            memory.lessons.insert(position, stored.lesson);
            memory.taught_by = stored.game;
        }
        Ok(memory)
    }
}

/// The same through a game, so that what the computer overlooks stays overlooked.
fn seed(game: &GameId) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.hash(&mut hasher);
    hasher.finish()
}
