//! Reads `tablegen_compile_commands.yml`, in which CMake lists each root and its include folders.
//!
//! The file only looks like YAML: CMake writes paths between quotes with no escaping, so that
//! `"C:\Users"` is an error to a YAML parser. Reading it line by line takes such paths as they are
//! meant, confines damage to one entry, and needs a millisecond for LLVM's thousands of entries.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

pub(crate) const FILE_NAME: &str = "tablegen_compile_commands.yml";

/// All that the database says of one root.
#[derive(Debug, PartialEq)]
pub(crate) struct Command {
    pub(crate) root: PathBuf,
    /// The folders of all its entries, since any one of them may be incomplete.
    pub(crate) include_dirs: Vec<PathBuf>,
    /// How many entries it has: one for each backend that the build runs on it.
    pub(crate) entries: usize,
}

/// One command for each root, in the order of the text. Relative paths start at `folder`.
pub(crate) fn parse(text: &str, folder: &Path) -> Vec<Command> {
    let mut roots: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut indices: HashMap<&str, usize> = HashMap::default();
    for (root, includes) in entries(text) {
        let index = *indices.entry(root).or_insert(roots.len());
        if index == roots.len() {
            roots.push((root, Vec::new()));
        }
        roots[index].1.push(includes);
    }
    let command = |(root, mut lists): (&str, Vec<&str>)| {
        let entries = lists.len();
        lists.dedup();
        let mut dirs = Vec::new();
        for dir in lists.into_iter().flat_map(include_dirs) {
            if !dirs.contains(&dir) {
                dirs.push(dir);
            }
        }
        let include_dirs = dirs.into_iter().map(|dir| folder.join(dir)).collect();
        Command { root: folder.join(root), include_dirs, entries }
    };
    roots.into_iter().map(command).collect()
}

/// The `filepath` and `includes` of each document that has a `filepath`.
fn entries(text: &str) -> Vec<(&str, &str)> {
    let mut entries = vec![("", "")];
    for line in text.lines().map(str::trim) {
        let last = entries.len() - 1;
        if line.starts_with("---") {
            entries.push(("", ""));
        } else if let Some(value) = line.strip_prefix("filepath:") {
            entries[last].0 = unquote(value);
        } else if let Some(value) = line.strip_prefix("includes:") {
            entries[last].1 = unquote(value);
        }
    }
    entries.retain(|(root, _)| !root.is_empty());
    entries
}

fn unquote(value: &str) -> &str {
    let value = value.trim_start();
    let inside = |quote: char| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}

/// The folders of a CMake list, in which a generator expression may span several items.
fn include_dirs(list: &str) -> impl Iterator<Item = &str> {
    let mut expression = None;
    list.split(';').filter_map(move |mut item| {
        if let Some((name, rest)) = item.strip_prefix("$<").and_then(|rest| rest.split_once(':')) {
            (expression, item) = (Some(name), rest);
        }
        let is_for_build = matches!(expression, None | Some("BUILD_INTERFACE"));
        if let (Some(_), Some(rest)) = (expression, item.strip_suffix('>')) {
            (expression, item) = (None, rest);
        }
        (is_for_build && !item.is_empty()).then_some(item)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str) -> Vec<String> {
        let show = |command: Command| {
            let dirs: Vec<_> =
                command.include_dirs.iter().map(|dir| dir.to_str().unwrap()).collect();
            format!("{} x{}: {}", command.root.display(), command.entries, dirs.join(" "))
        };
        parse(text, Path::new("")).into_iter().map(show).collect()
    }

    fn entry(root: &str, includes: &str) -> String {
        format!("--- !FileInfo:\n  filepath: \"{root}\"\n  includes: \"{includes}\"\n")
    }

    #[test]
    fn the_entries_of_a_root_are_merged() {
        let text = entry("/a.td", "/x") + &entry("/b.td", "") + &entry("/a.td", "/y;;/x");
        assert_eq!(check(&text), ["/a.td x2: /x /y", "/b.td x1: "]);
    }

    #[test]
    fn backslashes_are_not_escapes() {
        let text = entry(r"C:\Users\a.td", r"C:\new\").replace('\n', "\r\n");
        assert_eq!(check(&text), [r"C:\Users\a.td x1: C:\new\"]);
    }

    #[test]
    fn generator_expressions_give_the_folders_of_the_build() {
        let text = entry("/a.td", "$<BUILD_INTERFACE:/x;/y>;$<INSTALL_INTERFACE:i;j>;/z");
        assert_eq!(check(&text), ["/a.td x1: /x /y /z"]);
    }

    #[test]
    fn a_damaged_entry_spares_the_others() {
        let damaged = "--- !FileInfo:\n  filep\n  includes: \"/lost\"\n";
        let text = entry("/a.td", "/x") + damaged + &entry("/b.td", "/y");
        assert_eq!(check(&text), ["/a.td x1: /x", "/b.td x1: /y"]);
    }

    #[test]
    fn relative_paths_start_beside_the_database() {
        let commands = parse("filepath: ../a.td\nincludes: 'inc'", Path::new("/build"));
        assert_eq!(commands[0].root, Path::new("/build/../a.td"));
        assert_eq!(commands[0].include_dirs, [Path::new("/build/inc")]);
    }
}
