//! Typed views of [`Node`]s. A part is optional where broken input can lack it.

use crate::SyntaxKind as Kind;
use crate::{Children, Node};

fn values(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.children().filter(|child| child.kind().is_value())
}

/// A `class`, `multiclass`, `def` or `defm` statement.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// A `Name` for a class or multiclass; a value for a def or defm, unless it is anonymous.
    pub name: Option<Node<'a>>,
    /// The `TemplateArgs` node, which holds [`Declaration`]s.
    pub template_args: Option<Node<'a>>,
    /// The `Parents` node, which holds [`ClassRef`]s.
    pub parents: Option<Node<'a>>,
    /// A record's `Body` or a multiclass's `Block`.
    pub body: Option<Node<'a>>,
    /// Whether a syntax error before the body may have hidden arguments or parents.
    pub has_broken_header: bool,
}

impl<'a> Record<'a> {
    /// Views one of the four statements.
    pub fn new(node: Node<'a>) -> Self {
        let mut record = Record {
            name: None,
            template_args: None,
            parents: None,
            body: None,
            has_broken_header: false,
        };
        for child in node.children() {
            match child.kind() {
                Kind::TemplateArgs => record.template_args = Some(child),
                Kind::Parents => record.parents = Some(child),
                Kind::Body | Kind::Block => record.body = Some(child),
                Kind::Skipped => record.has_broken_header = true,
                _ => record.name = Some(child),
            }
            record.has_broken_header |= record.body.is_none() && child.is_broken();
        }
        record.has_broken_header |= match record.body {
            Some(body) => body.first_kind() != Kind::LBrace,
            None => node.token_kind(node.tokens().end - 1) != Kind::Semicolon,
        };
        record
    }

    /// Whether a syntax error came before the parents, among the template arguments.
    pub fn hides_arguments(&self) -> bool {
        self.has_broken_header && self.parents.is_none()
    }

    /// Whether a syntax error in the body may have hidden some of it.
    pub fn has_broken_body(&self) -> bool {
        self.body.is_some_and(Node::has_errors)
    }
}

/// Whatever introduces or sets a name: a field, a template argument, a `let` binding, or a
/// `defvar`, `deftype`, `defset` or `foreach` statement.
#[derive(Clone, Copy, Default)]
pub struct Declaration<'a> {
    /// The `Type` node.
    pub ty: Option<Node<'a>>,
    /// The `Name` node.
    pub name: Option<Node<'a>>,
    /// The bits that a binding sets, or the numbers that a loop runs over: a `RangeList` or `Range`.
    pub ranges: Option<Node<'a>>,
    /// What follows the `=`.
    pub value: Option<Node<'a>>,
    /// The statements of a `defset` or `foreach`.
    pub block: Option<Node<'a>>,
}

impl<'a> Declaration<'a> {
    /// Views any of those nodes.
    pub fn new(node: Node<'a>) -> Self {
        let mut declaration = Declaration::default();
        for child in node.children() {
            match child.kind() {
                Kind::Type => declaration.ty = Some(child),
                Kind::Name => declaration.name = Some(child),
                Kind::RangeList | Kind::Range => declaration.ranges = Some(child),
                Kind::Block => declaration.block = Some(child),
                Kind::Skipped => {}
                _ => declaration.value = Some(child),
            }
        }
        declaration
    }
}

/// `Name<arguments>`
#[derive(Clone, Copy)]
pub struct ClassRef<'a> {
    /// The `Name` node.
    pub name: Option<Node<'a>>,
    /// The `Args` node, which holds values and `NamedArg` [`Pair`]s.
    pub args: Option<Node<'a>>,
}

impl<'a> ClassRef<'a> {
    /// Views a `ClassRef` node.
    pub fn new(node: Node<'a>) -> Self {
        let mut children = node.children();
        ClassRef { name: children.next(), args: children.next() }
    }
}

/// The two values of a `NamedArg`, an `Arm`, a `Range` or an `Assert`.
#[derive(Clone, Copy)]
pub struct Pair<'a>(pub Node<'a>, pub Node<'a>);

impl<'a> Pair<'a> {
    /// Views one of those nodes. A value that is absent has a `Missing` node.
    pub fn new(node: Node<'a>) -> Self {
        let mut values = values(node);
        let first = values.next().unwrap_or(node);
        Pair(first, values.next().unwrap_or(first))
    }

    /// Whether a range is written like `1-5`, so that its end has taken the hyphen as a sign.
    pub fn is_fused(self) -> bool {
        self.0.tokens().end == self.1.tokens().start
    }
}

/// `!name<Type>(operands)`
#[derive(Clone)]
pub struct Operator<'a> {
    /// The name, less its `!`.
    pub name: &'a str,
    /// The `Type` node.
    pub ty: Option<Node<'a>>,
    /// Values and `Arm`s.
    pub operands: Children<'a>,
}

impl<'a> Operator<'a> {
    /// Views an `Operator` node.
    pub fn new(node: Node<'a>) -> Self {
        let mut operands = node.children();
        let ty = operands.clone().next().filter(|first| first.kind() == Kind::Type);
        if ty.is_some() {
            operands.next();
        }
        Operator { name: &node.first_text()[1..], ty, operands }
    }
}

/// The operator or an argument of a dag.
#[derive(Clone, Copy)]
pub struct DagArg<'a> {
    /// Absent in a bare `$name`.
    pub value: Option<Node<'a>>,
    /// The name, less its `$`.
    pub name: Option<&'a str>,
}

impl<'a> DagArg<'a> {
    /// Views a child of a `DagExpr` node.
    pub fn new(node: Node<'a>) -> Self {
        if node.kind() != Kind::NamedDagArg {
            return DagArg { value: Some(node), name: None };
        }
        let last = node.tokens().end - 1;
        let name = (node.token_kind(last) == Kind::VarName).then(|| &node.token_text(last)[1..]);
        DagArg { value: node.children().next(), name }
    }
}
