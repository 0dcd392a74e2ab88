//! What the evaluator resolved each name to.

use crate::store::{RecordId, Site, Str, Trace};

/// The meaning of a name. Ask [`Records`](crate::Records) what it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) Target);

/// Whatever another statement defines is kept by name, and looked up when asked for, so that a
/// cached statement never points at an old version of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Class(Str),
    Multiclass(Str),
    Alias(Str),
    /// A def, or a global `defvar` or `defset`.
    Global(Str),
    /// A template argument, a local variable, or a field of the def that declares it.
    Declared(Site),
    /// The name of a def or defm, which may make any number of records.
    Statement(Site),
    ClassField(Str, Str),
    RecordField(RecordId, Str),
    DraftField(Trace, Str),
}

/// A name, where it is used or declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reference {
    pub(crate) site: Site,
    pub(crate) target: Target,
}
