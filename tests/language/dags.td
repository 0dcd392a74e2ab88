// Dag literals.

class Op;
def op : Op;
def other : Op;
class Make<int n> : Op { int value = n; }

def Literals {
  dag empty = (op);
  dag namedOperator = (op:$name);
  dag arguments = (op 1, "s", other, [1, 2], {1, 0}, ?, [{c}], true, 0b10);
  dag names = (op:$o 1:$a, $b, ?:$c, other);
  dag nested = (op (other (op):$inner):$outer, (other));
  dag unsetOperator = (? 1);
  dag instanceOperator = (Make<1> Make<2>);
  dag castOperator = (!cast<Op>("op") 1);
  dag borrowedOperator = (!getdagop(nested) 1);
  dag repeatedNames = (op $a, $a);
  dag pasted = (op "a" # "b", 1 # 2);
  list<dag> list_ = [(op), (other 1)];
}

class Pending<Op o, int i, dag d, bits<2> b> {
  dag node = (o:$o i:$i, d, (o !add(i, 1)), b, b{0}, [i]);
  dag dagAsOperator = (d 1);
  dag intAsOperator = (i 1);
}
def Settled : Pending<other, 3, (op 0), 2>;

// A reference to an unset field stays a reference.
def UnsetField { int unset; bits<2> open; field dag d = (op unset, open); }
