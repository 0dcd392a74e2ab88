//! The grammar, one function for each production. Comments show an example of each.

mod record;
mod statement;
mod value;

use crate::SyntaxKind::{self, *};
use crate::parser::{Marker, Parser};

pub(crate) fn root(p: &mut Parser) {
    p.node(Root, |p| {
        while !p.at(Eof) {
            statement::statement(p);
        }
    });
}

/// How to tell where a list in braces ends when its `}` is missing.
#[derive(Clone, Copy, PartialEq)]
enum Contents {
    /// The items of a record, which end at any statement.
    Fields,
    /// Statements that are nearly always indented.
    Indented,
    /// Statements that are often left unindented, as under a long `let`.
    Loose,
}

/// `{ item item }`, as part of the statement that starts at `owner`.
fn braced(p: &mut Parser, owner: Marker, contents: Contents, item: fn(&mut Parser)) {
    let opener = p.mark().token;
    let is_suspect = p.at(LBrace) && p.is_suspect_brace(owner);
    p.expect(LBrace);
    if p.has_failed() {
        return;
    }
    let follow_indentation = is_suspect && (contents != Contents::Loose || !p.is_outdented(owner));
    loop {
        if p.at(Eof)
            || follow_indentation && p.is_outdented(owner)
            || contents == Contents::Fields
                && p.has_unclosed_brace()
                && p.current().starts_outer_statement()
        {
            return p.unclosed(opener);
        }
        if p.eat(RBrace) {
            return;
        }
        item(p);
    }
}

/// `item, item`, then `closer`.
fn separated(p: &mut Parser, closer: SyntaxKind, mut item: impl FnMut(&mut Parser)) {
    loop {
        item(p);
        if !p.eat(Comma) {
            break;
        }
    }
    if !p.eat(closer) {
        p.expected(&format!("`,` or `{}`", closer.spelling().unwrap_or_default()));
    }
}

fn name(p: &mut Parser, what: &str) {
    if p.current().is_name() { p.node(Name, Parser::bump) } else { p.expected(what) }
}

/// `int`, `bits<4>`, `list<Register>`
fn ty(p: &mut Parser) {
    if !p.current().starts_builtin_type() && !p.current().is_name() {
        return p.expected("a type");
    }
    p.node(Type, |p| {
        let keyword = p.current();
        p.bump();
        if keyword == BitsKw || keyword == ListKw {
            p.expect(Less);
            if keyword == ListKw {
                p.nested(ty);
            } else if p.at(Integer) && !p.text().starts_with("0b") {
                p.bump();
            } else {
                p.expected("the number of bits");
            }
            p.expect(Greater);
        }
    });
}
