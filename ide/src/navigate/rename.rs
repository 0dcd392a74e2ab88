//! Renames across roots, or says why not.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use tablegen_eval::{FileId, Location, SymbolKind};
use tablegen_syntax::{SyntaxKind, TextRange, TextSize};

use super::mentions;
use super::refusal::{Reason, Refusal};
use super::search::{Place, Progress, Snapshot};
use super::subject::{Cursor, Subject, scope};
use super::verify::{Edits, verify};
use crate::{Analysis, AnalyzedFile, Failure, Workspace, assist, real_path};

pub enum RenameError {
    Refused(Refusal),
    Failed(Failure),
}

impl From<Refusal> for RenameError {
    fn from(refusal: Refusal) -> RenameError {
        RenameError::Refused(refusal)
    }
}

impl From<Failure> for RenameError {
    fn from(failure: Failure) -> RenameError {
        RenameError::Failed(failure)
    }
}

/// The name at the cursor, unless its own root already rules out renaming it.
pub fn prepare_rename(
    snapshot: &Snapshot,
    analysis: &Analysis,
    file: FileId,
    offset: TextSize,
) -> Result<TextRange, Refusal> {
    let (mut renaming, range) = Renaming::start(snapshot, analysis, file, offset)?;
    renaming.collect(analysis)?;
    Ok(range)
}

/// The places to replace with `new_name`, by file and position. The cursor is in the file at `path`,
/// which `root` reads.
pub fn rename(
    snapshot: &Snapshot,
    root: &Path,
    (path, offset): (&Path, TextSize),
    new_name: &str,
    progress: Progress,
) -> Result<Vec<Place>, RenameError> {
    let is_identifier = mentions::tokens(new_name, new_name, &[SyntaxKind::Ident]).len() == 1;
    if !is_identifier || new_name == "NAME" {
        return Err(Refusal::from(Reason::NotAnIdentifier(new_name.to_owned())).into());
    }
    let (original, mut edited) = (snapshot.workspace(), snapshot.workspace());
    progress(root, 0, 1);
    let first = original.analyze_root(root)?;
    let file = first.file_at(path).ok_or(Refusal::from(Reason::NoName))?.id;
    let (mut renaming, _) = Renaming::start(snapshot, &first, file, offset)?;
    if renaming.name == new_name {
        return Ok(Vec::new());
    }

    // A root is visited again if a later one finds more to edit in a file that they share.
    let (mut first, mut pending, mut done) = (Some(first), VecDeque::from([root.to_owned()]), 0);
    while let Some(root) = pending.pop_front() {
        progress(&root, done, done + pending.len() + 1);
        let before = first.take().map_or_else(|| original.analyze_root(&root), Ok)?;
        let touched = renaming.collect(&before)?;
        let edits = Edits::new(&renaming.places, &renaming.name, new_name);
        touched.iter().for_each(|path| edited.set_buffer(path, edits.apply(path)));
        verify(&renaming.subject, &edits, &before, &*edited.analyze_root(&root)?)?;
        enqueue(&original, &touched, &root, &mut pending)?;
        done += 1;
    }
    match renaming.unseen.into_iter().find(|(place, _)| !renaming.seen.contains(place)) {
        Some((place, reason)) => Err(reason.at(place).into()),
        None => Ok(renaming.places.into_iter().collect()),
    }
}

fn enqueue(
    workspace: &Workspace,
    files: &HashSet<Arc<Path>>,
    current: &Path,
    pending: &mut VecDeque<PathBuf>,
) -> Result<(), Failure> {
    for file in files.iter().collect::<BTreeSet<_>>() {
        for root in workspace.roots_including(file)? {
            if root != current && !pending.contains(&root) {
                pending.push_back(root);
            }
        }
    }
    Ok(())
}

/// What the roots so far have shown.
struct Renaming {
    subject: Subject,
    name: String,
    /// The statements outside which a local name means something else.
    scopes: HashMap<Arc<Path>, TextRange>,
    /// The real paths at or under which files may be edited.
    editable: Vec<PathBuf>,
    places: BTreeSet<Place>,
    /// Words like the name that some root could not tell the meaning of, and those that one could.
    unseen: BTreeMap<Place, Reason>,
    seen: BTreeSet<Place>,
}

impl Renaming {
    fn start(
        snapshot: &Snapshot,
        analysis: &Analysis,
        file: FileId,
        offset: TextSize,
    ) -> Result<(Renaming, TextRange), Refusal> {
        let cursor = Cursor::at(analysis, file, offset).ok_or(Reason::NoName)?.narrowed(analysis);
        let subject = Subject::new(analysis, &cursor);
        let declaration = subject.declarations.first().ok_or(Reason::NoName)?;
        if subject.kind == SymbolKind::Name {
            return Err(Reason::BuiltIn.into());
        }
        let name = subject.name.clone().filter(|name| name == declaration.as_str());
        let name = name.ok_or_else(|| match declaration.as_str() {
            "def" | "defm" => Reason::NoName.into(),
            _ => Reason::Pasted.at(declaration.clone()),
        })?;

        let is_local = matches!(subject.kind, SymbolKind::Argument | SymbolKind::LocalVariable);
        let scopes = (subject.declarations.iter().filter(|_| is_local))
            .filter_map(|it| Some((it.path.clone(), scope(analysis, it)?.text_range())))
            .collect();
        // A document that is no file lies in no folder, and with no folder the open ones are all.
        let folders = &snapshot.settings.folders;
        let buffers = snapshot.buffers.iter().map(|(path, _)| path.clone());
        let buffers = buffers.filter(|path| folders.is_empty() || !path.is_absolute());
        let editable = folders.iter().map(|folder| real_path(folder)).chain(buffers).collect();
        let (places, unseen, seen) = Default::default();
        let renaming = Renaming { subject, name, scopes, editable, places, unseen, seen };
        Ok((renaming, cursor.location.range))
    }

    /// Adds a root's uses, and returns the files that have new ones.
    fn collect(&mut self, analysis: &Analysis) -> Result<HashSet<Arc<Path>>, Refusal> {
        let symbols = self.subject.symbols(analysis);
        let mut touched = HashSet::default();
        for (location, _) in self.subject.uses(analysis, &symbols) {
            let place = Place::new(analysis, location);
            if place.as_str() != self.name {
                let is_string = place.as_str().starts_with(['"', '[']);
                return Err(if is_string { Reason::InString } else { Reason::Pasted }.at(place));
            }
            if !self.editable.iter().any(|folder| place.path.starts_with(folder)) {
                return Err(Reason::Outside.at(place));
            }
            let path = place.path.clone();
            touched.extend(self.places.insert(place).then_some(path));
        }
        if !symbols.is_empty() {
            for file in analysis.evaluation().files() {
                self.note_unseen(analysis, analysis.file(file.id));
            }
        }
        Ok(touched)
    }

    /// No evaluation vouches for text that is turned off or too broken to have a meaning.
    fn note_unseen(&mut self, analysis: &Analysis, file: &AnalyzedFile) {
        let text = file.text.as_str();
        let place = |range| Place::new(analysis, Location { file: file.id, range });
        let scope = self.scopes.get(&file.path).copied();
        let is_in_reach = |range: TextRange| {
            self.scopes.is_empty()
                || scope.is_some_and(|scope| scope.contains_range(range))
                // Elsewhere, only `Owner<name = ...>` can mean an argument.
                || self.subject.owner.as_ref().is_some_and(|owner| {
                    text[range.end().into()..].trim_start().starts_with('=')
                        && mentions::of(text, owner).next().is_some()
                })
        };
        let words: Vec<_> = mentions::of(text, &self.name).filter(|&it| is_in_reach(it)).collect();
        if words.is_empty() {
            return;
        }
        let records = analysis.evaluation().records();
        let resolved: HashSet<TextRange> =
            records.occurrences_in(file.id).iter().map(|it| it.location.range).collect();
        let inactive = assist::inactive(analysis, file.id);
        let is_inactive = |word: TextRange| inactive.iter().any(|it| it.contains_range(word));
        let has_errors = analysis.evaluation().has_errors();
        let (unseen, seen): (Vec<_>, Vec<_>) = (words.into_iter())
            .partition(|word| !resolved.contains(word) && (has_errors || is_inactive(*word)));
        self.seen.extend(seen.into_iter().map(place));
        if unseen.is_empty() {
            return;
        }

        let kinds: &[SyntaxKind] = match self.subject.kind {
            SymbolKind::Record | SymbolKind::Statement => &[SyntaxKind::Ident, SyntaxKind::Quoted],
            _ => &[SyntaxKind::Ident],
        };
        // A region is lexed alone, since what is turned off before it need not be TableGen.
        for region in
            inactive.iter().filter(|it| unseen.iter().any(|word| it.contains_range(*word)))
        {
            let tokens = mentions::tokens(&text[*region], &self.name, kinds);
            let is_code = |word: &&TextRange| {
                tokens.iter().any(|&token| (token + region.start()).contains_range(**word))
            };
            self.unseen
                .extend(unseen.iter().filter(is_code).map(|&it| (place(it), Reason::Inactive)));
        }
        let tree = assist::syntax(&file.text, &inactive);
        let is_name = |word: &&TextRange| tree.covering_element(**word).kind() == SyntaxKind::Ident;
        self.unseen
            .extend(unseen.iter().filter(is_name).map(|&it| (place(it), Reason::Unresolved)));
    }
}

#[cfg(test)]
mod tests;
