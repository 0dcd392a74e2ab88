//! The places that an editor marks for a root's diagnostics.

use tablegen_eval::{Diagnostic, Location};

use crate::analysis::Analysis;

/// A diagnostic as it is shown at one place.
pub struct Mark<'a> {
    pub diagnostic: &'a Diagnostic,
    pub location: Location,
    /// The other places involved, each with its part in the story.
    pub related: Vec<(Location, &'a str)>,
}

/// Each diagnostic at its own place, and again at each def or defm that caused it: an assert that
/// fails in a library's class is a mistake in the file that uses the class.
pub fn marks(analysis: &Analysis) -> Vec<Mark<'_>> {
    let mut marks = Vec::new();
    for diagnostic in analysis.diagnostics() {
        let notes = || diagnostic.notes.iter().map(|note| (note.location, note.message.as_str()));
        let origin = diagnostic.location;
        marks.push(Mark { diagnostic, location: origin, related: notes().collect() });

        let causes = diagnostic.notes.iter().filter(|note| note.is_cause);
        for location in causes.map(|note| note.location).filter(|&location| location != origin) {
            let others = notes().filter(|&(other, _)| other != location);
            let related = [(origin, "raised here")].into_iter().chain(others).collect();
            marks.push(Mark { diagnostic, location, related });
        }
    }
    marks
}
