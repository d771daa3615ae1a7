//! A game as one row of `games` and two of `seats`, and back.

use jiff::Timestamp;
use rusqlite::{Connection, Row};
use serde::Serialize;

use super::{
    clocks,
    columns::{BadColumn, Json, Moves, flag, get, json, name, optional_json},
    error::Result,
    rows::{Table, execute},
};
use crate::{
    game::{Game, Mark, Rules},
    model::{
        Bot, GameId, GameKind, GameOptions, Name, Occupant, Opening, Opponent, PlayerId,
        PlayerResult, Running, Seat, SeatedGame, Seats, Swap2,
    },
};

pub const GAMES: Table = Table::new("games", &["id"]);

pub const SELECT: &str = "
    SELECT games.*, (SELECT at FROM heartbeat) AS heartbeat,
        x.player AS x_player, x.name AS x_name, x.is_creator AS x_is_creator,
        x.has_left AS x_has_left, x.is_present AS x_is_present,
        o.player AS o_player, o.name AS o_name, o.is_creator AS o_is_creator,
        o.has_left AS o_has_left, o.is_present AS o_is_present
    FROM games LEFT JOIN seats AS x ON x.game = id AND x.side = 'x'
        LEFT JOIN seats AS o ON o.game = id AND o.side = 'o'
    WHERE id = ?";

const INSERT: &str = "
    INSERT INTO games (id, kind, moves, swap2, revision, offer, settlement, assisted, touched,
        deadline, remark, created_at, options, given)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)";

const UPDATE: &str = "
    UPDATE games SET kind = ?2, moves = ?3, swap2 = ?4, revision = ?5, offer = ?6, settlement = ?7,
        assisted = ?8, touched = ?9, deadline = ?10, remark = ?11
    WHERE id = ?1";

/// A player who joins gets the game at the top of their history. A game that has left the history
/// for being untouched (`?16`) stays out while only the computer moves in it.
const SAVE_SEAT: &str = "
    INSERT INTO seats (game, is_creator, side, player, name, has_left, is_present, result, counted,
        is_awaited, partner, opponent, size, win_length, rule)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
    ON CONFLICT DO UPDATE SET
        seq = iif(player IS ?4, seq, (SELECT max(seq) + 1 FROM seats)),
        side = ?3, player = ?4, name = ?5, has_left = ?6, is_present = ?7,
        result = iif(?16 AND result IS NULL, NULL, ?8), counted = ?9, is_awaited = ?10, partner = ?11,
        size = ?13, win_length = ?14, rule = ?15";

/// Inserts the game if `before` is `None`. Otherwise writes only the seats that differ from it.
pub fn save(
    db: &Connection,
    before: Option<&SeatedGame>,
    seated: &SeatedGame,
    remark: Option<impl Serialize>,
) -> Result<()> {
    let SeatedGame {
        id,
        options,
        kind,
        seats: _,
        game,
        given,
        swap2,
        revision,
        offer,
        settlement,
        assisted,
        touched,
        created_at,
    } = seated;
    let changeable = rusqlite::params![
        id,
        Json(kind),
        Moves(game.moves().to_vec()),
        swap2.map(Json),
        revision,
        offer.map(Json),
        settlement.map(Json),
        assisted,
        touched,
        seated.deadline().map(Timestamp::as_millisecond),
        remark.map(Json),
    ];
    let fixed = rusqlite::params![created_at.as_second(), Json(options), *given as i64];
    match before {
        Some(_) => execute(db, UPDATE, changeable)?,
        None => execute(db, INSERT, &*[changeable, fixed].concat())?,
    };
    if before.is_some_and(|before| before.options != *options) {
        execute(
            db,
            "UPDATE games SET options = ? WHERE id = ?",
            (Json(options), id),
        )?;
        // Unlike a review, a digest is not kept by revision.
        execute(db, "DELETE FROM digests WHERE game = ?", [id])?;
    }
    for side in Mark::BOTH {
        let row = SeatRow::of(seated, side);
        let is_deleted = row.seat.occupant == Occupant::Left(None);
        if before.is_none_or(|before| !is_deleted && SeatRow::of(before, side) != row) {
            row.save(db, seated, side)?;
        }
    }
    Ok(())
}

/// The columns of a seat that can change.
#[derive(PartialEq)]
struct SeatRow<'a> {
    seat: &'a Seat,
    rules: Rules,
    result: Option<PlayerResult>,
    counted: bool,
    is_awaited: bool,
    partner: Option<&'a Name>,
    is_untouched: bool,
}

impl SeatRow<'_> {
    fn of(seated: &SeatedGame, side: Mark) -> SeatRow<'_> {
        let seats = &seated.seats;
        // A player who holds both seats has the game in their history once.
        let is_listed = seats[side].person().and_then(|it| seats.side_of(it)) == Some(side);
        SeatRow {
            seat: &seats[side],
            rules: seated.game.rules(),
            result: is_listed.then(|| seated.result_for(side)),
            counted: seated.counts(),
            is_awaited: seated.awaits(side),
            partner: seats[!side].name.as_ref().filter(|_| seats.are_shared()),
            is_untouched: !seated.touched && !seated.is_over(),
        }
    }

    fn save(&self, db: &Connection, seated: &SeatedGame, side: Mark) -> Result<usize> {
        let rules = self.rules;
        let values = rusqlite::params![
            seated.id,
            self.seat.is_creator,
            side,
            self.seat.past_or_present_person(),
            self.seat.name,
            self.seat.has_left(),
            self.seat.is_present,
            self.result,
            self.counted,
            self.is_awaited,
            self.partner,
            seated.options.opponent,
            rules.size(),
            rules.win_length(),
            rules.rule(),
            self.is_untouched,
        ];
        execute(db, SAVE_SEAT, values)
    }
}

/// The game as it stands at `now`, with any time in which the server was down given back.
pub fn load(db: &Connection, id: &GameId, now: Timestamp) -> Result<Option<SeatedGame>> {
    GAMES.one(db, SELECT, [id], |row| parse(row, now))
}

pub fn parse(row: &Row<'_>, now: Timestamp) -> Result<SeatedGame, BadColumn> {
    let options: GameOptions = json(row, "options")?;
    let Moves(moves) = get(row, "moves")?;
    let game = Game::from_moves(options.rules, &moves);
    let game = game.map_err(|error| BadColumn::new("moves", error))?;
    let given = usize::from(get::<u16>(row, "given")?);
    if given > moves.len() {
        return Err(BadColumn::new("given", "the game has fewer moves"));
    }
    let swap2: Option<Swap2> = optional_json(row, "swap2")?;
    let is_swap2 = options.opening == Opening::Swap2;
    if swap2.map_or(is_swap2, |swap2| !is_swap2 || !swap2.fits(moves.len())) {
        return Err(BadColumn::new("swap2", "it does not fit the game"));
    }
    let created_at = Timestamp::from_second(get(row, "created_at")?);
    let seats = seats(row, options.opponent)?;
    let mut seated = SeatedGame {
        id: get(row, "id")?,
        kind: kind(row, options.opponent)?,
        options,
        seats,
        game,
        given,
        swap2,
        revision: get(row, "revision")?,
        offer: optional_json(row, "offer")?,
        settlement: optional_json(row, "settlement")?,
        assisted: flag(row, "assisted")?,
        touched: flag(row, "touched")?,
        created_at: created_at.map_err(|error| BadColumn::new("created_at", error))?,
    };
    let side = seated.game.turn();
    if let Some(clock) = seated.clock_mut()
        && let Some(stored) = get::<Option<i64>>(row, "deadline")?
    {
        let deadline = stored.saturating_add(clocks::downtime(get(row, "heartbeat")?, now));
        let deadline = Timestamp::from_millisecond(deadline);
        let deadline = deadline.map_err(|error| BadColumn::new("deadline", error))?;
        clock.running = Some(Running { side, deadline });
    }
    Ok(seated)
}

fn kind(row: &Row<'_>, opponent: Opponent) -> Result<GameKind, BadColumn> {
    let kind = json(row, "kind")?;
    let fits = match (&kind, opponent) {
        (GameKind::Computer { effort, .. }, Opponent::Computer(bot)) => {
            effort.is_some() == (bot == Bot::Rival)
        }
        (GameKind::OneScreen | GameKind::Imported(_), Opponent::Human) => true,
        (GameKind::Friends(_), Opponent::Friend) => true,
        _ => false,
    };
    let misfit = || BadColumn::new("kind", "it does not fit the opponent");
    fits.then_some(kind).ok_or_else(misfit)
}

fn seats(row: &Row<'_>, opponent: Opponent) -> Result<Seats, BadColumn> {
    let x = [
        "x_is_creator",
        "x_player",
        "x_has_left",
        "x_name",
        "x_is_present",
    ];
    let o = [
        "o_is_creator",
        "o_player",
        "o_has_left",
        "o_name",
        "o_is_present",
    ];
    let deleted = |other: &Seat| Seat::new(Occupant::Left(None), !other.is_creator);
    let seats = match (seat(row, x, opponent)?, seat(row, o, opponent)?) {
        (Some(x), Some(o)) => Seats { x, o },
        (Some(x), None) => Seats { o: deleted(&x), x },
        (None, Some(o)) => Seats { x: deleted(&o), o },
        (None, None) => return Err(BadColumn::new("seats", "it has none")),
    };
    let Some(side) = seats.side_where(|seat| seat.person().is_some()) else {
        return Err(BadColumn::new("seats", "no player holds one"));
    };
    let fits = match opponent {
        Opponent::Computer(_) => seats[!side].occupant == Occupant::Computer,
        Opponent::Human => seats.are_shared(),
        Opponent::Friend => !seats.are_shared(),
    };
    let misfit = || BadColumn::new("seats", "they do not fit the opponent");
    fits.then_some(seats).ok_or_else(misfit)
}

fn seat(
    row: &Row<'_>,
    [is_creator, player, has_left, seat_name, is_present]: [&'static str; 5],
    opponent: Opponent,
) -> Result<Option<Seat>, BadColumn> {
    let Some(is_creator) = get(row, is_creator)? else {
        return Ok(None);
    };
    let occupant = match get::<Option<PlayerId>>(row, player)? {
        player if flag(row, has_left)? => Occupant::Left(player),
        Some(player) => Occupant::Person(player),
        None if opponent == Opponent::Friend => Occupant::Free,
        None => Occupant::Computer,
    };
    Ok(Some(Seat {
        occupant,
        name: name(row, seat_name)?,
        is_creator,
        is_present: flag(row, is_present)?,
    }))
}
