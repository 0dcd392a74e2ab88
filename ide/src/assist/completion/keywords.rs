//! Offers what the language itself has: keywords, types and operators.

use tablegen_syntax::SyntaxKind as Kind;

use super::ranking::{Candidate, Distance, tab_stops};
use super::{Completer, CompletionKind};
use crate::assist::scope::Scope;
use crate::assist::ty::Ty;
use crate::explain::builtins::{self, Builtin};

/// Each keyword with its snippet.
type Forms = &'static [(&'static str, &'static str)];

const STATEMENTS: Forms = &[
    ("def", "def ${1:Name} : ${2:Class};"),
    ("defm", "defm ${1:Name} : ${2:Multiclass};"),
    ("let", "let ${1:Field} = ${2:value} in {\n\t$0\n}"),
    ("foreach", "foreach ${1:item} = ${2:list} in {\n\t$0\n}"),
    ("if", "if ${1:test} then {\n\t$0\n}"),
];
/// The statements that no multiclass, loop or `if` may hold.
const OUTER_STATEMENTS: Forms = &[
    ("class", "class ${1:Name} {\n\t$0\n}"),
    ("multiclass", "multiclass ${1:Name} {\n\t$0\n}"),
    ("include", "include \"$1\""),
    ("defset", "defset list<${1:Class}> ${2:Name} = {\n\t$0\n}"),
    ("deftype", "deftype ${1:Name} = ${2:int};"),
];
const ITEMS: Forms = &[("let", "let ${1:Field} = ${2:value};"), ("field", "field ")];
const ANYWHERE: Forms = &[
    ("defvar", "defvar ${1:name} = ${2:value};"),
    ("assert", "assert ${1:test}, \"${2:message}\";"),
    ("dump", "dump ${1:message};"),
];
const TYPES: Forms = &[
    ("bit", "bit"),
    ("bits", "bits<${1:width}>"),
    ("int", "int"),
    ("string", "string"),
    ("list", "list<${1:Type}>"),
    ("dag", "dag"),
    ("code", "code"),
];

impl Completer<'_> {
    pub(super) fn statements(&mut self) {
        let Scope { path, cursor, .. } = self.scope;
        let previous = path[path.len() - 1].children().find(|it| it.tokens().end == cursor.token);
        if previous.is_some_and(|it| {
            it.kind() == Kind::If
                && it.children().filter(|it| it.kind() == Kind::Block).count() == 1
        }) {
            self.keyword("else", Some("else {\n\t$0\n}"));
        }
        self.forms(STATEMENTS);
        if !path.iter().any(|it| matches!(it.kind(), Kind::Multiclass | Kind::Foreach | Kind::If)) {
            self.forms(OUTER_STATEMENTS);
        }
        self.forms(ANYWHERE);
    }

    /// What starts an item of a record's body.
    pub(super) fn items(&mut self) {
        self.forms(ITEMS);
        self.types();
        self.forms(ANYWHERE);
    }

    pub(super) fn builtin_types(&mut self) {
        self.forms(TYPES);
    }

    pub(super) fn directives(&mut self) {
        for word in ["ifdef", "ifndef", "define", "else", "endif"] {
            let candidate = Candidate::Plain(CompletionKind::Keyword, String::new());
            self.ranking.offer(word.as_bytes(), Distance::Local, true, candidate);
        }
    }

    /// A snippet would double what already follows on the line.
    fn forms(&mut self, forms: Forms) {
        let Scope { cursor, draft, .. } = self.scope;
        let rest = &draft.text.as_str()[cursor.token_range(cursor.token).end().into()..];
        let is_followed = rest.trim_start_matches([' ', '\t']).starts_with(|next: char| {
            next == '<' || next == '"' || next == ':' || next == '_' || next.is_alphanumeric()
        });
        for &(word, snippet) in forms {
            self.keyword(word, Some(snippet).filter(|&it| !is_followed && it != word));
        }
    }

    pub(super) fn keyword(&mut self, word: &'static str, snippet: Option<&str>) {
        let (builtin, snippet) = (builtins::find(word), snippet.map(String::from));
        let candidate = Candidate::Builtin(CompletionKind::Keyword, builtin, snippet);
        self.ranking.offer(word.as_bytes(), Distance::Local, true, candidate);
    }

    pub(super) fn builtin_values(&mut self, expected: &Ty) {
        for word in ["true", "false"] {
            let candidate = Candidate::Builtin(CompletionKind::Keyword, builtins::find(word), None);
            let fits = expected.accepts(&Ty::Number);
            let distance = if fits { Distance::Local } else { Distance::Language };
            self.ranking.offer(word.as_bytes(), distance, fits, candidate);
        }
        let has_operands = matches!(self.scope.cursor.next(), Kind::LParen | Kind::Less);
        for operator in builtins::OPERATORS {
            let fits = match operator.result() {
                Some("T" | "Type") | None => !matches!(expected, Ty::Unknown),
                Some(result) => expected.accepts(&Ty::named(self.scope.records, result)),
            };
            let snippet = (!has_operands).then(|| call(operator));
            let candidate = Candidate::Builtin(CompletionKind::Operator, Some(operator), snippet);
            self.ranking.offer(operator.name().as_bytes(), Distance::Language, fits, candidate);
        }
    }
}

/// `!cast<${1:Type}>(${2:value})`
fn call(operator: &Builtin) -> String {
    let required = operator.operands().filter(|it| *it != "..." && !it.ends_with('?'));
    let stops = tab_stops(operator.needs_type().then_some("Type").into_iter().chain(required));
    let (ty, operands) = stops.split_once(", ").unwrap_or((&stops, ""));
    match operator.needs_type() {
        true => format!("{}<{ty}>({operands})", operator.name()),
        false => format!("{}({stops})", operator.name()),
    }
}
