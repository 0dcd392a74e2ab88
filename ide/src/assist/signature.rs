//! The signature of the class, multiclass or operator whose arguments the cursor is in.

use std::ops::Range;

use tablegen_eval::{Param, Signature};
use tablegen_syntax::{Node, SyntaxKind, TextSize};

use super::cursor::Cursor;
use super::scope::Scope;
use super::{Documentation, Draft};
use crate::explain::builtins;

/// Longer defaults are cut short.
const DEFAULT_LENGTH: usize = 32;

pub struct SignatureHelp {
    pub label: String,
    pub documentation: Option<Documentation>,
    /// The bytes of each parameter in the label.
    pub parameters: Vec<(Range<usize>, Option<Documentation>)>,
    /// The parameter at the cursor. It is past the last if there are too many arguments.
    pub active: usize,
}

pub fn signature_help(draft: &Draft, offset: TextSize) -> Option<SignatureHelp> {
    let cursor = Cursor::new(draft, offset);
    let records = draft.analysis.evaluation().records();
    let scope = Scope::new(draft, &records, &cursor);
    scope.path.iter().enumerate().rev().find_map(|(depth, &node)| match node.kind() {
        SyntaxKind::Args => Some(of_class(&scope, scope.callee(depth - 1)?, node)),
        SyntaxKind::Operator => of_operator(&cursor, node),
        _ => None,
    })
}

fn of_class(scope: &Scope, callee: Signature, arguments: Node) -> SignatureHelp {
    let (label, ranges) = label(callee);
    let comments = callee.params().map(|param| scope.draft.comment(param.location));
    let index = scope.cursor.index_in(arguments);
    let position = |argument: Node| {
        let name = (argument.kind() == SyntaxKind::NamedArg).then(|| argument.first_text())?;
        callee.params().position(|param| param.name == name.as_bytes())
    };
    // After a named argument, only another may follow: the next that is not given yet.
    let named: Vec<usize> = arguments.children().take(index).filter_map(position).collect();
    let next = (index - named.len()..).find(|position| !named.contains(position));
    SignatureHelp {
        label,
        documentation: scope.draft.comment(callee.location()),
        parameters: ranges.into_iter().zip(comments).collect(),
        active: arguments.children().nth(index).and_then(position).or(next).unwrap_or(index),
    }
}

fn of_operator(cursor: &Cursor, operator: Node) -> Option<SignatureHelp> {
    let builtin = builtins::find(operator.first_text())?;
    let mut start = builtin.signature.find('(')? + 1;
    let parameter = |operand: &str| {
        let range = start..start + operand.len();
        start = range.end + ", ".len();
        (range, None)
    };
    let repeats = builtin.operands().position(|operand| operand == "...");
    Some(SignatureHelp {
        label: builtin.signature.into(),
        documentation: Some(Documentation::Builtin(builtin.description)),
        parameters: builtin.operands().map(parameter).collect(),
        active: cursor.index_in(operator).min(repeats.unwrap_or(usize::MAX)),
    })
}

/// `Name<int a, string b = "x">`, with the bytes of each parameter.
pub(super) fn label(signature: Signature) -> (String, Vec<Range<usize>>) {
    let name = String::from_utf8_lossy(signature.name());
    let (mut label, mut ranges) = (name.to_string(), Vec::new());
    for Param { name: param, ty, default, .. } in signature.params() {
        label += if ranges.is_empty() { "<" } else { ", " };
        let start = label.len();
        label += &format!("{ty} {}", String::from_utf8_lossy(param));
        if let Some(default) = default {
            // Bits would be spelt one by one, and another argument with the name of its class.
            let text = default.as_number().map_or_else(
                || default.to_short_string(DEFAULT_LENGTH),
                |number| number.to_string(),
            );
            let text = text.replace(&format!("{name}::"), "").replace(&format!("{name}:"), "");
            label += &format!(" = {text}");
        }
        ranges.push(start..label.len());
    }
    if !ranges.is_empty() {
        label.push('>');
    }
    (label, ranges)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    const LIBRARY: &str = "
        class Pair<int a, bits<2> b = 2, int c = a>;
        class Both<string ofClass>;
        multiclass Both<int ofMulticlass> { def x; }\n";

    #[track_caller]
    fn check(marked: &str, expected: &str) {
        let fixture = Fixture::new(&format!("{LIBRARY}{marked}"));
        let shown = signature_help(&Draft::of(&fixture), fixture.offset).map(|mut help| {
            if let Some((active, _)) = help.parameters.get(help.active) {
                help.label.insert(active.end, '»');
                help.label.insert(active.start, '«');
            }
            help.label
        });
        assert_eq!(shown.unwrap_or_default(), expected, "{marked}");
    }

    #[test]
    fn arguments_by_position() {
        check("def p : Pair<$0>;", "Pair<«int a», bits<2> b = 2, int c = a>");
        check("def p : Pair<1 $0, 2>;", "Pair<«int a», bits<2> b = 2, int c = a>");
        check("def p : Pair<[1, 2][0],$0 2>;", "Pair<int a, «bits<2> b = 2», int c = a>");
        check("def p : Pair<1, 2, 3, $0>;", "Pair<int a, bits<2> b = 2, int c = a>");
        check("def p : Pair$0<1>;", "");
        check("def p : Pair<1>$0;", "");
    }

    #[test]
    fn arguments_by_name() {
        check("def p : Pair<c = $0>;", "Pair<int a, bits<2> b = 2, «int c = a»>");
        check("def p : Pair<1, b = 1, $0>;", "Pair<int a, bits<2> b = 2, «int c = a»>");
    }

    #[test]
    fn a_defm_takes_the_multiclass() {
        check("defm m : Both<$0>;", "Both<«int ofMulticlass»>");
        check("def m : Both<\"a, $0b\">;", "Both<«string ofClass»>");
    }

    #[test]
    fn the_innermost_call_counts() {
        check("def p : Pair<!add(1, 2, 3, $0)>;", "!add(a, b, «...») -> int");
        check("def p : Pair<!add(1, 2)$0>;", "Pair<«int a», bits<2> b = 2, int c = a>");
        check("defvar v = !cast<Pair>($0);", "!cast<Type>(«value») -> Type");
    }

    #[test]
    fn a_half_typed_statement() {
        check("def p : Pair<1, $0\ndef q;", "Pair<int a, «bits<2> b = 2», int c = a>");
        check("class C {\n  int x = !if(1, $0", "!if(test, «then», else) -> T");
        check("def broken :\ndef m : Both<\"unclosed$0\ndef q;", "Both<«string ofClass»>");
    }
}
