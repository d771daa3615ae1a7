//! The columns of `games` that only a game between friends has.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, Row, named_params};

use super::columns::{BadColumn, flag, get};
use crate::{
    game::Mark,
    model::{
        Clock, Friends, GameId, Offer, PlayerId, Running, Seat, SeatedGame, Seats, Settlement,
        TimeControl,
    },
};

pub const COPY_SUFFIX: &str = "+copy";
const OUT_OF_TIME: &str = "time";
const ABSENCE: &str = "absence";

const UPDATE: &str = "
    UPDATE games SET board_revision = :board_revision, turn_since = :turn_since,
                     clock_seconds = :clock_seconds, increment_seconds = :increment_seconds,
                     x_time = :x_time, o_time = :o_time, deadline = :deadline, offer = :offer,
                     offered_by = :offered_by, offered_at = :offered_at,
                     offer_declined = :offer_declined, rematch = :rematch
    WHERE id IN (:id, :copy)";

/// The id of the second friend's row.
pub fn copy_id(id: &GameId) -> GameId {
    format!("{id}{COPY_SUFFIX}").as_str().into()
}

/// The game that a row is of, whichever friend's row it is.
pub fn game_id(row_id: &str) -> GameId {
    row_id.strip_suffix(COPY_SUFFIX).unwrap_or(row_id).into()
}

/// Writes them in both friends' rows.
pub fn write(db: &Connection, seated: &SeatedGame) -> rusqlite::Result<()> {
    let Some(friends) = &seated.friends else {
        return Ok(());
    };
    let clock = friends.clock;
    let offer = friends.offer;
    db.prepare_cached(UPDATE)?.execute(named_params! {
        ":id": seated.id,
        ":copy": copy_id(&seated.id),
        ":board_revision": friends.board_revision,
        ":turn_since": friends.turn_since.as_millisecond(),
        ":clock_seconds": clock.map(|clock| clock.control.seconds),
        ":increment_seconds": clock.map(|clock| clock.control.increment_seconds),
        ":x_time": clock.map(|clock| clock.x.as_millis() as i64),
        ":o_time": clock.map(|clock| clock.o.as_millis() as i64),
        ":deadline": seated.deadline().map(Timestamp::as_millisecond),
        ":offer": offer.map(|offer| offer.proposal),
        ":offered_by": offer.map(|offer| offer.by),
        ":offered_at": offer.map(|offer| offer.made_at.as_millisecond()),
        ":offer_declined": offer.map(|offer| offer.is_declined),
        ":rematch": friends.rematch,
    })?;
    Ok(())
}

pub fn parse(row: &Row<'_>, turn: Mark) -> Result<Friends, BadColumn> {
    Ok(Friends {
        clock: clock(row, turn)?,
        offer: offer(row)?,
        rematch: get(row, "rematch")?,
        board_revision: get(row, "board_revision")?,
        turn_since: moment(row, "turn_since")?,
    })
}

pub fn seats(row: &Row<'_>, owner: &PlayerId) -> Result<Seats, BadColumn> {
    let left_by: Option<Mark> = get(row, "left_by")?;
    let seat = |mark, column| {
        Ok(match get(row, column)? {
            Some(player) if left_by == Some(mark) => Seat::Former(player),
            Some(player) => Seat::Person(player),
            None => Seat::Free,
        })
    };
    let seats = Seats {
        x: seat(Mark::X, "x_player")?,
        o: seat(Mark::O, "o_player")?,
    };
    if seats.side_of(owner).is_none() || seats.are_shared() {
        let cause = "the owner does not hold just one seat";
        return Err(BadColumn::new("x_player, o_player or left_by", cause));
    }
    Ok(seats)
}

/// The `forfeit` column, which an imported game can have too.
pub fn forfeit(settlement: Option<Settlement>) -> Option<&'static str> {
    match settlement? {
        Settlement::OutOfTime(_) => Some(OUT_OF_TIME),
        Settlement::Abandoned(_) => Some(ABSENCE),
        _ => None,
    }
}

/// How `loser` lost a game that the board had left open.
pub fn loss(row: &Row<'_>, loser: Mark) -> Result<Settlement, BadColumn> {
    match get::<Option<String>>(row, "forfeit")?.as_deref() {
        None => Ok(Settlement::Resigned(loser)),
        Some(OUT_OF_TIME) => Ok(Settlement::OutOfTime(loser)),
        Some(ABSENCE) => Ok(Settlement::Abandoned(loser)),
        Some(other) => Err(BadColumn::new("forfeit", format!("{other:?} is unknown"))),
    }
}

fn clock(row: &Row<'_>, turn: Mark) -> Result<Option<Clock>, BadColumn> {
    let Some(seconds) = get(row, "clock_seconds")? else {
        return Ok(None);
    };
    let running = match get::<Option<i64>>(row, "deadline")? {
        Some(_) => Some(Running {
            side: turn,
            deadline: moment(row, "deadline")?,
        }),
        None => None,
    };
    let time = |column| Ok(Duration::from_millis(get::<u32>(row, column)?.into()));
    Ok(Some(Clock {
        control: TimeControl {
            seconds,
            increment_seconds: get(row, "increment_seconds")?,
        },
        x: time("x_time")?,
        o: time("o_time")?,
        running,
    }))
}

fn offer(row: &Row<'_>) -> Result<Option<Offer>, BadColumn> {
    let Some(proposal) = get(row, "offer")? else {
        return Ok(None);
    };
    Ok(Some(Offer {
        proposal,
        by: get(row, "offered_by")?,
        made_at: moment(row, "offered_at")?,
        is_declined: flag(row, "offer_declined")?,
    }))
}

fn moment(row: &Row<'_>, column: &'static str) -> Result<Timestamp, BadColumn> {
    Timestamp::from_millisecond(get(row, column)?).map_err(|error| BadColumn::new(column, error))
}
