//! The parts of classes and defs.

use super::value::{range_list, value};
use super::{Contents, braced, find_body, name, separated, statement, ty};
use crate::SyntaxKind::*;
use crate::parse::SyntaxError;
use crate::parser::{Marker, Parser};

/// `<int n, string s = "default">`
pub(super) fn opt_template_args(p: &mut Parser) {
    if p.at(Less) {
        p.node(TemplateArgs, |p| {
            p.bump();
            separated(p, Greater, |p| p.node(TemplateArg, declaration));
        });
    }
}

/// `int n = 1`
fn declaration(p: &mut Parser) {
    p.eat(FieldKw);
    ty(p);
    name(p, "a name");
    if p.eat(Equals) {
        value(p);
    }
}

/// `: A, B<1>`
pub(super) fn opt_parents(p: &mut Parser) -> bool {
    let found = p.at(Colon);
    if found {
        p.node(Parents, |p| {
            loop {
                p.bump();
                class_ref(p);
                if !p.at(Comma) {
                    break;
                }
            }
        });
    }
    found
}

/// `A`, `B<1, name = 2>`
pub(super) fn class_ref(p: &mut Parser) {
    p.node(ClassRef, |p| {
        name(p, "the name of a class");
        if p.at(Less) {
            p.node(Args, |p| {
                p.bump();
                if !p.eat(Greater) {
                    separated(p, Greater, argument);
                }
            });
        }
    });
}

fn argument(p: &mut Parser) {
    let start = p.mark();
    value(p);
    if p.at(Equals) {
        p.wrap(start, NamedArg, |p| {
            p.bump();
            value(p);
        });
    }
}

/// `;` or `{ items }`
pub(super) fn body(p: &mut Parser, start: Marker) {
    if !p.eat(Semicolon) && find_body(p, start, starts_item) {
        p.node(Body, |p| braced(p, start, Contents::Fields, item));
        refuse_semicolon(p);
    }
}

pub(super) fn refuse_semicolon(p: &mut Parser) {
    if p.at(Semicolon) {
        let message = "a body in braces takes no `;` after it".into();
        p.report(SyntaxError { token: p.mark().token, message, note: None });
        p.bump();
    }
}

fn starts_item(p: &Parser, ahead: u32) -> bool {
    match p.nth(ahead) {
        AssertKw | DefvarKw | DumpKw | FieldKw | LetKw => true,
        Ident => p.nth(ahead + 1) == Ident,
        kind => kind.starts_builtin_type(),
    }
}

fn item(p: &mut Parser) {
    let start = p.mark();
    match p.current() {
        AssertKw | DefvarKw | DumpKw => statement::simple(p),
        LetKw => p.node(Let, |p| {
            p.bump();
            binding(p, false);
            p.expect(Semicolon);
        }),
        kind if kind == Ident || starts_item(p, 0) => p.node(Field, |p| {
            declaration(p);
            p.expect(Semicolon);
        }),
        _ => p.unexpected("a field, `let`, `defvar`, `assert` or `dump`"),
    }
    p.recover(start, |p| p.starts_line() && starts_item(p, 0));
}

/// `Name = 1`, `Name{3...0} = 1`, `append Name = [1]`; outside a body also `Name<3...0> = 1`
pub(super) fn binding(p: &mut Parser, is_outer: bool) {
    p.node(Binding, |p| {
        if p.at(Ident) && p.nth(1).is_name() && matches!(p.text(), "append" | "prepend") {
            p.bump();
        }
        name(p, "the name of a field");
        if p.at(LBrace) {
            range_list(p, RBrace);
        } else if is_outer && p.at(Less) {
            range_list(p, Greater);
        }
        p.expect(Equals);
        value(p);
    });
}
