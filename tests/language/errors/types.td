// Values of the wrong type.

class A { int a = 0; bits<4> v = 0; }
class B;
def a : A;
def b : B;
defvar numbers = [1, 2];

def stringToInt { int v = "1"; } // error: expected `int` for `v`

def intToString { string v = 1; } // error: expected `string` for `v`

def twoToBit { bit v = 2; } // error: 2 does not fit in `bit`

def tooLargeForBits { bits<2> v = 4; } // error: 4 does not fit in `bits<2>`

def tooSmallForBits { bits<2> v = -3; } // error: -3 does not fit in `bits<2>`

def narrowBinary { bits<4> v = 0b11; } // error: expected `bits<4>` for `v`

def wideBraces { bits<1> v = {1, 0}; } // error: expected `bits<1>` for `v`

def bitsToBit { bit v = 0b10; } // error: expected `bit` for `v`

def bitToWideBits { bit one = 1; bits<2> v = one; } // error: expected `bits<2>` for `v`

def stringInBraces { bits<1> v = {"1"}; } // error: expected a bit

def twoInBraces { bits<1> v = {2}; } // error: 2 does not fit in `bit`

def wrongClass { A v = b; } // error: expected `A` for `v`

def stringToRecord { A v = "a"; } // error: expected `A` for `v`

def recordToString { string v = a; } // error: expected `string` for `v`

def scalarToList { list<int> v = 1; } // error: expected `list<int>` for `v`

def listToScalar { int v = [1]; } // error: expected `int`

def indexedLiteralForScalar { int v = [1, 2][0]; } // error: expected `int`

def wrongElement { list<int> v = ["s"]; } // error: expected `list<int>`

def mixedElements { list<int> v = [1, "s"]; } // error: expected `int`

def wrongAnnotation { list<int> v = [1]<string>; } // error: expected `list<string>`

def oneWrongClass { list<A> v = [a, b]; } // error: expected `list<A>`

defvar untypedEmpty = []; // error: this list has no type

def intToDag { dag v = 1; } // error: expected `dag` for `v`

def literalOperator { dag v = (1 2); } // error: expected a dag operator

class Downcast<A given> { B v = given; } // error: expected `B` for `v`

def wrongLet : A { let a = "s"; } // error: expected `int` for `a`

let a = "s" in def wrongOuterLet : A; // error: expected `int` for `a`

def redeclared : A { string a = "s"; } // error: expected `int` for `a`

class StringA { string a = ""; }
def parentsDisagree : A, StringA; // error: field `a`

def fieldOfInt { int v = a.a.a; } // error: expected a record before `.`

def bitOfString { string s = ""; bit v = s{0}; } // error: expected `bits` or a constant number before a bit range

class BitOfIntArgument<int n> { bit v = n{0}; } // error: expected `bits` or a constant number before a bit range

def bitPastEnd : A { bit w = v{4}; } // error: there is no bit 4 in a value of 4 bits

def bitPastInt { bit w = 1{64}; } // error: there is no bit 64 in a value of 64 bits

def negativeBit : A { bit w = v{-1}; } // error: a range cannot be negative

class VariableBit<int n> : A { bit w = v{n}; } // error: expected a constant number

def letBitsOfInt : A { let a{0} = 1; } // error: `a` is not `bits`

def letBitsTooWide : A { let v{1...0} = 0b111; } // error: expected `bits<2>` for `v`

def letBitsTooLarge : A { let v{1...0} = 4; } // error: 4 does not fit in `bits<2>`

def letBitTwice : A { let v{1, 1} = 0; } // error: `v` has bit 1 set twice

def indexOfInt : A { int w = a[0]; } // error: expected a list before `[`

def indexByString { int w = numbers["0"]; } // error: expected an `int` or a `list<int>` as an index

def rangeOfLists { list<int> w = numbers[numbers...1]; } // error: expected an `int` at each end of a range

def indexPastEnd { int w = numbers[2]; } // error: the index 2 is outside a list of length 2

def slicePastEnd { list<int> w = numbers[0...2]; } // error: the index [0, 1, 2] is outside a list of length 2

def negativeIndex { int w = numbers[-1]; } // error: the index -1 is outside a list of length 2

def pasteListAndString { list<int> w = numbers # "s"; } // error: cannot be resolved

def pasteUnset { string w = ? # "s"; } // error: expected a string or a list to paste

def pasteDag { string w = "s" # (a); } // error: `(a)` of type `dag` cannot be cast to `string`

def [1]; // error: expected `string`

def !add(1, 2); // error: expected `string`

deftype OfClass = A; // error: `deftype` cannot rename a class

defset int notAList = {} // error: a defset needs a list type

defset list<A> onlyA = { def notAnA : B; } // error: `notAnA`

foreach i = "s" in def overString # i; // error: expected a list or a range of constants

foreach i = [1, "s"] in def overMixed # i; // error: expected `int`

if "s" then def stringCondition; // error: condition

if ? then def unsetCondition; // error: condition
