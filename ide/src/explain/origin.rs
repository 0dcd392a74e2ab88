//! What made a record, and what set its fields.

use tablegen_eval::{Field, Location, Record, Setting};
use tablegen_syntax::SyntaxKind::*;

use super::docs::tokens;
use super::show;
use crate::analysis::Analysis;

/// How much of a `let` or a declaration is quoted.
const QUOTED: usize = 100;

/// A field, and the last place that set it.
pub struct Origin<'a> {
    pub field: Field<'a>,
    pub setting: Option<Setting<'a>>,
    /// Whether it still has the value that its class declares for every record.
    pub is_default: bool,
}

/// A record's fields: those that it sets itself, then those of each class from the nearest out.
pub fn fields<'a>(record: &Record<'a>) -> Vec<Origin<'a>> {
    let classes: Vec<_> = superclasses(record).iter().map(Record::name).collect();
    let origin = |field: Field<'a>| {
        let history = field.history();
        let declared = |class: Record<'a>| class.field(&show::text(field.name()));
        let first = history.first().and_then(|setting| declared(setting.class?));
        let is_default = history.iter().all(|setting| setting.is_declaration)
            && first.is_some_and(|first| first.value() == field.value());
        Origin { field, setting: history.last().copied(), is_default }
    };
    let mut origins: Vec<_> = record.fields().map(origin).collect();
    origins.sort_by_cached_key(|origin| {
        let class = origin.setting.and_then(|setting| setting.class).map(|class| class.name());
        (origin.is_default, classes.iter().position(|name| Some(name) == class.as_ref()))
    });
    origins
}

/// Each superclass once, with the one that was applied last first.
pub fn superclasses<'a>(record: &Record<'a>) -> Vec<Record<'a>> {
    let mut seen = foldhash::HashSet::default();
    let mut classes = record.superclasses();
    classes.retain(|class| seen.insert(class.name()));
    classes.reverse();
    classes
}

/// A def as it is written, as in `def rr`, and then each defm around it.
pub fn statements(analysis: &Analysis, record: &Record<'_>) -> Vec<(String, Location)> {
    let statement = |(index, location): (usize, Location)| {
        let keyword = if record.is_class() { "class" } else { ["def", "defm"][index.min(1)] };
        let name = &analysis.file(location.file).text.as_str()[location.range];
        // An anonymous record is known by the keyword of its def, or by the class of its instance.
        let is_bare = index == 0 && record.is_anonymous();
        (heading(if is_bare { "" } else { keyword }, name), location)
    };
    record.statements().into_iter().enumerate().map(statement).collect()
}

/// A statement's keyword and name. Where it has no name, or an empty one, `name` has the keyword.
pub(super) fn heading(keyword: &str, name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let has_keyword = keyword.is_empty() || name.split([' ', '"']).next() == Some(keyword);
    show::cut(&if has_keyword { name } else { format!("{keyword} {name}") }, QUOTED)
}

/// A `let` or a declaration as it is written, from the field's name on: `Inst{3...0} = op`.
pub fn written(analysis: &Analysis, name: Location) -> String {
    let (before, rest) = analysis.file(name.file).text.as_str().split_at(name.range.start().into());
    let word = before.trim_end().rsplit(|next: char| next.is_whitespace() || next == ',').next();
    let mode = word.filter(|word| matches!(*word, "append" | "prepend"));
    let mut quoted = mode.map(|mode| format!("{mode} ")).unwrap_or_default();
    let mut depth = 0;
    for token in tokens(&rest[..rest.floor_char_boundary(QUOTED * 6)]) {
        match token.kind() {
            Semicolon | InKw => break,
            Comma | RBrace | Greater if depth == 0 => break,
            Whitespace | Comment => {
                quoted.extend((!quoted.ends_with(' ')).then_some(' '));
                continue;
            }
            Less | LParen | LBracket | LBrace => depth += 1,
            Greater | RParen | RBracket | RBrace => depth -= 1,
            _ => {}
        }
        quoted += token.text();
    }
    show::cut(quoted.trim_end(), QUOTED)
}
