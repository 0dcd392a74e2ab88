//! The operators.

macro_rules! operators {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(clippy::enum_variant_names, reason = "TableGen names them so")]
        pub(crate) enum Op {
            $($variant,)*
            /// `list[index]`
            Element,
            /// `list[indices]`
            Slice,
            /// `first...last` in a slice
            Through,
        }

        impl Op {
            pub(crate) const NAMES: &[&str] = &[$($name,)*];

            pub(crate) fn from_name(name: &str) -> Option<Op> {
                match name {
                    $($name => Some(Op::$variant),)*
                    _ => None,
                }
            }

            /// What follows the `!`. The operators that are written otherwise have no name.
            pub(crate) fn name(self) -> &'static str {
                Op::NAMES.get(self as usize).copied().unwrap_or_default()
            }
        }
    };
}

operators! {
    Add "add", And "and", Cast "cast", Con "con", Cond "cond", Dag "dag", Div "div", Empty "empty",
    Eq "eq", Exists "exists", Filter "filter", Find "find", Foldl "foldl", Foreach "foreach",
    Ge "ge", GetDagArg "getdagarg", GetDagName "getdagname", GetDagOp "getdagop",
    GetDagOpName "getdagopname", Gt "gt", Head "head", If "if", Initialized "initialized",
    Instances "instances", Interleave "interleave", IsA "isa", Le "le", ListConcat "listconcat",
    ListFlatten "listflatten", ListRemove "listremove", ListSplat "listsplat", LogTwo "logtwo",
    Lt "lt", Match "match", Mul "mul", Ne "ne", Not "not", Or "or", Range "range", Repr "repr",
    SetDagArg "setdagarg", SetDagName "setdagname", SetDagOp "setdagop",
    SetDagOpName "setdagopname", Shl "shl", Size "size", Sort "sort", Sra "sra", Srl "srl",
    StrConcat "strconcat", Sub "sub", Subst "subst", Substr "substr", Switch "switch", Tail "tail",
    ToLower "tolower", ToUpper "toupper", Xor "xor",
}

impl Op {
    /// Whether its first operand names a variable that its last operand sees.
    pub(crate) fn binds(self) -> bool {
        matches!(self, Op::Foreach | Op::Filter | Op::Sort)
    }

    /// The first LLVM release that has it, for those that are newer than 17.
    pub(crate) fn since(self) -> Option<u32> {
        match self {
            Op::Repr => Some(18),
            Op::Initialized | Op::ListFlatten => Some(20),
            Op::Instances | Op::Match => Some(21),
            Op::GetDagOpName | Op::SetDagOpName => Some(22),
            Op::Sort | Op::Switch => Some(23),
            _ => None,
        }
    }
}
