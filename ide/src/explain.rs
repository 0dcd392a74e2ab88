//! What records expand to, and where their values come from.

pub mod builtins;
pub(crate) mod definition;
pub mod docs;
mod expansion;
mod field;
mod hints;
mod hover;
mod layout;
mod lenses;
pub mod origin;
mod page;
mod record;
mod show;
mod symbols;
mod template;

pub use expansion::Expansion;
pub use field::explain_field;
pub use hints::{Hint, HintKind, hints};
pub use hover::{Hover, hover};
pub use lenses::{Lens, expand_lens, lenses};
pub use page::{Block, Detail, Page, Span};
pub use record::explain_record;
pub use symbols::{Found, workspace_symbols};

/// Takes the «labels» out of a source, and checks that a feature puts them back.
#[cfg(test)]
#[track_caller]
fn check_labels(
    annotated: &str,
    labels: impl Fn(&crate::Analysis, crate::FileId) -> Vec<(crate::TextSize, String)>,
) {
    let mut text: String = annotated.split(['«', '»']).step_by(2).collect();
    let fixture = crate::navigate::fixture::Fixture::new(&text);
    for (offset, label) in labels(&fixture.analysis, fixture.file).into_iter().rev() {
        text.insert_str(offset.into(), &format!("«{label}»"));
    }
    assert_eq!(text, annotated);
}
