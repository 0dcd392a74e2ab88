// Selecting and assigning bits.

def Select {
  bits<8> v = 0b11010010;
  bit low = v{0};
  bits<1> high = v{7};
  bits<4> down = v{7...4};
  bits<4> up = v{4...7};
  bits<4> dashed = v{7-4};
  bits<4> spaced = v{7 - 4};
  bits<1> same = v{1...1};
  bits<6> pieces = v{0, 7...6, 1, 1, 3};
  bits<2> twice = v{7...4}{2...1};
  int asInt = v{6...4};
  bits<3> ofInt = 12{3...1};
  bits<2> ofNegative = -2{63, 0};
  bits<2> ofBinary = 0b1100{2...1};
  bits<2> ofBraces = {1, 0, 0}{2, 0};
  dag untyped = (? v{1}, v{1...0}, 5{2});
}

defvar top = 5;
def ComputedRange {
  bits<8> v = 0xA5;
  bits<3> byVariable = v{top...3};
  bits<2> byOperator = v{!add(top, 2)...!sub(7, 1)};
}

def Braces {
  bits<3> three = 0b101;
  bits<8> spliced = {three, 0b00, three{1...0}, true};
  bits<4> nested = {{1, {0}}, {}, {?, 1}};
  bits<2> operators = {!eq(1, 1), !not(1)};
  bits<0> empty = {};
}

class Selected<bits<8> v, int i> {
  bits<3> fromBits = v{6...4};
  bit one = v{0};
  bits<4> fromOperator = !cast<bits<8>>(!add(i, 1)){3...0};
  bits<2> fromIf = !if(i, v, 0b00001111){4...3};
}
def SelectedSettled : Selected<0x5A, 6>;

class Word { bits<8> w; }
def Partial : Word { let w{3...0} = 9; }
def Reversed : Word { let w{0...3} = 0b0011; let w{4-7} = {1, ?, 0, 0}; }
def Scattered : Word { let w{7, 0, 4...3} = 0b1001; }
def Overwritten : Word { let w = 255; let w{5...2} = 0; let w{3} = 1; let w{0} = ?; }
def Negative : Word { let w{5...2} = -2; }
let w<7...6> = 2, w<0> = 1 in def Outer : Word { let w{6} = 1; }
let w<1-2> = 1 in let w<2, 5> = 3 in def OuterTwice : Word;

// Bits that refer to an unset field stay references, which is how encodings name their operands.
class Encoding<bits<3> opcode> {
  bits<12> Inst;
  bits<4> rd;
  bits<4> rs;
  bit flag;
  let Inst{11...9} = opcode;
  let Inst{8} = flag;
  let Inst{7...4} = rd;
  let Inst{3...0} = rs{0...3};
}
def Open : Encoding<5>;
def HalfOpen : Encoding<5> { let rd = 3; let rs{1...0} = 0b10; }
def Tied : Encoding<0> { let rs = rd; }
def Closed : Encoding<7> { let rd = 1; let rs = 2; let flag = 1; }
def UnsetOpcode : Encoding<?>;
def ReadsOpen { field bits<3> opcode = Open.Inst{11...9}; bits<12> all = Closed.Inst; }

class Flags {
  bit a = 0;
  bits<2> b = 0;
  int c = 0;
  bits<64> all = 0;
  let all{0} = a;
  let all{2...1} = b;
  let all{6...3} = c;
  let all{63} = !or(a, !ne(c, 0));
}
def NoFlags : Flags;
let a = 1, c = 11 in def SomeFlags : Flags { let b = 2; }

def Wide {
  bits<130> w = 0;
  let w{129...126} = 0b1011;
  let w{65...62} = 0b0110;
  bits<6> across = w{66...61};
}

// One bit of a field may be made from another of its bits.
def OwnBits { bits<4> v; let v{0} = 1; let v{3} = v{0}; }

// The `field` keyword lets a value stay unresolved, and prints its field first.
class Mixed { int plain = 1; field bits<2> marked = 2; int later = 3; field int last = plain; }
def MixedFields : Mixed { field string own = "s"; }
def Unresolved { bits<2> operand; int n; field bits<2> copy = operand; field int sum = !add(n, 1); }
