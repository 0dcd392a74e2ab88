// The order in which anonymous records get their numbers.

class P<int n> { int value = n; string name = NAME; }
class Holds<P p> { P held = p; }

def : P<0>;
def named : P<1>;
def ? : P<2>;
def { int bare = 3; }
def;

// A def takes its number before the instances in it.
def : Holds<P<4>> { P own = P<5>; }

// A def in a multiclass takes a number where it is written. The first defm claims it; later ones take new ones.
multiclass M<int n> { def : P<n>; def _named : Holds<P<!add(n, 100)>>; def : P<!add(n, 200)>; }
def : P<6>;
defm first : M<7>;
defm second : M<8>;

// A defm without a name uses up a number.
defm : M<9>;
defm ? : M<10>;
multiclass Unused { def : P<11>; defm : M<12>; }
multiclass Outer<int n> { defm : M<n>; defm _inner : M<!add(n, 1)>; }
defm outer : Outer<13>;
defm again : Outer<15>;
defm : Outer<17>;

// So do arms that are not taken, and loops that do not run.
if 0 then def : P<20>; else def : P<21>;
foreach i = []<int> in def : P<i>;
if 0 then def skipped : Holds<P<22>>;
foreach i = [23, 24, 25] in def : Holds<P<i>>;
foreach i = [26, 27] in { def : P<i>; foreach j = [0, 1] in def : P<!add(i, j, 300)>; }
foreach i = [28, 29] in defm loop # i : M<i>;

multiclass Loops<list<int> l> { foreach i = l in def : P<i>; foreach i = [0, 1] in def : P<!add(i, !size(l))>; }
defm loops : Loops<[30, 31]>;
multiclass Inherits<int n> : M<n> { def : P<!add(n, 400)>; }
defm inherits : Inherits<32>;

// Instances are made field by field, and depth first.
class Order<int n> { P late = ?; P early = P<n>; let late = P<!add(n, 1)>; Holds deep = Holds<P<!add(n, 2)>>; }
def order : Order<40>;
class Makes<int n> { P made = P<n>; }
def outerFirst { Makes m = Makes<45>; }
class ByField { int f = 50; P a = ?; P b = P<f>; P c = P<!add(f, 1)>; let a = c; }
def byField : ByField;
class InDefault<int n, P p = P<n>> { int v = n; P kept = p; }
def defaulted : InDefault<55>;
def notDefaulted : InDefault<56, named>;
class Ignores<P p> { bit given = !initialized(p); }
multiclass Arguments<int n> { def _a : Ignores<P<n>>; }
defm arguments : Arguments<57>;
let held = P<58> in def viaLet : Holds<P<59>>;

// A name that a user took is passed over by a def.
def anonymous_1000;
def Listed { list<Holds> all = !instances<Holds>(); }
