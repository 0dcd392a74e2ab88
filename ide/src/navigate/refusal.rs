//! Why a rename is not made.

use std::fmt;

use super::search::Place;
use crate::text::Encoding;

pub struct Refusal {
    pub reason: Reason,
    /// What stands in the way.
    pub place: Option<Place>,
}

#[derive(Debug, PartialEq)]
pub enum Reason {
    NoName,
    NotAnIdentifier(String),
    BuiltIn,
    Pasted,
    InString,
    Outside,
    Inactive,
    /// Errors keep a word from having a meaning.
    Unresolved,
    /// The new name means something there already.
    Clash(String),
    /// The message of a diagnostic that the edit would cause.
    Breaks(String),
    /// What would differ in the records.
    Changes(String),
}

impl Reason {
    pub(super) fn at(self, place: Place) -> Refusal {
        Refusal { reason: self, place: Some(place) }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Refusal {
        Refusal { reason, place: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match &self.reason {
            Reason::NoName => "there is no name of a known definition here",
            Reason::NotAnIdentifier(name) => &format!("`{name}` is reserved, or is not a name"),
            Reason::BuiltIn => "`NAME` is part of the language",
            Reason::Pasted => "record names are built from this by pasting or from a string",
            Reason::InString => "the record is looked up by a string",
            Reason::Outside => "the name is also in a file outside the workspace",
            Reason::Inactive => "the name is in a region that `#ifdef` turns off in every root",
            Reason::Unresolved => "errors hide what a use of the name means; fix them first",
            Reason::Clash(name) => &format!("it would clash with another `{name}`"),
            Reason::Breaks(message) => &format!("it would cause a problem: {message}"),
            Reason::Changes(what) => &format!("it would change {what}"),
        };
        write!(formatter, "Cannot rename: {reason}")?;
        if let Some(Place { path, text, range }) = &self.place {
            let line = text.position(range.start(), Encoding::Utf8).line + 1;
            write!(formatter, " ({}:{line})", path.file_name().unwrap_or_default().display())?;
        }
        Ok(())
    }
}
