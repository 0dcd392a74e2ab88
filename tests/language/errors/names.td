// Names that are unknown, or declared twice.

class Base<int n = 0> { int value = n; }
def base : Base;
multiclass Multi { def _m : Base; }
defvar variable = 1;
deftype Alias = int;

def unknownClass : Bass; // error:

def unknownVariable { int v = varaible; } // error:

def unknownField { int v = base.valeu; } // error:

def unknownLet : Base { let valeu = 1; } // error:

let valeu = 1 in def unknownOuterLet : Base; // error:

def unknownType { Bass b; } // error:

def unknownInstance { int v = Bass<1>.value; } // error:

defm unknownMulticlass : Mutli; // error:

defm classAsMulticlass : Base; // error:

def multiclassAsClass : Multi; // error:

def recordAsClass : base; // error:

def classAsValue { Base b = Base; } // error:

multiclass UnknownParent : Mutli { def _a; } // error:

def usedTooEarly { Base b = definedLater; } // error:

def definedLater : Base;

def fieldTooEarly { int a = b; int b = 1; } // error:

def argumentOfParent : Base<1> { int v = n; } // error:

def nameOutsideClass { string s = NAME; } // error:

foreach i = [1] in { defvar inLoop = i; }
def afterLoop { int v = inLoop; } // error:

def afterOperator { list<int> l = !foreach(x, [1], x); int v = x; } // error:

def base; // error:

class Base { int other; } // error:

multiclass Multi { def _other; } // error:

defvar variable = 2; // error:

defvar base = 2; // error:

deftype Alias = string; // error:

deftype Base = int; // error:

class Alias; // error:

defset list<Base> variable = {} // error:

class TwoArguments<int a, int a> { int v = a; } // error:

def twoLocals { defvar a = 1; defvar a = 2; } // error:

def localAndField { int a = 1; defvar a = 2; } // error:

class ReservedField { string NAME; } // error:

class ReservedArgument<string NAME>; // error:

foreach i = [1, 2] in def sameEachRound; // error:

defm once : Multi;
defm once : Multi; // error:

def iteratorIsField { int x = 1; list<int> l = !foreach(x, [1], x); } // error:

def iteratorTwice { list<list<int>> l = !foreach(x, [[1]], !foreach(x, x, x)); } // error:

def accumulatorIsField { int a = 0; int v = !foldl(0, [1], a, x, x); } // error:

def missingRecord { Base b = !cast<Base>("nobody"); } // error:

include "includes/missing.inc" // error:
