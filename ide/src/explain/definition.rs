//! Go to definition, on a name or on the path of an include.

use tablegen_eval::{FileId, Location, Record, Records};
use tablegen_syntax::{SyntaxKind, SyntaxToken, TextRange, TextSize};

use super::hover::{def, token_at};
use crate::analysis::Analysis;

pub struct Definition {
    /// The name or path under the cursor.
    pub origin: TextRange,
    /// A generated name has its def and then each defm. There are also several when the text is
    /// evaluated more than once, with different meanings.
    pub targets: Vec<Location>,
}

pub fn definition(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Definition> {
    included_file(analysis, file, offset)
        .or_else(|| declarations(analysis, file, offset))
        .or_else(|| computed_name(analysis, file, offset))
}

fn computed_name(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Definition> {
    let records = analysis.evaluation().records();
    let (origin, record) = cast_record(&records, file, &token_at(analysis, file, offset)?)?;
    Some(Definition { origin, targets: record.statements() })
}

/// The record that a string helps to name, as in `!cast<Inst>(prefix # "rr")`, if that is constant.
pub(super) fn cast_record<'a>(
    records: &'a Records<'_>,
    file: FileId,
    token: &SyntaxToken,
) -> Option<(TextRange, Record<'a>)> {
    let mut openers = token.parent_ancestors().filter_map(|node| node.first_token());
    let cast = openers.find(|it| token.kind() == SyntaxKind::Quoted && it.text() == "!cast")?;
    let (_, value) = records.value_at(file, cast.text_range().start())?;
    Some((token.text_range(), def(value)?))
}

fn included_file(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Definition> {
    let mut inclusions = analysis.evaluation().inclusions().iter();
    let inclusion = inclusions
        .find(|inclusion| inclusion.at.file == file && inclusion.at.range.contains(offset))?;
    let start = Location { file: inclusion.file, range: TextRange::default() };
    Some(Definition { origin: inclusion.at.range, targets: vec![start] })
}

fn declarations(analysis: &Analysis, file: FileId, offset: TextSize) -> Option<Definition> {
    let records = analysis.evaluation().records();
    let symbols = records.symbols_at(file, offset);
    let origin = symbols.first()?.0;
    let mut targets: Vec<Location> = Vec::new();
    for target in symbols.into_iter().flat_map(|(_, symbol)| records.definitions(symbol)) {
        if !targets.contains(&target) {
            targets.push(target);
        }
    }
    (!targets.is_empty()).then_some(Definition { origin, targets })
}

#[cfg(test)]
mod tests {
    use crate::navigate::fixture::Fixture;

    const PSEUDOS: &str = "class I;
        multiclass Size { def _M1 : I; }
        multiclass Form { defm _VV : Size; }
        defm ADD : Form;
    ";
    const CHAIN: [&str; 3] = [
        "multiclass Size { def «_M1» : I; }",
        "multiclass Form { defm «_VV» : Size; }",
        "defm «ADD» : Form;",
    ];

    #[track_caller]
    fn check(marked: &str, expected: &[&str]) {
        let fixture = Fixture::new(&format!("{PSEUDOS}{marked}"));
        let found = super::definition(&fixture.analysis, fixture.file, fixture.offset);
        let targets = found.into_iter().flat_map(|definition| definition.targets);
        assert_eq!(targets.map(|it| fixture.show(it)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_generated_name_has_its_def_and_each_defm() {
        check("defvar x = $0ADD_VV_M1;", &CHAIN);
        check("def x : Missing { I i = $0ADD_VV_M1; int", &CHAIN);
    }

    #[test]
    fn a_string_in_a_cast_is_a_name() {
        check("defvar x = !cast<I>(\"ADD_$0VV_M1\");", &CHAIN);
        check("defvar op = \"ADD\"; defvar x = !cast<I>(op # \"_$0VV_M1\");", &CHAIN);
        check("defvar x = \"ADD_$0VV_M1\";", &[]);
        check("defvar x = !cast<I>(\"SUB_$0VV_M1\");", &[]);
    }
}
