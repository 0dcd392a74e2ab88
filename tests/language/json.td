// Every kind of value, as JSON.

include "includes/guarded.inc"

class Base;
class Derived : Base;
class Unused;
def op : Derived;
def Z9 : Base;
def Z10 : Base;
def " sorts before the keys with a bang";
def "quote\" and \\";
def "é" : Part;

// Cutting a character leaves bytes that are not UTF-8. Names that then look alike share a key.
foreach half = [!substr("é", 0, 1), !substr("é", 1)] in def cut # half : Base { string text = half # "!"; }

// A class that is reached in two ways is listed twice.
class AlsoDerived : Base;
def diamond : Derived, AlsoDerived;

def Values {
  int negative = -9223372036854775808;
  bit flag = 1;
  bits<4> some = {1, 0, ?, 1};
  bits<0> none = {};
  string escapes = "\"\\\t\n/'<é😀";
  code block = [{a "b"
c}];
  int unset;
  list<list<int>> nested = [[1], [], [?]];
  Base record = op;
  dag node = (op:$name 1:$a, $b, (op "s"), [op]);
  dag emptyNames = !setdagopname(!dag(op, [1], [""]), "");
  dag unsetOperator = (? 0b10);
  int _underscore = 0;
  int Upper = 0;
  int 9digit = 0;
}

def Unresolved {
  bits<2> operand;
  bit single;
  int n;
  field bits<3> Inst = {operand, single};
  field int variable = n;
  field int complex = !add(n, 1);
  field list<int> inList = [n, !mul(n, 2)];
  field bit castBit = !cast<bits<2>>(n){1};
}

class Holds<int n> : Base { int value = n; }
multiclass Inner { def _i : Part; def : Holds<1>; }
multiclass Outer {
  defm _o : Inner;
}
multiclass Heir
    : Outer;
defm top
    : Heir;
foreach i = [1] in
  def
    looped # i : Holds<Holds<2>.value>;
def
  : Base;
// A def in a loop that only the defm can unroll does not list that defm.
multiclass Loops<list<int> l> {
  foreach i = l in def _given # i;
  foreach i = [1] in def _constant # i;
  foreach i = l in defm _nested # i : Inner;
  if true then def _arm;
}
defm loops : Loops<[1]>;
class Late<int n> {
  Holds made = Holds<n>;
}
def late : Late<3>;
