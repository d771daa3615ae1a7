//! What the manager has said with INFO.

use std::time::Duration;

use crate::computer::{Limits, table_bytes_for};

/// The program and its pattern tables, before any transposition table.
const FIXED_MEMORY: u64 = 14 << 20;
/// A match's remaining time is spread over this many moves.
const MOVES_AHEAD: u32 = 20;
const FEWEST_TABLE_BYTES: u64 = 1 << 16;
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// The `time_left` of a match without a limit.
const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);
const LEAST_THINKING: Duration = Duration::from_millis(1);

// The manager's clock also counts the pipe and the scheduler, so a part of the time is kept back.
const RESERVE_DIVISOR: u32 = 25;
const LEAST_RESERVE: Duration = Duration::from_millis(3);
const MOST_RESERVE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Info {
    turn: Option<Duration>,
    /// Zero is no limit.
    whole_match: Option<Duration>,
    time_left: Option<Duration>,
    /// Whether a move has been made since `time_left` was told.
    has_moved: bool,
    memory: u64,
    nodes: u64,
    depth: u64,
    pub rule: i64,
    pub win_length: Option<i64>,
}

impl Info {
    /// Unknown keys are ignored, as the protocol asks. So is a value that is no number.
    pub fn set(&mut self, key: &str, value: &str) {
        let Ok(number) = value.trim().parse::<i64>() else {
            return;
        };
        let amount = number.max(0).unsigned_abs();
        let time = Some(Duration::from_millis(amount));
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn = time,
            "timeout_match" => {
                // A new limit starts the match clock again.
                if self.whole_match.is_some() {
                    self.time_left = None;
                }
                self.whole_match = time;
            }
            "time_left" => {
                self.time_left = time;
                self.has_moved = false;
            }
            "max_depth" => self.depth = amount,
            "max_memory" => self.memory = amount,
            "max_node" => self.nodes = amount,
            "rule" => self.rule = number,
            "win_length" => self.win_length = Some(number),
            _ => {}
        }
    }

    pub fn table_bytes(&self) -> usize {
        let allowed = if self.memory == 0 {
            u64::MAX
        } else {
            self.memory.saturating_sub(FIXED_MEMORY) / 2
        };
        allowed.clamp(
            FEWEST_TABLE_BYTES,
            table_bytes_for(self.turn.unwrap_or(DEFAULT_TURN)) as u64,
        ) as usize
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::time(self.thinking_time());
        if self.nodes > 0 {
            limits.nodes = self.nodes;
        }
        if self.depth > 0 {
            limits.depth = self.depth.try_into().unwrap_or(i32::MAX);
        }
        limits
    }

    /// Keeps the match clock for a manager that sends no `time_left`.
    pub fn charge(&mut self, taken: Duration) {
        self.time_left = self.left().map(|left| left.saturating_sub(taken));
        self.has_moved = true;
    }

    /// A `time_left` told just before START is the new match's.
    pub fn start_match(&mut self) {
        if self.has_moved {
            self.time_left = None;
        }
    }

    fn left(&self) -> Option<Duration> {
        if self.whole_match == Some(Duration::ZERO) {
            return None;
        }
        let left = self.time_left.or(self.whole_match);
        left.filter(|&left| left < UNLIMITED)
    }

    fn thinking_time(&self) -> Duration {
        let share_of_match = self.left().map(|left| left / MOVES_AHEAD);
        let limits = self.turn.into_iter().chain(share_of_match);
        let time = limits.min().unwrap_or(DEFAULT_TURN);
        let reserve = (time / RESERVE_DIVISOR).clamp(LEAST_RESERVE, MOST_RESERVE);
        time.saturating_sub(reserve).max(LEAST_THINKING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thinking_ms(settings: &[(&str, &str)]) -> u128 {
        let mut info = Info::default();
        for (key, value) in settings {
            info.set(key, value);
        }
        info.thinking_time().as_millis()
    }

    #[test]
    fn time_left_alone_is_spread_over_the_match_even_if_told_before_start() {
        assert_eq!(thinking_ms(&[("time_left", "100000")]), 4900);
        assert_eq!(thinking_ms(&[("time_left", "2147483647")]), 960);
        let mut info = Info::default();
        info.set("time_left", "2000");
        info.start_match();
        assert_eq!(info.thinking_time().as_millis(), 96);
    }

    #[test]
    fn the_tighter_of_the_turn_and_match_limits_holds() {
        assert_eq!(thinking_ms(&[("timeout_turn", "100")]), 96);
        assert_eq!(thinking_ms(&[("timeout_turn", "0")]), 1);
        assert_eq!(
            thinking_ms(&[("timeout_turn", "5000"), ("timeout_match", "2000")]),
            96
        );
        assert_eq!(
            thinking_ms(&[
                ("timeout_turn", "5000"),
                ("timeout_match", "90000"),
                ("time_left", "-7")
            ]),
            1
        );
        assert_eq!(
            thinking_ms(&[
                ("timeout_turn", "100"),
                ("timeout_match", "0"),
                ("time_left", "0")
            ]),
            96
        );
    }
}
