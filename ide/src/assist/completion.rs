//! What may be written at a cursor, best first.

mod keywords;
mod names;
mod order;
mod paths;
mod ranking;
#[cfg(test)]
mod tests;

use tablegen_syntax::SyntaxKind as Kind;
use tablegen_syntax::{Node, TextRange, TextSize};

use self::order::Order;
use self::ranking::Ranking;
use super::cursor::Cursor;
use super::scope::Scope;
use super::{Documentation, Draft, is_word};
use crate::text::Encoding;

pub struct Completions {
    /// What has been typed of the word, which an item replaces.
    pub range: TextRange,
    pub items: Vec<Completion>,
    /// Whether more matched than are listed, so that typing on can bring others.
    pub is_cut_short: bool,
}

pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// A type or a signature.
    pub detail: String,
    pub documentation: Option<Documentation>,
    /// What to insert in place of the label, with tab stops such as `${1:name}`.
    pub snippet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Class,
    Multiclass,
    Record,
    Field,
    Argument,
    Variable,
    Type,
    Operator,
    Keyword,
    File,
    Folder,
}

pub fn completions(draft: &Draft, offset: TextSize) -> Option<Completions> {
    let text = draft.text.as_str();
    let line = draft.text.line(draft.text.position(offset, Encoding::Utf8).line);
    let before =
        text[TextRange::new(line.start(), offset)].trim_start_matches('\u{feff}').trim_start();
    if let Some(path) = paths::typed_path(before) {
        return Some(paths::complete(draft, path, offset));
    }

    let cursor = Cursor::new(draft, offset);
    let range = TextRange::new(cursor.token_range(cursor.token).start(), offset);
    let typed = &text[range];

    let is_number = !typed.is_empty() && typed.bytes().all(|byte| byte.is_ascii_digit());
    if is_number
        || !typed.trim_start_matches('!').bytes().all(is_word)
        || draft.text.source().ends_in_trivia(cursor.gap())
    {
        return None;
    }
    let records = draft.analysis.evaluation().records();
    let scope = Scope::new(draft, &records, &cursor);
    let order = Order::new(draft, offset);
    let mut completer = Completer {
        scope: &scope,
        order,
        ranking: Ranking::new(&text[..range.start().into()], typed),
    };
    completer.complete(&before[..before.len() - typed.len()]);
    Some(completer.ranking.finish(draft, range))
}

struct Completer<'a> {
    scope: &'a Scope<'a>,
    order: Order,
    ranking: Ranking<'a>,
}

impl Completer<'_> {
    /// `line` is what precedes the word on its line.
    fn complete(&mut self, line: &str) {
        let Scope { path, cursor, .. } = self.scope;
        let depth = path.len() - 1;
        let node = path[depth];
        let is_parsed = node.tokens().start == cursor.token && !node.tokens().is_empty();
        let parent = path[depth.saturating_sub(1)];
        let is_first = parent.tokens().start == cursor.token;
        match (node.kind(), parent.kind()) {
            (Kind::Root | Kind::Block, _) => self.after_statement(line),
            _ if !is_parsed => self.after_part(node, line),
            (Kind::Type, Kind::Field) if is_first => self.items(),
            (Kind::Type, _) => self.types(),
            (Kind::Name, Kind::Binding) => self.assignable_fields(depth - 1),
            (Kind::Name, Kind::Suffixed) => self.fields_of(parent),
            (Kind::Name, Kind::ClassRef) if path[depth - 2].kind() == Kind::Parents => {
                self.parents(depth - 1);
            }
            (Kind::Name, Kind::ClassRef) => self.values(&self.scope.expected(depth - 1)),
            (Kind::NameRef, Kind::NamedArg) if is_first => self.argument_names(depth - 2),
            (Kind::NameRef, Kind::Args) => {
                self.argument_names(depth - 1);
                let mut earlier = parent.children().take(cursor.index_in(parent));
                if earlier.all(|argument| argument.kind() != Kind::NamedArg) {
                    self.values(&self.scope.expected(depth));
                }
            }
            // In the name of a record, a global name is only text.
            (Kind::NameRef, Kind::Def | Kind::Defm) => self.locals(&Default::default()),
            (Kind::NameRef, Kind::Paste)
                if matches!(path[depth - 2].kind(), Kind::Def | Kind::Defm) =>
            {
                self.locals(&Default::default());
            }
            (Kind::NameRef, _) => self.values(&self.scope.expected(depth)),
            // A name that is being declared is the user's to choose.
            _ => {}
        }
    }

    /// The word is in no statement, or the parser gave up before it.
    fn after_statement(&mut self, line: &str) {
        use Kind::*;
        let previous = self.scope.cursor.previous();
        if line == "#" {
            self.directives();
        } else if line.is_empty()
            || matches!(previous, Semicolon | LBrace | RBrace | InKw | ThenKw | ElseKw)
        {
            self.statements();
        } else {
            self.after_error();
        }
    }

    /// The word follows a whole part of `node`, where no name can stand.
    fn after_part(&mut self, node: Node, line: &str) {
        let Scope { path, cursor, .. } = self.scope;
        let is_in_body = path.iter().any(|node| node.kind() == Kind::Body);
        let follows_part = node.children().any(|part| part.tokens().end == cursor.token);
        match node.kind() {
            Kind::Let | Kind::Foreach if follows_part && !is_in_body => self.keyword("in", None),
            Kind::If if follows_part => self.keyword("then", None),
            _ if line == "#" => self.directives(),
            _ if line.is_empty() && is_in_body => self.items(),
            _ if line.is_empty() => self.statements(),
            _ if node.tokens().end != cursor.token && !follows_part => self.after_error(),
            _ => {}
        }
    }

    /// An earlier mistake hides the place, and values are what is written most.
    fn after_error(&mut self) {
        use Kind::*;
        if matches!(self.scope.cursor.previous(), Comma | Less | LParen | LBracket | Equals) {
            self.values(&Default::default());
        }
    }
}
