//! Values.

use super::{name, record, separated, ty};
use crate::SyntaxKind::{self, *};
use crate::parser::Parser;

pub(super) fn value(p: &mut Parser) {
    paste(p, true);
}

/// The name of a def or defm, where a `{` starts the body and not a bit range.
pub(super) fn name_value(p: &mut Parser) {
    paste(p, false);
}

/// `a # b # c`, or `a #` at the end of a name or a declaration
#[inline]
fn paste(p: &mut Parser, takes_bit_range: bool) {
    let start = p.mark();
    suffixed(p, takes_bit_range);
    if p.at(Hash) {
        p.wrap(start, Paste, |p| {
            while p.eat(Hash) && !matches!(p.current(), Colon | Semicolon | LBrace) {
                suffixed(p, takes_bit_range);
            }
        });
    }
}

/// `a{3...0}`, `a[1]`, `a.field`
fn suffixed(p: &mut Parser, takes_bit_range: bool) {
    let start = p.mark();
    simple(p);
    let at_suffix = |p: &Parser| match p.current() {
        // Items after the brace show that it starts a body, and that a `>` or `)` is missing.
        LBrace => {
            takes_bit_range && (!p.nth(1).is_keyword() || matches!(p.nth(1), TrueKw | FalseKw))
        }
        kind => kind == LBracket || kind == Dot,
    };
    if at_suffix(p) {
        p.wrap(start, Suffixed, |p| {
            while at_suffix(p) {
                match p.current() {
                    LBrace => range_list(p, RBrace),
                    LBracket => p.node(Slice, |p| elements(p, RBracket, range)),
                    _ => {
                        p.bump();
                        name(p, "the name of a field");
                    }
                }
            }
        });
    }
}

fn simple(p: &mut Parser) {
    match p.current() {
        kind if kind.is_name() && p.nth(1) != Less => p.node(NameRef, Parser::bump),
        Integer | CodeBlock | TrueKw | FalseKw | Question => p.node(Literal, Parser::bump),
        Quoted => p.node(Literal, |p| while p.eat(Quoted) {}),
        _ => p.nested(compound),
    }
}

fn compound(p: &mut Parser) {
    match p.current() {
        kind if kind.is_name() => record::class_ref(p),
        LBrace => p.node(BitsExpr, bits),
        LBracket => p.node(ListExpr, list),
        LParen => p.node(DagExpr, dag),
        Bang => p.node(Operator, operator),
        _ => p.node(Missing, |p| p.expected("a value")),
    }
}

/// `{1, 0, x}`
fn bits(p: &mut Parser) {
    p.bump();
    if !p.eat(RBrace) {
        separated(p, RBrace, value);
    }
}

/// `[1, 2]`, `[]<int>`
fn list(p: &mut Parser) {
    if p.nth(1) == RBracket {
        p.bump();
        p.bump();
    } else {
        elements(p, RBracket, value);
    }
    opt_type_argument(p);
}

/// The opening bracket at the cursor, one item or more, perhaps a last comma, and `closer`.
fn elements(p: &mut Parser, closer: SyntaxKind, item: fn(&mut Parser)) {
    p.bump();
    let mut is_first = true;
    p.nested(|p| {
        separated(p, closer, |p| {
            if std::mem::take(&mut is_first) || !p.at(closer) {
                item(p);
            }
        });
    });
}

fn opt_type_argument(p: &mut Parser) {
    if p.eat(Less) {
        ty(p);
        p.expect(Greater);
    }
}

/// `(operator:$name a, b:$name, $name)`
fn dag(p: &mut Parser) {
    p.bump();
    let is_operator = match p.current() {
        Bang => matches!(p.text(), "!cast" | "!getdagop" | "!getop"),
        kind => kind.is_name() || kind == Question || kind == LBracket,
    };
    if !is_operator {
        p.expected("a dag operator (a name, `?`, a list, `!cast` or `!getdagop`)");
    }
    dag_argument(p);
    if !p.eat(RParen) {
        separated(p, RParen, dag_argument);
    }
}

fn dag_argument(p: &mut Parser) {
    let start = p.mark();
    if p.at(VarName) {
        return p.node(NamedDagArg, Parser::bump);
    }
    value(p);
    if p.at(Colon) {
        p.wrap(start, NamedDagArg, |p| {
            p.bump();
            if !p.eat(VarName) {
                p.expected("a `$name`");
            }
        });
    }
}

/// `!add(a, b)`, `!cast<Class>(name)`, `!cond(test : value, true : other)`
fn operator(p: &mut Parser) {
    let operator = p.text();
    p.bump();
    opt_type_argument(p);
    if !p.at(LParen) {
        p.expect(LParen);
    } else if operator == "!cond" {
        elements(p, RParen, operand);
    } else {
        p.bump();
        if !p.eat(RParen) {
            separated(p, RParen, operand);
        }
    }
}

fn operand(p: &mut Parser) {
    let start = p.mark();
    value(p);
    if p.at(Colon) {
        p.wrap(start, Arm, |p| {
            p.bump();
            value(p);
        });
    }
}

/// `{7...4, 0}` or `<7...4, 0>`, from the opening bracket at the cursor
pub(super) fn range_list(p: &mut Parser, closer: SyntaxKind) {
    p.node(RangeList, |p| {
        p.bump();
        p.nested(|p| separated(p, closer, range));
    });
}

/// `a`, `a...b`, `a - b`, or `1-5`, which lexes as `1` and `-5`
pub(super) fn range(p: &mut Parser) {
    let start = p.mark();
    value(p);
    match p.current() {
        Ellipsis | Minus => p.wrap(start, Range, |p| {
            p.bump();
            value(p);
        }),
        Integer => p.wrap(start, Range, |p| p.node(Literal, Parser::bump)),
        _ => {}
    }
}
