// Mistakes of form. The parser finds its way again after each.

class A<int n = 0> { bits<4> v = n; }
multiclass M { def _m; }

def noSemicolon { int a = 1 } // error: expected `;`

def noValue { int a = ; } // error: expected a value

def noFieldName { int = 1; } // error: expected a name

def keywordAsField { int class; } // error: expected a name

def noLetValue : A { let v; } // error: expected `=`

def noParent : ; // error: expected the name of a class

def trailingParentComma : A, ; // error: expected the name of a class

def trailingArgumentComma : A<1,>; // error: expected a value

def unclosedArguments : A<1; // error: expected `,` or `>`

def unclosedList { list<int> l = [1, 2; } // error: expected `,` or `]`

def unclosedDag { dag d = (? 1; } // error: expected `,` or `)`

def emptyDag { dag d = (); } // error: expected a dag operator

def commaAfterOperator { dag d = (?, 1); } // error: expected a value

def dagNameWithoutDollar { dag d = (? 1:a); } // error: expected a `$name`

def trailingDagComma { dag d = (? 1,); } // error: expected a value

def trailingBitsComma { bits<1> b = {1,}; } // error: expected a value

def trailingOperandComma { int a = !add(1, 2,); } // error: expected a value

def emptySlice { list<int> l = [1][]; } // error: expected a value

def noWidth { bits b; } // error: expected `<`

def namedWidth { bits<n> b; } // error: expected the number of bits

def noElementType { list l; } // error: expected `<`

def condWithoutColon { int a = !cond(1, 2); } // error: expected `condition 

def semicolonAfterBody {}; // error: a body in braces takes no `;` after it

class EmptyArguments<>; // error: expected a type

class { int a; } // error: expected the class's name

multiclass Hollow {} // error: a multiclass needs at least one statement in its braces

multiclass NoBody; // error: a multiclass needs a body or a parent

multiclass HoldsClass { class Inner; def _a; } // error: `class` is not allowed inside a multiclass

multiclass HoldsDefset { defset list<A> s = {} def _a; } // error: `defset` is not allowed inside a multiclass

foreach i = [1] in class InLoop; // error: `class` is not allowed inside `foreach` or `if`

foreach i = [1] in multiclass InLoop { def _a; } // error: `multiclass` is not allowed inside `foreach` or `if`

if 1 then class InArm; // error: `class` is not allowed inside `foreach` or `if`

defm noParents; // error: expected `:` and a multiclass

defm withBody : M { } // error: expected `;`

let v = 1 def noIn : A; // error: expected `in`

let v{0} = 1 in def braceRange : A; // error: a bit range in braces after an outer `let` needs LLVM 23

foreach i [1] in def noEquals; // error: expected `=`

if 1 def noThen; // error: expected `then`

else def noIf; // error: expected a statement

defvar noInitializer; // error: expected `=`

assert 1; // error: expected `,`

int fieldOutsideBody = 1; // error: expected a statement

def beforeBrace;
} // error: expected a statement

def beforeSemicolon;
; // error: expected a statement

include notAString // error: expected a path in quotes after `include`
