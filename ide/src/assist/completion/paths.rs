//! Offers the files and folders that an include can reach.

use std::path::Path;

use tablegen_syntax::{TextRange, TextSize};

use super::ranking::{Candidate, Distance, Ranking};
use super::{CompletionKind, Completions};
use crate::assist::Draft;

/// The path so far, if `line`, which ends at the cursor, is an include whose string is still open.
pub(super) fn typed_path(line: &str) -> Option<&str> {
    let path = line.strip_prefix("include")?.trim_start().strip_prefix('"')?;
    (!path.contains('"')).then_some(path)
}

pub(super) fn complete(draft: &Draft, path: &str, offset: TextSize) -> Completions {
    let (folder, typed) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let own = draft.file.map(|file| &*draft.analysis.file(file).path);
    let mut entries = Vec::new();
    for dir in draft.analysis.include_choices() {
        let listing = Path::new(".").join(dir).join(folder).read_dir();
        for entry in listing.into_iter().flatten().flatten() {
            let (Ok(name), path) = (entry.file_name().into_string(), entry.path()) else {
                continue;
            };
            if name.starts_with('.') {
                continue;
            } else if path.is_dir() {
                entries.push((true, name + "/"));
            } else if name.ends_with(".td") && Some(&*path) != own {
                entries.push((false, name));
            }
        }
    }
    entries.sort();
    let mut ranking = Ranking::new("", typed);
    for (is_folder, name) in entries {
        let kind = if is_folder { CompletionKind::Folder } else { CompletionKind::File };
        ranking.offer(
            name.into_bytes(),
            Distance::Root,
            true,
            Candidate::Plain(kind, String::new()),
        );
    }
    ranking.finish(draft, TextRange::new(offset - TextSize::of(typed), offset))
}
