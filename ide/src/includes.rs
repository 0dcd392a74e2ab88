//! The include graph. It ignores macros, so it holds every include that a root could make.

use std::path::{Path, PathBuf, is_separator};

use foldhash::HashSet;

use crate::database::Db;
use crate::files::{self, File};
use crate::project::{self, build::search_path};

/// The file that `include "path"` reads anywhere within `root`.
pub(crate) fn resolve(db: &dyn Db, root: File, path: &str) -> Option<File> {
    resolve_in(db, search_path(db, root), path)
}

pub(crate) fn resolve_in(db: &dyn Db, dirs: &[PathBuf], path: &str) -> Option<File> {
    let absolute = Path::new(path).is_absolute().then(|| PathBuf::from(path));
    // LLVM also looks for an absolute path under each folder.
    let relative = path.trim_start_matches(is_separator);
    let under = |dir: &PathBuf| dir.join(if dir.as_os_str().is_empty() { path } else { relative });
    let mut candidates = absolute.into_iter().chain(dirs.iter().map(under));
    candidates.find_map(|candidate| files::find(db, candidate))
}

/// What to do about an include that `root` cannot find.
pub(crate) fn advice(db: &dyn Db, root: File, path: &str) -> String {
    if let Some(near) = nearest(search_path(db, root), path) {
        return format!("did you mean `{near}`?");
    }
    // A generated file is named as if it lay among the sources, so its folder exists.
    let folder = Path::new(path).parent().unwrap_or(Path::new(""));
    if search_path(db, root).iter().any(|dir| dir.join(folder).is_dir()) {
        return "if only the build generates it, build the project once; until then, unknown names \
                after it are not reported"
            .into();
    }
    match project::settings(db).is_exact() {
        true => "name the folder that holds it with `-I`".into(),
        false => "if only the build generates it, build the project once; otherwise install what \
                  provides it, or add its folder to `include-dirs` in tablegen-analyzer.toml"
            .into(),
    }
}

/// A path under one of `dirs` that is a slip away from `path`, in any of its parts.
pub(crate) fn nearest(dirs: &[PathBuf], path: &str) -> Option<String> {
    dirs.iter().find_map(|dir| {
        let mut reached = Path::new(".").join(dir);
        let mut parts = Vec::new();
        for part in path.split(is_separator) {
            let part = if reached.join(part).exists() {
                part.to_owned()
            } else {
                nearest_entry(&reached, part)?
            };
            reached.push(&part);
            parts.push(part);
        }
        Some(parts.join("/")).filter(|found| found != path && reached.is_file())
    })
}

fn nearest_entry(folder: &Path, name: &str) -> Option<String> {
    let entries =
        folder.read_dir().ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let names: Vec<String> = entries.collect();
    tablegen_eval::nearest(name.as_bytes(), names.iter().map(|name| (name.as_bytes(), name)))
        .cloned()
}

/// What a root includes, directly or not.
#[derive(Default, PartialEq)]
pub(crate) struct Reach {
    pub(crate) files: HashSet<File>,
    /// The paths that lead nowhere.
    pub(crate) missing: Vec<String>,
}

#[salsa::tracked]
pub(crate) fn reach(db: &dyn Db, root: File) -> Reach {
    follow(db, root, |_, path| resolve(db, root, path))
}

/// Follows includes in the order of the text. `resolve` is given each path, after the file that has it.
pub(crate) fn follow(
    db: &dyn Db,
    root: File,
    mut resolve: impl FnMut(File, &str) -> Option<File>,
) -> Reach {
    let includes = |file: File| include_paths(db, file).iter().rev().map(move |path| (file, path));
    let (mut reach, mut seen) = (Reach::default(), HashSet::default());
    let mut pending: Vec<_> = includes(root).collect();
    while let Some((from, path)) = pending.pop() {
        db.shared().interrupt.unwind_if_raised();
        if !seen.insert(path) {
            continue;
        }
        match resolve(from, path) {
            Some(file) if file != root && reach.files.insert(file) => {
                pending.extend(includes(file))
            }
            Some(_) => {}
            None => reach.missing.push(path.clone()),
        }
    }
    reach
}

/// A query of its own, so that an edit that leaves the includes alone leaves the graph alone.
#[salsa::tracked(returns(deref))]
fn include_paths(db: &dyn Db, file: File) -> Vec<String> {
    let includes = file.text(db).iter().flat_map(|text| text.source().includes());
    includes.map(|include| include.path).collect()
}
