//! What the manager has said with INFO.

use std::time::Duration;

use crate::computer::{Limits, table_bytes_for};

/// The program and its pattern tables, before any transposition table.
const FIXED_MEMORY: u64 = 14 << 20;
/// A match's remaining time is spread over this many moves.
const MOVES_AHEAD: u32 = 20;

#[derive(Default)]
pub struct Info {
    turn: Option<Duration>,
    /// Zero is no limit.
    whole_match: Option<Duration>,
    time_left: Option<Duration>,
    memory: u64,
    nodes: u64,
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
                (self.whole_match, self.time_left) =
                    (time, self.time_left.filter(|_| self.whole_match.is_none()))
            }
            "time_left" => self.time_left = time,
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
        allowed.clamp(1 << 16, table_bytes_for(self.turn()) as u64) as usize
    }

    pub fn limits(&self) -> Limits {
        let time = Limits::time(self.thinking_time());
        if self.nodes == 0 {
            time
        } else {
            Limits {
                nodes: self.nodes,
                ..time
            }
        }
    }

    /// Keeps the match clock for a manager that sends no `time_left`.
    pub fn charge(&mut self, taken: Duration) {
        self.time_left = self.left().map(|left| left.saturating_sub(taken));
    }

    pub fn start_match(&mut self) {
        self.time_left = None;
    }

    fn turn(&self) -> Duration {
        self.turn.unwrap_or(Duration::from_secs(1))
    }

    fn left(&self) -> Option<Duration> {
        self.time_left
            .or(self.whole_match)
            .filter(|_| self.whole_match != Some(Duration::ZERO))
    }

    fn thinking_time(&self) -> Duration {
        let time = self
            .left()
            .map_or(self.turn(), |left| self.turn().min(left / MOVES_AHEAD));
        // The manager's clock also counts the pipe and the scheduler.
        time.saturating_sub((time / 25).clamp(Duration::from_millis(3), Duration::from_millis(100)))
            .max(Duration::from_millis(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thinking_ms(settings: &[(&str, &str)]) -> u128 {
        let mut info = Info::default();
        settings
            .iter()
            .for_each(|(key, value)| info.set(key, value));
        info.thinking_time().as_millis()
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
