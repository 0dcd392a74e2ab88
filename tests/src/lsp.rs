//! A blocking client for a language server that runs as a child process.
//!
//! It is made for tests: a server that dies, breaks the framing or stays silent causes a panic that says so.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use url::Url;

/// A message from the server.
#[derive(Debug)]
pub struct Message {
    pub body: Value,
    /// When it was read from the pipe, which may be long before anyone asks for it.
    pub arrived: Instant,
}

/// One session with a server. Dropping it kills the server.
pub struct Client {
    /// How long to wait for a message or an exit that must come.
    pub timeout: Duration,
    /// The result for each method that the server may request. Any other gets `null`.
    pub answers: HashMap<String, Value>,
    server: Child,
    input: Option<ChildStdin>,
    output: Receiver<Message>,
    /// Messages that arrived while another was awaited, oldest first.
    unclaimed: VecDeque<Message>,
    versions: HashMap<PathBuf, i64>,
    last_id: i64,
}

impl Client {
    /// Starts the server. Its standard error goes wherever `command` says.
    pub fn spawn(command: &mut Command) -> Client {
        let mut server = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let mut stdout = BufReader::new(server.stdout.take().expect("stdout is piped"));
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            while let Some(body) = read_message(&mut stdout) {
                if sender.send(Message { body, arrived: Instant::now() }).is_err() {
                    break;
                }
            }
        });
        Client {
            timeout: Duration::from_secs(30),
            answers: HashMap::new(),
            input: server.stdin.take(),
            server,
            output,
            unclaimed: VecDeque::new(),
            versions: HashMap::new(),
            last_id: 0,
        }
    }

    pub fn pid(&self) -> u32 {
        self.server.id()
    }

    /// Does the opening handshake with `folder` as the workspace, and returns the server's answer.
    #[track_caller]
    pub fn initialize(&mut self, folder: &Path, capabilities: Value) -> Value {
        let folders = json!([{ "uri": uri(folder), "name": "workspace" }]);
        let result = self.request(
            "initialize",
            json!({
                "processId": null,
                "rootUri": uri(folder),
                "workspaceFolders": folders,
                "capabilities": capabilities,
            }),
        );
        self.notify("initialized", json!({}));
        result
    }

    /// Opens a document at version 1.
    #[track_caller]
    pub fn open(&mut self, path: &Path, text: &str) {
        self.versions.insert(path.to_owned(), 1);
        let document =
            json!({ "uri": uri(path), "languageId": "tablegen", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Sends an array of content changes for an open document, and returns its new version.
    #[track_caller]
    pub fn change(&mut self, path: &Path, changes: Value) -> i64 {
        let version = self.versions.get_mut(path).expect("the document is open");
        *version += 1;
        let version = *version;
        let document = json!({ "uri": uri(path), "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        version
    }

    #[track_caller]
    pub fn close(&mut self, path: &Path) {
        self.versions.remove(path);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri(path) } }));
    }

    /// Sends a request that must succeed, and returns its result.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        match self.response(id) {
            Ok(result) => result,
            Err(error) => panic!("{method} failed: {error}"),
        }
    }

    /// Sends a request without waiting, and returns its id.
    #[track_caller]
    pub fn send_request(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        let mut request = call(method, params);
        request["id"] = self.last_id.into();
        self.send(&request);
        self.last_id
    }

    /// Waits for the result or the error of request `id`.
    #[track_caller]
    pub fn response(&mut self, id: i64) -> Result<Value, Value> {
        let mut body = self
            .expect(&format!("response to request {id}"), |body| {
                body["id"] == id && body.get("method").is_none()
            })
            .body;
        match body.get_mut("error") {
            Some(error) => Err(error.take()),
            None => Ok(body["result"].take()),
        }
    }

    #[track_caller]
    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&call(method, params));
    }

    /// Sends any JSON value as one message.
    #[track_caller]
    pub fn send(&mut self, body: &Value) {
        let body = body.to_string();
        self.send_raw(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    /// Writes bytes to the server with no framing.
    #[track_caller]
    pub fn send_raw(&mut self, bytes: &[u8]) {
        let input = self.input.as_mut().expect("the server's input is open");
        input.write_all(bytes).expect("the server reads its input");
    }

    /// Waits for the next diagnostics of `path`.
    #[track_caller]
    pub fn diagnostics(&mut self, path: &Path) -> Vec<Value> {
        let mut message = self.publication(path, |_| true);
        serde_json::from_value(message.body["params"]["diagnostics"].take())
            .expect("diagnostics are an array")
    }

    /// Waits for a `publishDiagnostics` of `path` whose parameters `wanted` accepts, and drops those before it.
    #[track_caller]
    pub fn publication(&mut self, path: &Path, wanted: impl Fn(&Value) -> bool) -> Message {
        let uri = uri(path);
        let is_of_path = |body: &Value| {
            body["method"] == "textDocument/publishDiagnostics" && body["params"]["uri"] == uri
        };
        let message = self.expect(&format!("such diagnostics for {uri}"), |body| {
            is_of_path(body) && wanted(&body["params"])
        });
        self.unclaimed.retain(|other| other.arrived > message.arrived || !is_of_path(&other.body));
        message
    }

    /// Takes the oldest message that `wanted` accepts, and panics about `what` if none comes.
    #[track_caller]
    pub fn expect(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Message {
        let Some(message) = self.wait_for(self.timeout, wanted) else {
            let status = self.server.try_wait();
            let latest =
                self.unclaimed.iter().rev().take(5).map(|message| message.body.to_string());
            let latest = latest.collect::<Vec<_>>().join("\n");
            panic!("no {what}; the server's exit status is {status:?}; latest first:\n{latest}");
        };
        message
    }

    /// Takes the oldest message that `wanted` accepts, unless time runs out or the server's output ends.
    /// The server's own requests are answered meanwhile, and can be taken like any other message.
    pub fn wait_for(
        &mut self,
        timeout: Duration,
        wanted: impl Fn(&Value) -> bool,
    ) -> Option<Message> {
        if let Some(index) = self.unclaimed.iter().position(|message| wanted(&message.body)) {
            return self.unclaimed.remove(index);
        }
        let deadline = Instant::now() + timeout;
        loop {
            let message = match self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(message) => message,
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => return None,
            };
            self.answer(&message.body);
            if wanted(&message.body) {
                return Some(message);
            }
            self.unclaimed.push_back(message);
        }
    }

    /// Takes every message that has arrived and is unclaimed.
    pub fn drain(&mut self) -> Vec<Message> {
        self.wait_for(Duration::ZERO, |_| false);
        self.unclaimed.drain(..).collect()
    }

    /// Does the closing handshake, and waits for the server to end.
    #[track_caller]
    pub fn shutdown(&mut self) -> ExitStatus {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        self.exit_status()
    }

    /// Closes the server's input, as an editor that crashes does.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the server to end.
    #[track_caller]
    pub fn exit_status(&mut self) -> ExitStatus {
        let deadline = Instant::now() + self.timeout;
        loop {
            if let Some(status) = self.server.try_wait().expect("the server is our child") {
                return status;
            }
            assert!(Instant::now() < deadline, "the server did not exit");
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn answer(&mut self, body: &Value) {
        if let (Some(id), Some(method), Some(_)) =
            (body.get("id"), body["method"].as_str(), &self.input)
        {
            self.send(&json!({ "jsonrpc": "2.0", "id": id, "result": self.answers.get(method) }));
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Both are harmless when the server has ended already.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// The `file:` URI of an absolute path.
pub fn uri(path: &Path) -> String {
    Url::from_file_path(path).expect("the path is absolute").into()
}

/// The parameters of a request at a position, which counts from zero.
pub fn position_params(path: &Path, line: u32, character: u32) -> Value {
    json!({
        "textDocument": { "uri": uri(path) },
        "position": { "line": line, "character": character },
    })
}

fn call(method: &str, params: Value) -> Value {
    let mut call = json!({ "jsonrpc": "2.0", "method": method });
    // JSON-RPC lets parameters be absent, but not null.
    if !params.is_null() {
        call["params"] = params;
    }
    call
}

/// Returns `None` where the output ends.
fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut length = None;
    loop {
        let header = output.lines().next()?.expect("a header is text");
        if header.is_empty() {
            break;
        }
        let (name, value) = header.split_once(':').expect("the server prints only messages");
        if name.eq_ignore_ascii_case("Content-Length") {
            length = value.trim().parse().ok();
        }
    }
    let mut body = vec![0; length.expect("a message has a Content-Length")];
    output.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).expect("a message is JSON"))
}
