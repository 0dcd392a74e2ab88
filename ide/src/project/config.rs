//! Reads `tablegen-analyzer.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use tablegen_eval::Severity;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Problem, is_macro_name, settings};
use crate::database::Db;
use crate::disk::{self, Place};
use crate::files::{self, real_path};

const FILE_NAME: &str = "tablegen-analyzer.toml";
const KEYS: [&str; 6] =
    ["roots", "include-dirs", "defines", "llvm-version", "exclude", "compile-commands"];
const ROOT_KEYS: [&str; 3] = ["path", "include-dirs", "defines"];

#[derive(Default)]
pub(crate) struct Config {
    /// Empty if there is no settings file.
    pub(crate) path: PathBuf,
    /// Each by its real path, with the flags that it alone has.
    pub(crate) roots: Vec<(PathBuf, Flags)>,
    pub(crate) flags: Flags,
    pub(crate) llvm_version: Option<u32>,
    pub(crate) compile_commands: Option<PathBuf>,
    exclude: Option<Gitignore>,
    pub(crate) problems: Vec<Problem>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Flags {
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<String>,
}

impl Config {
    pub(crate) fn root(&self, path: &Path) -> Option<&Flags> {
        self.roots.iter().find(|(root, _)| root == path).map(|(_, flags)| flags)
    }
}

/// The settings that apply in `folder`: the nearest at or above it, else those of the workspace.
pub(crate) fn of<'db>(db: &'db dyn Db, folder: Option<&Path>) -> &'db Config {
    static NONE: LazyLock<Config> = LazyLock::new(Config::default);
    let nearest = |folder: &Path| nearest(db, Place::new(db, folder.to_owned())).clone();
    let folders = &settings(db).folders;
    let is_inside = |folder: &Path| folders.iter().any(|ours| folder.starts_with(ours));
    let path = folder.and_then(nearest).or_else(|| match folder.is_some_and(is_inside) {
        true => None,
        false => folders.iter().find_map(|folder| nearest(folder)),
    });
    path.map_or(&NONE, |path| read(db, Place::new(db, path)))
}

/// Whether the settings keep the file with this real path out of the project.
pub(crate) fn is_excluded(db: &dyn Db, path: &Path) -> bool {
    of(db, path.parent()).exclude.as_ref().is_some_and(|exclude| {
        path.starts_with(exclude.path())
            && exclude.matched_path_or_any_parents(path, false).is_ignore()
    })
}

#[salsa::tracked]
fn nearest<'db>(db: &'db dyn Db, folder: Place<'db>) -> Option<PathBuf> {
    let mut paths = folder.path(db).ancestors().map(|folder| folder.join(FILE_NAME));
    paths.find(|path| disk::stamp(db, path).is_some())
}

#[salsa::tracked(no_eq)]
fn read<'db>(db: &'db dyn Db, place: Place<'db>) -> Config {
    let path = place.path(db);
    let text = files::file_at(db, path).text(db);
    let config = Config { path: path.clone(), ..Config::default() };
    let folder = path.parent().unwrap_or(path);
    let text_or_nothing = text.as_ref().map_or("", |text| text.as_str());
    let mut reader = Reader { db, text: text_or_nothing, folder, config };
    match (text, DeTable::parse(reader.text)) {
        (Err(error), _) => reader.report(Severity::Error, 0..0, error.to_string()),
        (_, Err(error)) => {
            reader.report(Severity::Error, error.span().unwrap_or(0..0), error.message().into());
        }
        (_, Ok(table)) => reader.settings(table.get_ref()),
    }
    reader.config.problems.sort_by_key(|problem| problem.line);
    reader.config
}

type Value<'a> = Spanned<DeValue<'a>>;

/// Takes what it can, and notes what it cannot.
struct Reader<'a> {
    db: &'a dyn Db,
    text: &'a str,
    folder: &'a Path,
    config: Config,
}

impl Reader<'_> {
    fn settings(&mut self, table: &DeTable<'_>) {
        self.check_keys(table, &KEYS);
        self.config.flags = self.flags(table);
        for root in self.list(table, "roots") {
            self.root(root);
        }
        if let Some(value) = table.get("llvm-version") {
            let number = value.get_ref().as_integer().filter(|number| number.radix() == 10);
            let digits = number.map(|number| number.as_str()).or(value.get_ref().as_str());
            self.config.llvm_version = digits.and_then(|digits| digits.parse().ok());
            if self.config.llvm_version.is_none() {
                self.expected("a major version, such as 22", value);
            }
        }
        if let Some(value) = table.get("compile-commands") {
            self.config.compile_commands = self.existing_file(value);
        }
        let mut exclude = GitignoreBuilder::new(self.folder);
        for value in self.list(table, "exclude") {
            if let Some(pattern) = self.string(value)
                && let Err(error) = exclude.add_line(None, pattern.trim_start_matches("./"))
            {
                self.report(Severity::Error, value.span(), error.to_string());
            }
        }
        self.config.exclude = exclude.build().ok();
    }

    /// A path, or a table with a path and flags.
    fn root(&mut self, value: &Value<'_>) {
        let (path, flags) = match value.get_ref().as_table() {
            Some(table) => {
                self.check_keys(table, &ROOT_KEYS);
                (table.get("path"), self.flags(table))
            }
            None => (Some(value), Flags::default()),
        };
        let Some(path) = path else {
            return self.expected("a `path` in this root", value);
        };
        let Some(path) = self.existing_file(path) else { return };
        if self.config.root(&path).is_some() {
            let message = "this root is already listed, and only its first entry counts".into();
            return self.report(Severity::Warning, value.span(), message);
        }
        self.config.roots.push((path, flags));
    }

    fn flags(&mut self, table: &DeTable<'_>) -> Flags {
        let mut flags = Flags::default();
        for value in self.list(table, "include-dirs") {
            flags.include_dirs.extend(self.string(value).map(|dir| self.folder.join(dir)));
        }
        for value in self.list(table, "defines") {
            match value.get_ref().as_str().filter(|name| is_macro_name(name)) {
                Some(name) => flags.defines.push(name.to_owned()),
                None => self.expected("the name of a macro, such as \"MY_FLAG\"", value),
            }
        }
        flags
    }

    fn check_keys(&mut self, table: &DeTable<'_>, known: &[&str]) {
        for key in table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let name = key.get_ref();
            let names = known.iter().map(|known| (known.as_bytes(), known));
            let advice = match tablegen_eval::nearest(name.as_bytes(), names) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("the keys are {}", known.join(", ")),
            };
            self.report(Severity::Warning, key.span(), format!("unknown key `{name}`; {advice}"));
        }
    }

    fn existing_file(&mut self, value: &Value<'_>) -> Option<PathBuf> {
        let name = self.string(value)?;
        let path = self.folder.join(name);
        let exists = disk::stamp(self.db, &path).is_some();
        if !exists {
            self.report(Severity::Warning, value.span(), format!("there is no file `{name}`"));
        }
        exists.then(|| real_path(&path))
    }

    fn list<'v, 't>(&mut self, table: &'v DeTable<'t>, key: &str) -> &'v [Value<'t>] {
        let Some(value) = table.get(key) else {
            return &[];
        };
        let list = value.get_ref().as_array();
        if list.is_none() {
            self.expected(&format!("a list for `{key}`"), value);
        }
        list.map_or(&[], |list| &list[..])
    }

    fn string<'v>(&mut self, value: &'v Value<'_>) -> Option<&'v str> {
        let string = value.get_ref().as_str();
        if string.is_none() {
            self.expected("a string", value);
        }
        string
    }

    fn expected(&mut self, what: &str, value: &Value<'_>) {
        self.report(Severity::Error, value.span(), format!("expected {what}"));
    }

    fn report(&mut self, severity: Severity, at: Range<usize>, message: String) {
        let before = self.text.bytes().take(at.start);
        let line = Some(before.filter(|&byte| byte == b'\n').count() + 1);
        let path = self.config.path.clone();
        self.config.problems.push(Problem { path, line, severity, message });
    }
}
