//! The thread that owns the database and analyses the open documents.

use std::collections::{HashMap, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tablegen_ide::{Failure, Interrupt, Text, Workspace};
use tokio::sync::{oneshot, watch};
use tower_lsp_server::jsonrpc;
use tower_lsp_server::ls_types::Uri;

use super::publisher::{Outbox, Publisher};
use super::session::{Document, Session};

/// An idle worker looks at the disk this often, since not every editor watches files and none
/// watches all. Where looking is slow it waits longer, by this factor of the time that it took.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
const POLL_REST: u32 = 100;

/// The protocol task's side of the worker. None of its methods waits for an analysis.
#[derive(Clone)]
pub(super) struct Worker {
    session: Arc<Mutex<Arc<Session>>>,
    interrupt: Interrupt,
    wake: mpsc::Sender<Option<Job>>,
}

/// A question for the workspace. It returns whether it is settled, and is asked again if not.
type Job = Box<dyn FnMut(&Workspace, &Session) -> bool + Send>;

impl Worker {
    /// `busy` is given the name of the document in hand, and `None` when all are analysed.
    pub(super) fn start(
        session: Session,
        outbox: Outbox,
        busy: watch::Sender<Option<String>>,
        memory_budget: usize,
    ) -> Worker {
        let (wake, woken) = mpsc::channel();
        let session = Arc::new(Mutex::new(Arc::new(session)));
        let worker = Worker { session, interrupt: Interrupt::default(), wake };
        let handle = worker.clone();
        thread::spawn(move || {
            Analyst::new(handle, Publisher::new(outbox), busy, memory_budget).run(&woken);
        });
        worker
    }

    pub(super) fn session(&self) -> Arc<Session> {
        self.session.lock().clone()
    }

    /// Changes the session, and has the worker leave what it is doing for the new one.
    pub(super) fn update(&self, change: impl FnOnce(&mut Session)) {
        let mut session = Session::clone(&self.session());
        session.revision += 1;
        session.changed_at = tokio::time::Instant::now();
        change(&mut session);
        self.replace(session);
    }

    /// Has a document analysed before the others.
    pub(super) fn hurry(&self, uri: &Uri) {
        let mut session = Session::clone(&self.session());
        let is_first = |document| Arc::ptr_eq(document, &session.documents[0]);
        if session.document(uri).is_some_and(is_first) {
            return;
        }
        if let Some(document) = session.take(uri) {
            session.put_first(document);
            self.replace(session);
        }
    }

    /// Puts a question to the workspace, once the open documents are analysed. If an edit interrupts
    /// it, it is put again with the newer session.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        mut question: impl FnMut(&Workspace, &Session) -> Result<T, Failure> + Send + 'static,
    ) -> jsonrpc::Result<T> {
        let (reply, answer) = oneshot::channel();
        let mut reply = Some(reply);
        let job = move |workspace: &Workspace, session: &Session| {
            let Some(waiting) = reply.take().filter(|reply| !reply.is_closed()) else {
                return true;
            };
            match question(workspace, session) {
                Ok(answer) => drop(waiting.send(answer)),
                Err(Failure::Interrupted) => reply = Some(waiting),
                Err(Failure::Panicked) => {}
            }
            reply.is_none()
        };
        let _ = self.wake.send(Some(Box::new(job)));
        answer.await.map_err(|_| jsonrpc::Error::internal_error())
    }

    fn replace(&self, session: Session) {
        let mut latest = self.session.lock();
        *latest = Arc::new(session);
        // Under the lock, so that the worker is never interrupted for a session that it already has.
        self.interrupt.raise();
        drop(latest);
        let _ = self.wake.send(None);
    }
}

/// The state of the thread itself.
struct Analyst {
    worker: Worker,
    memory_budget: usize,
    workspace: Workspace,
    publisher: Publisher,
    busy: watch::Sender<Option<String>>,
    disk_revision: u64,
    /// The buffers that the workspace has been given, by real path.
    buffers: HashMap<PathBuf, Arc<Text>>,
    jobs: VecDeque<Job>,
}

impl Analyst {
    fn new(
        worker: Worker,
        publisher: Publisher,
        busy: watch::Sender<Option<String>>,
        memory_budget: usize,
    ) -> Analyst {
        let workspace = Workspace::new(Default::default(), worker.interrupt.clone());
        let (disk_revision, buffers, jobs) = Default::default();
        Analyst { worker, memory_budget, workspace, publisher, busy, disk_revision, buffers, jobs }
    }

    fn run(&mut self, woken: &mpsc::Receiver<Option<Job>>) {
        let mut interval = POLL_INTERVAL;
        loop {
            if let Ok(job) = woken.recv_timeout(interval) {
                self.jobs.extend(job.into_iter().chain(woken.try_iter().flatten()));
            } else {
                let start = Instant::now();
                let has_changed = !self.buffers.is_empty() && self.workspace.poll();
                // A change can cost a whole walk, which says nothing of the next look.
                if !has_changed {
                    interval =
                        POLL_INTERVAL.max(start.elapsed() * POLL_REST).min(POLL_INTERVAL * 5);
                    continue;
                }
            }
            let session = {
                let latest = self.worker.session.lock();
                self.worker.interrupt.clear();
                latest.clone()
            };
            // The panic hook has logged the cause, and the next change deserves another try.
            if panic::catch_unwind(AssertUnwindSafe(|| self.catch_up(&session))).is_err() {
                self.give_up(&session);
            }
        }
    }

    /// Analyses and publishes the documents of `session`, unless a newer one interrupts.
    fn catch_up(&mut self, session: &Session) {
        self.apply(session);
        self.publisher.forget_closed(session);
        let mut sizes: HashMap<Arc<Path>, usize> = HashMap::new();
        for document in &session.documents {
            // The documents used last come first, so they are the ones that stay.
            let is_full = sizes.values().sum::<usize>() > self.memory_budget;
            let root = self.publisher.root_of(document);
            if is_full && root.is_some_and(|root| !sizes.contains_key(root)) && self.evict(document)
            {
                continue;
            }
            if self.analyze(session, document).is_none() {
                return;
            }
            let kept = document.finished.borrow().analysis.clone();
            sizes.extend(kept.map(|analysis| (analysis.root().path.clone(), analysis.size())));
        }
        self.publisher.tell(self.workspace.problems().unwrap_or_default());
        self.publisher.publish(session, None);
        while let Some(mut job) = self.jobs.pop_front() {
            if !job(&self.workspace, session) {
                return self.jobs.push_front(job);
            }
        }
        self.busy.send_replace(None);
        self.workspace.tidy();
    }

    /// Returns whether the document could do without its root.
    fn evict(&mut self, document: &Document) -> bool {
        let (worker, uri) = (self.worker.clone(), document.uri.clone());
        let is_evicted = document.evict(move || worker.hurry(&uri));
        if is_evicted {
            self.workspace.release(&document.path);
        }
        is_evicted
    }

    /// Releases whatever waits for `session` to be analysed.
    fn give_up(&mut self, session: &Session) {
        self.jobs.clear();
        for document in &session.documents {
            document.finish(session.revision, None);
        }
        self.busy.send_replace(None);
    }

    fn apply(&mut self, session: &Session) {
        self.workspace.configure(&session.settings);
        self.workspace.set_pins(session.pins.iter());
        for (path, _) in self.buffers.extract_if(|path, _| session.document_at(path).is_none()) {
            self.workspace.remove_buffer(&path);
        }
        // Of two documents that are one file through a link, the one in use comes last and wins.
        for document in session.documents.iter().rev() {
            let given = self.buffers.get(&document.path);
            if !given.is_some_and(|given| Arc::ptr_eq(given, &document.text)) {
                self.workspace.set_buffer(&document.path, document.text.clone());
                self.buffers.insert(document.path.clone(), document.text.clone());
            }
        }
        if self.disk_revision != session.disk_revision {
            self.disk_revision = session.disk_revision;
            self.workspace.refresh();
        }
    }

    /// Returns `None` if it was interrupted.
    fn analyze(&mut self, session: &Session, document: &Arc<Document>) -> Option<()> {
        let name = document.path.file_name().unwrap_or_default().to_string_lossy();
        // Only the start of work wakes the progress reporter.
        self.busy.send_if_modified(|busy| busy.replace(name.to_string()).is_none());
        let start = Instant::now();
        let analysis = match self.workspace.analyze(&document.path) {
            Ok(analysis) => Some(analysis),
            Err(Failure::Panicked) => None,
            Err(Failure::Interrupted) => return None,
        };
        if let Some(analysis) = &analysis {
            let root = analysis.root().path.display();
            tracing::debug!("analysed {name} in {root} in {:.1?}", start.elapsed());
        }

        // Requests get the analysis before the editor hears of it, and the old one is freed after.
        let superseded = document.finish(session.revision, analysis.clone());
        self.publisher.record(session, document, analysis);
        drop(superseded);
        Some(())
    }
}
