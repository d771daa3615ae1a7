//! Dependencies point one way: between the modules as `docs/architecture.md` lists them, and among the
//! files and folders inside each.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// A path from the crate's root, such as `["web", "views", "Page"]`.
type Segments = Vec<String>;

/// Each module outside tests, with the paths that it names.
type Imports = BTreeMap<Segments, Vec<Segments>>;

fn is_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Expands the use tree at the start of `text`, and returns the rest of the text.
fn expand<'a>(text: &'a str, mut path: Segments, found: &mut Vec<Segments>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = expand(rest, path.clone(), found);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let (name, rest) = text.split_at(text.find(|it| !is_name(it)).unwrap_or(text.len()));
    match name {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" | "" => {}
        name => path.push(name.into()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => expand(rest, path, found),
        None => {
            found.push(path);
            rest
        }
    }
}

fn read_imports(path: &Path, module: Segments, imports: &mut Imports) {
    for entry in fs::read_dir(path).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut own = module.clone();
        own.extend((name != "mod").then(|| name.to_owned()));
        if name == "tests" || name == "testing" {
            continue;
        } else if path.is_dir() {
            read_imports(&path, own, imports);
        } else if path.extension().is_some_and(|it| it == "rs") {
            let source = fs::read_to_string(&path).unwrap();
            let source = source.split("mod tests {").next().unwrap();
            let mut found = Vec::new();
            let uses = source
                .match_indices("use ")
                .map(|(at, word)| at + word.len());
            for at in uses.chain(source.match_indices("crate::").map(|(at, _)| at)) {
                let line = source[..at].rsplit('\n').next().unwrap().trim_start();
                if !line.starts_with("//") && !line.contains(['"', '(']) {
                    expand(&source[at..], own.clone(), &mut found);
                }
            }
            imports.insert(own, found);
        }
    }
}

/// The module that defines what `path` names, however often it is re-exported on the way.
fn home(path: &[String], imports: &Imports) -> Segments {
    let length = (0..=path.len()).rfind(|&it| it == 0 || imports.contains_key(&path[..it]));
    let (module, rest) = path.split_at(length.unwrap());
    let mut candidates = imports.get(module).into_iter().flatten();
    match candidates.find(|it| it.last() == rest.first() && it.len() != module.len() + 1) {
        Some(origin) if home_is_known(origin, imports, module) => home(origin, imports),
        _ => module.to_vec(),
    }
}

/// False for another crate's item, whose path only seems to lie below `module`.
fn home_is_known(origin: &[String], imports: &Imports, module: &[String]) -> bool {
    !origin.starts_with(module)
        || imports.contains_key(&origin[..=module.len().min(origin.len() - 1)])
}

/// Which of its siblings each file or folder uses. A type's `impl` blocks may be spread over the files
/// below the one that defines it, so a module and its own children are not compared.
fn uses_of_siblings() -> BTreeMap<Segments, BTreeSet<Segments>> {
    let mut imports = Imports::new();
    read_imports(Path::new("src"), Vec::new(), &mut imports);
    let mut uses: BTreeMap<Segments, BTreeSet<Segments>> = BTreeMap::new();
    for (user, paths) in &imports {
        for used in paths.iter().map(|path| home(path, &imports)) {
            if let Some(depth) = user.iter().zip(&used).position(|(one, other)| one != other) {
                let siblings = uses.entry(user[..=depth].to_vec()).or_default();
                siblings.insert(used[..=depth].to_vec());
            }
        }
    }
    uses
}

/// Each module, from the top down, with those that it is said to use.
fn documented_modules() -> Vec<(String, BTreeSet<String>)> {
    let document = fs::read_to_string("docs/architecture.md").unwrap();
    let table = document
        .lines()
        .skip_while(|line| !line.starts_with("| Module"));
    let rows = table.take_while(|line| line.starts_with('|')).skip(2);
    let names = |column: &str| -> BTreeSet<String> {
        let names = column
            .split(|it| !is_name(it))
            .filter(|word| !word.is_empty());
        names.map(String::from).collect()
    };
    rows.map(|row| {
        let columns: Vec<&str> = row.split('|').collect();
        (names(columns[1]).pop_first().unwrap(), names(columns[3]))
    })
    .collect()
}

#[test]
fn each_module_uses_only_modules_that_are_listed_for_it_and_lie_below_it() {
    let modules = documented_modules();
    let entries = fs::read_dir("src").unwrap().map(Result::unwrap);
    assert_eq!(
        modules.len(),
        entries.filter(|entry| entry.path().is_dir()).count()
    );
    let mut imports = Imports::new();
    read_imports(Path::new("src"), Vec::new(), &mut imports);
    for (at, (module, listed)) in modules.iter().enumerate() {
        let inside = imports.iter().filter(|(user, _)| user[0] == *module);
        let paths = inside.flat_map(|(_, paths)| paths);
        let mut used: BTreeSet<String> = paths.filter_map(|path| path.first().cloned()).collect();
        used.remove(module);
        assert_eq!(&used, listed, "{module}");
        let below: BTreeSet<String> = modules[at + 1..].iter().map(|it| it.0.clone()).collect();
        assert!(listed.is_subset(&below), "{module}");
    }
}

#[test]
fn no_files_or_folders_use_each_other_in_a_circle() {
    let mut uses = uses_of_siblings();
    let path = |text: &str| -> Segments { text.split("::").map(String::from).collect() };
    assert!(uses[&path("web::routes")].contains(&path("web::views")));
    assert!(uses[&path("model::seat")].contains(&path("model::names")));
    // Whatever uses nothing that is left, or is used by nothing that is left, is in no circle.
    loop {
        let left = uses.clone();
        uses.retain(|user, used| {
            used.retain(|it| left.contains_key(it));
            !used.is_empty() && left.values().any(|others| others.contains(user))
        });
        if uses == left {
            break;
        }
    }
    assert!(uses.is_empty(), "{uses:?}");
}
