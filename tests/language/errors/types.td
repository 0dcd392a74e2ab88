// Values of the wrong type.

class A { int a = 0; bits<4> v = 0; }
class B;
def a : A;
def b : B;
defvar numbers = [1, 2];

def stringToInt { int v = "1"; } // error:

def intToString { string v = 1; } // error:

def twoToBit { bit v = 2; } // error:

def tooLargeForBits { bits<2> v = 4; } // error:

def tooSmallForBits { bits<2> v = -3; } // error:

def narrowBinary { bits<4> v = 0b11; } // error:

def wideBraces { bits<1> v = {1, 0}; } // error:

def bitsToBit { bit v = 0b10; } // error:

def bitToWideBits { bit one = 1; bits<2> v = one; } // error:

def stringInBraces { bits<1> v = {"1"}; } // error:

def twoInBraces { bits<1> v = {2}; } // error:

def wrongClass { A v = b; } // error:

def stringToRecord { A v = "a"; } // error:

def recordToString { string v = a; } // error:

def scalarToList { list<int> v = 1; } // error:

def listToScalar { int v = [1]; } // error:

def indexedLiteralForScalar { int v = [1, 2][0]; } // error:

def wrongElement { list<int> v = ["s"]; } // error:

def mixedElements { list<int> v = [1, "s"]; } // error:

def wrongAnnotation { list<int> v = [1]<string>; } // error:

def oneWrongClass { list<A> v = [a, b]; } // error:

defvar untypedEmpty = []; // error:

def intToDag { dag v = 1; } // error:

def literalOperator { dag v = (1 2); } // error:

class Downcast<A given> { B v = given; } // error:

def wrongLet : A { let a = "s"; } // error:

let a = "s" in def wrongOuterLet : A; // error:

def redeclared : A { string a = "s"; } // error:

class StringA { string a = ""; }
def parentsDisagree : A, StringA; // error:

def fieldOfInt { int v = a.a.a; } // error:

def bitOfString { string s = ""; bit v = s{0}; } // error:

class BitOfIntArgument<int n> { bit v = n{0}; } // error:

def bitPastEnd : A { bit w = v{4}; } // error:

def bitPastInt { bit w = 1{64}; } // error:

def negativeBit : A { bit w = v{-1}; } // error:

class VariableBit<int n> : A { bit w = v{n}; } // error:

def letBitsOfInt : A { let a{0} = 1; } // error:

def letBitsTooWide : A { let v{1...0} = 0b111; } // error:

def letBitsTooLarge : A { let v{1...0} = 4; } // error:

def letBitTwice : A { let v{1, 1} = 0; } // error:

def indexOfInt : A { int w = a[0]; } // error:

def indexByString { int w = numbers["0"]; } // error:

def rangeOfLists { list<int> w = numbers[numbers...1]; } // error:

def indexPastEnd { int w = numbers[2]; } // error:

def slicePastEnd { list<int> w = numbers[0...2]; } // error:

def negativeIndex { int w = numbers[-1]; } // error:

def pasteListAndString { list<int> w = numbers # "s"; } // error:

def pasteUnset { string w = ? # "s"; } // error:

def pasteDag { string w = "s" # (a); } // error:

def [1]; // error:

def !add(1, 2); // error:

deftype OfClass = A; // error:

defset int notAList = {} // error:

defset list<A> onlyA = { def notAnA : B; } // error:

foreach i = "s" in def overString # i; // error:

foreach i = [1, "s"] in def overMixed # i; // error:

if "s" then def stringCondition; // error:

if ? then def unsetCondition; // error:
