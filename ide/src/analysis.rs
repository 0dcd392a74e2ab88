//! Evaluates a root, serving its includes from the database.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use foldhash::HashMap;
use tablegen_eval::{Code, Diagnostic, Evaluation, Evaluator, FileId, Location, Severity};
use tablegen_syntax::TextRange;

use crate::database::Db;
use crate::files::File;
use crate::includes;
use crate::project::{build, dead};
use crate::text::Text;

/// Fitted to the server's resident memory on LLVM's targets.
const BYTES_PER_TEXT_BYTE: usize = 15;
const BYTES_PER_DEF: usize = 500;

/// The evaluation of one root, with the texts that it was made from.
pub struct Analysis {
    evaluation: Evaluation,
    root: FileId,
    files: HashMap<FileId, AnalyzedFile>,
    include_choices: Vec<PathBuf>,
    diagnostics: Vec<Diagnostic>,
    is_dead: bool,
    size: usize,
}

pub struct AnalyzedFile {
    pub id: FileId,
    /// The real path.
    pub path: Arc<Path>,
    /// The path as the user or an include spelt it.
    pub name: Arc<Path>,
    pub text: Arc<Text>,
    /// Whether it starts with a byte-order mark on disk.
    pub is_marked: bool,
}

impl Analysis {
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// What the user is shown: the evaluation's diagnostics, as the project qualifies them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether `llvm-tblgen` would refuse the root.
    pub fn has_errors(&self) -> bool {
        self.is_dead || self.diagnostics.iter().any(|it| it.severity == Severity::Error)
    }

    /// Whether the root is a file that only another root could give a meaning.
    pub fn is_dead(&self) -> bool {
        self.is_dead
    }

    /// An estimate of the bytes that it and the work kept for it take.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn root(&self) -> &AnalyzedFile {
        self.file(self.root)
    }

    /// The folders under which a new include would be found, in order.
    pub fn include_choices(&self) -> &[PathBuf] {
        &self.include_choices
    }

    /// The file of one of this analysis's locations.
    pub fn file(&self, id: FileId) -> &AnalyzedFile {
        &self.files[&id]
    }

    /// The file with this real path, if the root read it.
    pub fn file_at(&self, path: &Path) -> Option<&AnalyzedFile> {
        self.files.values().find(|file| file.path.as_os_str() == path.as_os_str())
    }

    pub(crate) fn file_ids(&self) -> impl Iterator<Item = FileId> {
        self.files.keys().copied()
    }

    /// Whether this is a working root for the file.
    pub(crate) fn is_root_of(&self, id: FileId) -> bool {
        !self.is_dead && self.files.contains_key(&id)
    }
}

/// Evaluates `root` while a second thread parses ahead. A root that cannot be read counts as empty.
pub(crate) fn analyze(db: &dyn Db, root: File, evaluator: &mut Evaluator) -> Analysis {
    let options = &build::of(db, root).options();
    let host = Host::new(db, root);
    let file = host.serve(root);
    let evaluation = thread::scope(|scope| {
        let (db, file) = (db.fork(), &file);
        scope.spawn(move || {
            // Reading ahead is only a guess: whatever stops it, the evaluation finds for itself.
            let read = || tablegen_eval::read_ahead(file, options, &Host::new(&db, root));
            drop(panic::catch_unwind(AssertUnwindSafe(read)));
        });
        evaluator.evaluate(file, options, &host)
    });
    let files = host.served.into_inner();
    let text_size: usize = files.values().map(|file| file.text.as_str().len()).sum();
    let size = text_size * BYTES_PER_TEXT_BYTE + evaluation.records().def_count() * BYTES_PER_DEF;

    let read = evaluation.files().iter().map(|file| &files[&file.id]);
    let mut diagnostics: Vec<Diagnostic> = read.filter_map(hidden_mark).collect();
    diagnostics.extend_from_slice(evaluation.diagnostics());
    let mut analysis = Analysis {
        evaluation,
        root: file.id,
        files,
        include_choices: build::include_choices(db, root),
        diagnostics: Vec::new(),
        is_dead: false,
        size,
    };
    analysis.is_dead = dead::condense(db, root, &analysis, &mut diagnostics);
    Analysis { diagnostics, ..analysis }
}

/// The error for a byte-order mark that the disk has and the evaluator did not see.
fn hidden_mark(file: &AnalyzedFile) -> Option<Diagnostic> {
    (file.is_marked && !file.text.as_str().starts_with('\u{feff}')).then(|| {
        let start = Location { file: file.id, range: TextRange::default() };
        let message = "this file is saved with a byte-order mark, which llvm-tblgen cannot read";
        let help = Some("save it as UTF-8 without the mark".into());
        Diagnostic { help, ..Diagnostic::new(Code::ByteOrderMark, message.into(), start) }
    })
}

struct Host<'db> {
    db: &'db dyn Db,
    root: File,
    served: RefCell<HashMap<FileId, AnalyzedFile>>,
}

impl<'db> Host<'db> {
    fn new(db: &'db dyn Db, root: File) -> Host<'db> {
        Host { db, root, served: RefCell::default() }
    }

    fn serve(&self, file: File) -> tablegen_eval::File {
        let id = file.id(self.db);
        let text = file.text(self.db).clone().unwrap_or_else(|_| Text::new(""));
        let source = text.source().clone();
        let (path, name) = (file.path(self.db).clone(), file.name(self.db).clone());
        let is_marked = file.is_marked(self.db);
        self.served.borrow_mut().insert(id, AnalyzedFile { id, path, name, text, is_marked });
        tablegen_eval::File { id, source }
    }
}

impl tablegen_eval::Host for Host<'_> {
    fn include(&self, _from: FileId, path: &str) -> Option<tablegen_eval::File> {
        includes::resolve(self.db, self.root, path).map(|file| self.serve(file))
    }

    fn advise_on_include(&self, _from: FileId, path: &str) -> Option<String> {
        Some(includes::advice(self.db, self.root, path))
    }

    fn poll(&self) {
        self.db.shared().interrupt.unwind_if_raised();
    }
}
