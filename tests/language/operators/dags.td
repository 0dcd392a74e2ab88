// Operators on dags.

class Op;
class Special : Op;
def a : Op;
def b : Special;
defvar node = (a:$op 1:$one, "two":$two, b, $unset, (b 5):$one);

def Joining {
  dag two = !con((a 1:$x), (a 2:$y));
  dag many = !con((a), (a 1), (a), (a 2, 3));
  dag unsetLeft = !con((? 1), (a 2));
  dag unsetRight = !con((a 1), (? 2));
  dag unsetBoth = !con((? 1), (? 2));
  dag leftName = !con((a:$left 1), (a:$right 2));
  dag rightName = !con((a 1), (a:$right 2));
}

def Building {
  dag full = !dag(a, [1, 2], ["x", "y"]);
  dag noNames = !dag(a, [b, a], ?);
  dag noArguments = !dag(a, ?, ["x", "y"]);
  dag holes = !dag(a, [1, ?], [?, "y"]);
  dag empty = !dag(a, []<int>, []<string>);
  dag unsetOperator = !dag(?, [1], ["x"]);
  dag oddNames = !dag(a, [1, 2], ["", "not a name"]);
}

def Reading {
  Op op = !getdagop<Op>(node);
  Op opByCast = !cast<Op>(!getdagop(node));
  string opName = !getdagopname(node);
  string noOpName = !getdagopname((a));
  int byIndex = !getdagarg<int>(node, 0);
  string byName = !getdagarg<string>(node, "two");
  int firstOfItsName = !getdagarg<int>(node, "one");
  Op record = !getdagarg<Op>(node, 2);
  dag inner = !getdagarg<dag>(node, 4);
  int unset = !getdagarg<int>(node, "unset");
  string wrongType = !getdagarg<string>(node, 0);
  Special wrongClass = !getdagarg<Special>((a a), 0);
  dag notConverted = (a !getdagarg<bits<2>>(node, 0), !getdagarg<int>((a 0b10), 0), !getdagarg<bit>(node, 0));
  list<string> names = [!getdagname(node, 1), !getdagname(node, 2)];
  list<int> sizes = [!size(node), !size((a)), !empty(node), !empty((a:$n))];
}

def Writing {
  dag op = !setdagop(node, b);
  dag opName = !setdagopname(node, "renamed");
  dag argumentByIndex = !setdagarg(node, 2, [7]);
  dag argumentByName = !setdagarg(node, "one", ?);
  dag nameByIndex = !setdagname(node, 2, "third");
  dag nameByName = !setdagname(node, "two", "second");
}

// !foreach maps the operator and the leaves, and descends into nested dags.
def Mapping {
  field dag swapped = !foreach(x, (a:$op a:$first, (a b, (b a)):$inner, 1, $open), !subst(a, b, x));
  dag constant = !foreach(x, (a:$op 1, 2), b);
  dag unchanged = !foreach(x, node, x);
}

class Pending<dag d, Op o, list<int> l, list<string> names, int i, string s> {
  dag con = !con(d, (a 9), (a 10));
  dag conPartlyKnown = !con((a i), (a s));
  dag dag_ = !dag(o, l, names);
  dag dagPartlyKnown = !dag(o, [i], ["x"]);
  dag dagUnknownName = !dag(a, [1], [s]);
  Op op = !getdagop<Op>(d);
  dag opUntyped = (!getdagop(d));
  string opName = !getdagopname(d);
  int argument = !getdagarg<int>(d, i);
  int argumentByName = !getdagarg<int>(node, s);
  int argumentPartlyKnown = !getdagarg<int>((a i), 0);
  string name = !getdagname(d, i);
  dag setOp = !setdagop(d, o);
  dag setOpOfKnown = !setdagop((b 1), o);
  dag setOpName = !setdagopname(d, s);
  dag setArgument = !setdagarg(d, i, s);
  dag setArgumentOfKnown = !setdagarg((a 1), 0, s);
  dag setName = !setdagname(d, i, s);
  int size = !size(d);
  bit empty = !empty(d);
  field dag map = !foreach(x, d, !subst(a, b, x));
}
def Settled : Pending<(a:$top 4:$four), a, [1, 2], ["p", "q"], 0, "one">;
