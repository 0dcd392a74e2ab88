//! The include graph. It ignores macros, so it holds every include that a root could make.

use std::path::{Path, PathBuf, is_separator};

use foldhash::HashSet;

use crate::database::Db;
use crate::files::{self, File};
use crate::project;

/// The file that `include "path"` reads anywhere within `root`.
pub(crate) fn resolve(db: &dyn Db, root: File, path: &str) -> Option<File> {
    let absolute = Path::new(path).is_absolute().then(|| PathBuf::from(path));
    // LLVM also looks for an absolute path under each folder.
    let relative = path.trim_start_matches(is_separator);
    let under = |dir: &PathBuf| dir.join(if dir.as_os_str().is_empty() { path } else { relative });
    let mut candidates =
        absolute.into_iter().chain(project::search_path(db, root).iter().map(under));
    candidates.find_map(|candidate| files::find(db, candidate))
}

/// A path that `root` could include and that is a slip away from `path`, in any of its parts.
pub(crate) fn nearest(db: &dyn Db, root: File, path: &str) -> Option<String> {
    project::search_path(db, root).iter().find_map(|dir| {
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

/// The files that `root` includes, directly or not.
#[salsa::tracked]
pub(crate) fn reachable(db: &dyn Db, root: File) -> HashSet<File> {
    let mut reached = HashSet::default();
    let mut pending = vec![root];
    while let Some(file) = pending.pop() {
        db.shared().interrupt.unwind_if_raised();
        let included = include_paths(db, file).iter().filter_map(|path| resolve(db, root, path));
        pending.extend(included.filter(|&file| file != root && reached.insert(file)));
    }
    reached
}

/// A query of its own, so that an edit that leaves the includes alone leaves the graph alone.
#[salsa::tracked(returns(deref))]
fn include_paths(db: &dyn Db, file: File) -> Vec<String> {
    let includes = file.text(db).iter().flat_map(|text| text.source().includes());
    includes.map(|include| include.path).collect()
}
