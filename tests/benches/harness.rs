//! Runs the benchmarks that were asked for, and prints each figure beside its target.

use std::{env, fmt::Display};

/// Runs those whose name holds one of the command line's words, or all if there is none.
pub fn run(benchmarks: &[(&str, fn())]) {
    let (flags, filters): (Vec<_>, Vec<_>) = env::args()
        .skip(1)
        .partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs this program too, but only `cargo bench` passes the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    for (name, benchmark) in benchmarks {
        if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
            println!("{name}");
            benchmark();
        }
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    Between(f64, f64),
}

impl Target {
    fn is_met_by(self, figure: f64) -> bool {
        match self {
            Target::AtMost(most) => figure <= most,
            Target::AtLeast(least) => figure >= least,
            Target::Between(least, most) => (least..=most).contains(&figure),
        }
    }

    fn in_words(self) -> String {
        match self {
            Target::AtMost(most) => format!("at most {}", rounded(most)),
            Target::AtLeast(least) => format!("at least {}", rounded(least)),
            Target::Between(least, most) => format!("{} to {}", rounded(least), rounded(most)),
        }
    }
}

/// A miss is printed and is no failure, since most figures depend on the machine and its load.
pub fn report(what: &str, figure: f64, unit: &str, target: Target) {
    let verdict = if target.is_met_by(figure) {
        "met"
    } else {
        "MISSED"
    };
    let figure = format!("{}{unit}", rounded(figure));
    let target = format!("{}{unit}", target.in_words());
    note(what, format!("{figure:<12} target: {target:<20} {verdict}"));
}

/// Prints something that explains the figures and has no target of its own.
pub fn note(what: &str, value: impl Display) {
    println!("  {what:<50} {value}");
}

pub fn rounded(figure: f64) -> f64 {
    (figure * 10.0).round() / 10.0
}
