// Variables, and which declaration a name means.

defvar v = "global";
defvar derived = !strconcat(v, "+");
defvar unset = ?;
def UsesGlobals { string a = v; string b = derived; int c = unset; }

def FieldHides { string before = v; string v = "field"; string after = v; }
class ArgumentHides<string v> { string seen = v; }
def ArgumentHidesUse : ArgumentHides<"argument">;
def LocalHides { defvar v = v # "-local"; string seen = v; }
foreach v = ["iterator"] in def IteratorHides { string seen = v; }
def OperatorHides { list<string> seen = !foreach(v, ["element"], v); string after = v; }

if true then { defvar v = "then"; def InIf { string seen = v; } }
class Slot { string slot = ""; }
let slot = v in { defvar v = "let"; def InLet : Slot { string seen = v; } }
foreach i = [0] in {
  defvar v = "outer";
  foreach j = [0] in { defvar v = v # "-inner"; def InLoops { string seen = v; } }
  def AfterInnerLoop { string seen = v; }
}
def AfterAll { string seen = v; }

// A variable in a body stands for its expression, so it sees later overrides.
class Body<int n> { int f = n; defvar twice = !mul(f, 2); defvar more = !add(twice, n); int g = more; }
def BodyOverridden : Body<1> { let f = 10; }

multiclass Locals<int n> {
  defvar doubled = !mul(n, 2);
  defvar prefix = NAME # "_p";
  def _a { int seen = doubled; string name = prefix; }
  def _b { defvar n = 100; int seen = !add(n, doubled); }
  def _c { int n = 7; int seen = n; }
}
defm locals : Locals<4>;

// Variables are substituted by name, so a loop captures a field that shares its iterator's name.
class Counter { int k = 5; int copy = k; }
foreach k = [1, 2] in def captured # k : Counter;
def notCaptured : Counter;

// An operator's variable captures a field that is passed in under the same name.
class AddToEach<int a> { list<int> known = !foreach(e, [10, 20], !add(e, a)); }
class AddToAll<list<int> l, int a> { list<int> pending = !foreach(e, l, !add(e, a)); }
class HasE { int e = 1; }
def operatorCapture : HasE, AddToEach<e>, AddToAll<[10, 20], e>;

// A class and a multiclass qualify their arguments, so equal names do not meet.
class Inner<int n> { int inner = n; }
class Outer<int n> : Inner<!add(n, 1)> { int outer = n; }
multiclass Outer<int n> { def _d : Outer<!mul(n, 10)>; }
defm qualified : Outer<2>;

// A record may take the name of a variable, and then hides it.
def derived;
def AfterRecord { dag seen = (? derived); }

deftype Byte = bits<8>;
deftype Bytes = list<Byte>;
deftype Alias = Bytes;
deftype Slots = list<Slot>;
deftype Snippet = code;
class Typed<Byte b> { Alias bytes = [b, 1]; Slots slots = [InLet]; Snippet s = "s"; Byte cast = !cast<Byte>(3); }
def TypedUse : Typed<200> { bit isByte = !isa<Byte>(bytes[0]); Bytes none = []<Byte>; }
