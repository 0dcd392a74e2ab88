// Mistakes of form. The parser finds its way again after each.

class A<int n = 0> { int v = n; }
multiclass M { def _m; }

def noSemicolon { int a = 1 } // error:

def noValue { int a = ; } // error:

def noFieldName { int = 1; } // error:

def keywordAsField { int class; } // error:

def noLetValue : A { let v; } // error:

def noParent : ; // error:

def trailingParentComma : A, ; // error:

def trailingArgumentComma : A<1,>; // error:

def unclosedArguments : A<1; // error:

def unclosedList { list<int> l = [1, 2; } // error:

def unclosedDag { dag d = (? 1; } // error:

def emptyDag { dag d = (); } // error:

def commaAfterOperator { dag d = (?, 1); } // error:

def dagNameWithoutDollar { dag d = (? 1:a); } // error:

def trailingDagComma { dag d = (? 1,); } // error:

def trailingBitsComma { bits<1> b = {1,}; } // error:

def trailingOperandComma { int a = !add(1, 2,); } // error:

def emptySlice { list<int> l = [1][]; } // error:

def noWidth { bits b; } // error:

def namedWidth { bits<n> b; } // error:

def noElementType { list l; } // error:

def condWithoutColon { int a = !cond(1, 2); } // error:

def semicolonAfterBody {}; // error:

class EmptyArguments<>; // error:

class { int a; } // error:

multiclass Hollow {} // error:

multiclass NoBody; // error:

multiclass HoldsClass { class Inner; def _a; } // error:

multiclass HoldsDefset { defset list<A> s = {} def _a; } // error:

foreach i = [1] in class InLoop; // error:

foreach i = [1] in multiclass InLoop { def _a; } // error:

if 1 then class InArm; // error:

defm noParents; // error:

defm withBody : M { } // error:

let v = 1 def noIn : A; // error:

let v{0} = 1 in def braceRange : A; // error:

foreach i [1] in def noEquals; // error:

if 1 def noThen; // error:

else def noIf; // error:

defvar noInitializer; // error:

assert 1; // error:

def statementInBody { def inner; } // error:

int fieldOutsideBody = 1; // error:

} // error:

; // error:

include notAString // error:
