//! An explanation, before it is given a format. It keeps our words apart from the user's.

use tablegen_eval::{FileId, Location};

use crate::analysis::Analysis;
use crate::text::Encoding;

/// How much to say: what fits in a hover, or everything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Brief,
    Full,
}

#[derive(Default)]
pub struct Page {
    pub blocks: Vec<Block>,
}

pub enum Block {
    /// TableGen.
    Code(String),
    /// The user's prose, or a drawing. Its lines and columns are to be kept.
    Verbatim(String),
    Line(Vec<Span>),
    /// A heading and its items.
    List(Vec<Span>, Vec<Vec<Span>>),
}

pub enum Span {
    /// Our own words, in Markdown.
    Words(String),
    /// The user's text.
    Code(String),
    /// A name of the user's, which may link to its definition.
    Name(String, Location),
    /// A file and a line.
    Place(Location),
}

impl Detail {
    pub(super) fn limit(self, brief: usize) -> usize {
        if self == Detail::Brief { brief } else { usize::MAX / 2 }
    }
}

impl Span {
    pub(super) fn words(words: impl Into<String>) -> Span {
        Span::Words(words.into())
    }
}

impl Page {
    pub(super) fn code(&mut self, code: String) {
        self.blocks.push(Block::Code(code));
    }

    pub(super) fn line(&mut self, spans: Vec<Span>) {
        self.blocks.push(Block::Line(spans));
    }

    pub(super) fn say(&mut self, words: impl Into<String>) {
        self.line(vec![Span::words(words)]);
    }

    pub(super) fn list(&mut self, heading: Vec<Span>, items: Vec<Vec<Span>>) {
        if !items.is_empty() {
            self.blocks.push(Block::List(heading, items));
        }
    }

    pub(super) fn prose(&mut self, prose: Option<String>, detail: Detail) {
        let Some(prose) = prose else { return };
        let mut lines = prose.lines();
        let cut = |line| super::show::cut(line, detail.limit(400));
        let mut kept: Vec<String> = lines.by_ref().take(detail.limit(16)).map(cut).collect();
        kept.extend(lines.next().map(|_| "...".into()));
        self.blocks.push(Block::Verbatim(kept.join("\n")));
    }

    /// The page as plain text. `path` spells the files.
    pub fn plain(&self, analysis: &Analysis, path: &dyn Fn(FileId) -> String) -> String {
        let span = |span: &Span| match span {
            Span::Words(text) => text.clone(),
            Span::Code(text) | Span::Name(text, _) => text.replace('\n', "\\n"),
            Span::Place(at) => format!("{}:{}", path(at.file), analysis.line_of(*at)),
        };
        let line = |spans: &Vec<Span>| spans.iter().map(span).collect::<String>();
        let block = |block: &Block| match block {
            Block::Code(text) | Block::Verbatim(text) => text.clone(),
            Block::Line(spans) => line(spans),
            Block::List(heading, items) => {
                items.iter().fold(line(heading), |text, item| text + "\n  " + &line(item))
            }
        };
        self.blocks.iter().map(block).collect::<Vec<_>>().join("\n\n")
    }
}

impl Analysis {
    /// The line on which a location starts, counted from one.
    pub fn line_of(&self, location: Location) -> u32 {
        self.file(location.file).text.position(location.range.start(), Encoding::Utf8).line + 1
    }

    /// The last part of a file's path.
    pub fn file_name(&self, file: FileId) -> String {
        self.file(file).name.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The first `limit` items between commas, and how many more there are.
pub(super) fn some_of<T>(items: &[T], limit: usize, span: impl Fn(&T) -> Span) -> Vec<Span> {
    let shown = items.iter().take(limit).flat_map(|item| [Span::words(", "), span(item)]);
    let rest = items.len().saturating_sub(limit);
    shown.skip(1).chain((rest > 0).then(|| Span::Words(format!(" and {rest} more")))).collect()
}

/// `1 record`, `2 records`
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
