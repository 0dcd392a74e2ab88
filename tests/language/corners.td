// Behaviour that follows from how LLVM works rather than from its reference, and that a build relies on all the same.

class R<int n = 0> { int value = n; bits<2> low = n; list<int> both = [n, n]; }
class S<int n = 0> : R<n>;
def r : R<1>;
def s : S<2>;

// The type that a context expects reaches into operators and nested lists.
def Expected {
  list<int> inIf = !if(0, [], []);
  list<int> inConcat = !listconcat([], []);
  list<list<int>> inMap = !foreach(x, [1], []);
  list<list<list<int>>> deep = [[], [[]]];
  list<R> fromSubclasses = !listconcat([s], [s]);
  list<int> inCond = !cond(1: []);
  list<string> onlyUnset = [?, ?];
}

// A list's element type decides how its elements print.
class ElementTypes<bit b, int i, bits<2> v> {
  dag untyped = (r 0, [b, 1], [1, b], [v, 1], [1, v], [v, 0b01], [b, ?], [i, v]);
}
def ElementTypesSettled : ElementTypes<1, 2, 3>;

// An argument that is cast on its way in shows the cast.
class TakesBits<bits<2> v, bit b, list<bit> l, R record> { dag d = (record v, b, l); }
class PassesInts<int i, list<int> l, S record> : TakesBits<i, i, l, record> { TakesBits t = TakesBits<i, i, l, record>; }
def PassedInts : PassesInts<1, [0], s>;
class PassesBits<bits<2> v, bit b> : R<v> { R fromBit = R<b>; }
def PassedBits : PassesBits<3, 1>;

// A field of a known record is read at once; one of an argument waits.
class Reads<R record> { bits<2> low = record.low; bit top = record.low{1}; int known = r.value; int item = record.both[1]; int viaIf = !if(record.value, record, r).value; }
def Read : Reads<s>;

// Every conversion of a pending operator to bits selects its bits one by one.
class Spread<int i, list<bits<2>> l, list<int> numbers> {
  bits<2> head = !head(l);
  bits<2> element = l[i];
  bits<2> size = !size(l);
  bits<2> fold = !foldl(0, numbers, a, x, !add(a, x));
  bits<2> cond = !cond(i: 1, true: 2);
  bits<1> isa = !isa<bit>(i);
  bits<3> braces = {l[0]{1...0}, !not(i)};
  bits<4> parts;
  let parts{1...0} = !add(i, 1);
  let parts{2} = i;
  let parts{3} = !eq(i, 0);
}
def Spreads : Spread<1, [1, 2], [1, 1]>;

// Constant operands of a pasted name are joined as early as possible.
multiclass Inner<string a> { def _x # a # _y : R { string name = NAME # "." # a; } }
multiclass Outer<int i> { defm _ # i : Inner<"i" # i>; }
defm o : Outer<1>;

// A string-valued name can come from any operator.
foreach i = [1] in def !if(i, "yes", "no") # !interleave([i, 2], "_");
foreach i = [0b11] in def binary # i # _;

// A def's body sees the NAME of its multiclass, and a class sees the def's.
class SeesName { string inClass = NAME; }
multiclass Names { def _d : SeesName { string inBody = NAME; } def : SeesName { string inBody = NAME; } }
defm names : Names;
defm : Names;

// A field that is set to itself in a class can be overridden before that matters.
class Circular { int a = 0; int b = a; let a = b; }
def Broken : Circular { let b = 1; }

// A later declaration without a value resets a field, and one with `field` does not mark it.
class First { int a = 1; field int b = 2; }
def Again : First { int a; int b = 3; }
def Marked : First { field int a = 4; }

// An unset argument flows through the operators that only move values.
class Moves<int i, R record> { list<int> l = [i]; dag d = (record i); int chosen = !if(1, i, 0); list<int> splat = !listsplat(i, 2); bits<2> b = i; }
def Moved : Moves<?, ?>;

// An operator's variable hides an argument, and is apart from an outer loop's.
class Hides<int x> { list<int> l = !foreach(x, [x, 5], !add(x, 1)); }
def Hidden : Hides<1>;
class Sums<list<int> l> { int v = !foldl(0, l, a, x, !add(a, x)); }
def NestedFolds { int v = !foldl(0, [1, 2], a, x, !add(a, Sums<[x, a]>.v)); }
foreach x = [3] in def LoopAndFold : Sums<[x, 1]>;

// Two fields that change together.
class Swaps<int a, int b> { list<int> l = [a, b]; }
class Swapped<int a, int b> : Swaps<b, a>;
def swapped : Swapped<1, 2>;
class Recurses<int a, int b, int n> { list<int> l = !if(n, Recurses<b, a, !sub(n, 1)>.l, [a, b]); }
def recursed : Recurses<1, 2, 3>;

// A defset takes records when they are finished, wherever their multiclass was written.
multiclass Members { foreach i = [2, 1] in def _ # i : R<i>; }
defset list<R> members = { let value = 9 in defm m : Members; }
def Total { int v = !foldl(0, members, a, m, !add(a, m.value)); }

// An anonymous record has a name that a cast finds.
def : S<3>;
def FindsAnonymous { list<string> names = !foreach(x, !instances<S>(), !cast<string>(!cast<R>(!cast<string>(x)))); }

// A multiclass passes arguments to its parent as written, where a defm converts them first.
class Keyed<bit flag> { dag seen = (? flag); }
multiclass Takes<bit flag, int n> { def _d { Keyed key = Keyed<flag>; dag seen = (? flag, n); } }
multiclass AsWritten : Takes<1, 0b10>;
multiclass Converted { defm "" : Takes<1, 0b10>; }
defm asWritten : AsWritten;
defm converted : Converted;

// Any substitution short-circuits, even one that changes neither operand.
class Decided<int n> { int f = n; int and = !and(0, f); int or = !or(-1, f); }
class InheritsDecided<int n> : Decided<n>;

// An index outside a list is no error while nothing needs the element.
class Indexes<list<int> l> { int third = l[2]; }
def NeverNeeded : Indexes<[1]> { let third = 0; }

// A name that holds an anonymous defm's is tested before it is resolved, so a repeat is dropped.
multiclass Repeated<int n> { def _kept { int First = n; } }
foreach n = [1, 2] in defm : Repeated<n>;

// A slice of `!range` is typed by its element.
def slicedRange { int Last = !range(3)[2]; }

// A `!cond` that is stuck on `?` counts as resolved.
def stuckCond { int Value = !cond(? : 1, true : 2); }

// `!listflatten` waits for its list even when there is nothing to flatten.
class Flat<list<int> items> { list<int> Items = !listflatten(items); }

// A multiclass that expands itself gets what it has so far.
multiclass SoFar { def _first; defm _again : SoFar; }
defm soFar : SoFar;

// An argument's default does not see the argument itself.
def outerDefault;
class Shadowing<int outerDefault = !size(!cast<string>(outerDefault))> { int Size = outerDefault; }

// The dump of a def in a loop makes no instance.
class Unmade<int n> { string Text = "n is " # n; }
foreach n = [1] in def quietDump { dump Unmade<n>.Text; dump n; }

def backReference { bit Twice = !match("abab", "^(ab)\\1$"); }
