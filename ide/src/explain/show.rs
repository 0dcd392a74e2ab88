//! Names and values, spelt for people where `llvm-tblgen` spells them for itself.

use tablegen_eval::{Field, Record, ValueKind, ValueRef};

use super::layout;
use super::page::Span;

/// Where even a whole value is cut. An unresolved one can be far longer than its source.
pub(super) const LONGEST: usize = 1 << 20;

pub(super) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub(super) fn name(record: &Record<'_>) -> String {
    text(&record.name())
}

/// A record's name, as a link to its class or def.
pub(super) fn link(record: &Record<'_>) -> Span {
    match record.statements().first() {
        Some(&location) => Span::Name(name(record), location),
        None => Span::Code(name(record)),
    }
}

/// `bits<8> Opcode = 42 (0x2A);`
pub(super) fn field(field: &Field<'_>, limit: usize) -> String {
    format!("{} {} = {};", field.ty(), text(field.name()), value(field.value(), limit))
}

/// A value in about `limit` bytes.
pub(super) fn value(value: ValueRef<'_>, limit: usize) -> String {
    match value.kind() {
        ValueKind::Bits(bits) => cut(&layout::inline(&bits.collect::<Vec<_>>()), limit),
        ValueKind::List(items)
            if items.clone().next().is_some_and(|it| matches!(it.kind(), ValueKind::Bits(_))) =>
        {
            let items: Vec<_> = items.take(limit).map(|item| self::value(item, limit)).collect();
            cut(&format!("[{}]", items.join(", ")), limit)
        }
        _ => value.to_short_string(limit),
    }
}

/// A value at a glance. `anonymous_511` says nothing, so such a record is shown by its class.
pub(super) fn glimpse(value: ValueRef<'_>, limit: usize) -> String {
    let mut out = String::new();
    write_glimpse(value, limit, &mut out);
    cut(&out, limit)
}

fn write_glimpse(value: ValueRef<'_>, limit: usize, out: &mut String) {
    let (brackets, items, mut names) = match value.kind() {
        ValueKind::List(items) => (['[', ']'], items, None),
        ValueKind::Dag { items, names } => (['(', ')'], items, Some(names)),
        ValueKind::Def(def)
            if def.is_anonymous()
                && let [class] = def.parents()[..] =>
        {
            return *out += &format!("{}<...>", name(&class));
        }
        _ => {
            let text = self::value(value, limit * 4);
            return *out += &text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        }
    };
    out.push(brackets[0]);
    for (index, item) in items.enumerate() {
        if out.len() > limit {
            return;
        }
        *out += match index {
            0 => "",
            1 if names.is_some() => " ",
            _ => ", ",
        };
        write_glimpse(item, limit, out);
        if let Some(ValueKind::String(name)) = names.as_mut().and_then(|it| Some(it.next()?.kind()))
        {
            *out += &format!(":${}", text(name));
        }
    }
    out.push(brackets[1]);
}

pub(super) fn cut(text: &str, limit: usize) -> String {
    let end = text.floor_char_boundary(limit);
    format!("{}{}", &text[..end], if end < text.len() { "..." } else { "" })
}
