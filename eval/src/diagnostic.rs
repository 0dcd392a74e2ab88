//! Errors, warnings and dumps, as users of the crate see them.

use crate::Location;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// `llvm-tblgen` would fail.
    Error,
    /// The records are sound all the same.
    Warning,
    /// The output of `dump`.
    Note,
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident $name:literal $severity:ident,)*) => {
        /// The kind of a diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($(#[$doc])* $variant,)* }

        impl Code {
            /// The stable name that users see.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            pub(crate) fn severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    /// The text is not TableGen.
    Syntax "syntax" Error,
    /// A file starts with a byte-order mark.
    ByteOrderMark "byte-order-mark" Error,
    /// An included file was not found.
    MissingInclude "missing-include" Error,
    /// A statement stands where it is not allowed.
    Misplaced "misplaced" Error,
    /// A class, multiclass, record, variable, field, argument or operator is not defined.
    UnknownName "unknown-name" Error,
    /// Something is defined, given or inherited twice.
    Duplicate "duplicate" Error,
    /// A value has the wrong type.
    TypeMismatch "type-mismatch" Error,
    /// There are too many or too few arguments.
    Arguments "arguments" Error,
    /// An operation has no result for its operands, as in a division by zero.
    InvalidOperation "invalid-operation" Error,
    /// A value is still not known when its record is finished.
    Unresolved "unresolved" Error,
    /// An `assert` failed.
    Assert "assert" Error,
    /// The input is past a stated limit.
    Limit "limit" Error,
    /// The project's LLVM release lacks a construct.
    Release "release" Error,
    /// A construct works only in old LLVM releases.
    Removed "removed" Warning,
    /// A template argument is never used.
    UnusedTemplateArgument "unused-template-argument" Warning,
    /// A macro is defined twice.
    RedefinedMacro "redefined-macro" Warning,
    /// A file ends in `#endif` with no newline.
    EndifAtEof "endif-at-eof" Warning,
    /// The output of a `dump`.
    Dump "dump" Note,
}

/// One mistake, warning or dump.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub location: Location,
    /// The other places involved, such as the chain of defs and defms.
    pub notes: Vec<Note>,
    /// What to do about it.
    pub help: Option<String>,
    /// What an editor needs to mend it.
    pub fix: Option<Fix>,
}

/// The facts behind a quick fix.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fix {
    /// The name at the diagnostic's location is likely a slip for this one.
    Spelling(String),
    /// The class or multiclass at its location needs these arguments, by name.
    Arguments(Vec<String>),
}

impl Diagnostic {
    /// A diagnostic with its code's usual severity, and no notes.
    pub fn new(code: Code, message: String, location: Location) -> Diagnostic {
        let severity = code.severity();
        Diagnostic { code, severity, message, location, notes: Vec::new(), help: None, fix: None }
    }
}

/// Another place that has a part in a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// Where.
    pub location: Location,
    /// Its part.
    pub message: String,
    /// Whether this is the user's def or defm that a failure in a class comes from. An editor
    /// marks this place too.
    pub is_cause: bool,
}

impl Note {
    pub(crate) fn new(location: Location, message: impl Into<String>) -> Note {
        Note { location, message: message.into(), is_cause: false }
    }
}
