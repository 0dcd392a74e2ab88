//! Follows a root's includes, and cuts its tokens into runs of whole statements.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use tablegen_syntax::{
    Include, Macros, Parse, Preprocessor, Problem, Segment, Step, SyntaxKind, TextRange, TextSize,
};

use crate::{Code, Diagnostic, File, FileId, Host, Inclusion, Location, Note, Options, limits};

/// Lexes and parses the files of a root into their sources. Run it on another thread beside
/// [`Evaluator::evaluate`](crate::Evaluator::evaluate), so that parsing overlaps evaluation.
pub fn read_ahead(root: &File, options: &Options, host: &dyn Host) {
    Reader::new(root, options, host, false).for_each(|_| host.poll());
}

/// Whole statements. They usually come from one segment of one file.
#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) parse: Arc<Parse>,
    /// The file of each segment.
    pub(crate) files: Vec<FileId>,
    pub(crate) follows_missing_include: bool,
}

impl Piece {
    pub(crate) fn locate(&self, tokens: Range<u32>) -> Location {
        let (segment, range) = self.parse.locate(tokens);
        Location { file: self.files[segment], range }
    }
}

/// What reading found besides the statements.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) files: Vec<File>,
    pub(crate) inclusions: Vec<Inclusion>,
    pub(crate) inactive: Vec<Location>,
    pub(crate) has_suspect_code: bool,
    /// Each with the number of pieces that come before it.
    pub(crate) diagnostics: Vec<(usize, Diagnostic)>,
}

struct OpenFile {
    id: FileId,
    preprocessor: Preprocessor,
    macros_at_entry: usize,
}

struct Queued {
    segment: Arc<Segment>,
    file: FileId,
    depth: usize,
    /// The fewest files that were open since the segment before.
    least_depth: usize,
    follows_missing_include: bool,
}

pub(crate) struct Reader<'a> {
    host: &'a dyn Host,
    is_wary: bool,
    macros: Macros,
    open: Vec<OpenFile>,
    queue: VecDeque<Queued>,
    files: IndexMap<FileId, File>,
    pieces: usize,
    missed_include: bool,
    reading: Reading,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        root: &File,
        options: &Options,
        host: &'a dyn Host,
        is_wary: bool,
    ) -> Reader<'a> {
        let mut reader = Reader {
            host,
            is_wary,
            macros: options.defines.iter().cloned().collect(),
            open: Vec::new(),
            queue: VecDeque::new(),
            files: IndexMap::new(),
            pieces: 0,
            missed_include: false,
            reading: Reading::default(),
        };
        reader.enter(root.clone());
        reader
    }

    pub(crate) fn finish(self) -> Reading {
        Reading { files: self.files.into_values().collect(), ..self.reading }
    }

    fn enter(&mut self, file: File) {
        let preprocessor = Preprocessor::new(file.source.clone(), self.is_wary);
        self.open.push(OpenFile { id: file.id, preprocessor, macros_at_entry: self.macros.len() });
        self.files.insert(file.id, file);
    }

    /// Whether the queue has, or can be given, a segment at `index`.
    fn fill(&mut self, index: usize) -> bool {
        let mut least_depth = self.open.len();
        while self.queue.len() <= index {
            let Some(open) = self.open.last_mut() else { return false };
            let file = open.id;
            match open.preprocessor.next(&mut self.macros) {
                Some(Step::Tokens(segment)) => self.queue.push_back(Queued {
                    segment,
                    file,
                    depth: self.open.len(),
                    least_depth,
                    follows_missing_include: self.missed_include,
                }),
                Some(Step::Include(include)) => self.include(file, &include),
                Some(Step::Inactive(range)) => self.reading.inactive.push(Location { file, range }),
                Some(Step::Problem(problem, range)) => {
                    let mut diagnostic = describe(problem, Location { file, range });
                    if problem == Problem::Unclosed {
                        let range =
                            TextRange::empty(TextSize::of(&**self.files[&file].source.text()));
                        diagnostic
                            .notes
                            .push(Note::new(Location { file, range }, "the file ends here"));
                    }
                    self.report(diagnostic);
                }
                None => {
                    self.open.pop();
                    least_depth = least_depth.min(self.open.len());
                }
            }
        }
        true
    }

    fn include(&mut self, from: FileId, include: &Include) {
        self.host.poll();
        let at = Location { file: from, range: include.range };
        let path = &include.path;
        if self.reading.inclusions.len() >= limits::INCLUDES {
            if !std::mem::replace(&mut self.missed_include, true) {
                let message =
                    format!("this root includes more than the limit of {} files", limits::INCLUDES);
                self.report(Diagnostic::new(Code::Limit, message, at));
            }
            return;
        }
        let Some(file) = self.host.include(from, path) else {
            self.missed_include = true;
            let message = format!("cannot find the included file `{path}`");
            let help = self.host.advise_on_include(from, path);
            return self
                .report(Diagnostic { help, ..Diagnostic::new(Code::MissingInclude, message, at) });
        };
        self.reading.inclusions.push(Inclusion { at, file: file.id });
        // Macros are never undefined, so with no new one the file would do the same again.
        let repeats =
            |open: &OpenFile| open.id == file.id && open.macros_at_entry == self.macros.len();
        if self.open.iter().any(repeats) {
            let message = format!("`{path}` includes itself without end");
            let help = Some("guard it with `#ifndef` and `#define`".into());
            return self.report(Diagnostic { help, ..Diagnostic::new(Code::Limit, message, at) });
        }
        self.enter(file);
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.reading.diagnostics.push((self.pieces + self.queue.len().min(1), diagnostic));
    }

    /// How many of the queued segments make whole statements.
    fn run_length(&mut self) -> usize {
        let mut braces = 0;
        for length in 1.. {
            braces = self.queue[length - 1].segment.depth_after(braces);
            let is_last = !self.fill(length);
            let ends =
                || self.queue[length - 1].segment.ends_statement(&self.queue[length].segment);
            if braces == 0 && (is_last || ends()) {
                return length;
            }
            if is_last {
                break;
            }
        }
        // A brace may close in a later file, but one that never does should harm its own alone.
        let depth = self.queue[0].depth;
        1 + self.queue.iter().skip(1).take_while(|next| next.least_depth >= depth).count()
    }
}

impl Iterator for Reader<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let length = self.fill(0).then(|| self.run_length())?;
        let follows_missing_include = self.queue[length - 1].follows_missing_include;
        let (segments, files): (Vec<_>, _) =
            self.queue.drain(..length).map(|queued| (queued.segment, queued.file)).unzip();
        self.reading.has_suspect_code |= segments.iter().any(|segment| segment.has_suspect_code());
        let piece = Piece { parse: Parse::of(&segments), files, follows_missing_include };
        for error in piece.parse.errors() {
            let at = |token| piece.locate(token..token + 1);
            let mut diagnostic =
                Diagnostic::new(Code::Syntax, error.message.clone(), at(error.token));
            // A code block can be long, and what is missing after it belongs at its end.
            if error.note.is_some()
                && piece.parse.root().token_kind(error.token) == SyntaxKind::CodeBlock
            {
                let end = diagnostic.location.range.end();
                diagnostic.location.range = TextRange::new(end - TextSize::of("}]"), end);
            }
            diagnostic.notes.extend(error.note.map(|(token, text)| Note::new(at(token), text)));
            self.reading.diagnostics.push((self.pieces, diagnostic));
        }
        self.pieces += 1;
        Some(piece)
    }
}

fn describe(problem: Problem, at: Location) -> Diagnostic {
    let (code, message, help) = match problem {
        Problem::ByteOrderMark => (
            Code::ByteOrderMark,
            "this file starts with a byte-order mark, which llvm-tblgen cannot read",
            Some("save it as UTF-8 without the mark"),
        ),
        Problem::EndifAtEof => (
            Code::EndifAtEof,
            "no newline follows this `#endif`, which can crash llvm-tblgen",
            Some("end the file with a newline"),
        ),
        Problem::Redefined => (Code::RedefinedMacro, "this macro is already defined", None),
        Problem::MissingName => (Code::Syntax, "expected the name of a macro", None),
        Problem::StrayText => (Code::Syntax, "only a comment may follow a directive", None),
        Problem::Unopened => (Code::Syntax, "there is no open `#ifdef` or `#ifndef` here", None),
        Problem::SecondElse => (Code::Syntax, "this conditional already has an `#else`", None),
        Problem::Unclosed => (Code::Syntax, "this conditional has no `#endif` in its file", None),
    };
    Diagnostic { help: help.map(String::from), ..Diagnostic::new(code, message.into(), at) }
}
