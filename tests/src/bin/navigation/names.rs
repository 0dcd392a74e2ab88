//! Goes from every identifier of a root to its definition, and from there back again.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use tablegen_ide::{
    Analysis, Encoding, Interrupt, Location, Settings, Workspace, assist, navigate,
};
use tablegen_syntax::{SyntaxKind, SyntaxToken, TextSize};

use crate::cases::Case;

/// Returns the number of faults, having printed each.
pub(crate) fn check(case: &Case) -> Result<usize> {
    let settings = Settings { exact_include_dirs: case.includes.clone(), ..Settings::default() };
    let analysis = Workspace::new(settings, Interrupt::default()).analyze_root(&case.root);
    let analysis = &*analysis.map_err(|failure| anyhow!("{}: {failure:?}", case.name))?;
    ensure!(!analysis.has_errors(), "{} has errors", case.name);

    let mut faults = Vec::new();
    let (mut count, mut plain) = (0, 0);
    let mut uses: HashMap<Location, Vec<Location>> = HashMap::new();
    for file in analysis.evaluation().files().iter().map(|file| analysis.file(file.id)) {
        let tree = assist::syntax(&file.text, &assist::inactive(analysis, file.id));
        let tokens = tree.descendants_with_tokens().filter_map(|element| element.into_token());
        for token in tokens.filter(|token| token.kind() == SyntaxKind::Ident) {
            count += 1;
            let at = Location { file: file.id, range: token.text_range() };
            let definition = tablegen_ide::definition(analysis, at.file, at.range.start());
            match definition.filter(|it| it.origin == at.range).map(|it| it.targets) {
                // `NAME` leads to its class or multiclass, of which it is no use.
                Some(_) if token.text() == "NAME" => {}
                Some(targets) => {
                    targets.into_iter().for_each(|it| uses.entry(it).or_default().push(at))
                }
                None if may_be_plain_text(&token) => plain += 1,
                None => faults.push(describe(analysis, at, "has no definition")),
            }
        }
    }
    ensure!(!uses.is_empty(), "{} has no names", case.name);

    faults.par_extend(uses.par_iter().flat_map_iter(|(&definition, uses)| {
        let lost = not_among_references(analysis, definition, uses).into_iter();
        lost.map(|at| describe(analysis, at, "is not among the references of its definition"))
    }));
    faults.sort();
    faults.iter().for_each(|fault| println!("{fault}"));
    println!(
        "{}: {count} identifiers, {plain} of them plain text; {} definitions; {} faults",
        case.name,
        uses.len(),
        faults.len()
    );
    Ok(faults.len())
}

/// A word is text, unless it is a local name, in the name of a record and to the right of `#`.
fn may_be_plain_text(token: &SyntaxToken) -> bool {
    let Some(word) = token.parent().filter(|it| it.kind() == SyntaxKind::NameRef) else {
        return false;
    };
    word.parent().is_some_and(|parent| match parent.kind() {
        SyntaxKind::Def | SyntaxKind::Defm => true,
        SyntaxKind::Paste => {
            word.prev_sibling().is_some()
                || parent
                    .parent()
                    .is_some_and(|it| matches!(it.kind(), SyntaxKind::Def | SyntaxKind::Defm))
        }
        _ => false,
    })
}

fn not_among_references(
    analysis: &Analysis,
    definition: Location,
    uses: &[Location],
) -> Vec<Location> {
    // In a built name, the first word may be a variable; its punctuation stands for the statement.
    let text = &analysis.file(definition.file).text.as_str()[definition.range];
    let pastes = text.match_indices(['#', '.', '[']).map(|(index, _)| index);
    let mut lost = uses.to_vec();
    for index in [0].into_iter().chain(pastes) {
        let offset = definition.range.start() + TextSize::new(index as u32);
        let found = navigate::references(analysis, definition.file, offset).map(|it| it.finish());
        let found: HashSet<_> =
            found.iter().flatten().map(|(it, _)| (&it.path, it.range)).collect();
        lost.retain(|at| !found.contains(&(&analysis.file(at.file).path, at.range)));
        if lost.is_empty() {
            break;
        }
    }
    lost
}

fn describe(analysis: &Analysis, at: Location, fault: &str) -> String {
    let file = analysis.file(at.file);
    let line = file.text.position(at.range.start(), Encoding::Utf8).line + 1;
    format!("{}:{line}: `{}` {fault}", file.path.display(), &file.text.as_str()[at.range])
}
