//! Input that would run away gets one error, and leaves the evaluator usable.

use tablegen_eval::{Code, Evaluator};

use crate::Project;

#[track_caller]
fn check(text: &str, message: &str) {
    let mut evaluator = Evaluator::interactive();
    let evaluation = Project::of_text(text).evaluate(&mut evaluator);
    let [diagnostic] = evaluation.diagnostics() else { panic!("{:?}", evaluation.diagnostics()) };
    assert!(diagnostic.message.contains(message), "{diagnostic:?}");
    assert!(matches!(diagnostic.code, Code::Limit | Code::Syntax));
    assert_eq!(Project::of_text("def a;").evaluate(&mut evaluator).records().def_count(), 1);
}

#[test]
fn deep_nesting() {
    let nested = |open: &str, close: &str| open.repeat(20_000) + &close.repeat(20_000);
    check(&format!("def o; def a {{ dag d = {}; }}", nested("(o ", ")")), "1000 levels");
    check(&nested("if 1 then { ", "}"), "1000 levels");
}

#[test]
fn endless_instances() {
    let class = "class C<int n> { int v = !add(C<!add(n, 1)>.v, C<!add(n, 2)>.v); }";
    check(&format!("{class} def a : C<0>;"), "5000 deep");
}

#[test]
fn large_values() {
    check("defvar a = !range(1000000000);", "limit is 4194304");
    check("def a { bits<4000000000> b; }", "limit of 1048576");
}

#[test]
fn endless_loops() {
    check("foreach i = 0...9999 in foreach j = 0...9999 in foreach k = 0...9999 in {}", "steps");
}

#[test]
fn a_long_line_of_classes() {
    let classes: String = (0..1100).map(|n| format!("class C{} : C{n};", n + 1)).collect();
    check(&format!("class C0; {classes}"), "1000 superclasses");
}
