// Tokens: numbers, strings, names and comments.

def Integers {
  int zero = 0;
  int plus = +17;
  int minus = -17;
  int minusZero = -0;
  int leadingZeros = 0019;
  int hex = 0xC0ffee;
  int largest = 9223372036854775807;
  int smallest = -9223372036854775808;
  int wrapsFromDecimal = 18446744073709551615;
  int wrapsFromHex = 0x8000000000000001;
  int binary = 0b101;
  int binaryTopBit = 0b1000000000000000000000000000000000000000000000000000000000000000;
  int yes = true;
  int no = false;
}

// A binary literal is a bits value as wide as its digits.
def Binary {
  bits<6> padded = 0b000011;
  bits<1> one = 0b1;
  bit asBit = 0b1;
  dag untyped = (? 0b0010, 2, true);
}

def Strings {
  string empty = "";
  string escapes = "a\\b\'c\"d\te\nf";
  string adjacent = "one" "two"
                    "three";
  string notAComment = "// /* */ #ifdef [{";
  string accents = "déjà → 😀";
  int sizeInBytes = !size("é");
}

def Code {
  code block = [{ return "a\n"; }];
  code empty = [{}];
  code braces = [{ {[ } ] } }];
  // A `}` takes the next character with it, so `}}]` ends no block.
  int evenBraces = !size([{ }}] }]);
  code oddBraces = [{ }}}];
  code lines = [{
    // Not a comment.
#ifdef NOT_A_DIRECTIVE
    /* Nor this.
  }];
}

// The value, not the declared type, decides whether a field prints as code.
class Text<string s> { string asString = s; code asCode = s; }
def FromString : Text<"plain">;
def FromBlock : Text<[{block}]>;
def CodeFields {
  code unset;
  string blockFirst = [{a}] # "b";
  string blockLast = "a" # [{b}];
  list<string> mixed = ["a", [{b}]];
  list<code> declared = ["a"];
  dag argument = (? [{c}]);
  bit equal = !eq("a", [{a}]);
}

// A name may start with digits unless it reads as a number.
def 3dnow;
def 0z;
def 1_2;
def 0xg;
def 0b2;
def 12e;
def 8bit { int 1st = 1; int 2nd = !add(1st, 1); }
def _;
def __9;

// Operator names and words of later releases are ordinary names.
def add { int size = 1; int append = 2; int prepend = 3; int define = 4; int endif = 5; }
def Class { int Def = 1; int defs = 2; int int_ = 3; }

def VariableNames { dag d = (? $a, $_b1, $int, $def); }

/* A comment /* nests /* deeply */ */ // and a line comment in it hides nothing */
def /**/ After /***/ { int /* x */ a /*/ */ = // */
  1; }
// A line comment hides /* this.
def Tight{int a=1;list<list<int>>b=[[1],[2]];bits<2>c={1,0};}

// A sign belongs to its number, so this is a range.
def Signs { list<int> l = [10, 11, 12, 13][1-3]; list<int> m = [10, 11, 12][0 - 2]; list<int> n = [1,-2,+3]; }
