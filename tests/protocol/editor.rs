//! An editor for tests, which points at text by quoting it and sees results as marked-up source.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tablegen_tests::lsp::{self, Client};

use crate::project::Project;

pub(crate) struct Editor {
    pub(crate) client: Client,
    pub(crate) project: Project,
    buffers: HashMap<PathBuf, String>,
}

impl Editor {
    pub(crate) fn new(project: Project) -> Editor {
        Editor::with(project, &[], json!({}))
    }

    pub(crate) fn with(project: Project, arguments: &[&str], capabilities: Value) -> Editor {
        let mut client = Client::spawn(project.command().args(arguments));
        client.initialize(&project.path(""), capabilities);
        Editor { client, project, buffers: HashMap::new() }
    }

    /// An editor with `a.td` open, alone in its project and free of errors.
    #[track_caller]
    pub(crate) fn on(text: &str) -> Editor {
        let mut editor = Editor::new(Project::new(&[("a.td", text)]));
        assert_eq!(editor.open("a.td"), NONE);
        editor
    }

    /// Opens a file, and returns its diagnostics.
    #[track_caller]
    pub(crate) fn open(&mut self, file: &str) -> Vec<String> {
        self.start_opening(file, &self.text(&self.project.path(file)));
        self.diagnostics_of_version(file, 1)
    }

    pub(crate) fn start_opening(&mut self, file: &str, text: &str) {
        let path = self.project.path(file);
        self.client.open(&path, text);
        self.buffers.insert(path, text.to_owned());
    }

    pub(crate) fn close(&mut self, file: &str) {
        let path = self.project.path(file);
        self.client.close(&path);
        self.buffers.remove(&path);
    }

    /// Replaces the first `old` in a buffer, and returns its diagnostics after that.
    #[track_caller]
    pub(crate) fn edit(&mut self, file: &str, old: &str, new: &str) -> Vec<String> {
        let version = self.start_editing(file, old, new);
        self.diagnostics_of_version(file, version)
    }

    /// Returns the new version.
    #[track_caller]
    pub(crate) fn start_editing(&mut self, file: &str, old: &str, new: &str) -> i64 {
        let path = self.project.path(file);
        let text = self.buffers.get_mut(&path).unwrap();
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(text, start), "end": position(text, start + old.len()) });
        text.replace_range(start..start + old.len(), new);
        self.client.change(&path, json!([{ "range": range, "text": new }]))
    }

    /// Changes a file behind the editor's back, as its file watcher would report it.
    pub(crate) fn write(&mut self, file: &str, text: &str) {
        self.project.write(file, text);
        let changes = json!([{ "uri": lsp::uri(&self.project.path(file)), "type": 2 }]);
        self.client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    }

    #[track_caller]
    pub(crate) fn diagnostics_of_version(&mut self, file: &str, version: i64) -> Vec<String> {
        self.publication(file, |params| params["version"] == version)
    }

    /// The next diagnostics that are published for a file.
    #[track_caller]
    pub(crate) fn diagnostics(&mut self, file: &str) -> Vec<String> {
        self.publication(file, |_| true)
    }

    /// Each diagnostic as `severity line`, with lines counted from one.
    #[track_caller]
    fn publication(&mut self, file: &str, wanted: impl Fn(&Value) -> bool) -> Vec<String> {
        let message = self.client.publication(&self.project.path(file), wanted);
        let show = |diagnostic: &Value| {
            let severity = diagnostic["severity"].as_u64().unwrap() as usize;
            let severity = ["error", "warning", "information"][severity - 1];
            format!("{severity} {}", diagnostic["range"]["start"]["line"].as_u64().unwrap() + 1)
        };
        message.body["params"]["diagnostics"].as_array().unwrap().iter().map(show).collect()
    }

    /// The parameters of a request at `cursor`: a piece of the file, with `|` for the place.
    #[track_caller]
    pub(crate) fn at(&self, file: &str, cursor: &str) -> Value {
        let path = self.project.path(file);
        let text = self.text(&path);
        let offset = text.find(&cursor.replace('|', "")).unwrap() + cursor.find('|').unwrap();
        json!({ "textDocument": { "uri": lsp::uri(&path) }, "position": position(&text, offset) })
    }

    /// The text of a hover, which is empty if there is none.
    #[track_caller]
    pub(crate) fn hover(&mut self, file: &str, cursor: &str) -> String {
        let hover = self.client.request("textDocument/hover", self.at(file, cursor));
        hover["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub(crate) fn definition(&mut self, file: &str, cursor: &str) -> Vec<String> {
        let targets = self.client.request("textDocument/definition", self.at(file, cursor));
        targets.as_array().into_iter().flatten().map(|target| self.show(target)).collect()
    }

    /// A location as `file: its line, with the «range» marked`.
    pub(crate) fn show(&self, location: &Value) -> String {
        let folder = lsp::uri(&self.project.path("")) + "/";
        let file = location["uri"].as_str().unwrap().strip_prefix(&folder).unwrap();
        let text = self.text(&self.project.path(file));
        let number =
            |end: &str, part: &str| location["range"][end][part].as_u64().unwrap() as usize;
        let line = text.lines().nth(number("start", "line")).unwrap();
        let mut units: Vec<u16> = line.encode_utf16().collect();
        if number("end", "line") == number("start", "line") {
            units.insert(number("end", "character"), '»' as u16);
        }
        units.insert(number("start", "character"), '«' as u16);
        format!("{file}: {}", String::from_utf16(&units).unwrap().trim())
    }

    fn text(&self, path: &PathBuf) -> String {
        self.buffers.get(path).cloned().unwrap_or_else(|| fs::read_to_string(path).unwrap())
    }
}

pub(crate) const NONE: [&str; 0] = [];

fn position(text: &str, offset: usize) -> Value {
    let lines: Vec<&str> = text[..offset].split('\n').collect();
    json!({ "line": lines.len() - 1, "character": lines[lines.len() - 1].encode_utf16().count() })
}
