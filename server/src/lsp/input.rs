//! Reads standard input for the protocol library.
//!
//! The library stops serving at the first message that it cannot decode, and editors do send such
//! messages: a buffer may hold bytes that are not UTF-8, or half of a surrogate pair, and a URI a raw
//! space. It also does
//! not say when the input has ended, but waits for every request, however long that takes.

use std::io::{self, BufRead, Read};
use std::ops::BitOr;
use std::thread;

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWriteExt};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Request, Response};
use tower_lsp_server::ls_types::Uri;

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
    let mut message: Value = serde_json::from_str(&text).ok()?;
    if escape_uris(&mut message) {
        text = message.to_string();
    }
    let is_message = serde_json::from_value::<Request>(message).is_ok()
        || serde_json::from_str::<Response>(&text).is_ok();
    is_message.then_some(text)
}

/// Percent-encodes what a client left raw in its URIs, and returns whether there was any.
fn escape_uris(value: &mut Value) -> bool {
    let escape_field = |(key, value): (&String, &mut Value)| match (key.as_str(), value) {
        ("uri" | "rootUri", Value::String(uri)) if uri.parse::<Uri>().is_err() => {
            *uri = escaped(uri);
            true
        }
        (_, value) => escape_uris(value),
    };
    match value {
        Value::Object(fields) => fields.iter_mut().map(escape_field).fold(false, BitOr::bitor),
        Value::Array(items) => items.iter_mut().map(escape_uris).fold(false, BitOr::bitor),
        _ => false,
    }
}

fn escaped(uri: &str) -> String {
    let bytes = uri.as_bytes();
    let is_escape = |at: usize| {
        bytes.get(at + 1..at + 3).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    };
    let escape = |(at, &byte): (usize, &u8)| match byte {
        b'%' if is_escape(at) => "%".into(),
        _ if byte.is_ascii_alphanumeric() || b"-._~/:@".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    bytes.iter().enumerate().map(escape).collect::<Vec<String>>().concat()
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
