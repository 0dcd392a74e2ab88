//! The declarations of a document, nested as they are written.

use tablegen_syntax::SyntaxKind as Kind;
use tablegen_syntax::{Node, Parse, TextRange, ast};

use super::Draft;

/// Longer names and details are cut short.
const LABEL_LENGTH: usize = 80;
/// Deeper headings are listed beside their parents, since readers of JSON limit its depth.
const DEPTH: usize = 16;

pub struct Heading {
    pub name: String,
    pub kind: HeadingKind,
    /// Its parents or its type.
    pub detail: String,
    /// The whole statement.
    pub range: TextRange,
    pub name_range: TextRange,
    pub children: Vec<Heading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadingKind {
    Class,
    Multiclass,
    Def,
    Defm,
    Defset,
    Type,
    Variable,
    Field,
}

/// A `let`, `foreach` or `if` declares nothing that lasts, so what it holds stands in its place.
/// Records with no name are left out: a target has thousands of patterns.
pub fn outline(draft: &Draft) -> Vec<Heading> {
    headings(&draft.text.source().parse(&draft.inactive()))
}

pub(super) fn headings(parse: &Parse) -> Vec<Heading> {
    under(parse, parse.root(), 0)
}

fn under(parse: &Parse, parent: Node, depth: usize) -> Vec<Heading> {
    let (mut headings, mut open) = (Vec::new(), vec![parent.children()]);
    while let Some(siblings) = open.last_mut() {
        let Some(node) = siblings.next() else {
            open.pop();
            continue;
        };
        match heading(parse, node) {
            Some(heading) if depth < DEPTH => {
                headings.push(Heading { children: under(parse, node, depth + 1), ..heading });
            }
            Some(heading) => {
                headings.push(heading);
                open.push(node.children());
            }
            None => {
                use Kind::*;
                let holds_more = matches!(node.kind(), Let | Foreach | If | Block | Body);
                open.extend(holds_more.then(|| node.children()));
            }
        }
    }
    headings
}

fn heading(parse: &Parse, node: Node) -> Option<Heading> {
    let kind = match node.kind() {
        Kind::Class => HeadingKind::Class,
        Kind::Multiclass => HeadingKind::Multiclass,
        Kind::Def => HeadingKind::Def,
        Kind::Defm => HeadingKind::Defm,
        Kind::Defset => HeadingKind::Defset,
        Kind::Deftype => HeadingKind::Type,
        Kind::Defvar => HeadingKind::Variable,
        Kind::Field => HeadingKind::Field,
        _ => return None,
    };
    let (name, detail) = match node.kind() {
        Kind::Class | Kind::Multiclass | Kind::Def | Kind::Defm => {
            let record = ast::Record::new(node);
            let parents = record.parents.into_iter().flat_map(Node::children);
            let names: Vec<&str> =
                parents.filter_map(|it| Some(it.child(Kind::Name)?.first_text())).collect();
            (record.name, names.join(", "))
        }
        _ => {
            let declaration = ast::Declaration::new(node);
            (declaration.name, declaration.ty.map(label).unwrap_or_default())
        }
    };
    let name = name.filter(|name| !name.tokens().is_empty())?;
    let range = |node: Node| parse.locate(node.tokens()).1;
    let (range, name_range) = (range(node), range(name));
    Some(Heading { name: label(name), kind, detail, range, name_range, children: Vec::new() })
}

fn label(node: Node) -> String {
    let text: String = node.tokens().map(|token| node.token_text(token)).collect();
    match text.len() > LABEL_LENGTH {
        true => format!("{}...", &text[..text.floor_char_boundary(LABEL_LENGTH)]),
        false => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    fn show(headings: &[Heading], indent: &str) -> Vec<String> {
        let lines = |it: &Heading| {
            assert!(it.range.contains_range(it.name_range));
            let own = format!("{indent}{:?} {} {}", it.kind, it.name, it.detail);
            [vec![own.trim_end().to_owned()], show(&it.children, &format!("{indent}  "))].concat()
        };
        headings.iter().flat_map(lines).collect()
    }

    #[track_caller]
    fn check(text: &str, expected: &[&str]) {
        assert_eq!(show(&outline(&Draft::of(&Fixture::new(text))), ""), expected);
    }

    #[test]
    fn declarations_nest_and_blocks_do_not() {
        check(
            "class A<int n> { bits<2> b = n; }
             deftype T = list<int>;
             multiclass M { foreach i = [1] in def _ # i : A<i>; }
             defset list<A> All = { let b = 1 in { defm x : M; def : A<1>; } }
             if 1 then { defvar v = 1; }",
            &[
                "Class A",
                "  Field b bits<2>",
                "Type T list<int>",
                "Multiclass M",
                "  Def _#i A",
                "Defset All list<A>",
                "  Defm x M",
                "Variable v",
            ],
        );
    }

    #[test]
    fn text_that_is_off_or_broken() {
        check("#ifdef X\ndef off;\n#else\ndef on;\n#endif\n", &["Def on"]);
        check(
            "class\ndef a : \nclass B {\n  int x\ndef c;",
            &["Def a", "Class B", "  Field x int", "Def c"],
        );
        check("", &[]);
    }
}
