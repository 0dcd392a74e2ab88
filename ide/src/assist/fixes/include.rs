//! Includes the file that defines an unknown name.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use ignore::WalkBuilder;
use tablegen_eval::Diagnostic;
use tablegen_syntax::{Source, SyntaxKind, SyntaxToken, TextRange, TextSize};

use super::QuickFix;
use crate::assist::cursor::Cursor;
use crate::assist::outline::{self, Heading, HeadingKind};
use crate::assist::{Draft, syntax};
use crate::files::real_path;
use crate::text::Encoding;

/// The most files that are offered for one name.
const CHOICES: usize = 5;
/// The most names that one request searches for, since a selection may hold hundreds.
const SEARCHES: usize = 8;
/// The most entries that are looked at under one include folder, which may be a home folder.
const ENTRIES: usize = 50_000;

/// The files that a root could include and does not. They are read when a name is first sought.
pub(super) struct Library<'a> {
    draft: &'a Draft<'a>,
    /// The path to write for each, and its text, shortest path first.
    files: Option<Vec<(String, Source)>>,
    searches: usize,
}

impl<'a> Library<'a> {
    pub(super) fn new(draft: &'a Draft) -> Library<'a> {
        Library { draft, files: None, searches: 0 }
    }

    pub(super) fn fixes<'d>(&mut self, diagnostic: &'d Diagnostic) -> Vec<QuickFix<'d>> {
        let (draft, range) = (self.draft, diagnostic.location.range);
        let name = &draft.text.as_str()[range];
        let kinds = wanted_kinds(&Cursor::new(draft, range.start()), range);
        if kinds.is_empty() || self.searches == SEARCHES {
            return Vec::new();
        }
        self.searches += 1;
        let files = self.files.get_or_insert_with(|| read_files(draft));
        let defining = files.iter().filter(|(_, source)| {
            let headings =
                source.text().contains(name).then(|| outline::headings(&source.parse(&[])));
            headings.is_some_and(|headings| {
                defines(&headings, name, kinds) && !clashes(draft, source, &headings)
            })
        });
        let fix = |(path, _): &(String, Source)| {
            let (offset, text) = insertion(draft, range.start(), &format!("include \"{path}\""));
            let title = format!("Include `{path}`");
            QuickFix { title, diagnostic, range: TextRange::empty(offset), text }
        };
        defining.take(CHOICES).map(fix).collect()
    }
}

/// What would give the name at `range` a meaning. No include helps a field or an operator.
fn wanted_kinds(cursor: &Cursor, range: TextRange) -> &'static [HeadingKind] {
    use SyntaxKind::*;
    let kinds: Vec<SyntaxKind> = cursor.path().iter().map(|node| node.kind()).collect();
    match kinds[..] {
        _ if cursor.token_range(cursor.token) != range => &[],
        [.., Defm | Multiclass, Parents, ClassRef, Name] if cursor.previous() == Colon => {
            &[HeadingKind::Multiclass]
        }
        [.., Defm | Multiclass, Parents, ClassRef, Name] => {
            &[HeadingKind::Multiclass, HeadingKind::Class]
        }
        [.., ClassRef, Name] => &[HeadingKind::Class],
        [.., Type] => &[HeadingKind::Class, HeadingKind::Type],
        [.., NameRef] if cursor.next() != Equals => {
            &[HeadingKind::Def, HeadingKind::Variable, HeadingKind::Defset]
        }
        _ => &[],
    }
}

/// Whether a file includes the root, or defines a multiclass or a class with fields that it has.
fn clashes(draft: &Draft, source: &Source, headings: &[Heading]) -> bool {
    let records = draft.analysis.evaluation().records();
    let is_taken = |heading: &Heading| match heading.kind {
        HeadingKind::Class => {
            records.class(&heading.name).is_some_and(|it| it.fields().next().is_some())
        }
        HeadingKind::Multiclass => records.multiclass(&heading.name).is_some(),
        _ => false,
    };
    let root = &draft.analysis.root().path;
    headings.iter().any(is_taken)
        || source.includes().iter().any(|include| root.ends_with(&include.path))
}

fn defines(headings: &[Heading], name: &str, kinds: &[HeadingKind]) -> bool {
    headings.iter().any(|heading| {
        heading.name == name && kinds.contains(&heading.kind)
            || heading.kind == HeadingKind::Defset && defines(&heading.children, name, kinds)
    })
}

fn read_files(draft: &Draft) -> Vec<(String, Source)> {
    let dirs =
        draft.analysis.include_choices().iter().map(|dir| real_path(&Path::new(".").join(dir)));
    let dirs: Vec<PathBuf> = dirs.collect();
    let mut spellings: HashMap<PathBuf, String> = HashMap::default();
    for (index, dir) in dirs.iter().enumerate().filter(|&(index, dir)| !dirs[..index].contains(dir))
    {
        // Ignored folders count: a build generates some of what is included.
        let walk = WalkBuilder::new(dir).standard_filters(false).hidden(true).build();
        for path in walk.take(ENTRIES).flatten().map(|entry| entry.into_path()) {
            let Ok(relative) = path.strip_prefix(dir) else { continue };
            let is_shadowed =
                || dirs[..index].iter().any(|earlier| earlier.join(relative).is_file());
            if path.extension().is_none_or(|it| it != "td") || !path.is_file() || is_shadowed() {
                continue;
            }
            let spelling = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let best = spellings.entry(real_path(&path)).or_insert_with(|| spelling.clone());
            if spelling.len() < best.len() {
                *best = spelling;
            }
        }
    }
    spellings.retain(|path, spelling| {
        draft.analysis.file_at(path).is_none() && !spelling.contains(['"', '\\', '\n', '\r'])
    });
    let read = |(path, spelling)| {
        Some((spelling, Source::new(String::from_utf8_lossy(&fs::read(path).ok()?).into())))
    };
    let mut files: Vec<(String, Source)> = spellings.into_iter().filter_map(read).collect();
    files.sort_by_cached_key(|(spelling, _)| (spelling.matches('/').count(), spelling.clone()));
    files
}

/// Puts `include` after the last include before `usage`, or else above the first statement.
fn insertion(draft: &Draft, usage: TextSize, include: &str) -> (TextSize, String) {
    let text = draft.text;
    let newline = if text.as_str().contains("\r\n") { "\r\n" } else { "\n" };
    let line = |offset| text.line(text.position(offset, Encoding::Utf8).line);
    let tree = syntax(text, &draft.inactive());
    let earlier = tree.children_with_tokens().take_while(|it| it.text_range().end() <= usage);
    if let Some(path) = earlier.filter(|it| it.kind() == SyntaxKind::Quoted).last() {
        let end = path.text_range().end();
        let rest = text.as_str()[TextRange::new(end, line(end).end())].trim_start();
        let end = if rest.starts_with("//") { line(end).end() } else { end };
        return (end, format!("{newline}{include}"));
    }
    // The comment on the statement stays with it.
    let first = tree.first_child().and_then(|statement| statement.first_token());
    let start = first.as_ref().map(|token| token.text_range().start());
    let is_attached = |token: &SyntaxToken| match token.kind() {
        SyntaxKind::Whitespace => token.text().matches('\n').count() < 2,
        SyntaxKind::Comment => {
            line(token.text_range().start()).start() == token.text_range().start()
        }
        _ => false,
    };
    let above =
        std::iter::successors(first, SyntaxToken::prev_token).skip(1).take_while(is_attached);
    let comment = above.filter(|token| token.kind() == SyntaxKind::Comment).last();
    let start = comment.map(|comment| comment.text_range().start()).or(start);
    (start.unwrap_or_default(), format!("{include}{newline}{newline}"))
}
