//! Statements.

use super::value::{name_value, range, range_list, value};
use super::{Contents, braced, find_body, name, record, ty};
use crate::SyntaxKind::*;
use crate::parse::SyntaxError;
use crate::parser::{Marker, Parser};

pub(super) fn statement(p: &mut Parser) {
    let start = p.mark();
    p.nested(|p| match p.current() {
        AssertKw | DefvarKw | DumpKw => simple(p),
        ClassKw => p.node(Class, |p| class(p, start)),
        DefKw => p.node(Def, |p| def(p, start)),
        DefmKw => p.node(Defm, defm),
        DefsetKw => p.node(Defset, |p| defset(p, start)),
        DeftypeKw => p.node(Deftype, deftype),
        ForeachKw => p.node(Foreach, |p| foreach(p, start)),
        IfKw => p.node(If, |p| if_then_else(p, start)),
        LetKw => p.node(Let, |p| let_in(p, start)),
        MulticlassKw => p.node(Multiclass, |p| multiclass(p, start)),
        Hash => p.fail("the directives are #define, #ifdef, #ifndef, #else and #endif".into()),
        _ => p.unexpected("a statement, such as `def` or `class`"),
    });
    p.recover(start, |_| false);
}

/// `assert ok, "message";`, `defvar x = 1;` or `dump "message";`, which a body can also hold.
pub(super) fn simple(p: &mut Parser) {
    let kind = match p.current() {
        AssertKw => Assert,
        DefvarKw => Defvar,
        _ => Dump,
    };
    p.node(kind, |p| {
        p.bump();
        if kind == Assert {
            value(p);
            p.expect(Comma);
        } else if kind == Defvar {
            name(p, "the variable's name");
            p.expect(Equals);
        }
        value(p);
        p.expect(Semicolon);
    });
}

/// `class Name<int n> : Parent { ... }`
fn class(p: &mut Parser, start: Marker) {
    header(p, "the class's name");
    record::body(p, start);
}

fn header(p: &mut Parser, what: &str) {
    p.bump();
    name(p, what);
    record::opt_template_args(p);
    record::opt_parents(p);
}

/// `def Name : Parent { ... }`
fn def(p: &mut Parser, start: Marker) {
    record_header(p);
    record::body(p, start);
}

/// `defm Name : Multiclass, Class;`
fn defm(p: &mut Parser) {
    if !record_header(p) {
        p.expected("`:` and a multiclass");
    }
    p.expect(Semicolon);
}

/// Returns whether there are parents.
fn record_header(p: &mut Parser) -> bool {
    p.bump();
    if !matches!(p.current(), Colon | Semicolon | LBrace) {
        name_value(p);
    }
    record::opt_parents(p)
}

/// `defset list<Class> Name = { ... }`
fn defset(p: &mut Parser, start: Marker) {
    p.bump();
    ty(p);
    name(p, "the set's name");
    p.expect(Equals);
    if !p.at(LBrace) {
        p.expect(LBrace);
    }
    if p.recover(start, |p| p.at(LBrace)) {
        p.node(Block, |p| braced(p, start, Contents::Loose, statement));
    }
}

/// `deftype Name = int;`
fn deftype(p: &mut Parser) {
    p.bump();
    name(p, "the type's name");
    p.expect(Equals);
    ty(p);
    p.expect(Semicolon);
}

/// `foreach i = [1, 2] in ...`, `foreach i = 0...3 in ...`, `foreach i = {0-3, 7} in ...`
fn foreach(p: &mut Parser, start: Marker) {
    p.bump();
    name(p, "the loop variable's name");
    p.expect(Equals);
    if p.at(LBrace) {
        range_list(p, RBrace)
    } else {
        range(p)
    }
    p.expect(InKw);
    governed(p, start, Contents::Indented);
}

/// `if ok then ... else ...`
fn if_then_else(p: &mut Parser, start: Marker) {
    p.bump();
    value(p);
    p.expect(ThenKw);
    governed(p, start, Contents::Indented);
    if p.eat(ElseKw) {
        governed(p, start, Contents::Indented);
    }
}

/// `let A = 1, B<3...0> = 2 in ...`
fn let_in(p: &mut Parser, start: Marker) {
    p.bump();
    loop {
        record::binding(p, true);
        if !p.eat(Comma) {
            break;
        }
    }
    p.expect(InKw);
    governed(p, start, Contents::Loose);
}

/// One statement, or any number in braces.
fn governed(p: &mut Parser, start: Marker, contents: Contents) {
    if p.has_failed() {
        let resumes = |p: &Parser| {
            matches!(p.current(), InKw | ThenKw) || p.at(LBrace) && p.nth(1).starts_statement()
        };
        if !p.recover(start, resumes) {
            return;
        }
        let _ = p.eat(InKw) || p.eat(ThenKw);
    }
    p.node(Block, |p| match p.current() {
        LBrace => braced(p, start, contents, statement),
        RBrace | Eof => p.expected("a statement"),
        _ => statement(p),
    });
}

/// `multiclass Name<int n> : Parent { ... }`
fn multiclass(p: &mut Parser, start: Marker) {
    header(p, "the multiclass's name");
    if p.eat(Semicolon) || !find_body(p, start, |p, ahead| p.nth(ahead).starts_statement()) {
        return;
    }
    if p.at(LBrace) && p.nth(1) == RBrace {
        let message = "a multiclass needs at least one statement in its braces".into();
        p.report(SyntaxError { token: p.mark().token + 1, message, note: None });
    }
    p.node(Block, |p| braced(p, start, Contents::Indented, statement));
    record::refuse_semicolon(p);
}
