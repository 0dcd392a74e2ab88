//! Diagnostics as the evaluator raises them. They hold sites, so that they can be cached, and
//! `render` turns them into [`Diagnostic`](crate::Diagnostic)s when all is known.

use std::sync::Arc;

use crate::machine::Machine;
use crate::print::Printer;
use crate::store::{Kind, Site, Str, Trace, Type, Value};
use crate::{Code, Fix, Severity};

/// How much of a value a message shows, in bytes.
const SHOWN: usize = 120;
/// How many frames a report keeps from each end of a long chain.
const FRAMES_KEPT: usize = 3;

#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) code: Code,
    pub(crate) message: String,
    /// Absent where a value raised the error: values do not know where they were written.
    pub(crate) site: Option<Site>,
    /// The name of the field that a wrong value is for.
    pub(crate) binding: Option<Site>,
    pub(crate) notes: Vec<(Site, String)>,
    pub(crate) help: Option<String>,
    pub(crate) fix: Option<Fix>,
    /// A name that was not found. The nearest is sought once all names are known.
    pub(crate) unknown: Option<Unknown>,
    /// Innermost first, each with its description.
    pub(crate) frames: Vec<(Frame, String)>,
    /// An error that a newer `!cond` would not have met.
    pub(crate) is_in_dead_arm: bool,
}

#[derive(Debug)]
pub(crate) struct Unknown {
    pub(crate) name: Str,
    pub(crate) among: Namespace,
    /// The candidates that only the scope at the time knew.
    pub(crate) nearby: Vec<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    Classes,
    Multiclasses,
    Globals,
    Nearby,
}

impl Report {
    pub(crate) fn new(code: Code, message: String) -> Report {
        let (notes, frames) = (Vec::new(), Vec::new());
        Report {
            code,
            message,
            site: None,
            binding: None,
            notes,
            help: None,
            fix: None,
            unknown: None,
            frames,
            is_in_dead_arm: false,
        }
    }

    pub(crate) fn at(code: Code, site: Site, message: String) -> Report {
        Report { site: Some(site), ..Report::new(code, message) }
    }

    pub(crate) fn note(mut self, site: Site, message: impl Into<String>) -> Report {
        self.notes.push((site, message.into()));
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Report {
        Report { help: Some(help.into()), ..self }
    }

    pub(crate) fn unknown(self, name: Str, among: Namespace, nearby: Vec<Str>) -> Report {
        Report { unknown: Some(Unknown { name, among, nearby }), ..self }
    }
}

/// One thing that is being worked on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) subject: Subject,
    /// The def and the defms that made the record.
    pub(crate) chain: Option<Trace>,
    /// A further place, after those.
    pub(crate) site: Option<Site>,
    /// Where to look for the origin of a field.
    pub(crate) origins: Option<Trace>,
    pub(crate) part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Expression,
    Defm,
    /// With its name.
    Record(Value),
    Instance(Value),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Whole,
    Field(Str),
    At(Site),
}

impl Frame {
    pub(crate) fn at(subject: Subject, site: Site) -> Frame {
        Frame { site: Some(site), ..Frame::traced(subject, None) }
    }

    pub(crate) fn traced(subject: Subject, trace: Option<Trace>) -> Frame {
        Frame { subject, chain: trace, site: None, origins: trace, part: Part::Whole }
    }
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn within<T>(&mut self, frame: Frame, work: impl FnOnce(&mut Self) -> T) -> T {
        self.frames.push(frame);
        let result = work(self);
        self.frames.pop();
        result
    }

    /// Says which part of the innermost frame is being worked on, and returns the part before.
    #[inline]
    pub(crate) fn work_on(&mut self, part: Part) -> Part {
        self.frames.last_mut().map_or(part, |frame| std::mem::replace(&mut frame.part, part))
    }

    /// Raises a report about the text itself, whatever record it is part of.
    #[cold]
    pub(crate) fn report(&mut self, report: Report) -> Value {
        if self.quiet == 0 {
            self.recorder.has_reported |=
                self.instance_depth == 0 && report.code.severity() == Severity::Error;
            let report = Arc::new(report);
            self.log_report(&report);
            self.add_report(report);
        }
        Value::ERROR
    }

    pub(crate) fn add_report(&mut self, report: Arc<Report>) {
        self.world.reports.push((self.world.pieces.len() - 1, report));
    }

    /// Raises a report about the records that are being made.
    #[cold]
    pub(crate) fn raise(&mut self, mut report: Report) -> Value {
        report.is_in_dead_arm = self.dead_arms > 0 && report.code.severity() == Severity::Error;
        let count = self.frames.len();
        for index in (0..count).rev().filter(|&it| it < FRAMES_KEPT || count - it <= FRAMES_KEPT) {
            let frame = self.frames[index];
            let description = match frame.subject {
                Subject::Expression => "this expression".into(),
                Subject::Defm => "this defm".into(),
                Subject::Record(name) => self.describe_record(name),
                Subject::Instance(instance) => format!("`{}`", self.show_call(instance)),
            };
            report.frames.push((frame, description));
        }
        self.report(report)
    }

    #[cold]
    pub(crate) fn error(&mut self, code: Code, site: Site, message: String) -> Value {
        self.report(Report::at(code, site, message))
    }

    /// An operation has no result.
    #[cold]
    pub(crate) fn fail(&mut self, message: String) -> Value {
        self.raise(Report::new(Code::InvalidOperation, message))
    }

    /// Whether `size` is past a limit, which is then reported.
    #[inline]
    pub(crate) fn exceeds(&mut self, size: usize, limit: usize, what: &str) -> bool {
        if size > limit {
            let message = format!("this needs {size} {what}, and the limit is {limit}");
            self.raise(Report::new(Code::Limit, message));
        }
        size > limit
    }

    /// A value is not of the `expected` kind.
    #[cold]
    pub(crate) fn mismatch(&mut self, site: Site, expected: &str, found: Value) -> Value {
        if found.is_error() {
            return found;
        }
        let message = format!("expected {expected}, found {}", self.describe(found));
        self.error(Code::TypeMismatch, site, message)
    }

    pub(crate) fn describe(&mut self, value: Value) -> String {
        match value {
            Value::UNSET => "`?`, which has no type".into(),
            _ => {
                format!("`{}` of type `{}`", self.show(value), self.show_type(self.store.ty(value)))
            }
        }
    }

    pub(crate) fn describe_record(&mut self, name: Value) -> String {
        match self.store.kind(name) {
            Kind::String(name, _) => format!("`{}`", self.store.text(name)),
            Kind::Anonymous(_) => "this anonymous record".into(),
            _ => "this record".into(),
        }
    }

    pub(crate) fn show(&mut self, value: Value) -> String {
        shorten(&self.print(SHOWN, |printer| printer.value(value)))
    }

    pub(crate) fn show_type(&mut self, ty: Type) -> String {
        shorten(&self.print(SHOWN, |printer| printer.ty(ty))).replace("{}", "record")
    }

    /// An instance as it would be written.
    fn show_call(&mut self, instance: Value) -> String {
        let arguments: Vec<Value> = self.store.operands(instance).collect();
        let arguments: Vec<String> = arguments.into_iter().map(|value| self.show(value)).collect();
        let class = self.show_type(self.store.ty(instance));
        shorten(format!("{class}<{}>", arguments.join(", ")).as_bytes())
    }

    /// Prints something, and so depends on the numbers of the anonymous records in it.
    pub(crate) fn print(&mut self, limit: usize, print: impl FnOnce(&mut Printer)) -> Vec<u8> {
        let mut out = Vec::new();
        let mut printer = Printer::new(&self.store, &self.world, &mut out).with_limit(limit);
        printer.numbered = Some(Vec::new());
        print(&mut printer);
        for record in printer.numbered.unwrap_or_default() {
            self.number(record);
        }
        out
    }
}

fn shorten(text: &[u8]) -> String {
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let shown = &line[..line.len().min(SHOWN)];
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("{}{ellipsis}", String::from_utf8_lossy(shown))
}
