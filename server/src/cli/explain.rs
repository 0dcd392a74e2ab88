//! `explain`: where a record, or one field's value, comes from.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use tablegen_eval::{Field, Record, Records, Setting};
use tablegen_ide::explain::{self, Detail, origin};
use tablegen_ide::{Analysis, FileId, Location};

use super::records::{unknown, with_records};
use super::render::printable;
use super::{Outcome, written};
use crate::arguments::Project;

#[derive(Args)]
pub(crate) struct Explain {
    /// A root, or a file that one of the project's roots includes
    file: PathBuf,
    /// A def or a class, or one of its fields
    #[arg(value_name = "NAME[.FIELD]")]
    name: String,
    /// Print JSON, with the whole history of each field
    #[arg(long)]
    json: bool,
    /// Evaluate in this root, in place of the one that would be chosen
    #[arg(long, value_name = "FILE")]
    root: Option<PathBuf>,
    #[command(flatten)]
    project: Project,
}

pub(crate) fn explain(arguments: Explain) -> Outcome {
    let Explain { file, name, json, root, project } = arguments;
    with_records(&file, root.as_deref(), project, |analysis, renderer| {
        let records = analysis.evaluation().records();
        let (record, field) = find(&records, &name)?;
        let path = |file: FileId| renderer.shorten(&analysis.file(file).name);
        let text = if json {
            Json { analysis, path: &path }.record(record, field).to_string()
        } else {
            let page = match field {
                Some(field) => explain::explain_field(analysis, &[record], field, Detail::Full),
                None => Some(explain::explain_record(analysis, &record, Detail::Full)),
            };
            printable(&page.unwrap_or_default().plain(analysis, &path))
        };
        Ok(written(writeln!(io::stdout(), "{text}"))?)
    })
}

/// A record's name may itself hold dots, so the whole is tried first.
fn find<'a, 'n>(
    records: &'a Records<'_>,
    name: &'n str,
) -> Result<(Record<'a>, Option<&'n str>), String> {
    let named = |name: &str| records.def(name).or_else(|| records.class(name));
    let (name, field) = match name.rsplit_once('.') {
        Some((record, field)) if named(name).is_none() => (record, Some(field)),
        _ => (name, None),
    };
    let record = named(name).ok_or_else(|| {
        let names = records.unsorted_defs().chain(records.classes()).map(|record| record.name());
        unknown("there is no def or class", name, names)
    })?;
    match field {
        Some(field) if record.field(field).is_none() => {
            let names = record.fields().map(|field| field.name());
            Err(unknown(&format!("`{name}` has no field"), field, names))
        }
        _ => Ok((record, field)),
    }
}

struct Json<'a> {
    analysis: &'a Analysis,
    path: &'a dyn Fn(FileId) -> String,
}

impl Json<'_> {
    fn record(&self, record: Record<'_>, only: Option<&str>) -> Value {
        let mut fields = origin::fields(&record);
        fields.retain(|it| only.is_none_or(|name| name.as_bytes() == it.field.name()));
        let statements = origin::statements(self.analysis, &record).into_iter();
        json!({
            "name": name(&record),
            "superclasses": Value::from_iter(origin::superclasses(&record).iter().map(name)),
            "statements": Value::from_iter(statements.map(|(text, at)| self.source(text, at))),
            "fields": Value::from_iter(fields.iter().map(|it| self.field(it.field, it.is_default))),
        })
    }

    fn field(&self, field: Field<'_>, is_default: bool) -> Value {
        let mut value = Vec::new();
        field.value().print(&mut value);
        json!({
            "name": String::from_utf8_lossy(field.name()),
            "type": field.ty().to_string(),
            "value": String::from_utf8_lossy(&value),
            "default": is_default,
            "history": Value::from_iter(field.history().iter().map(|it| self.setting(it))),
        })
    }

    fn setting(&self, setting: &Setting<'_>) -> Value {
        let mut json =
            self.source(origin::written(self.analysis, setting.location), setting.location);
        json["kind"] = if setting.is_declaration { "declaration" } else { "let" }.into();
        json["class"] = setting.class.as_ref().map(name).into();
        json
    }

    fn source(&self, text: String, at: Location) -> Value {
        json!({ "text": text, "file": (self.path)(at.file), "line": self.analysis.line_of(at) })
    }
}

fn name(record: &Record<'_>) -> String {
    String::from_utf8_lossy(&record.name()).into_owned()
}
