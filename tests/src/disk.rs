//! Evaluates a root from the disk in this process.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tablegen_eval::{Evaluation, Evaluator, File, FileId, Host, Options};
use tablegen_syntax::Source;

/// A host that searches include folders in order.
pub struct Disk {
    includes: Vec<PathBuf>,
    /// A file's id is its index.
    files: RefCell<Vec<(PathBuf, File)>>,
}

impl Disk {
    pub fn new(includes: Vec<PathBuf>) -> Disk {
        Disk { includes, files: RefCell::default() }
    }

    /// Evaluates `root` as LLVM 22 would.
    pub fn evaluate(
        &self,
        evaluator: &mut Evaluator,
        root: &Path,
        defines: Vec<String>,
    ) -> Evaluation {
        let file = self.read(root).unwrap_or_else(|| panic!("cannot read {}", root.display()));
        evaluator.evaluate(&file, &Options { defines, llvm_version: Some(22) }, self)
    }

    pub fn path(&self, file: FileId) -> PathBuf {
        self.files.borrow()[file.0 as usize].0.clone()
    }

    fn read(&self, path: &Path) -> Option<File> {
        let mut files = self.files.borrow_mut();
        if let Some((_, file)) = files.iter().find(|(known, _)| known == path) {
            return Some(file.clone());
        }
        let source = Arc::new(Source::new(fs::read_to_string(path).ok()?.into()));
        let file = File { id: FileId(files.len() as u32), source };
        files.push((path.to_owned(), file.clone()));
        Some(file)
    }
}

impl Host for Disk {
    fn include(&self, _from: FileId, path: &str) -> Option<File> {
        self.includes.iter().find_map(|folder| self.read(&folder.join(path)))
    }
}
