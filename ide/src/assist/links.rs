//! The files that a document's includes lead to.

use tablegen_eval::FileId;
use tablegen_syntax::{TextRange, TextSize};

use crate::analysis::Analysis;

/// Each path that was followed, without its quotes, and its file.
pub fn links(analysis: &Analysis, file: FileId) -> Vec<(TextRange, FileId)> {
    let quote = TextSize::of('"');
    let inside = |range: TextRange| TextRange::new(range.start() + quote, range.end() - quote);
    let inclusions = analysis.evaluation().inclusions().iter().filter(|it| it.at.file == file);
    let mut links: Vec<_> = inclusions.map(|it| (inside(it.at.range), it.file)).collect();
    links.sort_by_key(|(range, _)| range.start());
    links.dedup();
    links
}

#[cfg(test)]
mod tests {
    use tablegen_eval::Location;

    use super::*;
    use crate::navigate::fixture::Fixture;

    #[test]
    fn each_path_that_exists_is_linked_once() {
        let fixture = Fixture::new(
            "include \"a.td\"\ninclude \"a.td\"\n\
             //- a.td\n$0include \"none.td\"\ndef broken :\ninclude \"b.td\"\n//- b.td\n",
        );
        let [(range, target)] = links(&fixture.analysis, fixture.file)[..] else { panic!() };
        assert_eq!(fixture.show(Location { file: fixture.file, range }), "include \"«b.td»\"");
        assert!(fixture.analysis.file(target).path.ends_with("b.td"));
    }
}
