// Names that are unknown, or declared twice.

class Base<int n = 0> { int value = n; }
def base : Base; // related: first defined
multiclass Multi { def _m : Base; }
defvar variable = 1;
deftype Alias = int;

def unknownClass : Bass; // error: there is no class `Bass`

def unknownVariable { int v = varaible; } // error: `varaible` is not defined

def unknownField { int v = base.valeu; } // error: `base` has no field `valeu`

def unknownLet : Base { let valeu = 1; } // error: `unknownLet` has no field `valeu`

let valeu = 1 in def unknownOuterLet : Base; // error: `unknownOuterLet` has no field `valeu`

def unknownType { Bass b; } // error: there is no class `Bass`

def unknownInstance { int v = Bass<1>.value; } // error: there is no class `Bass`

defm unknownMulticlass : Mutli; // error: there is no multiclass `Mutli`

defm classAsMulticlass : Base; // error: there is no multiclass `Base`

def multiclassAsClass : Multi; // error: there is no class `Multi`

def recordAsClass : base; // error: there is no class `base`

def classAsValue { Base b = Base; } // error: `Base` is not defined

multiclass UnknownParent : Mutli { def _a; } // error: there is no multiclass `Mutli`

def usedTooEarly { Base b = definedLater; } // error: `definedLater` is not defined

def definedLater : Base; // related: later

def fieldTooEarly { int a = b; int b = 1; } // error: `b` is not defined

def argumentOfParent : Base<1> { int v = n; } // error: `n` is not defined

def nameOutsideClass { string s = NAME; } // error: `NAME` is not defined

foreach i = [1] in { defvar inLoop = i; }
def afterLoop { int v = inLoop; } // error: `inLoop` is not defined

def afterOperator { list<int> l = !foreach(x, [1], x); int v = x; } // error: `x` is not defined

def base; // error: `base` is already defined

class Base { int other; } // error: `Base` is already defined

multiclass Multi { def _other; } // error: `Multi` is already defined

defvar variable = 2; // error: `variable` is already defined

defvar base = 2; // error: `base` is already defined

deftype Alias = string; // error: `Alias` is already defined

deftype Base = int; // error: `Base` is already defined

class Alias; // error: `Alias` is already defined

defset list<Base> variable = {} // error: `variable` is already defined

class TwoArguments<int a, int a> { int v = a; } // error: `a` is already defined

def twoLocals { defvar a = 1; defvar a = 2; } // error: `a` is already defined

def localAndField { int a = 1; defvar a = 2; } // error: `a` is already defined

class ReservedField { string NAME; } // error: `NAME` is reserved for the name of the record

class ReservedArgument<string NAME> { string s = NAME; } // error: `NAME` is reserved for the name of the record

foreach i = [1, 2] in def sameEachRound; // error: `sameEachRound` is already defined

defm once : Multi;
defm once : Multi; // error: `once_m` is already defined

def iteratorIsField { int x = 1; list<int> l = !foreach(x, [1], x); } // error: `x` is already a field or an operator's variable

def iteratorTwice { list<list<int>> l = !foreach(x, [[1]], !foreach(x, x, x)); } // error: `x` is already a field or an operator's variable

def accumulatorIsField { int a = 0; int v = !foldl(0, [1], a, x, x); } // error: `a` is already a field or an operator's variable

def missingRecord { Base b = !cast<Base>("nobody"); } // error: there is no record `nobody`

include "includes/missing.inc" // error: cannot find the included file `includes/missing.inc`
