// `Class<arguments>` as a value makes an anonymous record, once for each way of writing the arguments.

class P<int a, int b = 2> { int sum = !add(a, b); string name = NAME; }
def Keys {
  P first = P<1>;
  P again = P<1>;
  P defaultWritten = P<1, 2>;
  P named = P<a = 1>;
  P namedBoth = P<a = 1, b = 2>;
  P namedSwapped = P<b = 2, a = 1>;
  P truth = P<true>;
  P converted = P<0b01>;
  P computed = P<!sub(3, 2)>;
  bit same = !eq(P<1>, P<1>);
  bit different = !eq(P<1>, P<1, 2>);
}

class S<string s> { string text = s; }
class L<list<P> l> { list<P> items = l; }
class NoArguments { int v = 1; }
def MoreKeys {
  S plain = S<"a">;
  S block = S<[{a}]>;
  S unset = S<?>;
  L empty = L<[]>;
  L emptyAnnotated = L<[]<P>>;
  L nested = L<[P<20>, P<21>]>;
  int bare = NoArguments<>.v;
}

class Pending<int n> {
  P positional = P<n>;
  P named = P<b = n, a = 0>;
  int viaField = P<P<n, 5>.sum>.sum;
  P constant = P<30>;
  list<P> mapped = !foreach(i, [n, 31], P<i>);
}
def Settled : Pending<40>;

// An instance waits for the fields that it mentions.
class FromField { int f = 50; P p = P<f>; }
def FieldKept : FromField;
def FieldChanged : FromField { let f = 51; }

// A field that is overridden later still makes its instance.
class Eager<int n> { int v = P<n>.sum; }
def Overridden : Eager<60> { let v = 0; }

// Only the taken arm of an !if is resolved, which lets a class recurse.
class Factorial<int n> { int v = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.v)); }
def Recursive { int v = Factorial<4>.v; }
class Arms<bit c, int n> { P p = !if(c, P<n>, P<!add(n, 1)>); }
def OneArm : Arms<1, 70>;
def BothArmsWritten { P p = !if(1, P<80>, P<81>); }
class CondArms<bit c, int n> { P p = !cond(c: P<n>, true: P<!add(n, 1)>); }
def EveryCondArm : CondArms<1, 90>;

// An instance freezes what it saw when it was made.
class Goal;
class Looks<int n> { int key = n; bit found = !exists<Goal>("goal"); }
def LookedEarly { bit found = Looks<1>.found; }
def goal : Goal;
def LookedLate { bit cached = Looks<1>.found; bit fresh = Looks<2>.found; }

class Derived<int n> : P<n, n> { P inner = P<!add(n, 1)>; }
def Inherited { P p = Derived<100>; dag d = (P<110> P<111>:$x); string name = !cast<string>(P<112>); }
defvar global = P<120>;
def ThroughVariable { int sum = global.sum; }
