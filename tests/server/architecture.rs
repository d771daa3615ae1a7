//! The table of rooms in `docs/architecture.md` is the truth, edge for edge.

use std::{collections::BTreeSet, fs, path::Path};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// Each room, from the top down, with those that it is said to use.
fn documented_rooms() -> Vec<(String, BTreeSet<String>)> {
    let document = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = document
        .lines()
        .skip_while(|line| !line.starts_with("| Room"))
        .take_while(|line| line.starts_with('|'))
        .skip(2);
    rows.map(|row| {
        let columns: Vec<&str> = row.split('|').collect();
        let names = |column: &str| -> BTreeSet<String> {
            let names = words(column).filter(|word| !word.is_empty());
            names.map(String::from).collect()
        };
        (names(columns[1]).pop_first().unwrap(), names(columns[3]))
    })
    .collect()
}

/// The first name of every path from the crate's root, outside tests.
fn collect_used(path: &Path, used: &mut BTreeSet<String>) {
    if path.is_dir() && !path.ends_with("tests") {
        for entry in fs::read_dir(path).unwrap() {
            collect_used(&entry.unwrap().path(), used);
        }
        return;
    }
    if path.extension().is_none_or(|it| it != "rs") || path.ends_with("tests.rs") {
        return;
    }
    let source = fs::read_to_string(path).unwrap();
    let source = source.split("mod tests {").next().unwrap();
    for rest in source.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(group) => used.extend(first_names(group)),
            None => used.extend(words(rest).next().map(String::from)),
        }
    }
}

/// `a` and `c`, given `a::{b}, c};`.
fn first_names(group: &str) -> Vec<String> {
    let mut depth = 0;
    let mut outermost = String::new();
    for character in group.chars() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            _ if depth == 0 => outermost.push(character),
            _ => {}
        }
    }
    let paths = outermost.split(',').map(str::trim);
    let names = paths.filter_map(|path| words(path).find(|word| !word.is_empty()));
    names.map(String::from).collect()
}

#[test]
fn each_room_uses_exactly_the_rooms_listed_and_all_of_them_lie_below_it() {
    let rooms = documented_rooms();
    let entries = fs::read_dir("src").unwrap().map(Result::unwrap);
    assert_eq!(
        rooms.len(),
        entries.filter(|entry| entry.path().is_dir()).count()
    );
    for (at, (room, listed)) in rooms.iter().enumerate() {
        let mut used = BTreeSet::new();
        collect_used(&Path::new("src").join(room), &mut used);
        used.remove(room);
        assert_eq!(&used, listed, "{room}");
        let below: BTreeSet<String> = rooms[at + 1..].iter().map(|it| it.0.clone()).collect();
        assert!(listed.is_subset(&below), "{room}");
    }
}
