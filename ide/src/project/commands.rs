//! Reads the `-D` and `-I` flags that a compile database lacks from the build's own commands.
//!
//! The commands are only read, never run. LLVM's take tens of megabytes, so they are read only for
//! a root that could depend on them.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use memchr::memmem;

use super::config::Flags;
use super::is_macro_name;
use crate::database::Db;
use crate::files::{self, File};
use crate::{disk, includes};

/// Ninja's commands, those of its multi-configuration form, and the list of Make's.
const COMMAND_FILES: [&str; 4] = [
    "build.ninja",
    "CMakeFiles/impl-Release.ninja",
    "CMakeFiles/impl-Debug.ninja",
    "CMakeFiles/TargetDirectories.txt",
];

/// The flags that the build beside `database` gives `root`, and the file that says so. `dirs` are
/// the include folders that are known without them.
pub(super) fn flags<'db>(
    db: &'db dyn Db,
    database: File,
    root: File,
    dirs: &[PathBuf],
) -> Option<&'db (PathBuf, Flags)> {
    let folder = database.folder(db)?;
    COMMAND_FILES.iter().find_map(|name| disk::stamp(db, &folder.join(name)))?;
    let reach = includes::follow(db, root, |_, path| includes::resolve_in(db, dirs, path));
    let all = || reach.files.iter().chain([&root]).map(|&file| macros(db, file));
    let defined: HashSet<&String> = all().flat_map(|macros| &macros.defined).collect();
    // A macro that the root defines itself is a guard, unless it is a default that a flag can bring
    // forward, which is tested with `#ifdef` too.
    let is_flag = all()
        .any(|macros| macros.has_ifdef || macros.absent.iter().any(|name| !defined.contains(name)));
    (is_flag || !reach.missing.is_empty()).then(|| read(db, database).get(&**root.path(db)))?
}

#[derive(Default, PartialEq)]
struct Macros {
    defined: Vec<String>,
    /// Those that `#ifndef` tests.
    absent: Vec<String>,
    has_ifdef: bool,
}

#[salsa::tracked]
fn macros(db: &dyn Db, file: File) -> Macros {
    let text = file.text(db).as_ref().map_or("", |text| text.as_str());
    let names = |directive: &str| {
        let rests = memmem::find_iter(text.as_bytes(), directive).map(|at| &text[at..]);
        rests.filter_map(|rest| Some(rest.split_whitespace().nth(1)?.to_owned())).collect()
    };
    let has_ifdef = memmem::find(text.as_bytes(), b"#ifdef").is_some();
    Macros { defined: names("#define"), absent: names("#ifndef"), has_ifdef }
}

/// The flags of each root, by its real path. Of several commands, the one with most macros counts:
/// their union might be a configuration that no build has.
#[salsa::tracked]
fn read(db: &dyn Db, database: File) -> HashMap<PathBuf, (PathBuf, Flags)> {
    let mut roots: HashMap<PathBuf, (PathBuf, Flags)> = HashMap::default();
    let Some(folder) = database.folder(db) else {
        return roots;
    };
    let [ninja @ .., targets] = COMMAND_FILES.map(|name| folder.join(name));
    let mut paths = ninja.to_vec();
    if disk::stamp(db, &ninja[0]).is_none() {
        let targets = disk::read(db, &targets).unwrap_or_default();
        let targets = String::from_utf8_lossy(&targets);
        paths.extend(targets.lines().map(|target| Path::new(target).join("build.make")));
    }
    for path in paths {
        db.shared().interrupt.unwind_if_raised();
        for (root, flags) in parse(&disk::read(db, &path).unwrap_or_default(), folder) {
            let root = files::real_path(&root);
            if roots.get(&root).is_none_or(|(_, old)| old.defines.len() < flags.defines.len()) {
                roots.insert(root, (path.clone(), flags));
            }
        }
    }
    roots
}

/// The commands of a Ninja file or Makefile that are given a `.td` file and include folders.
fn parse(text: &[u8], folder: &Path) -> Vec<(PathBuf, Flags)> {
    let mut found = Vec::new();
    let mut done = 0;
    for at in memmem::find_iter(text, ".td") {
        if at < done {
            continue;
        }
        let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
        done = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
        let line = &text[start..done];
        let Some(line) = line.strip_prefix(b"  COMMAND = ").or(line.strip_prefix(b"\t")) else {
            continue;
        };
        let mut folder = folder.to_owned();
        for command in String::from_utf8_lossy(line).replace("$$", "$").split(" && ") {
            match &words(command)[..] {
                [cd, .., to] if cd == "cd" => folder.push(to),
                words => found.extend(root_and_flags(words, &folder)),
            }
        }
    }
    found
}

fn root_and_flags(words: &[String], folder: &Path) -> Option<(PathBuf, Flags)> {
    let (mut root, mut flags) = (None, Flags::default());
    let mut words = words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let mut value = |flag: &str| match word.strip_prefix(flag)? {
            "" => words.next(),
            joined => Some(joined.trim_start_matches('=')),
        };
        if let Some(dir) = value("-I") {
            flags.include_dirs.push(folder.join(dir));
        } else if let Some(name) = value("-D") {
            flags.defines.extend(is_macro_name(name).then(|| name.to_owned()));
        } else if value("-o").is_none() && word.ends_with(".td") {
            root = Some(folder.join(word));
        }
    }
    root.filter(|_| !flags.include_dirs.is_empty()).map(|root| (root, flags))
}

/// Splits a command as CMake quotes it. Other backslashes are those of Windows paths.
fn words(command: &str) -> Vec<String> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut characters = command.trim_end().chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' => is_quoted = !is_quoted,
            '\\' => word.push(characters.next_if(|next| " ()&'$".contains(*next)).unwrap_or('\\')),
            ' ' if !is_quoted => words.push(std::mem::take(&mut word)),
            _ => word.push(character),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str) -> Vec<String> {
        let show = |(root, flags): (PathBuf, Flags)| {
            format!("{root:?} {:?} {:?}", flags.include_dirs, flags.defines)
        };
        parse(text.as_bytes(), Path::new("")).into_iter().map(show).collect()
    }

    #[test]
    fn flags_are_joined_or_apart_and_paths_quoted_or_escaped() {
        let ninja = "build x.inc: CUSTOM_COMMAND /other.td\n  \
                     COMMAND = cd /b && tblgen -DA -D B -I \"/x y\" -I/z\\ w /s/a.td -o b.td\n";
        assert_eq!(check(ninja), [r#""/s/a.td" ["/x y", "/z w"] ["A", "B"]"#]);
    }

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let ninja = r#"  COMMAND = cmd.exe /C "cd /D C:\b && t.exe -DA -IC:\inc C:\a.td -o x""#;
        assert_eq!(check(ninja), [r#""C:\\a.td" ["C:\\inc"] ["A"]"#]);
    }

    #[test]
    fn a_command_that_only_copies_a_file_is_not_its_build() {
        assert_eq!(check("\tcmake -DX -E copy /a.td /b.td\n"), [""; 0]);
    }
}
