//! Puts one question to every root that can add to its answer.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use tablegen_eval::{Location, Symbol};
use tablegen_syntax::{TextRange, TextSize};

use super::mentions;
use super::subject::Subject;
use crate::{Analysis, Failure, Interrupt, Settings, Text, Workspace, assist};

/// A range of a file, which outlives the analysis that found it.
#[derive(Clone)]
pub struct Place {
    /// The real path.
    pub path: Arc<Path>,
    /// The text that the range is in.
    pub text: Arc<Text>,
    pub range: TextRange,
}

impl Place {
    pub(super) fn new(analysis: &Analysis, location: Location) -> Place {
        let file = analysis.file(location.file);
        Place { path: file.path.clone(), text: file.text.clone(), range: location.range }
    }

    pub fn as_str(&self) -> &str {
        &self.text.as_str()[self.range]
    }

    /// The same place in an analysis that has read the same text.
    pub(super) fn location_in(&self, analysis: &Analysis) -> Option<Location> {
        let file = analysis.file_at(&self.path).filter(|file| file.text == self.text)?;
        Some(Location { file: file.id, range: self.range })
    }

    fn key(&self) -> (&std::ffi::OsStr, TextSize, TextSize) {
        (self.path.as_os_str(), self.range.start(), self.range.end())
    }
}

impl Ord for Place {
    fn cmp(&self, other: &Place) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Place) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Place {}

/// The editor's state at one moment. Work across roots makes its own [`Workspace`] of it, so it
/// neither waits for the editor's nor evicts anything from that.
#[derive(Clone)]
pub struct Snapshot {
    pub settings: Settings,
    /// By real path. Of two with one path, the last counts.
    pub buffers: Vec<(PathBuf, Arc<Text>)>,
    pub interrupt: Interrupt,
}

impl Snapshot {
    pub fn workspace(&self) -> Workspace {
        let mut workspace = Workspace::new(self.settings.clone(), self.interrupt.clone());
        self.buffers.iter().for_each(|(path, text)| workspace.set_buffer(path, text.clone()));
        workspace
    }
}

/// Is told each root before it is evaluated, how many are done, and how many are known of.
pub type Progress<'a> = &'a mut dyn FnMut(&Path, usize, usize);

/// Answers the question in one root, given the subject's symbols there.
pub(super) type Look<T> = fn(&Subject, &Analysis, &[Symbol]) -> Vec<(Location, T)>;

/// A question that the cursor's root has answered, and that other roots may add to.
pub struct Search<T> {
    subject: Subject,
    look: Look<T>,
    /// A file that lacks one of these has no part of the answer.
    words: Vec<String>,
    first_root: Arc<Path>,
    found: BTreeMap<Place, T>,
    /// The files that a root has read with nothing of interest turned off.
    covered: HashSet<Arc<Path>>,
}

/// The roots that are worth evaluating, each with the files that make it so.
pub struct Plan(Vec<(PathBuf, Vec<Arc<Path>>)>);

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Search<T> {
    pub(super) fn start(
        analysis: &Analysis,
        symbols: &[Symbol],
        subject: Subject,
        words: Vec<String>,
        look: Look<T>,
    ) -> Search<T> {
        let (found, covered) = Default::default();
        let first_root = analysis.root().path.clone();
        let mut search = Search { subject, look, words, first_root, found, covered };
        search.add(analysis, symbols);
        search
    }

    /// Whether no other root can see the subject.
    pub fn is_complete(&self) -> bool {
        use tablegen_eval::SymbolKind::{LocalVariable, Name};
        matches!(self.subject.kind, LocalVariable | Name)
    }

    /// Finds the other roots to ask. It evaluates nothing.
    pub fn plan(&self, workspace: &Workspace) -> Result<Plan, Failure> {
        let mut verdicts: HashMap<Arc<Path>, bool> = HashMap::default();
        let mut seen = HashSet::from_iter([self.first_root.to_path_buf()]);
        let mut plan = Vec::new();
        for home in self.subject.homes() {
            for root in workspace.roots_including(&home)? {
                if !seen.insert(root.clone()) {
                    continue;
                }
                let mut files = workspace.files_of(&root)?;
                files.retain(|path, text| {
                    *verdicts.entry(path.clone()).or_insert_with(|| {
                        !self.covered.contains(path)
                            && mentions::has_all(text.as_str(), &self.words)
                    })
                });
                if !files.is_empty() {
                    plan.push((root, files.into_keys().collect()));
                }
            }
        }
        Ok(Plan(plan))
    }

    /// Asks the roots of a plan, with one in memory at a time.
    pub fn run(
        &mut self,
        plan: &Plan,
        snapshot: &Snapshot,
        progress: Progress,
    ) -> Result<(), Failure> {
        let workspace = snapshot.workspace();
        for (done, (root, files)) in plan.0.iter().enumerate() {
            if files.iter().any(|file| !self.covered.contains(file)) {
                progress(root, done, plan.0.len());
                let analysis = workspace.analyze_root(root)?;
                self.add(&analysis, &self.subject.symbols(&analysis));
            }
        }
        Ok(())
    }

    /// The answer, by file and position.
    pub fn finish(self) -> Vec<(Place, T)> {
        self.found.into_iter().collect()
    }

    fn add(&mut self, analysis: &Analysis, symbols: &[Symbol]) {
        if symbols.is_empty() {
            return;
        }
        for (location, item) in (self.look)(&self.subject, analysis, symbols) {
            self.found.entry(Place::new(analysis, location)).or_insert(item);
        }
        for file in analysis.evaluation().files().iter().map(|file| analysis.file(file.id)) {
            let is_of_interest =
                |&region: &TextRange| mentions::has_all(&file.text.as_str()[region], &self.words);
            if !assist::inactive(analysis, file.id).iter().any(is_of_interest) {
                self.covered.insert(file.path.clone());
            }
        }
    }
}

#[cfg(test)]
impl<T> Search<T> {
    /// The whole answer, and the names of the other roots that were evaluated for it.
    pub(super) fn in_fixture(
        mut self,
        fixture: &super::fixture::Fixture,
    ) -> (Vec<(Place, T)>, Vec<String>) {
        let (snapshot, mut roots) = (fixture.snapshot(), Vec::new());
        let plan = self.plan(&snapshot.workspace()).unwrap();
        let mut note =
            |root: &Path, _, _| roots.push(root.file_name().unwrap().display().to_string());
        self.run(&plan, &snapshot, &mut note).unwrap();
        (self.finish(), roots)
    }
}
