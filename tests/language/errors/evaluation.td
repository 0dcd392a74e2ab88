// Well-typed values that cannot be computed.

class R { int value = 0; }
class Other;
def r : R;
def other : Other;

def divideByZero { int v = !div(1, 0); } // error:

def divideOverflows { int v = !div(-9223372036854775808, -1); } // error:

def logOfZero { int v = !logtwo(0); } // error:

def logOfNegative { int v = !logtwo(-1); } // error:

def shiftTooFar { int v = !shl(1, 64); } // error:

def shiftBackwards { int v = !sra(1, -1); } // error:

def splatNegative { list<int> v = !listsplat(1, -1); } // error:

def rangeStepZero { list<int> v = !range(0, 1, 0); } // error:

def substrPastEnd { string v = !substr("ab", 3); } // error:

def substrNegativeLength { string v = !substr("ab", 0, -1); } // error:

def findPastEnd { int v = !find("ab", "a", 3); } // error:

def noArmHolds { int v = !cond(0: 1, false: 2); } // error:

def castWrongClass { R v = !cast<R>("other"); } // error:

def castRecordAcross { R v = !cast<R>(other); } // error:

def castStringToInt { int v = !cast<int>("1"); } // error:

def castListToString { string v = !cast<string>([1]); } // error:

def castTooLarge { bits<2> v = !cast<bits<2>>(4); } // error:

def conOperatorsDiffer { dag v = !con((r), (other)); } // error:

def dagLengthsDiffer { dag v = !dag(r, [1, 2], ["a"]); } // error:

def opWrongClass { R v = !getdagop<R>((other)); } // error:

def argumentPastEnd { int v = !getdagarg<int>((r 1), 1); } // error:

def argumentNegative { int v = !getdagarg<int>((r 1), -1); } // error:

def argumentUnknown { int v = !getdagarg<int>((r 1:$a), "b"); } // error:

def namePastEnd { string v = !getdagname((r 1), 1); } // error:

def setArgumentUnknown { dag v = !setdagarg((r 1), "a", 2); } // error:

def setNamePastEnd { dag v = !setdagname((r 1), 1, "a"); } // error:

def unclosedGroup { bit v = !match("a", "(a"); } // error:

def emptyPattern { bit v = !match("a", ""); } // error:

def emptyChoice { bit v = !match("a", "a|"); } // error:

def lazyRepeat { bit v = !match("a", "a*?"); } // error:

def flagGroup { bit v = !match("a", "(?i)a"); } // error:

def backwardsRange { list<R> v = !instances<R>("[z-a]"); } // error:

def readsUnset { int a; int b = a; } // error:

def addsToUnset { int a; int b = !add(a, 1); } // error:

def readsItself : R { let value = value; } // error:

def cycle { int a = 0; int b = a; let a = b; } // error:

def substOnInt { int v = !subst(1, 2, 1); } // error:

def interleaveUnset { string v = !interleave(["a", ?], ","); } // error:

def readsOpenBits { bits<2> open; int v = open; } // error:

class Narrows<int n> { bits<2> v = n; }
def narrowed : Narrows<4>; // error:

class ToBit<int n> { bit v = n; }
def notABit : ToBit<2>; // error:

class Divides<int n> { int v = !div(1, n); }
def divided : Divides<0>; // error:

class Heads<list<int> l> { int v = l[0]; }
def headless : Heads<[]>; // error:

class DeadArm<int n> { int v = !cond(!eq(n, 0): 0, true: !div(1, n)); }
def condEvaluatesEveryArm : DeadArm<0>; // error:

def writtenDeadArm { int v = !if(1, 0, !div(1, 0)); } // error:

class Finds<string s> { R v = !cast<R>(s); }
def findsNothing : Finds<"nobody">; // error:

multiclass Late<int n> { def _d { int v = !div(1, n); } }
defm late : Late<0>; // error:

multiclass UnsetName<string s> { def s; }
defm unsetName : UnsetName<?>; // error:

multiclass UnsetList<list<int> l> { foreach i = l in def _ # i; }
defm unsetList : UnsetList<?>; // error:
