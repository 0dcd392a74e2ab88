//! Reads standard input for the protocol library.
//!
//! The library stops serving at the first message that it cannot decode, and editors do send such
//! messages: a buffer may hold bytes that are not UTF-8, or half of a surrogate pair. It also does
//! not say when the input has ended, but waits for every request, however long that takes.

use std::io::{self, BufRead, Read};
use std::thread;

use tokio::io::{AsyncRead, AsyncWriteExt};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Request, Response};

/// Returns the decodable messages, and a future that is ready when there are no more.
pub(super) fn start(runtime: Handle) -> (impl AsyncRead + Unpin, impl Future) {
    let (reader, mut writer) = tokio::io::duplex(1 << 20);
    let (reading, ended) = oneshot::channel::<()>();
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Some(body) = read_body(&mut stdin) {
            let Some(body) = decodable(&body) else {
                tracing::error!("ignored a message that is not JSON-RPC");
                continue;
            };
            let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
            if runtime.block_on(writer.write_all(message.as_bytes())).is_err() {
                break;
            }
        }
        drop(reading);
    });
    (reader, ended)
}

fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    for header in input.by_ref().split(b'\n') {
        let header = header.ok()?.to_ascii_lowercase();
        if let Some(value) = header.strip_prefix(b"content-length:") {
            length = str::from_utf8(value.trim_ascii()).ok().and_then(|value| value.parse().ok());
        } else if header.trim_ascii().is_empty() && length.is_some() {
            break;
        }
    }
    let mut body = Vec::new();
    input.take(length?).read_to_end(&mut body).ok()?;
    Some(body)
}

/// Each replacement is as wide as what it replaces, so that the editor's columns stay right.
fn decodable(body: &[u8]) -> Option<String> {
    let mut text = String::with_capacity(body.len());
    for chunk in body.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    replace_lone_surrogates(&mut text);
    let is_message = serde_json::from_str::<Request>(&text).is_ok()
        || serde_json::from_str::<Response>(&text).is_ok();
    is_message.then_some(text)
}

fn replace_lone_surrogates(json: &mut String) {
    let unit = |json: &str, at: usize| {
        u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut at = 0;
    while let Some(distance) = json.get(at..).and_then(|rest| rest.find('\\')) {
        at += distance;
        match (unit(json, at), unit(json, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 6,
            (Some(0xD800..=0xDFFF), _) => json.replace_range(at..at + 6, "\\uFFFD"),
            _ => {}
        }
        at += 2;
    }
}
