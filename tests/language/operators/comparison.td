// Comparisons, and the operators that choose.

class R;
class S : R;
def r : R;
def s : S;
def t : S;

def Equality {
  list<bit> numbers = [!eq(1, 1), !eq(1, 2), !ne(1, 2), !eq(0b011, 3), !eq(true, 0b1), !eq(0b11, -1)];
  list<bit> strings = [!eq("a", "a"), !eq("a", "A"), !ne("", "a"), !eq([{a}], "a")];
  list<bit> records = [!eq(r, r), !eq(r, s), !ne(s, t)];
  dag untyped = (r !eq(1, 1), !lt(2, 1));
}

def Order {
  list<bit> lt = [!lt(1, 2), !lt(2, 2), !lt(-1, 0), !lt(0b011, 0b100), !lt(false, true)];
  list<bit> le = [!le(1, 2), !le(2, 2), !le(3, 2)];
  list<bit> gt = [!gt(1, 2), !gt(2, 2), !gt(3, 2), !gt(0xffffffffffffffff, 0)];
  list<bit> ge = [!ge(1, 2), !ge(2, 2), !ge(3, 2)];
  list<bit> strings = [!lt("a", "b"), !lt("Z", "a"), !lt("a10", "a9"), !le("", ""), !gt("ab", "a"), !ge("é", "z")];
}

class Compares<int i, bits<2> v, bit b, string text, R record> {
  bit eq = !eq(i, 1);
  bit eqSelf = !eq(i, i);
  bit eqMixed = !eq(v, i);
  bit ne = !ne(text, "a");
  bit eqRecord = !eq(record, s);
  bit lt = !lt(i, v);
  bit le = !le(b, 1);
  bit gt = !gt(text, "a");
  int ge = !ge(0, i);
}
def Compared : Compares<1, 2, 1, "b", s>;

def If {
  list<int> conditions = [!if(1, 1, 2), !if(0, 1, 2), !if(-3, 1, 2), !if(0b10, 1, 2), !if({0, 0}, 1, 2)];
  int unsetTaken = !if(1, ?, 2);
  int unsetSkipped = !if(0, ?, 2);
  list<int> emptyArm = !if(0, [1], []);
  list<R> commonClass = !if(1, [s], [r]);
  bits<2> bitsOrInt = !if(0, 0b01, 2);
  int bitOrInt = !if(1, !eq(1, 1), 5);
  dag keepsItsType = (r !if(1, 0b01, 2), !if(0, 0b01, 2));
  string block = !if(1, [{a}], "b");
}

def Cond {
  string first = !cond(1: "a", 1: "b");
  string last = !cond(0: "a", !eq(1, 2): "b", true: "c");
  int anyNumber = !cond(0b00: 1, 7: 2);
  int unset = !cond(0: 1, 1: ?);
  list<int> lists = !cond(0: [1], 1: []);
  R records = !cond(0: r, 1: s);
  dag convertsToCommonType = (r !cond(1: 0b01, 1: 2), !cond(1: 2, 1: 0b01), !cond(1: !eq(1, 1), 0: 5));
}

class Chooses<bit c, int i, bits<2> v, S record> {
  int if_ = !if(c, i, 0);
  int sameArms = !if(c, 1, 1);
  int known = !if(1, i, 0);
  int nested = !if(i, !if(c, 1, 2), ?);
  bits<2> ofBits = !if(c, v, 0b01);
  bits<2> ofInts = !if(c, 1, 2);
  bits<2> mixed = !if(c, v, 3);
  bit ofBit = !if(v, c, 0);
  R ofRecords = !if(c, record, r);
  list<int> ofLists = !if(c, [], [i]);
  string cond = !cond(c: "c", !lt(i, 0): "negative", true: "other");
  int condKnownFirst = !cond(1: i, c: 0);
  int condKnownLater = !cond(0: 5, c: 6, 1: i);
  bits<2> condOfBits = !cond(c: v, true: 0b11);
}
class HalfChosen<int i> : Chooses<0, i, 2, t>;
def ChosenTrue : Chooses<1, 4, 2, t>;
def ChosenFalse : Chooses<0, -4, 0, t>;

// The arm that is not taken may be one that would fail.
class Safe<list<int> l, int n> { int head = !if(!empty(l), -1, !head(l)); int quotient = !if(n, !div(6, n), 0); }
def SafeEmpty : Safe<[], 0>;
def SafeFull : Safe<[4], 3>;
