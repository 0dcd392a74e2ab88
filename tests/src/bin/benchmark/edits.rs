//! Makes edits such as people make, at random places of a target.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tablegen_eval::Evaluator;
use tablegen_syntax::{SyntaxKind, SyntaxNode, SyntaxToken};
use tablegen_tests::disk::Disk;

use crate::Target;

/// Longer statements are not typed, so that the keystrokes spread over many places.
const LONGEST_TYPED: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    ChangeArgument,
    InsertPattern,
    DeleteDef,
    AddComment,
    TypeStatement,
}

impl Kind {
    pub(crate) const ALL: [(Kind, &str); 5] = [
        (Kind::ChangeArgument, "Change an argument"),
        (Kind::InsertPattern, "Insert an anonymous pattern"),
        (Kind::DeleteDef, "Delete a def or defm"),
        (Kind::AddComment, "Add a comment line"),
        (Kind::TypeStatement, "Type one character of a statement"),
    ];
}

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<str>,
    tree: SyntaxNode,
}

/// Replaces a range of bytes.
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

impl Edit {
    pub(crate) fn insertion(offset: usize, text: impl Into<String>) -> Edit {
        Edit { range: offset..offset, text: text.into() }
    }
}

/// The files that a target includes.
pub(crate) struct Sources {
    documents: Vec<Document>,
    /// Each active def and defm, with the index of its document.
    statements: Vec<(usize, SyntaxNode)>,
}

impl Sources {
    pub(crate) fn read(target: &Target) -> Result<Sources> {
        let disk = Disk::new(target.includes.clone());
        let evaluation = disk.evaluate(&mut Evaluator::batch(), &target.root, Vec::new());
        ensure!(!evaluation.has_errors(), "{} has errors", target.root.display());
        let mut sources = Sources { documents: Vec::new(), statements: Vec::new() };
        for (index, file) in evaluation.files()[1..].iter().enumerate() {
            let inactive = evaluation.inactive().iter().filter(|region| region.file == file.id);
            let tree = file.source.tree(&inactive.map(|region| region.range).collect::<Vec<_>>());
            let statements = tree
                .descendants()
                .filter(|node| matches!(node.kind(), SyntaxKind::Def | SyntaxKind::Defm));
            sources.statements.extend(statements.map(|statement| (index, statement)));
            let text = file.source.text().clone();
            sources.documents.push(Document { path: disk.path(file.id), text, tree });
        }
        Ok(sources)
    }

    /// Edits to apply in turn, at a statement drawn evenly from those that suit `kind`.
    pub(crate) fn draw(&self, kind: Kind, rng: &mut Rng) -> Result<(&Document, Vec<Edit>)> {
        let mut draws = (0..100_000).filter_map(|_| {
            let (document, statement) = rng.choice(&self.statements)?;
            Some((&self.documents[*document], edits_at(statement, kind, rng)?))
        });
        draws.next().context("the target has no statement for one kind of edit")
    }

    /// An edit to a default of `class Instruction`, and the offset of a class's name before it to ask about.
    pub(crate) fn worst_edit(&self) -> Option<(&Document, Edit, usize)> {
        let document =
            self.documents.iter().find(|found| found.path.ends_with("Target/Target.td"))?;
        let classes = document.tree.descendants().filter(|node| node.kind() == SyntaxKind::Class);
        let instruction = classes
            .filter(|class| tokens(class).nth(1).is_some_and(|name| name.text() == "Instruction"))
            .last()?;
        let default = tokens(&instruction).find(|token| token.kind() == SyntaxKind::FalseKw)?;
        let parent = tokens(&child(&instruction, SyntaxKind::Parents)?)
            .find(|token| token.kind() == SyntaxKind::Ident)?;
        let edit = Edit { range: default.text_range().into(), text: "true".to_owned() };
        Some((document, edit, parent.text_range().start().into()))
    }
}

fn edits_at(statement: &SyntaxNode, kind: Kind, rng: &mut Rng) -> Option<Vec<Edit>> {
    let start = tokens(statement).next()?.text_range().start().into();
    let end = tokens(statement).last()?.text_range().end().into();
    let offset = usize::from(statement.text_range().start());
    let text = statement.to_string()[start - offset..end - offset].to_owned();
    let name = tokens(statement).nth(1).filter(|token| token.kind() != SyntaxKind::Colon);
    let parents = child(statement, SyntaxKind::Parents)?;
    // The only statement of a `let` or a loop without braces can have no neighbour, and cannot go.
    let parent = statement.parent()?;
    let is_in_list =
        parent.kind() == SyntaxKind::Root || tokens(&parent).next()?.kind() == SyntaxKind::LBrace;

    match kind {
        Kind::ChangeArgument => {
            let mut changes: Vec<Edit> = tokens(&parents).filter_map(changed_literal).collect();
            rng.shuffle(&mut changes);
            Some(vec![changes.pop()?])
        }
        Kind::AddComment => Some(vec![Edit::insertion(start, "// A comment.\n")]),
        _ if !is_in_list => None,
        Kind::DeleteDef => Some(vec![Edit { range: start..end, text: String::new() }]),
        Kind::InsertPattern => {
            let is_pattern = name.is_none()
                && parents.first_child()?.to_string().split('<').next()?.contains("Pat");
            is_pattern.then(|| vec![Edit::insertion(end, format!("\n{text}"))])
        }
        Kind::TypeStatement => (text.len() <= LONGEST_TYPED).then(|| {
            let mut copy = text;
            if let Some(name) = name {
                copy.insert_str(usize::from(name.text_range().start()) - start, "Typed#");
            }
            copy.insert(0, '\n');
            copy.char_indices().map(|(index, key)| Edit::insertion(end + index, key)).collect()
        }),
    }
}

/// Lengthens a string, or flips the last bit of a number, so that it still fits its type.
fn changed_literal(token: SyntaxToken) -> Option<Edit> {
    let end = usize::from(token.text_range().end());
    match token.kind() {
        SyntaxKind::Quoted => Some(Edit::insertion(end - 1, "x")),
        SyntaxKind::Integer => {
            let digit = token.text().chars().last()?.to_digit(16)?;
            Some(Edit { range: end - 1..end, text: format!("{:x}", digit ^ 1) })
        }
        _ => None,
    }
}

fn tokens(node: &SyntaxNode) -> impl Iterator<Item = SyntaxToken> + use<> {
    let tokens = node.descendants_with_tokens().filter_map(|element| element.into_token());
    tokens.filter(|token| !token.kind().is_trivia())
}

fn child(node: &SyntaxNode, kind: SyntaxKind) -> Option<SyntaxNode> {
    node.children().find(|child| child.kind() == kind)
}

#[cfg(test)]
mod tests {
    use tablegen_syntax::Source;

    use super::*;

    fn edited(text: &str, kind: Kind) -> Option<String> {
        let tree = Source::new(text.into()).tree(&[]);
        let def = tree.descendants().find(|node| node.kind() == SyntaxKind::Def).unwrap();
        let mut text = text.to_owned();
        for edit in edits_at(&def, kind, &mut Rng::with_seed(0))? {
            text.replace_range(edit.range, &edit.text);
        }
        Some(text)
    }

    #[test]
    fn each_kind_makes_the_edit_that_it_names() {
        let def = " def A : B<0b10>; ";
        assert_eq!(edited(def, Kind::ChangeArgument).unwrap(), " def A : B<0b11>; ");
        assert_eq!(edited(def, Kind::DeleteDef).unwrap(), "  ");
        assert_eq!(edited(def, Kind::AddComment).unwrap(), " // A comment.\ndef A : B<0b10>; ");
        assert_eq!(
            edited(def, Kind::TypeStatement).unwrap(),
            " def A : B<0b10>;\ndef Typed#A : B<0b10>; "
        );
        assert_eq!(edited(def, Kind::InsertPattern), None);
        assert_eq!(
            edited("def : Pat<a>;", Kind::InsertPattern).unwrap(),
            "def : Pat<a>;\ndef : Pat<a>;"
        );
        assert_eq!(edited("let a = 1 in def A : B;", Kind::DeleteDef), None);
    }
}
