//! Pages as Markdown. The user's text goes only into code spans and fenced blocks, whose marks are
//! longer than any run of backticks in it, so nothing there has a meaning.

use tablegen_ide::Location;
use tablegen_ide::explain::{Block, Page, Span};

use crate::lsp::to_proto::{Converter, backticks, code_block, fenced};

pub(super) fn page(to: Converter<'_>, page: &Page) -> String {
    // Carrying dozens of links through the edit in hand would cost more than the hover.
    let to = Converter { may_be_old: false, ..to };
    let span = |span: &Span| match span {
        Span::Words(words) => words.clone(),
        Span::Code(text) => code(text),
        Span::Name(name, at) => link_to(to, name, *at),
        Span::Place(at) => {
            let place = format!("{}:{}", to.analysis.file_name(at.file), to.analysis.line_of(*at));
            link_to(to, &place, *at)
        }
    };
    let line = |spans: &Vec<Span>| spans.iter().map(span).collect::<String>();
    let block = |block: &Block| match block {
        Block::Code(text) => code_block(text),
        Block::Verbatim(text) => fenced("text", text),
        Block::Line(spans) => line(spans),
        Block::List(heading, items) => {
            items.iter().fold(line(heading), |text, item| text + "\n- " + &line(item))
        }
    };
    page.blocks.iter().map(block).collect::<Vec<_>>().join("\n\n")
}

fn link_to(to: Converter<'_>, text: &str, at: Location) -> String {
    let Some(location) = to.location(at) else { return code(text) };
    let target = format!("{}#L{}", location.uri.as_str(), location.range.start.line + 1);
    // Not every renderer lets a code span hide these from the link around it.
    match text.contains(['[', ']', '`', '\\']) {
        true => format!("{} {}", code(text), link("(go)", &target)),
        false => link(&code(text), &target),
    }
}

pub(super) fn link(label: &str, uri: &str) -> String {
    format!("[{label}]({})", uri.replace('(', "%28").replace(')', "%29"))
}

/// A code span ends with its paragraph, so it must stay on one line.
fn code(text: &str) -> String {
    let text = text.replace('\n', "\\n").replace(char::is_control, " ");
    let mark = backticks(&text, 1);
    let space = if mark.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{mark}{space}{text}{space}{mark}")
}
