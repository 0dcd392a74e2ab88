//! The grammar, one function for each production. Comments show an example of each.

mod record;
mod statement;
mod value;

use crate::SyntaxKind::{self, *};
use crate::parser::{Marker, Parser};

pub(crate) fn root(p: &mut Parser) {
    p.node(Root, |p| {
        while !p.at(Eof) {
            if !p.eat_excused_closer() {
                statement::statement(p);
            }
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

/// `{ item item }`, as part of the statement that starts at `owner`. After an error, the `{` may
/// be gone.
fn braced(p: &mut Parser, owner: Marker, contents: Contents, item: fn(&mut Parser)) {
    let is_suspect = !p.at(LBrace) || p.is_suspect_brace(owner);
    let opener = Some(p.mark().token).filter(|_| p.eat(LBrace));
    let follow_indentation = is_suspect && (contents != Contents::Loose || !p.is_outdented(owner));
    loop {
        let is_next_statement = || {
            contents == Contents::Fields
                && p.has_unclosed_brace()
                && p.current().starts_outer_statement()
                && (!p.starts_line() || p.is_outdented(owner))
        };
        if p.at(Eof) || follow_indentation && p.is_outdented(owner) || is_next_statement() {
            return opener.into_iter().for_each(|opener| p.unclosed(opener));
        }
        if p.eat(RBrace) {
            return;
        }
        item(p);
    }
}

/// Expects a body, and after an error skips to its `{` or to its first item. Returns whether it
/// found either.
fn find_body(p: &mut Parser, owner: Marker, starts_item: fn(&Parser, u32) -> bool) -> bool {
    if !p.at(LBrace) {
        p.expected("`;` or `{`");
    }
    p.recover(owner, |p| match p.current() {
        LBrace => starts_item(p, 1),
        _ => {
            starts_item(p, 0)
                && p.starts_line()
                && !p.is_outdented(owner)
                && !p.at(Ident)
                && !p.follows(Comma)
        }
    })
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
