//! The operators and keywords, as users should read of them.

/// An operator or a keyword.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// How it is written: `!cast<Type>(value) -> Type`. An operand that may be left out ends in
    /// `?`, and `...` stands for more of the same.
    pub signature: &'static str,
    /// What it does, in Markdown.
    pub description: &'static str,
}

/// The operator (with its `!`) or keyword that is spelt so.
pub fn find(name: &str) -> Option<&'static Builtin> {
    OPERATORS.iter().chain(KEYWORDS).find(|builtin| builtin.name() == name)
}

impl Builtin {
    /// `!add` or `class`.
    pub fn name(&self) -> &'static str {
        self.signature.split(['(', '<', ' ']).next().unwrap_or_default()
    }

    /// Whether an operator needs a type in angle brackets.
    pub fn needs_type(&self) -> bool {
        self.signature.contains("<Type>(")
    }

    /// An operator's operands, as they stand in its signature.
    pub fn operands(&self) -> impl Iterator<Item = &'static str> + use<> {
        let operands = self.signature.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
        operands.into_iter().flat_map(|(operands, _)| operands.split(", "))
    }

    /// The type of an operator's result. `T` and `U` depend on the operands.
    pub fn result(&self) -> Option<&'static str> {
        self.signature.split_once(" -> ").map(|(_, result)| result)
    }
}

macro_rules! builtins {
    ($($signature:literal $description:literal,)*) => {
        &[$(Builtin { signature: $signature, description: $description },)*]
    };
}

pub const OPERATORS: &[Builtin] = builtins! {
    "!add(a, b, ...) -> int" "The sum.",
    "!and(a, b, ...) -> int" "The bits that are set in every operand.",
    "!cast<Type>(value) -> Type"
        "Converts a value. A string becomes the record of that name, and a record its name.",
    "!con(a, b, ...) -> dag" "One dag with the arguments of all. Their operators must agree.",
    "!cond(test : value, ...) -> T" "The value after the first test that holds. One must hold.",
    "!dag(operator, arguments, names) -> dag"
        "Builds a dag from a list of arguments and a list of their names. One list may be `?`.",
    "!div(dividend, divisor) -> int" "The signed quotient, rounded towards zero.",
    "!empty(sequence) -> int" "1 if a string, a list or a dag's arguments have length 0, else 0.",
    "!eq(a, b) -> bit" "Whether two numbers, strings or records are the same.",
    "!exists<Type>(name) -> bit" "Whether a record of this type has been defined under this name.",
    "!filter(item, list, test) -> list<T>" "The items of the list for which the test holds.",
    "!find(string, part, start?) -> int"
        "The first index, from `start` on, at which the string holds `part`; or -1.",
    "!foldl(initial, list, total, item, step) -> T"
        "Starts `total` at `initial`, replaces it with `step` for each item, and gives the last.",
    "!foreach(item, sequence, value) -> list<U>"
        "The value for each item of a list. On a dag, it maps the parts and gives a dag.",
    "!ge(a, b) -> bit" "Whether `a` is at least `b`, as numbers or as strings.",
    "!getdagarg<Type>(dag, key) -> Type"
        "The argument with this index or name; `?` if it is of another type.",
    "!getdagname(dag, index) -> string" "The name of an argument, without its `$`; or `?`.",
    "!getdagop<Type?>(dag) -> Type" "The operator of a dag, as a record of the type if one is given.",
    "!getdagopname(dag) -> string" "The name on a dag's operator, without its `$`; or `?`.",
    "!gt(a, b) -> bit" "Whether `a` is above `b`, as numbers or as strings.",
    "!head(list) -> T" "The first item. The list must have one.",
    "!if(test, then, else) -> T" "`then` if the test is not 0, and otherwise `else`.",
    "!initialized(value) -> int" "0 if the value is `?`, else 1.",
    "!instances<Type>(regex?) -> list<Type>"
        "The records of a class, or those whose names match a POSIX extended expression.",
    "!interleave(list, separator) -> string" "Joins strings or numbers, with a separator between.",
    "!isa<Type>(value) -> bit" "Whether the value is of this type, or of a class derived from it.",
    "!le(a, b) -> bit" "Whether `a` is at most `b`, as numbers or as strings.",
    "!listconcat(a, b, ...) -> list<T>" "One list with the items of all, in order.",
    "!listflatten(lists) -> list<T>" "Joins a list of lists into one. A flat list stays as it is.",
    "!listremove(list, unwanted) -> list<T>" "The list without the items that are in `unwanted`.",
    "!listsplat(value, count) -> list<T>" "A list that holds the value `count` times.",
    "!logtwo(number) -> int" "The index of the highest set bit. The number must be above 0.",
    "!lt(a, b) -> bit" "Whether `a` is below `b`, as numbers or as strings.",
    "!match(string, regex) -> bit" "Whether a POSIX extended expression matches within the string.",
    "!mul(a, b, ...) -> int" "The product.",
    "!ne(a, b) -> bit" "Whether two numbers, strings or records differ.",
    "!not(test) -> int" "1 for 0, and 0 for any other number.",
    "!or(a, b, ...) -> int" "The bits that are set in any operand.",
    "!range(start, end?, step?) -> list<int>"
        "The numbers from `start` up to, but without, `end`. `!range(n)` counts from 0 to below \
         `n`, and `!range(list)` gives a list's indices.",
    "!repr(value) -> string" "Any value as text, for `dump` and `assert`. A record shows its fields.",
    "!setdagarg(dag, key, value) -> dag" "The dag with a new argument at this index or name.",
    "!setdagname(dag, key, name) -> dag"
        "The dag with a new name on the argument at this index or name.",
    "!setdagop(dag, operator) -> dag" "The same arguments under another operator.",
    "!setdagopname(dag, name) -> dag" "The dag with a new name on its operator.",
    "!shl(number, count) -> int" "Shifts left.",
    "!size(sequence) -> int" "The length of a string or a list, or how many arguments a dag has.",
    "!sort(item, list, key) -> list<T>" "The items, in rising order of their keys.",
    "!sra(number, count) -> int" "Shifts right, and keeps the sign.",
    "!srl(number, count) -> int" "Shifts right, and fills with zeros.",
    "!strconcat(a, b, ...) -> string" "Joins strings.",
    "!sub(a, b) -> int" "`a` minus `b`.",
    "!subst(old, new, value) -> T"
        "Replaces each `old` in a string. On a record, gives `new` if the record is `old`.",
    "!substr(string, start, length?) -> string"
        "The part from index `start`: `length` characters, or all that remain.",
    "!switch(key, case : value, ..., default) -> T"
        "The value after the first case that equals the key, or else the default.",
    "!tail(list) -> list<T>" "All items but the first. The list must have one.",
    "!tolower(string) -> string" "The string with its ASCII letters in lower case.",
    "!toupper(string) -> string" "The string with its ASCII letters in upper case.",
    "!xor(a, b, ...) -> int" "The bits that are set in an odd number of operands.",
};

pub const KEYWORDS: &[Builtin] = builtins! {
    "assert test, message;"
        "Fails with the message if the test is 0. In a class, it is checked for each finished record.",
    "bit" "The type of 0 and 1.",
    "bits<width>" "The type of a fixed number of bits, which can be read and set one by one.",
    "class Name<arguments> : Parents { fields }"
        "A template for records, and their type. What derives from it gets its fields.",
    "code" "Another name for `string`, for text that is written as `[{ ... }]`.",
    "dag" "The type of `(operator argument:$name, ...)`, whose arguments may be dags in turn.",
    "def Name : Classes { fields }"
        "Makes a record. In a multiclass, the defm's name goes before this one, unless it uses `NAME`.",
    "defm Name : Multiclasses, Classes;"
        "Makes the records of the multiclasses, and adds the classes to each.",
    "defset list<Class> Name = { statements }"
        "Collects the records that the statements make, as a global list.",
    "deftype Name = Type;" "Gives another name to a type that is not a class.",
    "defvar name = value;" "Names a value for the rest of the scope. It cannot be set again.",
    "dump message;" "Prints a note. In a class, it does so for each finished record.",
    "else statements" "What an `if` runs when its test is 0.",
    "false" "The number 0.",
    "field Type Name = value;" "Declares a field whose value may stay unresolved, as in an encoding.",
    "foreach name = list in statements" "Runs the statements for each item of a list or a range.",
    "if test then statements else statements"
        "Runs the first statements if the test is not 0, and otherwise those after `else`, if any.",
    "in statements" "The statements that a `let` or a `foreach` applies to.",
    "include \"path\"" "Reads a file as if its text stood here.",
    "int" "The type of signed 64-bit numbers.",
    "let Field = value"
        "Sets a field that is already declared: in this body, or in each record after `in`.",
    "list<Type>" "The type of any number of values of one type.",
    "multiclass Name<arguments> : Multiclasses { statements }"
        "A template for a group of records, which each `defm` makes anew.",
    "string" "The type of text.",
    "then statements" "What an `if` runs when its test is not 0.",
    "true" "The number 1.",
};

#[cfg(test)]
mod tests {
    use tablegen_syntax::Source;

    use super::*;

    #[test]
    fn a_signature_comes_apart() {
        let builtin = find("!getdagarg").unwrap();
        assert_eq!(builtin.operands().collect::<Vec<_>>(), ["dag", "key"]);
        assert_eq!((builtin.needs_type(), builtin.result()), (true, Some("Type")));
        assert!(!find("!getdagop").unwrap().needs_type());
    }

    #[test]
    fn each_keyword_is_one_to_the_lexer() {
        for builtin in KEYWORDS {
            let token = Source::new(builtin.name().into()).tree(&[]).first_token().unwrap();
            assert!(token.kind().is_keyword(), "{builtin:?}");
        }
    }
}
