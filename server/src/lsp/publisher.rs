//! Keeps the editor's diagnostics equal to those of the roots that its open documents are in.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use tablegen_ide::{Analysis, Problem, Severity, Text};
use tokio::sync::mpsc;
use tower_lsp_server::ls_types::{Diagnostic, MessageType, PublishDiagnosticsParams, Uri};

use super::session::{Document, Session};
use super::to_proto::{self, Converter};

/// One queue, so that publications arrive in the order in which they were made.
pub(super) type Outbox = mpsc::UnboundedSender<Publication>;

pub(super) enum Publication {
    Diagnostics(PublishDiagnosticsParams),
    Message(MessageType, String),
}

pub(super) struct Publisher {
    outbox: Outbox,
    /// The latest report of each root in use, by the root's path.
    reports: BTreeMap<Arc<Path>, Report>,
    /// The version of each open document that was last analysed, by the document's key.
    analysed: HashMap<PathBuf, Analysed>,
    /// What the editor shows, where that is not nothing.
    shown: HashMap<Uri, Vec<Diagnostic>>,
    /// The problems of the project that the user has been told of.
    told: HashSet<Problem>,
}

/// It outlives its analysis, so that an evicted root keeps its diagnostics.
struct Report {
    analysis: Weak<Analysis>,
    /// The text and the diagnostics of each file that has any, by its real path.
    files: HashMap<Arc<Path>, (Arc<Text>, Vec<Diagnostic>)>,
}

struct Analysed {
    document: Arc<Document>,
    /// `None` if the analysis panicked.
    root: Option<Arc<Path>>,
}

impl Publisher {
    pub(super) fn new(outbox: Outbox) -> Publisher {
        let (reports, analysed, shown, told) = Default::default();
        Publisher { outbox, reports, analysed, shown, told }
    }

    /// Shows each problem once.
    pub(super) fn tell(&mut self, problems: Vec<Problem>) {
        for problem in problems.into_iter().filter(|problem| self.told.insert(problem.clone())) {
            let kind = match problem.severity {
                Severity::Error => MessageType::ERROR,
                _ => MessageType::WARNING,
            };
            let _ = self.outbox.send(Publication::Message(kind, problem.to_string()));
        }
    }

    /// The root in which this version of a document was analysed, if it was.
    pub(super) fn root_of(&self, document: &Arc<Document>) -> Option<&Arc<Path>> {
        self.analysed.get(&document.key).filter(|last| last.is_of(document))?.root.as_ref()
    }

    pub(super) fn forget_closed(&mut self, session: &Session) {
        let open: HashSet<&PathBuf> = session.documents.iter().map(|open| &open.key).collect();
        self.analysed.retain(|key, _| open.contains(key));
    }

    /// Takes the result of analysing `document`, and publishes whatever is new in it.
    pub(super) fn record(
        &mut self,
        session: &Session,
        document: &Arc<Document>,
        analysis: Option<Arc<Analysis>>,
    ) {
        let root = analysis.as_ref().map(|analysis| analysis.root().path.clone());
        let analysed = Analysed { document: document.clone(), root: root.clone() };
        let before = self.analysed.insert(document.key.clone(), analysed);
        let is_new_version = !before.as_ref().is_some_and(|before| before.is_of(document));
        let mut is_news = is_new_version || before.is_some_and(|before| before.root != root);

        if let (Some(root), Some(analysis)) = (root, analysis)
            && self
                .reports
                .get(&root)
                .is_none_or(|old| old.analysis.as_ptr() != Arc::as_ptr(&analysis))
        {
            self.reports.insert(root, Report::new(session, &analysis));
            is_news = true;
        }
        if is_news {
            self.publish(session, is_new_version.then_some(document));
        }
    }

    /// Sends what differs from what is shown. `finished` is sent in any case, and last, so that a
    /// client can tell that it has all the effects of that version.
    pub(super) fn publish(&mut self, session: &Session, finished: Option<&Arc<Document>>) {
        let in_use: HashSet<_> = self.analysed.values().flat_map(|open| &open.root).collect();
        self.reports.retain(|root, _| in_use.contains(root));

        let paths: BTreeSet<Arc<Path>> =
            self.reports.values().flat_map(|report| report.files.keys().cloned()).collect();
        let mut current: HashSet<Uri> =
            session.documents.iter().map(|open| open.uri.clone()).collect();
        for path in paths.iter().filter(|path| session.document_at(path).is_none()) {
            if let Some(uri) = session.uri(path) {
                self.send(&uri, None, self.diagnostics(path, None), false);
                current.insert(uri);
            }
        }
        let stale: Vec<Uri> =
            self.shown.keys().filter(|uri| !current.contains(uri)).cloned().collect();
        for uri in stale {
            self.send(&uri, None, Vec::new(), false);
        }

        let is_finished =
            |open: &Arc<Document>| finished.is_some_and(|last| Arc::ptr_eq(last, open));
        for document in session.documents.iter().filter(|open| !is_finished(open)).chain(finished) {
            // A version that still awaits its analysis keeps what it shows until then.
            let analysed = self.analysed.get(&document.key);
            let Some(analysed) = analysed.filter(|analysed| analysed.is_of(document)) else {
                continue;
            };
            let mut diagnostics = self.diagnostics(&document.path, Some(document));
            diagnostics.extend(analysed.root.is_none().then(to_proto::internal_error));
            self.send(&document.uri, Some(document.version), diagnostics, is_finished(document));
        }
    }

    /// What all roots say of one file, less those that saw another text than the editor has.
    fn diagnostics(&self, path: &Path, document: Option<&Document>) -> Vec<Diagnostic> {
        let mut all: Vec<Diagnostic> = Vec::new();
        for report in self.reports.values() {
            let Some((text, diagnostics)) = report.files.get(path) else {
                continue;
            };
            if document.is_some_and(|document| *text != document.text) {
                continue;
            }
            let said: HashSet<_> = all.iter().map(|said| (said.range, &said.message)).collect();
            let new = diagnostics.iter().filter(|new| !said.contains(&(new.range, &new.message)));
            all.extend(new.cloned().collect::<Vec<_>>());
        }
        all
    }

    fn send(
        &mut self,
        uri: &Uri,
        version: Option<i32>,
        diagnostics: Vec<Diagnostic>,
        always: bool,
    ) {
        if !always && self.shown.get(uri).map_or(&[][..], Vec::as_slice) == diagnostics {
            return;
        }
        match diagnostics.is_empty() {
            true => self.shown.remove(uri),
            false => self.shown.insert(uri.clone(), diagnostics.clone()),
        };
        let params = PublishDiagnosticsParams { uri: uri.clone(), diagnostics, version };
        let _ = self.outbox.send(Publication::Diagnostics(params));
    }
}

impl Report {
    fn new(session: &Session, analysis: &Arc<Analysis>) -> Report {
        let converter = Converter { session, analysis, may_be_old: false };
        let mut files = HashMap::new();
        for mark in tablegen_ide::marks(analysis) {
            let file = analysis.file(mark.location.file);
            let (_, diagnostics) =
                files.entry(file.path.clone()).or_insert_with(|| (file.text.clone(), Vec::new()));
            diagnostics.push(converter.diagnostic(&mark));
        }
        Report { analysis: Arc::downgrade(analysis), files }
    }
}

impl Analysed {
    fn is_of(&self, document: &Arc<Document>) -> bool {
        Arc::ptr_eq(&self.document, document)
    }
}
