//! What each name of a document is, for an editor to colour. A grammar can tell all else.

use tablegen_eval::{FileId, Role, SymbolKind};
use tablegen_syntax::{TextRange, TextSize};

use super::{inactive, is_word};
use crate::analysis::Analysis;

pub struct Token {
    pub range: TextRange,
    pub kind: TokenKind,
    pub is_declaration: bool,
    /// Whether it is the field of a `let`.
    pub is_assigned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Class,
    Multiclass,
    Type,
    Record,
    Variable,
    Argument,
    Field,
    /// Whole lines that a conditional turns off.
    Inactive,
}

/// In order, and none overlapping another.
pub fn tokens(analysis: &Analysis, file: FileId) -> Vec<Token> {
    let text = analysis.file(file).text.as_str();
    let records = analysis.evaluation().records();
    let mut tokens = Vec::new();
    for occurrence in records.occurrences_in(file) {
        let range = occurrence.location.range;
        // A record's name may be a whole expression, a string, or missing.
        if !text[range].bytes().all(is_word) || matches!(&text[range], "" | "def" | "defm") {
            continue;
        }
        let kind = match records.kind_of(occurrence.symbol) {
            SymbolKind::Class => TokenKind::Class,
            SymbolKind::Multiclass => TokenKind::Multiclass,
            SymbolKind::TypeAlias => TokenKind::Type,
            SymbolKind::Record | SymbolKind::Statement => TokenKind::Record,
            SymbolKind::GlobalVariable | SymbolKind::LocalVariable => TokenKind::Variable,
            SymbolKind::Argument | SymbolKind::Name => TokenKind::Argument,
            SymbolKind::Field => TokenKind::Field,
        };
        let is = |role| occurrence.role == role;
        let (is_declaration, is_assigned) = (is(Role::Declaration), is(Role::Assignment));
        tokens.push(Token { range, kind, is_declaration, is_assigned });
    }
    for region in inactive(analysis, file) {
        // The rest of the directive's line is not part of it.
        let rest = text[region].trim_start_matches(|it| it != '\n' && it != '\r').trim_start();
        let range = TextRange::at(region.end() - TextSize::of(rest), TextSize::of(rest.trim_end()));
        let kind = TokenKind::Inactive;
        let token = Token { range, kind, is_declaration: false, is_assigned: false };
        tokens.extend((!range.is_empty()).then_some(token));
    }
    // In `def NAME`, the use says more than the declaration.
    tokens.sort_by_key(|token| (token.range.start(), token.is_declaration));
    tokens.dedup_by(|next, kept| next.range.start() < kept.range.end());
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigate::fixture::Fixture;

    /// Each token is marked `«text:Kind»`, with `+` on a declaration and `=` on an assignment.
    #[track_caller]
    fn check(text: &str, expected: &str) {
        let fixture = Fixture::new(text);
        let mut shown = fixture.text().as_str().to_owned();
        for token in tokens(&fixture.analysis, fixture.file).iter().rev() {
            let role = if token.is_declaration {
                "+"
            } else if token.is_assigned {
                "="
            } else {
                ""
            };
            shown.insert_str(token.range.end().into(), &format!(":{:?}{role}»", token.kind));
            shown.insert(token.range.start().into(), '«');
        }
        assert_eq!(shown, expected);
    }

    #[test]
    fn each_kind_of_name() {
        check(
            "class A<int n> { int f = n; } def : A<1> { let f = 2; }",
            "class «A:Class+»<int «n:Argument+»> { int «f:Field+» = «n:Argument»; } \
             def : «A:Class»<1> { let «f:Field=» = 2; }",
        );
        check(
            "multiclass M { foreach i = [1] in def _#i; } defm m : M; defvar v = m_1;",
            "multiclass «M:Multiclass+» { foreach «i:Variable+» = [1] in def _#«i:Variable»; } \
             defm «m:Record+» : «M:Multiclass»; defvar «v:Variable+» = «m_1:Record»;",
        );
    }

    #[test]
    fn names_around_a_mistake() {
        check(
            "class A;\ndef a : A, Nope<\ndef b : A;",
            "class «A:Class+»;\ndef «a:Record+» : «A:Class», Nope<\ndef «b:Record+» : «A:Class»;",
        );
    }

    #[test]
    fn only_text_that_is_never_on_is_dimmed() {
        check(
            "include \"a.td\"\ninclude \"a.td\"\n//- a.td\n\
             $0#ifndef A\n#define A\n#ifdef B // b\nx\ny\n#endif\n#endif\n",
            "#ifndef A\n#define A\n#ifdef B // b\n«x\ny:Inactive»\n#endif\n#endif\n",
        );
    }
}
