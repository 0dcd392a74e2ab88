//! What the evaluator resolved each name to.

use crate::store::{RecordId, Site, Str, Trace, Value};

/// The meaning of a name. Ask [`Records`](crate::Records) what it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) Target);

/// What sort of thing a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolKind {
    /// A class.
    Class,
    /// A multiclass.
    Multiclass,
    /// A `deftype`.
    TypeAlias,
    /// A def, by its finished name.
    Record,
    /// The name of a def or defm as written, or its keyword if it has none.
    Statement,
    /// A global `defvar` or a `defset`.
    GlobalVariable,
    /// A local `defvar`, or the variable of a loop or an operator.
    LocalVariable,
    /// A template argument.
    Argument,
    /// `NAME`. Its definition is the class or multiclass.
    Name,
    /// A field.
    Field,
}

/// What a name does where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It is read, inherited or expanded.
    Use,
    /// It is declared, perhaps not for the first time.
    Declaration,
    /// It is the field of a `let`.
    Assignment,
}

/// Whatever another statement defines is kept by name, and looked up when asked for, so that a
/// cached statement never points at an old version of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Class(Str),
    Multiclass(Str),
    Alias(Str),
    /// A def, or a global `defvar` or `defset`.
    Global(Str),
    Argument(Site),
    Name(Site),
    Local(Site),
    /// The name of a def or defm, which may make any number of records.
    Statement(Site),
    /// A field that the def itself declares there.
    OwnField(Site),
    ClassField(Str, Str),
    RecordField(RecordId, Str),
    DraftField(Trace, Str),
    /// No name: the value of an expression, or of the variable that is declared here.
    Value(Value),
}

/// A name, where it is used or declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reference {
    pub(crate) site: Site,
    pub(crate) target: Target,
    pub(crate) role: Role,
}
