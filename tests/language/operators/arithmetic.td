// Operators on integers.

defvar max = 9223372036854775807;
defvar min = -9223372036854775808;

def Arithmetic {
  list<int> add = [!add(1, 2), !add(1, 2, 3, -10), !add(max, 1), !add(0b11, true), !add({1, 0}, !eq(1, 1))];
  list<int> sub = [!sub(1, 2), !sub(min, 1), !sub(0, min)];
  list<int> mul = [!mul(-3, 4), !mul(2, 3, 4), !mul(max, 2), !mul(min, -1)];
  list<int> div = [!div(7, 2), !div(-7, 2), !div(7, -2), !div(-7, -2), !div(0, 5), !div(min, 1)];
  list<int> logtwo = [!logtwo(1), !logtwo(7), !logtwo(8), !logtwo(max), !logtwo(0b100)];
}

def Logic {
  list<int> and = [!and(12, 10), !and(-1, 7, 5), !and(0b110, 0b11)];
  list<int> or = [!or(12, 10), !or(1, 2, 4), !or(min, 1)];
  list<int> xor = [!xor(12, 10), !xor(1, 1, 1), !xor(-1, 5)];
  list<int> not = [!not(0), !not(1), !not(-5), !not(0b00), !not(!eq(1, 2))];
  list<int> shl = [!shl(1, 0), !shl(1, 63), !shl(-1, 4), !shl(3, 63)];
  list<int> srl = [!srl(16, 2), !srl(-1, 0), !srl(-1, 1), !srl(min, 63)];
  list<int> sra = [!sra(16, 2), !sra(-16, 2), !sra(min, 63)];
  bits<4> toBits = !xor(0b1100, 0b1010);
  bit toBit = !and(true, 3);
}

class Pending<int a, bit b, bits<4> v> {
  int add = !add(a, 1, 2);
  int addConstantsFirst = !add(1, 2, a);
  int addMixed = !add(b, v);
  int sub = !sub(a, v);
  int mul = !mul(a, 0);
  int div = !div(a, 2);
  int logtwo = !logtwo(a);
  int and = !and(a, b, v);
  int or = !or(b, b);
  int xor = !xor(v, 0b0011);
  int not = !not(b);
  bit notToBit = !not(a);
  int shl = !shl(a, v);
  int srl = !srl(a, 1);
  int sra = !sra(-64, v);
}
class HalfSettled<bit b> : Pending<6, b, 3>;
def Settled : Pending<6, 1, 3>;

// A left operand that decides the result ends the evaluation, but only once something is substituted.
class ShortCircuit<int a, int b> {
  int and = !and(a, b);
  int or = !or(a, b);
  int andWritten = !and(0, b);
  int orWritten = !or(-1, b);
  int andRight = !and(b, a);
}
class LeftZero<int b> : ShortCircuit<0, b>;
class LeftOne<int b> : ShortCircuit<1, b>;
class LeftAllOnes<int b> : ShortCircuit<-1, b>;
class Guarded<int n> { int and = !and(n, !div(8, n)); int or = !or(!sub(n, 1), !div(8, n)); }
def GuardedZero : Guarded<0>;

def Unset { int n; field int add = !add(n, 1); bits<2> open; field int ofOpenBits = !add(open, 1); }
