//! Tells a file that has lost its root from one that has mistakes, and says so in one message.

use std::cmp::Reverse;
use std::path::Path;

use tablegen_eval::{Code, Diagnostic, Severity};

use super::survey::{self, Entry};
use super::{roots, settings, unique};
use crate::analysis::Analysis;
use crate::database::Db;
use crate::disk;
use crate::files::File;

/// This many uses of unknown names are no slips of the hand.
const MANY: usize = 20;

/// Replaces the errors of a root that cannot stand alone. Returns whether it is such a one.
pub(crate) fn condense(
    db: &dyn Db,
    root: File,
    analysis: &Analysis,
    diagnostics: &mut Vec<Diagnostic>,
) -> bool {
    let unknown: Vec<usize> =
        (0..diagnostics.len()).filter(|&at| diagnostics[at].code == Code::UnknownName).collect();
    // The further uses of one unknown name are its notes.
    let uses: usize = unknown.iter().map(|&at| 1 + diagnostics[at].notes.len()).sum();
    let has_includes = !analysis.evaluation().inclusions().is_empty();
    if uses < if has_includes { MANY } else { 1 }
        || settings(db).is_exact()
        || root.folder(db).is_none()
        || roots::is_listed(db, root)
        || diagnostics.iter().any(|diagnostic| diagnostic.code == Code::MissingInclude)
    {
        return false;
    }

    let surveys = survey::around(db, root.folder(db)).iter();
    let mut others: Vec<&Entry> = surveys.flat_map(|s| s.entries(db)).map(|e| &**e).collect();
    others.sort_by_cached_key(|other| Reverse(disk::nearness(&other.path, root.path(db))));
    let name = |at: usize| {
        let location = diagnostics[at].location;
        &analysis.file(location.file).text.as_str()[location.range]
    };
    let home = |name: &str| -> Option<&Path> {
        let mut homes = others.iter().filter(|other| other.classes.iter().any(|it| it == name));
        let is_read = |home: &&Entry| analysis.file_at(&home.path).is_some();
        let first = homes.clone().next()?;
        (!homes.any(is_read)).then_some(&first.path)
    };
    let names = unique(unknown.iter().map(|&at| name(at))).take(5 * MANY);
    let borrowed: Vec<(&str, &Path)> = names.filter_map(|name| Some((name, home(name)?))).collect();
    let is_among_roots = || others.iter().any(|other| !other.includes.is_empty());
    let is_dead = match has_includes {
        true => borrowed.len() >= 3,
        false => !borrowed.is_empty() || uses >= MANY && is_among_roots(),
    };
    if !is_dead {
        return false;
    }

    let (at, cause) = match borrowed.first() {
        Some(&(class, home)) => {
            let home = home.file_name().unwrap_or_default().display();
            let at = unknown.iter().copied().find(|&at| name(at) == class);
            (at.unwrap_or(unknown[0]), format!("`{class}` is declared in {home}"))
        }
        None => (unknown[0], format!("`{}` is not defined", name(unknown[0]))),
    };
    let state = match roots::is_top(db, root.folder(db), root.path(db)) {
        true => "no root includes this file, and it cannot stand alone",
        false => "this file is not in a root that works, and it cannot stand alone",
    };
    let message = format!("{state}: {cause}");
    if uses == 1 {
        // There is nothing to condense, and it may as well be a slip.
        diagnostics[at].help = Some(message);
        return false;
    }
    // The message is about the root, so it stands there even if the name is in an included file.
    let first_include = analysis.evaluation().inclusions().first().map(|inclusion| inclusion.at);
    let use_site = diagnostics[at].location;
    let location = first_include.filter(|_| use_site.file != root.id(db)).unwrap_or(use_site);
    let mut only = Diagnostic::new(Code::UnknownName, message, location);
    only.help = Some("include it from a root, or include what it uses".into());
    // No build reads a fragment, but a file with includes may be a root that has lost one.
    if !has_includes {
        only.severity = Severity::Warning;
    }
    let holds_anywhere = [Code::Syntax, Code::ByteOrderMark, Code::EndifAtEof];
    diagnostics.retain(|diagnostic| holds_anywhere.contains(&diagnostic.code));
    diagnostics.push(only);
    true
}
