//! `--dump-json`.
//!
//! LLVM builds the whole document and prints each object's keys in the order of their bytes. We get
//! the same order by sorting names, and write one record at a time. `serde_json` would spell some
//! escapes differently, and takes no text that is not UTF-8.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use foldhash::HashMap;
use tablegen_eval::{Field, File, FileId, Location, Record, Records, ValueKind, ValueRef};

use crate::{Selection, write_if_full};

/// Writes the defs as `llvm-tblgen --dump-json` does.
///
/// `files` are those of the evaluation. `file_name` gives a file's name in `!locs`, for which LLVM
/// takes the last part of the path.
pub fn dump_json(
    records: &Records<'_>,
    files: &[File],
    file_name: &dyn Fn(FileId) -> String,
    output: &mut dyn Write,
) -> io::Result<()> {
    let all = Selection { defs: records.defs(), fields: &[] };
    dump_selection(records, &all, files, file_name, output)
}

/// The same for a selection, as if nothing else had been defined but the classes.
pub fn dump_selection(
    records: &Records<'_>,
    selection: &Selection<'_>,
    files: &[File],
    file_name: &dyn Fn(FileId) -> String,
    output: &mut dyn Write,
) -> io::Result<()> {
    let defs = &selection.defs;
    let names: Vec<_> = defs.iter().map(Record::name).collect();
    // Where keys collide, the later one wins, in the order in which LLVM adds them.
    let mut entries = BTreeMap::from([("!tablegen_json_version".into(), Entry::Version)]);
    entries.extend(
        names.iter().zip(defs).map(|(name, def)| (String::from_utf8_lossy(name), Entry::Def(*def))),
    );
    entries.insert("!instanceof".into(), Entry::InstanceOf);

    let files = files.iter().map(|file| (file.id, Lines::new(file, file_name(file.id)))).collect();
    let mut json =
        Json { buffer: Vec::new(), files, field_orders: HashMap::default(), scratch: Vec::new() };
    for (index, (key, entry)) in entries.into_iter().enumerate() {
        json.raw(if index == 0 { "{" } else { "," });
        json.key(key.as_bytes());
        match entry {
            Entry::Version => json.raw("1"),
            Entry::Def(def) => json.def(def, selection),
            Entry::InstanceOf => json.instance_of(&records.classes(), defs, &names),
        }
        write_if_full(&mut json.buffer, output)?;
    }
    json.raw("}\n");
    output.write_all(&json.buffer)
}

enum Entry<'a> {
    Version,
    Def(Record<'a>),
    InstanceOf,
}

/// What it takes to spell a location in one file.
struct Lines {
    file_name: String,
    newlines: Vec<usize>,
}

impl Lines {
    fn new(file: &File, file_name: String) -> Lines {
        Lines {
            file_name,
            newlines: memchr::memchr_iter(b'\n', file.source.text().as_bytes()).collect(),
        }
    }
}

struct Json {
    buffer: Vec<u8>,
    files: HashMap<FileId, Lines>,
    /// The sorted order of the fields of the last def that had so many. It mostly suits the next
    /// such def too, and then sorting takes one pass.
    field_orders: HashMap<usize, Vec<usize>>,
    scratch: Vec<u8>,
}

impl Json {
    fn instance_of(
        &mut self,
        classes: &[Record<'_>],
        defs: &[Record<'_>],
        names: &[Cow<'_, [u8]>],
    ) {
        let mut instances = HashMap::<_, Vec<&[u8]>>::default();
        for (def, name) in defs.iter().zip(names) {
            for class in def.superclasses() {
                instances.entry(class.name()).or_default().push(name);
            }
        }
        self.separated("{", classes, "}", |json, class| {
            json.key(&class.name());
            json.array(instances.remove(&class.name()).unwrap_or_default(), Json::string);
        });
    }

    fn def(&mut self, def: Record<'_>, selection: &Selection<'_>) {
        let mut fields: Vec<Field<'_>> = def.fields().collect();
        fields.retain(|field| selection.has_field(field));
        self.raw(r#"{"!anonymous":"#);
        self.raw(if def.is_anonymous() { "true" } else { "false" });
        self.raw(r#","!fields":"#);
        self.array(
            fields.iter().filter(|field| field.is_encoding()).map(Field::name),
            Json::string,
        );
        self.raw(r#","!locs":"#);
        self.array(def.locations(), Json::location);
        self.raw(r#","!name":"#);
        self.string(&def.name());
        self.raw(r#","!superclasses":"#);
        self.array(def.superclasses(), |json, class| json.string(&class.name()));

        let count = fields.len();
        let mut order = self.field_orders.remove(&count).unwrap_or_else(|| (0..count).collect());
        order.sort_unstable_by_key(|&index| fields[index].name());
        for &index in &order {
            self.raw(",");
            self.key(fields[index].name());
            self.value(fields[index].value());
        }
        self.field_orders.insert(count, order);
        self.raw("}");
    }

    fn location(&mut self, location: Location) {
        let Lines { file_name, newlines } = &self.files[&location.file];
        let line = 1 + newlines.partition_point(|&newline| newline < location.range.start().into());
        self.string(format!("{file_name}:{line}").as_bytes());
    }

    fn value(&mut self, value: ValueRef<'_>) {
        match value.kind() {
            ValueKind::Unset => self.raw("null"),
            ValueKind::Bit(bit) => self.raw(if bit { "1" } else { "0" }),
            ValueKind::Int(int) => self.raw(itoa::Buffer::new().format(int)),
            ValueKind::String(string) => self.string(string),
            ValueKind::Bits(items) | ValueKind::List(items) => self.array(items, Json::value),
            ValueKind::Def(def) => {
                self.raw(r#"{"def":"#);
                self.string(&def.name());
                self.raw(r#","kind":"def""#);
                self.printable(value);
                self.raw("}");
            }
            ValueKind::Dag { items, names } => self.dag(value, items.zip(names)),
            ValueKind::Var(name) => {
                self.raw(r#"{"kind":"var""#);
                self.variable(value, name);
            }
            ValueKind::VarBit(whole, index) if let ValueKind::Var(name) = whole.kind() => {
                self.raw(r#"{"index":"#);
                self.raw(itoa::Buffer::new().format(index));
                self.raw(r#","kind":"varbit""#);
                self.variable(value, name);
            }
            ValueKind::VarBit(..) | ValueKind::Complex => {
                self.raw(r#"{"kind":"complex""#);
                self.printable(value);
                self.raw("}");
            }
        }
    }

    fn dag<'a>(
        &mut self,
        dag: ValueRef<'_>,
        mut items: impl Iterator<Item = (ValueRef<'a>, ValueRef<'a>)>,
    ) {
        let (operator, name) = items.next().expect("a dag has an operator");
        self.raw(r#"{"args":"#);
        self.array(items, |json, (argument, name)| json.array([argument, name], Json::value));
        self.raw(r#","kind":"dag""#);
        if let ValueKind::String(name) = name.kind() {
            self.raw(r#","name":"#);
            self.string(name);
        }
        self.raw(r#","operator":"#);
        self.value(operator);
        self.printable(dag);
        self.raw("}");
    }

    /// Ends the object of a variable, or of one of its bits.
    fn variable(&mut self, value: ValueRef<'_>, name: &[u8]) {
        self.printable(value);
        self.raw(r#","var":"#);
        self.string(name);
        self.raw("}");
    }

    fn printable(&mut self, value: ValueRef<'_>) {
        self.raw(r#","printable":"#);
        self.scratch.clear();
        value.print(&mut self.scratch);
        quote(&self.scratch, &mut self.buffer);
    }

    fn array<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Json, T)) {
        self.separated("[", items, "]", write);
    }

    fn separated<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        close: &str,
        mut write: impl FnMut(&mut Json, T),
    ) {
        self.raw(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.raw(",");
            }
            write(self, item);
        }
        self.raw(close);
    }

    fn key(&mut self, key: &[u8]) {
        self.string(key);
        self.raw(":");
    }

    fn string(&mut self, text: &[u8]) {
        quote(text, &mut self.buffer);
    }

    #[inline]
    fn raw(&mut self, json: &str) {
        self.buffer.extend_from_slice(json.as_bytes());
    }
}

/// Appends `text` as a JSON string. Bytes that are not UTF-8 become replacement characters.
fn quote(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    if text.iter().all(|&byte| matches!(byte, b' '..=0x7f) && byte != b'"' && byte != b'\\') {
        out.extend_from_slice(text);
    } else {
        for byte in String::from_utf8_lossy(text).bytes() {
            match byte {
                b'"' | b'\\' => out.extend([b'\\', byte]),
                b'\t' => out.extend(br"\t"),
                b'\n' => out.extend(br"\n"),
                b'\r' => out.extend(br"\r"),
                ..b' ' => out.extend(format!(r"\u{byte:04x}").bytes()),
                _ => out.push(byte),
            }
        }
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    #[test]
    fn control_characters_and_broken_utf8_are_spelt_as_by_llvm() {
        let mut json = Vec::new();
        super::quote(b"\x08\x0c\x1f\r\x7f \xe2\x82 \xc0\x80 \xc3\xa9", &mut json);
        let expected = "\"\\u0008\\u000c\\u001f\\r\x7f \u{fffd} \u{fffd}\u{fffd} é\"";
        assert_eq!(String::from_utf8(json).unwrap(), expected);
    }
}
