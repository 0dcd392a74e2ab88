//! What the editor has told the server so far.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tablegen_ide::{Analysis, Encoding, Settings, Text};
use tokio::sync::watch;
use tokio::time::Instant;
use tower_lsp_server::ls_types::{
    ClientCapabilities, MarkupKind, PositionEncodingKind, TextDocumentItem, Uri,
};

use super::from_proto;

/// It is cheap to clone, so the worker and each request have one that stays as they found it.
#[derive(Clone)]
pub(super) struct Session {
    /// Counts the changes to the session.
    pub(super) revision: u64,
    pub(super) changed_at: Instant,
    /// Counts the signs that the disk may have changed.
    pub(super) disk_revision: u64,
    pub(super) abilities: Abilities,
    pub(super) settings: Arc<Settings>,
    /// Each workspace folder's real path, and its path as the editor spells it.
    folders: Arc<[(PathBuf, PathBuf)]>,
    /// The root that the user has picked for a file, both by real path.
    pub(super) pins: Arc<HashMap<PathBuf, PathBuf>>,
    /// The open documents, with the one that the user is waiting for first.
    pub(super) documents: Vec<Arc<Document>>,
}

/// What the editor can do.
#[derive(Clone, Copy, Default)]
pub(super) struct Abilities {
    pub(super) encoding: Encoding,
    pub(super) markdown: bool,
    pub(super) definition_links: bool,
    pub(super) progress: bool,
    pub(super) watches_files: bool,
}

/// One version of an open document.
#[derive(Clone)]
pub(super) struct Document {
    pub(super) uri: Uri,
    /// The URI as a path. This is the document's identity, since a URI has many spellings.
    pub(super) key: PathBuf,
    /// The real path, by which analyses know it.
    pub(super) path: PathBuf,
    pub(super) version: i32,
    pub(super) text: Arc<Text>,
    /// Where the worker leaves its results. All versions share it.
    pub(super) finished: Results,
}

#[derive(Clone, Default)]
pub(super) struct Results(watch::Sender<Finished>);

/// The last analysis that was finished for a document.
#[derive(Clone, Default)]
pub(super) struct Finished {
    /// The latest revision of the session that the worker is done with.
    pub(super) revision: u64,
    pub(super) analysis: Option<Arc<Analysis>>,
    /// While the document's root is evicted, what asks the worker for it again.
    rouse: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Session {
    pub(super) fn new(settings: Settings) -> Session {
        Session {
            revision: 0,
            changed_at: Instant::now(),
            disk_revision: 0,
            abilities: Abilities::default(),
            settings: Arc::new(settings),
            folders: Arc::default(),
            pins: Arc::default(),
            documents: Vec::new(),
        }
    }

    pub(super) fn set_folders(&mut self, folders: Vec<PathBuf>) {
        let both = |folder: &PathBuf| (tablegen_ide::real_path(folder), folder.clone());
        self.folders = folders.iter().map(both).collect();
        Arc::make_mut(&mut self.settings).folders = folders;
    }

    /// Sets or removes the root that is picked for a file, and returns the one before.
    pub(super) fn pin(&mut self, path: &Path, root: Option<PathBuf>) -> Option<PathBuf> {
        let pins = Arc::make_mut(&mut self.pins);
        match root {
            Some(root) => pins.insert(path.to_owned(), root),
            None => pins.remove(path),
        }
    }

    /// A real path for the user to read: from its workspace folder, if it has one.
    pub(super) fn shorten(&self, path: &Path) -> String {
        let inside = self.folders.iter().find_map(|(real, _)| path.strip_prefix(real).ok());
        inside.filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path).display().to_string()
    }

    pub(super) fn open(&mut self, item: TextDocumentItem) {
        self.close(&item.uri);
        let key = from_proto::path(&item.uri);
        self.put_first(Arc::new(Document {
            path: tablegen_ide::real_path(&key),
            key,
            uri: item.uri,
            version: item.version,
            text: Text::new(&item.text),
            finished: Results::default(),
        }));
    }

    pub(super) fn close(&mut self, uri: &Uri) {
        if let Some(document) = self.take(uri) {
            // The worker will not come to it again, so requests have nothing more to wait for.
            document.finish(u64::MAX, None);
        }
    }

    pub(super) fn put_first(&mut self, document: Arc<Document>) {
        self.documents.insert(0, document);
    }

    /// Removes a document from the session.
    pub(super) fn take(&mut self, uri: &Uri) -> Option<Arc<Document>> {
        Some(self.documents.remove(self.index_of(uri)?))
    }

    pub(super) fn document(&self, uri: &Uri) -> Option<&Arc<Document>> {
        Some(&self.documents[self.index_of(uri)?])
    }

    /// The document that is open on the file with this real path.
    pub(super) fn document_at(&self, path: &Path) -> Option<&Arc<Document>> {
        self.documents.iter().find(|document| document.path.as_os_str() == path.as_os_str())
    }

    /// The URI of a real path. It goes through the links that the editor went through, or the editor
    /// would open one file as two.
    pub(super) fn uri(&self, path: &Path) -> Option<Uri> {
        if let Some(document) = self.document_at(path) {
            return Some(document.uri.clone());
        }
        let respell = |(real, spelt): &(PathBuf, PathBuf)| {
            path.strip_prefix(real).ok().map(|rest| spelt.join(rest))
        };
        Uri::from_file_path(self.folders.iter().find_map(respell).as_deref().unwrap_or(path))
    }

    fn index_of(&self, uri: &Uri) -> Option<usize> {
        let key = from_proto::path(uri);
        self.documents.iter().position(|document| document.key == key)
    }
}

impl Document {
    /// Wakes the requests that wait for `revision`. Returns the analysis that this replaces; with no
    /// new one, the last stays.
    pub(super) fn finish(
        &self,
        revision: u64,
        analysis: Option<Arc<Analysis>>,
    ) -> Option<Arc<Analysis>> {
        let mut superseded = None;
        self.finished.send_modify(|finished| {
            finished.revision = finished.revision.max(revision);
            finished.rouse = None;
            superseded = analysis.and_then(|analysis| finished.analysis.replace(analysis));
        });
        superseded
    }

    /// Lets go of the last analysis, unless a request is waiting. The next request calls `rouse`.
    pub(super) fn evict(&self, rouse: impl Fn() + Send + Sync + 'static) -> bool {
        self.finished.send_if_modified(|finished| {
            let is_idle = self.finished.receiver_count() == 0;
            if is_idle {
                *finished = Finished { revision: 0, analysis: None, rouse: Some(Arc::new(rouse)) };
            }
            is_idle
        })
    }
}

impl Results {
    /// Follows the results, and has them made again if they were evicted.
    pub(super) fn subscribe(&self) -> watch::Receiver<Finished> {
        let receiver = self.0.subscribe();
        let rouse = receiver.borrow().rouse.clone();
        rouse.inspect(|rouse| rouse());
        receiver
    }
}

impl Deref for Results {
    type Target = watch::Sender<Finished>;

    fn deref(&self) -> &watch::Sender<Finished> {
        &self.0
    }
}

impl Abilities {
    pub(super) fn new(capabilities: ClientCapabilities) -> Abilities {
        let encodings = capabilities.general.and_then(|general| general.position_encodings);
        let has_utf8 = encodings.is_some_and(|all| all.contains(&PositionEncodingKind::UTF8));
        let document = capabilities.text_document.unwrap_or_default();
        let formats = document.hover.and_then(|hover| hover.content_format);
        let watching = capabilities.workspace.and_then(|all| all.did_change_watched_files);
        Abilities {
            encoding: if has_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            markdown: formats.is_none_or(|formats| formats.contains(&MarkupKind::Markdown)),
            definition_links: document.definition.and_then(|goto| goto.link_support) == Some(true),
            progress: capabilities.window.and_then(|window| window.work_done_progress)
                == Some(true),
            watches_files: watching.and_then(|watching| watching.dynamic_registration)
                == Some(true),
        }
    }
}
