//! A file's place in its project, in words for the terminal and the editor alike.

use std::path::Path;

use tablegen_ide::{Placement, Source};

/// One line for each fact, with at most `limit` other roots. `show` spells a path.
pub(crate) fn placement(at: &Placement, limit: usize, show: &dyn Fn(&Path) -> String) -> String {
    let line = |label: &str, value: String, source: &Source| {
        let source = match source {
            Source::Flags => "from the flags".into(),
            Source::File(path) => format!("from {}", show(path)),
            Source::RootFolder => "the root's folder".into(),
            Source::Inferred => "inferred".into(),
            Source::Installed => "inferred, from an installed LLVM".into(),
        };
        format!("{label}: {value} ({source})\n")
    };
    let build = &at.build;
    let mut text = match &build.listed_in {
        Some(source) => line("root", show(&at.root), source),
        None => line("root", show(&at.root), &Source::Inferred),
    };
    text.extend(build.include_dirs.iter().map(|(dir, from)| line("include", show(dir), from)));
    text.extend(build.defines.iter().map(|(name, from)| line("define", name.clone(), from)));
    text += &match &build.llvm_version {
        Some((major, from)) => line("llvm-version", major.to_string(), from),
        None => "llvm-version: not known\n".into(),
    };
    let mut others = at.roots.iter().filter(|root| **root != at.root);
    text.extend(others.by_ref().take(limit).map(|root| format!("other root: {}\n", show(root))));
    match others.count() {
        0 => text,
        more => text + &format!("and {more} more\n"),
    }
}
