//! Evaluates a root, serving its includes from the database.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::thread;

use foldhash::HashMap;
use tablegen_eval::{Evaluation, Evaluator, FileId};

use crate::database::Db;
use crate::files::File;
use crate::text::Text;
use crate::{includes, project};

/// The evaluation of one root, with the texts that it was made from.
pub struct Analysis {
    evaluation: Evaluation,
    root: FileId,
    files: HashMap<FileId, AnalyzedFile>,
}

pub struct AnalyzedFile {
    pub id: FileId,
    /// The real path.
    pub path: Arc<Path>,
    /// The path as the user or an include spelt it.
    pub name: Arc<Path>,
    pub text: Arc<Text>,
}

impl Analysis {
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    pub fn root(&self) -> &AnalyzedFile {
        self.file(self.root)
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

    pub(crate) fn has_read(&self, id: FileId) -> bool {
        self.files.contains_key(&id)
    }
}

/// Evaluates `root` while a second thread parses ahead. A root that cannot be read counts as empty.
pub(crate) fn analyze(db: &dyn Db, root: File, evaluator: &mut Evaluator) -> Analysis {
    let options = &project::settings(db).options;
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
    Analysis { evaluation, root: file.id, files: host.served.into_inner() }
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
        self.served.borrow_mut().insert(id, AnalyzedFile { id, path, name, text });
        tablegen_eval::File { id, source }
    }
}

impl tablegen_eval::Host for Host<'_> {
    fn include(&self, _from: FileId, path: &str) -> Option<tablegen_eval::File> {
        includes::resolve(self.db, self.root, path).map(|file| self.serve(file))
    }

    fn advise_on_include(&self, _from: FileId, path: &str) -> Option<String> {
        includes::nearest(self.db, self.root, path).map(|path| format!("did you mean `{path}`?"))
    }

    fn poll(&self) {
        self.db.shared().interrupt.unwind_if_raised();
    }
}
