use serde_json::{Value, json};
use tablegen_tests::lsp;

use crate::editor::Editor;

#[test]
fn exit_after_shutdown_is_a_success() {
    assert_eq!(Editor::on("def x;").client.shutdown().code(), Some(0));
}

#[test]
fn exit_need_not_wait_for_the_answer_to_shutdown() {
    let mut client = Editor::on("def x;").client;
    let messages = [
        json!({ "jsonrpc": "2.0", "id": 99, "method": "shutdown", "params": {} }),
        json!({ "jsonrpc": "2.0", "method": "exit", "params": null }),
    ];
    client.send_raw(&messages.map(|message| frame(message.to_string().as_bytes())).concat());
    assert_eq!(client.exit_status().code(), Some(0));
}

#[test]
fn exit_without_shutdown_is_a_failure() {
    let mut client = Editor::on("def x;").client;
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_status().code(), Some(1));
}

#[test]
fn the_server_ends_with_its_input() {
    let mut client = Editor::on("def x;").client;
    client.close_input();
    assert_eq!(client.exit_status().code(), Some(1));
}

#[test]
fn odd_messages_are_harmless() {
    let mut editor = Editor::on("def x;");
    let client = &mut editor.client;
    for params in [json!(null), json!({}), json!({ "settings": null }), json!({ "settings": [1] })]
    {
        client.notify("workspace/didChangeConfiguration", params);
    }
    client.notify("made/up", json!({}));
    client.notify("$/cancelRequest", json!({ "id": 12345 }));
    client.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    let unopened = json!({ "uri": "file:///unopened.td", "version": 2 });
    client.notify(
        "textDocument/didChange",
        json!({ "textDocument": unopened, "contentChanges": [] }),
    );
    client.notify("textDocument/didClose", json!({ "textDocument": unopened }));

    let id = client.send_request("made/up", json!({}));
    assert_eq!(client.response(id).unwrap_err()["code"], -32601);
    let id = client.send_request("textDocument/hover", json!({}));
    assert_eq!(client.response(id).unwrap_err()["code"], -32602);
    assert!(editor.hover("a.td", "|x").contains("def x"));
}

#[test]
fn a_message_that_is_not_json_rpc_is_survived() {
    let mut editor = Editor::on("def x;");
    for body in ["{{{", "{}", "[]", "", r#"{"id":1}"#, r#"{"jsonrpc":"2.0","method":1}"#] {
        editor.client.send_raw(&frame(body.as_bytes()));
    }
    assert!(editor.hover("a.td", "|x").contains("def x"));
}

#[test]
fn a_buffer_that_is_not_unicode_keeps_its_columns() {
    let mut editor = Editor::on("def x;");
    let file = editor.project.path("a.td");
    let document = json!({ "uri": lsp::uri(&file), "version": 2 });
    let params =
        json!({ "textDocument": document, "contentChanges": [{ "text": "/*@*/ def y : Z;" }] });
    let message = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params });
    let message = message.to_string();
    let (before, after) = message.split_once('@').unwrap();
    // Two stray bytes, two lone surrogates, a whole pair, and text that only looks like an escape.
    let odd = b"\xe9\xff\\udc00\\ud83d\\ud83d\\ude00\\\\ud800";
    editor.client.send_raw(&frame(&[before.as_bytes(), odd, after.as_bytes()].concat()));
    assert_eq!(editor.client.diagnostics(&file)[0]["range"]["start"]["character"], 12 + 13);
}

fn frame(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}
