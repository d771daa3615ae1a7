//! How a game's first stones come down, and in swap2 who then plays which side.
//!
//! Until the sides are chosen, the opener has X's seat and the other has O's.

#[cfg(test)]
mod tests;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Names, PlayerId, Refusal, SeatedGame};
use crate::game::Mark;

const OPENER: Mark = Mark::X;
const FIRST_STONES: usize = 3;
const ALL_STONES: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Opening {
    #[default]
    Free,
    /// From a few given stones that leave the sides near even.
    Balanced,
    Swap2,
}

impl Opening {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it can follow so many stones that were set up. Swap2 takes the opener's three.
    pub fn can_follow(self, stones: usize) -> bool {
        match self {
            Opening::Free => true,
            Opening::Balanced => stones == 0,
            Opening::Swap2 => stones == 0 || stones == FIRST_STONES,
        }
    }
}

/// How far a swap2 opening has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swap2 {
    /// Whether the second player added two stones and left the choice to the opener.
    pub is_extended: bool,
    /// The side that the opener plays, once that is chosen.
    pub opener: Option<Mark>,
}

impl Swap2 {
    fn stones(self) -> usize {
        if self.is_extended {
            ALL_STONES
        } else {
            FIRST_STONES
        }
    }

    /// The seat of the one who places the stones that the choice is about.
    fn placer(self) -> Mark {
        if self.is_extended { !OPENER } else { OPENER }
    }

    /// How many stones can no longer be taken back.
    fn fixed_stones(self) -> usize {
        match self.opener {
            Some(_) => self.stones(),
            None if self.is_extended => FIRST_STONES,
            None => 0,
        }
    }

    /// Whether a game of so many moves can stand here.
    pub fn fits(self, moves: usize) -> bool {
        moves >= self.fixed_stones() && (self.opener.is_some() || moves <= self.stones())
    }
}

/// What a swap2 opening waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapStep {
    PlaceThree,
    /// A side, or two more stones.
    FirstChoice,
    PlaceTwo,
    LastChoice,
}

impl SwapStep {
    pub fn is_choice(self) -> bool {
        matches!(self, SwapStep::FirstChoice | SwapStep::LastChoice)
    }

    fn is_for_opener(self) -> bool {
        matches!(self, SwapStep::PlaceThree | SwapStep::LastChoice)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapChoice {
    Side(Mark),
    TwoMore,
}

impl SwapChoice {
    pub fn from_name(name: &str) -> Option<SwapChoice> {
        let two_more = name
            .eq_ignore_ascii_case("two")
            .then_some(SwapChoice::TwoMore);
        two_more.or(Mark::from_name(name).map(SwapChoice::Side))
    }
}

impl SeatedGame {
    /// For a game that has just been started. A balanced one already has its stones.
    #[must_use]
    pub fn opened_as(self, opening: Opening) -> SeatedGame {
        SeatedGame {
            opening,
            swap2: (opening == Opening::Swap2).then(Swap2::default),
            ..self
        }
    }

    /// False only in swap2, before the choice.
    pub fn are_sides_chosen(&self) -> bool {
        self.unchosen().is_none()
    }

    /// `None` once the sides are chosen, or the game is over.
    pub fn swap_step(&self) -> Option<SwapStep> {
        let swap2 = self.unchosen().filter(|_| !self.is_over())?;
        let is_placed = self.game.moves().len() >= swap2.stones();
        Some(match (swap2.is_extended, is_placed) {
            (false, false) => SwapStep::PlaceThree,
            (false, true) => SwapStep::FirstChoice,
            (true, false) => SwapStep::PlaceTwo,
            (true, true) => SwapStep::LastChoice,
        })
    }

    pub fn is_choosing(&self) -> bool {
        self.swap_step().is_some_and(SwapStep::is_choice)
    }

    /// The seat that the game waits for. In swap2 its player may be placing the other's mark.
    pub fn seat_to_act(&self) -> Mark {
        match self.swap_step() {
            Some(step) if step.is_for_opener() => OPENER,
            Some(_) => !OPENER,
            None => self.game.turn(),
        }
    }

    /// How many moves are nobody's to take back or to learn from: the given ones, and those of
    /// swap2 that a choice was made on.
    pub fn fixed_moves(&self) -> usize {
        self.given.max(self.swap2.map_or(0, Swap2::fixed_stones))
    }

    /// The seat whose player made the move `ply`, which is not a fixed one.
    pub(super) fn maker_of(&self, ply: usize) -> Mark {
        self.unchosen().map_or(Mark::after(ply), Swap2::placer)
    }

    /// Whether the players have changed seats since the start.
    pub fn has_swapped(&self) -> bool {
        self.swap2
            .is_some_and(|swap2| swap2.opener == Some(!OPENER))
    }

    /// The seat that the owner had at the start.
    pub fn starting_side(&self) -> Mark {
        let side = self.owner_side();
        if self.has_swapped() && !self.seats.are_shared() {
            !side
        } else {
            side
        }
    }

    pub fn starting_names(&self) -> Names {
        if self.has_swapped() {
            self.names.swapped()
        } else {
            self.names.clone()
        }
    }

    /// A person's choice, which is final.
    pub fn choose(
        &mut self,
        visitor: Option<&PlayerId>,
        seen: Option<u32>,
        choice: SwapChoice,
    ) -> Result<(), Refusal> {
        let player = self.admit(visitor, seen)?;
        if self.is_choosing() {
            self.check_turn(player)?;
        }
        self.apply_choice(choice)?;
        self.note_action();
        Ok(())
    }

    /// The computer's choice.
    pub fn reply_with_side(&mut self, side: Mark) -> Result<(), Refusal> {
        if self.bot_to_move().is_none() {
            return Err(Refusal::NotYourTurn);
        }
        self.apply_choice(SwapChoice::Side(side))?;
        self.revision += 1;
        Ok(())
    }

    pub(super) fn apply_choice(&mut self, choice: SwapChoice) -> Result<(), Refusal> {
        let swap2 = self.unchosen().filter(|_| self.is_choosing());
        let mut swap2 = swap2.ok_or(Refusal::NothingToChoose)?;
        match choice {
            SwapChoice::TwoMore if swap2.is_extended => return Err(Refusal::NoMoreStones),
            SwapChoice::TwoMore => swap2.is_extended = true,
            SwapChoice::Side(side) if side == self.seat_to_act() => swap2.opener = Some(OPENER),
            SwapChoice::Side(_) => {
                swap2.opener = Some(!OPENER);
                self.seats = self.seats.swapped();
                self.names = self.names.swapped();
            }
        }
        self.swap2 = Some(swap2);
        Ok(())
    }

    /// A hint or a draw means nothing to somebody who has no side yet.
    pub(super) fn check_sides_chosen(&self) -> Result<(), Refusal> {
        if !self.are_sides_chosen() {
            return Err(Refusal::SidesUnchosen);
        }
        Ok(())
    }

    fn unchosen(&self) -> Option<Swap2> {
        self.swap2.filter(|swap2| swap2.opener.is_none())
    }
}
