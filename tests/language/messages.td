// Assertions that hold, dumps and warnings: none of them stops a file.

assert true, "at the top level";
assert 2, "any number but zero holds";
assert 0b10, "so do bits";
assert !eq(1, 1), [{a code block}];

class Positive<int n> { int value = n; assert !gt(value, 0), "not positive: " # value; }
def holds : Positive<1>;
def repaired : Positive<-1> { let value = 1; }
class NeverUsed : Positive<-1>;
if 0 then assert false, "not taken";
foreach i = []<int> in assert false, "not run";
multiclass Checked<int n> { assert !lt(n, 3), "too large"; def _d : Positive<n>; }
defm checked : Checked<2>;

dump "at the top level"; // note: at the top level
dump "value " # !cast<string>(holds.value); // note: value 1
dump holds; // note: int value = 1;
dump !repr([1, 2]); // note: [1, 2]
dump [{a block}]; // note: a block
foreach i = [7] in dump "round " # i; // note: round 7
if 0 then dump "not taken";

class Talks<int n> {
  int value = n;
  dump NAME # " has " # value; // note: talker has 5
}
def talker : Talks<4> { let value = 5; }

class Silent { dump "no record has this class"; }

multiclass Announces<string s> {
  dump NAME # s; // note: announced!
  def _d;
}
defm announced : Announces<"!">;

class Function<int n> {
  int result = n;
  dump "called with " # n; // note: called with 3
}
class Calls<int n> { int v = Function<n>.result; }
def overridden : Calls<3> { let v = 0; }

class Unused<int used,
             int idle> { // warning: idle
  int v = used;
}
multiclass UnusedInMulticlass<int used,
                              string idle = ""> { // warning: idle
  def _d { int v = used; }
}
class Hidden<int n> { // warning: n
  int n = 1;
  int copy = n;
}

// Any mention counts as a use.
class InDefault<int a, int b = a> { int v = b; }
class InParent<int a> : Positive<a>;
class InAssert<int a> { assert a, "m"; }
class InVariable<int a> { defvar ignored = a; }
class InDeadArm<int a> { int v = !if(1, 0, a); }
class InPaste<int a> { string s = "x" # a; }
multiclass InName<string s> { def s; }
multiclass InLoop<list<int> l> { foreach i = l in def _ # i; }
