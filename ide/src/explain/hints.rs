//! Inlay hints: the names of template arguments, and the values of defvars.

use tablegen_eval::{FileId, Records, Symbol, SymbolKind};
use tablegen_syntax::{SyntaxKind, SyntaxNode, TextRange, TextSize};

use super::hover::{def, tree};
use super::show;
use crate::analysis::Analysis;

const LONGEST_VALUE: usize = 40;

pub struct Hint {
    pub offset: TextSize,
    pub label: String,
    pub kind: HintKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HintKind {
    /// It stands before an argument.
    Argument,
    /// It stands after a defvar.
    Value,
}

pub fn hints(analysis: &Analysis, file: FileId, range: TextRange) -> Vec<Hint> {
    let records = analysis.evaluation().records();
    let occurrences = records.occurrences_in(file);
    let symbols_at = |name: TextRange| -> Vec<Symbol> {
        let first = occurrences.partition_point(|it| it.location.range.start() < name.start());
        let same = occurrences[first..].iter().take_while(|it| it.location.range == name);
        same.map(|occurrence| occurrence.symbol).collect()
    };
    let mut hints = Vec::new();
    let mut pending = vec![tree(analysis, file)];
    while let Some(node) = pending.pop() {
        let name = || {
            let name = node.first_child().filter(|name| name.kind() == SyntaxKind::Name)?;
            let symbols = Some(symbols_at(name.text_range())).filter(|it| !it.is_empty())?;
            Some((name.to_string(), symbols))
        };
        match node.kind() {
            SyntaxKind::ClassRef if let Some((name, symbols)) = name() => {
                hints.extend(arguments(&records, &node, &name, symbols[0]).into_iter().flatten());
            }
            SyntaxKind::Defvar if let Some((_, symbols)) = name() => {
                hints.extend(value(&records, &node, &symbols));
            }
            _ => {}
        }
        pending.extend(node.children().filter(|it| it.text_range().intersect(range).is_some()));
    }
    hints.retain(|hint| range.contains_inclusive(hint.offset));
    hints.sort_by_key(|hint| hint.offset);
    hints
}

fn arguments(
    records: &Records<'_>,
    reference: &SyntaxNode,
    name: &str,
    symbol: Symbol,
) -> Option<Vec<Hint>> {
    let arguments = reference.children().find(|child| child.kind() == SyntaxKind::Args)?;
    let signature = match records.kind_of(symbol) {
        SymbolKind::Multiclass => records.multiclass(name)?,
        _ => records.class(name)?.signature()?,
    };
    let positional = arguments.children().take_while(|argument| argument.kind().is_value());
    let hints = positional.zip(signature.params()).filter_map(|(argument, param)| {
        let name = show::text(param.name);
        let speaks_for_itself = argument.kind() == SyntaxKind::NameRef
            && argument.to_string().eq_ignore_ascii_case(&name);
        (!speaks_for_itself && argument.kind() != SyntaxKind::Missing).then(|| Hint {
            offset: argument.text_range().start(),
            label: name + ":",
            kind: HintKind::Argument,
        })
    });
    Some(hints.collect())
}

/// The value of a defvar, if it is always the same and says more than its text does.
fn value(records: &Records<'_>, defvar: &SyntaxNode, symbols: &[Symbol]) -> Option<Hint> {
    let written = defvar.children().find(|child| child.kind().is_value())?;
    let value = records.value_of(symbols[0]).filter(|value| value.is_resolved())?;
    let shown = show::value(value, LONGEST_VALUE).replace(char::is_control, " ");
    let squeezed = |text: &str| text.trim_end_matches("...").replace(char::is_whitespace, "");
    let is_useful = written.kind() != SyntaxKind::Literal
        && !squeezed(&written.to_string()).starts_with(&squeezed(&shown))
        && !def(value).is_some_and(|record| record.is_anonymous())
        && symbols.iter().all(|&symbol| records.value_of(symbol) == Some(value));
    let (offset, label) = (defvar.text_range().end(), format!("= {shown}"));
    is_useful.then_some(Hint { offset, label, kind: HintKind::Value })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(annotated: &str) {
        crate::explain::check_labels(annotated, |analysis, file| {
            let all = TextRange::up_to(TextSize::of(analysis.file(file).text.as_str()));
            hints(analysis, file, all).into_iter().map(|hint| (hint.offset, hint.label)).collect()
        });
    }

    #[test]
    fn arguments_are_named_unless_they_name_themselves() {
        check(
            "class A<int size, int cost = 0>;
             multiclass A<int count> { def x : A<«size:»count, cost = 1>; }
             class B<int Size> : A<Size, «cost:»2> { A a = A<«size:»3>; }
             defm y : A<«count:»4>;",
        );
    }

    #[test]
    fn a_defvar_shows_a_value_that_is_not_plain_to_see() {
        check(
            "defvar a = 1; defvar b = !add(a, 1);«= 2» defvar c = [1,2]; defvar d = c # c;«= [1, 2, 1, 2]»
             foreach i = c in { defvar e = !add(i, 1); }",
        );
    }

    #[test]
    fn broken_code_keeps_the_hints_that_are_sure() {
        check("class A<int m, int n>; def x : A<«m:»1, >; def y : B<1>; defvar z = !add(1, ;");
    }
}
