//! The kinds of tokens and nodes.

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident $($spelling:literal)?,)*) => {
        /// What a token or a node is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum SyntaxKind { $($(#[$doc])* $name,)* }

        impl SyntaxKind {
            pub(crate) const ALL: &[SyntaxKind] = &[$(SyntaxKind::$name,)*];

            /// The text of a keyword or punctuation mark.
            pub fn spelling(self) -> Option<&'static str> {
                match self {
                    $($(SyntaxKind::$name => Some($spelling),)?)*
                    _ => None,
                }
            }

            #[inline]
            pub(crate) fn from_spelling(text: &str) -> Option<SyntaxKind> {
                match text {
                    $($($spelling => Some(SyntaxKind::$name),)?)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    Whitespace,
    Comment,
    /// `#ifdef X` and the like.
    Directive,
    /// Text that a conditional turns off.
    Inactive,
    Eof,
    /// Text that is no token.
    Invalid,

    Ident,
    /// `$name`
    VarName,
    /// `!name`
    Bang,
    Integer,
    Quoted,
    /// `[{ ... }]`
    CodeBlock,

    Minus "-", Plus "+", LBracket "[", RBracket "]", LBrace "{", RBrace "}", LParen "(", RParen ")",
    Less "<", Greater ">", Colon ":", Semicolon ";", Comma ",", Dot ".", Ellipsis "...",
    Equals "=", Question "?", Hash "#",

    AssertKw "assert", BitKw "bit", BitsKw "bits", ClassKw "class", CodeKw "code", DagKw "dag",
    DefKw "def", DefmKw "defm", DefsetKw "defset", DeftypeKw "deftype", DefvarKw "defvar",
    DumpKw "dump", ElseKw "else", FalseKw "false", FieldKw "field", ForeachKw "foreach", IfKw "if",
    InKw "in", IncludeKw "include", IntKw "int", LetKw "let", ListKw "list",
    MulticlassKw "multiclass", StringKw "string", ThenKw "then", TrueKw "true",

    Root,
    /// Tokens that the parser passed over after an error.
    Skipped,
    /// A declared name, or the name of a class or field where no other value may stand.
    Name,
    Type,

    Assert, Class, Def, Defm, Defset, Deftype, Defvar, Dump, Foreach, If, Let, Multiclass,
    /// The statements that another governs, with or without braces.
    Block,
    TemplateArgs,
    TemplateArg,
    Parents,
    /// `Name<arguments>`, as a parent or as a value.
    ClassRef,
    Args,
    NamedArg,
    Body,
    Field,
    /// `name = value` after `let`.
    Binding,

    /// The place of a value that is absent.
    Missing,
    Literal,
    NameRef,
    BitsExpr,
    ListExpr,
    DagExpr,
    /// `value:$name` or `$name`
    NamedDagArg,
    Operator,
    /// `condition : value` in an operator.
    Arm,
    Paste,
    /// A value followed by bit ranges, slices and field names.
    Suffixed,
    RangeList,
    Slice,
    Range,
}

impl SyntaxKind {
    /// Whether the parser never sees this token.
    pub fn is_trivia(self) -> bool {
        self < SyntaxKind::Eof
    }

    /// Whether this token is a reserved word.
    pub fn is_keyword(self) -> bool {
        (SyntaxKind::AssertKw..=SyntaxKind::TrueKw).contains(&self)
    }

    /// Whether this node is a value.
    pub fn is_value(self) -> bool {
        (SyntaxKind::Missing..=SyntaxKind::Suffixed).contains(&self) || self == SyntaxKind::ClassRef
    }

    /// Older releases allow `dump` and `deftype` as names, so the parser does too.
    pub(crate) fn is_name(self) -> bool {
        matches!(self, SyntaxKind::Ident | SyntaxKind::DumpKw | SyntaxKind::DeftypeKw)
    }

    pub(crate) fn starts_statement(self) -> bool {
        use SyntaxKind::*;
        self.starts_outer_statement() || matches!(self, AssertKw | DefvarKw | DumpKw | LetKw)
    }

    /// Whether this token starts a statement that no record body can hold.
    pub(crate) fn starts_outer_statement(self) -> bool {
        use SyntaxKind::*;
        matches!(
            self,
            ClassKw | DefKw | DefmKw | DefsetKw | DeftypeKw | ForeachKw | IfKw | MulticlassKw
        )
    }

    pub(crate) fn starts_builtin_type(self) -> bool {
        use SyntaxKind::*;
        matches!(self, BitKw | BitsKw | CodeKw | DagKw | IntKw | ListKw | StringKw)
    }
}
