// Implicit conversions between bit, bits, int, lists and records.

def FromInt {
  bit zero = 0;
  bit one = 1;
  bits<4> fits = 9;
  bits<4> full = 15;
  bits<4> minusOne = -1;
  bits<4> mostNegative = -8;
  bits<1> signOnly = -1;
  bits<0> nothing = 0;
  bits<64> all = -1;
  bits<70> wide = 5;
}

def FromBits {
  bits<4> source = 0b1010;
  int unsigned = source;
  int literal = {1, 1, 0};
  int none = {};
  bit single = {1};
  bits<1> one = 1;
  bit fromOne = one;
  bits<64> top = -2;
  int signed = top;
}

def FromBit {
  bit source = 1;
  int number = source;
  bits<1> one = source;
  bits<3> repeated = {source, 0, source};
}

def Unset {
  bit a;
  bits<3> b;
  bits<3> c = ?;
  bits<3> d = {1, ?, 0};
  int e = ?;
  string f;
  list<int> g;
  list<int> h = [?, 1];
  list<bits<2>> i = [?];
  dag j;
}

// What a conversion looks like while its operand is unknown.
class Pending<bit b, bits<1> one, bits<3> three, int i> {
  int bitToInt = b;
  bits<1> bitToBits = b;
  bit bitsToBit = one;
  int bitsToInt = three;
  bits<3> same = three;
  bit intToBit = i;
  bits<3> intToBits = i;
  bits<5> joined = {b, three, one};
  bits<2> intInBraces = {i, 0};
  bits<2> sumToBits = !add(i, 1);
  bits<1> comparison = !eq(i, 1);
  list<int> bitElement = [b, i];
  list<int> bitsElement = [three, i];
  list<bit> bitElements = [b, i];
  list<bits<3>> bitsElements = [three, i];
}
def Settled : Pending<1, 0, 6, 1>;

class Lists<list<int> numbers, list<bit> flags, list<bits<2>> pairs> {
  list<bit> toBit = numbers;
  list<bits<2>> toBits = numbers;
  list<int> fromBit = flags;
  list<int> fromBits = pairs;
}
def SettledLists : Lists<[0, 1], [true, 0], [2, 0b11]>;

def ListLiterals {
  list<bits<3>> widened = [1, -1, 0b010, {1, ?, 0}];
  list<int> narrowed = [0b11, {1, 0}, true];
  list<list<bits<2>>> nested = [[1], [], [2, 3]];
  list<bit> flags = [0, 1, 0b1];
  list<int> annotated = [1, 2]<int>;
  list<int> trailingComma = [1, 2,];
}

// An argument is converted to its declared type before the body sees it.
class Show<bits<3> b, int i, bit f, list<bits<2>> l> { dag d = (? b, i, f, l); }
def Shown : Show<5, 0b11, 0b1, [1, 2]>;
def ShownUnset : Show<?, ?, ?, ?>;

// A variable has no declared type, so nothing converts it.
defvar binary = 0b0110;
defvar truth = true;
defvar compared = !eq(1, 1);
def Untyped { dag d = (? binary, truth, compared, [binary], [truth, compared]); }

class Animal;
class Flier;
class Bird : Animal, Flier;
def cat : Animal;
def owl : Bird;
def bat : Animal, Flier;
class Upcast<Bird bird, list<Bird> birds> {
  Animal animal = bird;
  list<Flier> fliers = birds;
  list<Animal> mixed = [bird, cat];
}
def Upcasts : Upcast<owl, [owl]>;

// The common type of two records is the set of classes that they share.
def Common {
  list<Flier> fliers = [owl, bat];
  Flier chosen = !if(1, bat, owl);
  list<list<Animal>> nested = [[owl], [cat, bat], []];
}

// A field that is declared again keeps its first type.
class Narrow { bits<4> v = 1; int w = 2; }
def Redeclared : Narrow { int v = 6; bits<2> w = 3; }
def RedeclaredBare : Narrow { bits<4> v; int w; }
class Other { int v = 9; }
def Merged : Narrow, Other;
def MergedBack : Other, Narrow;
