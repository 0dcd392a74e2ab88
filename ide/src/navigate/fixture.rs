//! Marked source in and annotated source out, for the tests of every feature.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Place, Snapshot};
use crate::{Analysis, FileId, Interrupt, Location, Settings, Text, TextSize, Workspace};

/// Files in memory. A line `//- name.td` starts a file; text before any is `main.td`. The first
/// file is the root, and `$0` marks the cursor.
pub(crate) struct Fixture {
    pub(crate) analysis: Arc<Analysis>,
    /// The file of the cursor, or the root if there is no cursor.
    pub(crate) file: FileId,
    pub(crate) offset: TextSize,
    pub(crate) settings: Settings,
    pub(crate) buffers: Vec<(PathBuf, Arc<Text>)>,
}

impl Fixture {
    pub(crate) fn new(marked: &str) -> Fixture {
        let folder = std::path::absolute(Path::new("/fixture")).unwrap();
        let mut parts = marked.split("//- ");
        let unnamed =
            parts.next().filter(|text| !text.trim().is_empty() || !marked.contains("//- "));
        let named = parts.map(|part| part.split_once('\n').unwrap_or((part, "")));

        let settings = Settings { folders: vec![folder.clone()], ..Settings::default() };
        let mut workspace = Workspace::new(settings.clone(), Interrupt::default());
        let (mut buffers, mut cursor) = (Vec::new(), None);
        for (name, text) in unnamed.map(|text| ("main.td", text)).into_iter().chain(named) {
            let path = folder.join(name);
            cursor = cursor.or(text.find("$0").map(|offset| (path.clone(), offset)));
            let text = Text::new(&text.replacen("$0", "", 1));
            workspace.set_buffer(&path, text.clone());
            buffers.push((path, text));
        }

        let analysis = workspace.analyze_root(&buffers[0].0).unwrap();
        let (path, offset) = cursor.unwrap_or_else(|| (buffers[0].0.clone(), 0));
        let file = analysis.file_at(&path).expect("the root includes the cursor's file").id;
        Fixture { analysis, file, offset: TextSize::new(offset as u32), settings, buffers }
    }

    /// The text of the cursor's file.
    pub(crate) fn text(&self) -> &Arc<Text> {
        &self.analysis.file(self.file).text
    }

    /// The line of a location, trimmed, with the «range» marked.
    pub(crate) fn show(&self, location: Location) -> String {
        show(&Place::new(&self.analysis, location))
    }

    /// The project, in which each file that no other includes is a root.
    pub(crate) fn snapshot(&self) -> Snapshot {
        let (mut settings, mut buffers) = (self.settings.clone(), self.buffers.clone());
        let includes: Vec<_> =
            buffers.iter().flat_map(|(_, text)| text.source().includes()).collect();
        let roots =
            buffers.iter().filter(|(path, _)| !includes.iter().any(|it| path.ends_with(&it.path)));
        let entry = |(path, _): &(PathBuf, _)| {
            format!("--- !FileInfo:\n  filepath: \"{}\"\n  includes: \"\"\n", path.display())
        };
        let database =
            (settings.folders[0].join("roots.yml"), roots.map(entry).collect::<String>());
        buffers.push((database.0.clone(), Text::new(&database.1)));
        settings.compile_commands.push(database.0);
        Snapshot { settings, buffers, interrupt: Interrupt::default() }
    }

    /// All the files as they were given, with each place replaced by what `rewrite` makes of it.
    /// The places are in order.
    pub(crate) fn annotate<T>(
        &self,
        places: &[(Place, T)],
        rewrite: impl Fn(&str, &T) -> String,
    ) -> String {
        let mut out = String::new();
        for (path, text) in &self.buffers {
            let mut text = text.as_str().to_owned();
            for (place, item) in places.iter().rev().filter(|(place, _)| *place.path == **path) {
                let range = std::ops::Range::<usize>::from(place.range);
                text.replace_range(range, &rewrite(place.as_str(), item));
            }
            if !path.ends_with("main.td") {
                out += &format!("//- {}\n", path.file_name().unwrap().display());
            }
            out += &text;
        }
        out
    }
}

/// The line of a place, trimmed, with the «range» marked.
pub(crate) fn show(place: &Place) -> String {
    let text = place.text.as_str();
    let before = text[..place.range.start().into()].rsplit('\n').next().unwrap();
    let after = text[place.range.end().into()..].split('\n').next().unwrap();
    format!("{before}«{}»{after}", place.as_str()).trim().to_owned()
}
