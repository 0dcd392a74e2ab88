//! Reads `tablegen_compile_commands.yml`, in which CMake lists each root and its include folders.
//!
//! The file only looks like YAML: CMake writes paths between quotes with no escaping, so that
//! `"C:\Users"` is an error to a YAML parser. Reading it line by line takes such paths as they are
//! meant, confines damage to one entry, and needs a millisecond for LLVM's thousands of entries.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

pub(crate) const FILE_NAME: &str = "tablegen_compile_commands.yml";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Contents {
    /// One for each root, in the order of the text.
    pub(crate) commands: Vec<Command>,
    /// The line of each entry that could not be read.
    pub(crate) damaged: Vec<usize>,
}

/// All that the database says of one root.
#[derive(Debug, PartialEq)]
pub(crate) struct Command {
    pub(crate) root: PathBuf,
    /// The lists of its entries, as they are written. Few roots are asked for theirs.
    includes: Vec<String>,
    /// How many entries it has: one for each backend that the build runs on it.
    pub(crate) entries: usize,
}

impl Command {
    /// The folders of all its entries, since any one of them may be incomplete.
    pub(crate) fn include_dirs(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let dirs = self.includes.iter().flat_map(|list| include_dirs(list));
        super::unique(dirs).map(|dir| folder.join(dir))
    }
}

/// Relative paths start at `folder`.
pub(crate) fn parse(text: &str, folder: &Path) -> Contents {
    let mut damaged = Vec::new();
    let mut roots: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut indices: HashMap<&str, usize> = HashMap::default();
    for Entry { line, root, includes } in entries(text) {
        let (Some(root), Some(includes)) = (root, includes) else {
            damaged.push(line);
            continue;
        };
        let index = *indices.entry(root).or_insert(roots.len());
        if index == roots.len() {
            roots.push((root, Vec::new()));
        }
        roots[index].1.push(includes);
    }
    let command = |(root, mut lists): (&str, Vec<&str>)| {
        let entries = lists.len();
        lists.dedup();
        let includes = lists.into_iter().map(str::to_owned).collect();
        Command { root: folder.join(root), includes, entries }
    };
    Contents { commands: roots.into_iter().map(command).collect(), damaged }
}

/// One document. A value that is missing or cut short is `None`.
#[derive(Default)]
struct Entry<'a> {
    line: usize,
    root: Option<&'a str>,
    includes: Option<&'a str>,
}

fn entries(text: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry<'_>> = Vec::new();
    let mut is_open = false;
    for (index, line) in text.lines().map(str::trim).enumerate() {
        if line.starts_with("---") || line == "..." {
            is_open = false;
            continue;
        }
        if line.is_empty() || line.starts_with(['#', '%']) {
            continue;
        }
        let root = line.strip_prefix("filepath:");
        // A second `filepath` is that of an entry whose first line was lost.
        if !is_open || root.is_some() && entries.last().is_some_and(|last| last.root.is_some()) {
            entries.push(Entry { line: index + 1, ..Entry::default() });
            is_open = true;
        }
        let last = entries.len() - 1;
        if let Some(value) = root {
            entries[last].root = unquote(value).filter(|root| !root.is_empty());
        } else if let Some(value) = line.strip_prefix("includes:") {
            entries[last].includes = unquote(value);
        }
    }
    entries
}

fn unquote(value: &str) -> Option<&str> {
    let value = value.trim_start();
    match value.chars().next() {
        Some(quote @ ('"' | '\'')) => value[1..].rsplit_once(quote).map(|(inside, _)| inside),
        _ => Some(value),
    }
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
            let dirs = command.include_dirs(Path::new(""));
            let dirs: Vec<_> = dirs.map(|dir| dir.display().to_string()).collect();
            format!("{} x{}: {}", command.root.display(), command.entries, dirs.join(" "))
        };
        parse(text, Path::new("")).commands.into_iter().map(show).collect()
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
        let cut_short = text + "--- !FileInfo:\n  filepath: \"/c.td\"\n  includes: \"/z";
        assert_eq!(parse(&cut_short, Path::new("")).damaged, [5, 11]);
    }

    #[test]
    fn relative_paths_start_beside_the_database() {
        let commands = parse("filepath: ../a.td\nincludes: 'inc'", Path::new("/build")).commands;
        assert_eq!(commands[0].root, Path::new("/build/../a.td"));
        assert!(commands[0].include_dirs(Path::new("/build")).eq([Path::new("/build/inc")]));
    }
}
