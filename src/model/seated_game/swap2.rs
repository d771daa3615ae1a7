//! Whose turn it is during a swap2 opening, and what the choice of sides does to the seats.

use super::SeatedGame;
use crate::{
    game::Mark,
    model::{Refusal, Seats, Swap2, SwapChoice, SwapStep, opening::OPENER},
};

impl SeatedGame {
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

    /// How many moves can be neither taken back nor trained on: the given ones, and those of swap2
    /// that a choice was made on.
    pub fn fixed_moves(&self) -> usize {
        self.given.max(self.swap2.map_or(0, Swap2::fixed_stones))
    }

    /// The seat whose player made the move `ply`, which must not be a fixed one.
    pub(super) fn maker_of(&self, ply: usize) -> Mark {
        self.unchosen().map_or(Mark::after(ply), Swap2::placer)
    }

    /// Whether the players have changed sides since the start.
    pub fn has_swapped(&self) -> bool {
        self.swap2
            .is_some_and(|swap2| swap2.opener == Some(!OPENER))
    }

    /// The seats as they were before any swap.
    pub fn starting_seats(&self) -> Seats {
        if self.has_swapped() {
            self.seats.swapped()
        } else {
            self.seats.clone()
        }
    }

    pub(super) fn choose(&mut self, choice: SwapChoice) -> Result<(), Refusal> {
        let swap2 = self.unchosen().filter(|_| self.is_choosing());
        let mut swap2 = swap2.ok_or(Refusal::NothingToChoose)?;
        match choice {
            SwapChoice::TwoMore if swap2.is_extended => return Err(Refusal::NoMoreStones),
            SwapChoice::TwoMore => swap2.is_extended = true,
            SwapChoice::Side(side) if side == self.seat_to_act() => swap2.opener = Some(OPENER),
            SwapChoice::Side(_) => {
                swap2.opener = Some(!OPENER);
                self.seats = self.seats.swapped();
            }
        }
        self.swap2 = Some(swap2);
        Ok(())
    }

    /// A hint or a draw means nothing to a player who has no side yet.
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
