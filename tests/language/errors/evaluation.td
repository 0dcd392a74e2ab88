// Well-typed values that cannot be computed.

class R { int value = 0; }
class Other;
def r : R;
def other : Other;

def divideByZero { int v = !div(1, 0); } // error: division by zero

def divideOverflows { int v = !div(-9223372036854775808, -1); } // error: -9223372036854775808 divided by -1 does not fit in 64 bits

def logOfZero { int v = !logtwo(0); } // error: `!logtwo` needs a number above 0

def logOfNegative { int v = !logtwo(-1); } // error: `!logtwo` needs a number above 0

def shiftTooFar { int v = !shl(1, 64); } // error: `!shl` shifts by 64

def shiftBackwards { int v = !sra(1, -1); } // error: `!sra` shifts by -1

def splatNegative { list<int> v = !listsplat(1, -1); } // error: `!listsplat` gets the negative count -1

def rangeStepZero { list<int> v = !range(0, 1, 0); } // error: the step of `!range` is 0

def substrPastEnd { string v = !substr("ab", 3); } // error: `!substr` starts at 3, outside a string of length 2

def substrNegativeLength { string v = !substr("ab", 0, -1); } // error: `!substr` gets the negative length -1

def findPastEnd { int v = !find("ab", "a", 3); } // error: `!find` starts at 3, outside a string of length 2

def noArmHolds { int v = !cond(0: 1, false: 2); } // error: none of the conditions of this `!cond` is true

def castWrongClass { R v = !cast<R>("other"); } // error: `!cast`

def castRecordAcross { R v = !cast<R>(other); } // error: `other` of type `Other` cannot be cast to `R`

def castStringToInt { int v = !cast<int>("1"); } // error: `"1"` of type `string` cannot be cast to `int`

def castListToString { string v = !cast<string>([1]); } // error: `[1]` of type `list<int>` cannot be cast to `string`

def castTooLarge { bits<2> v = !cast<bits<2>>(4); } // error: 4 does not fit in `bits<2>`

def conOperatorsDiffer { dag v = !con((r), (other)); } // error: `!con` joins dags with different operators, `r` and `other`

def dagLengthsDiffer { dag v = !dag(r, [1, 2], ["a"]); } // error: cannot be resolved

def opWrongClass { R v = !getdagop<R>((other)); } // error: `!getdagop`

def argumentPastEnd { int v = !getdagarg<int>((r 1), 1); } // error: `!getdagarg` finds no argument in the dag at index 1

def argumentNegative { int v = !getdagarg<int>((r 1), -1); } // error: `!getdagarg` finds no argument in the dag at index -1

def argumentUnknown { int v = !getdagarg<int>((r 1:$a), "b"); } // error: `!getdagarg` finds no argument in the dag named `b`

def namePastEnd { string v = !getdagname((r 1), 1); } // error: `!getdagname` finds no argument in the dag at index 1

def setArgumentUnknown { dag v = !setdagarg((r 1), "a", 2); } // error: `!setdagarg` finds no argument in the dag named `a`

def setNamePastEnd { dag v = !setdagname((r 1), 1, "a"); } // error: `!setdagname` finds no argument in the dag at index 1

def unclosedGroup { bit v = !match("a", "(a"); } // error: is not a POSIX regular expression

def emptyPattern { bit v = !match("a", ""); } // error: is not a POSIX regular expression

def emptyChoice { bit v = !match("a", "a|"); } // error: is not a POSIX regular expression

def lazyRepeat { bit v = !match("a", "a*?"); } // error: is not a POSIX regular expression

def flagGroup { bit v = !match("a", "(?i)a"); } // error: is not a POSIX regular expression

def backwardsRange { list<R> v = !instances<R>("[z-a]"); } // error: is not a POSIX regular expression

def readsUnset { int a; int b = a; } // error: `a` has no value

def addsToUnset { int a; int b = !add(a, 1); } // error: `a` has no value

def readsItself : R { let value = value; } // error: `value` cannot be set to itself

def cycle { int a = 0; int b = a; let a = b; } // error: cannot be resolved

def substOnInt { int v = !subst(1, 2, 1); } // error: cannot be resolved

def interleaveUnset { string v = !interleave(["a", ?], ","); } // error: cannot be resolved

def readsOpenBits { bits<2> open; int v = open; } // error: `{ ?, ? }` of type `bits<2>` cannot be cast to `int`

class Narrows<int n> { bits<2> v = n; }
def narrowed : Narrows<4>; // error: 4 does not fit in `bits<2>`

class ToBit<int n> { bit v = n; }
def notABit : ToBit<2>; // error: 2 does not fit in `bit`

class Divides<int n> { int v = !div(1, n); }
def divided : Divides<0>; // error: division by zero

class Heads<list<int> l> { int v = l[0]; }
def headless : Heads<[]>; // error: the index 0 is outside a list of length 0

class DeadArm<int n> { int v = !cond(!eq(n, 0): 0, true: !div(1, n)); }
def condEvaluatesEveryArm : DeadArm<0>; // error: division by zero

def writtenDeadArm { int v = !if(1, 0, !div(1, 0)); } // error: division by zero

class Finds<string s> { R v = !cast<R>(s); }
def findsNothing : Finds<"nobody">; // error: there is no record `nobody`

multiclass Late<int n> { def _d { int v = !div(1, n); } }
defm late : Late<0>; // error: division by zero

multiclass UnsetName<string s> { def s; }
defm unsetName : UnsetName<?>; // error: no name

multiclass UnsetList<list<int> l> { foreach i = l in def _ # i; } // error: it is `?`
defm unsetList : UnsetList<?>;
