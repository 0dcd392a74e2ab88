// foreach, if and defset.

class N<int n> { int value = n; }

foreach i = [3, 1] in def listed # i : N<i>;
foreach i = 1...3 in def up # i : N<i>;
foreach i = 2-0 in def down # i : N<i>;
foreach i = {0, 4...5, 8-7} in def pieces # i : N<i>;
foreach i = 6 in def single # i : N<i>;
defvar last = 2;
foreach i = !sub(last, 1)...last in def computed # i : N<i>;
foreach i = []<int> in def never # i;
foreach i = [1] in {}
foreach i = [-1] in def negative # i;
foreach b = [0b01, 0b10] in def binary # b { bit low = b{0}; }
foreach i = [5] in def intBits { bits<2> high = !cast<bits<3>>(i){2...1}; }
foreach s = ["a", "b"] in foreach t = [s, s # s] in def nested_ # s # _ # t;
foreach i = 1...2 in foreach j = !range(i) in def triangle # i # j;
foreach row = [[1, 2], [3]] in foreach cell = row in def cell # cell : N<!size(row)>;
foreach r = [up1, up3] in def copy_ # r : N<r.value>;
foreach d = [(up1 1, 2)] in def fromDag { dag node = d; int size = !size(d); }
foreach u = [?, 1]<int> in def : N<u>;
foreach i = [1] in foreach i = [!add(i, 1)] in def shadowed : N<i>;

// Each round sees the records of the rounds before it.
def chain0 : N<1>;
foreach i = 1...3 in def chain # i : N<!mul(2, !cast<N>("chain" # !sub(i, 1)).value)>;

if 1 then def thenTaken;
if 0 then def thenSkipped;
if 0 then def notThis; else def elseTaken;
if -2 then { def nonZero; } else { def zero; }
if 0b10 then def fromBits;
if !eq(up1.value, 2) then def first; else if !eq(up1.value, 1) then def second; else def third;
if 1 then if 0 then def innerThen; else def danglingElse;
if 1 then {} else {}
foreach i = 0...3 in if !and(i, 1) then def odd # i; else { defvar half = !div(i, 2); def even # i : N<half>; }

// An arm that is not taken is checked but not evaluated.
foreach i = [0, 2] in if i then def quotient # i : N<!div(8, i)>;
if 0 then def up1;

multiclass Two { def _a : N<1>; def _b : N<2>; }
defset list<N> outer = {
  def z : N<26>;
  defset list<N> inner = {
    defm two : Two;
    def : N<0>;
  }
  foreach i = [2, 1] in def member # i : N<i>;
  if 0 then def skipped : N<0>;
  class DeclaredInside;
  defvar declaredInside = 4;
  def withInstance : N<N<40>.value>;
}
defset list<N> nothing = {}
def Sets { list<N> all = outer; list<N> some = inner; list<N> none = nothing; string pasted = "s" # inner; }
foreach r = inner in def from_ # r : N<r.value>;
