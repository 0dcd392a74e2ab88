// Multiclasses, their inheritance, and NAME.

class Item<int n = 0> { int value = n; string name = NAME; }

multiclass Names {
  def _suffix : Item;
  def "" : Item { string outer = NAME; }
  def prefix_ # NAME : Item;
  def NAME # _explicit : Item;
  def NAME # _ # NAME : Item;
  def !tolower(NAME) # _lowered : Item;
  defvar indirect = "via_" # NAME;
  def indirect : Item;
}
defm One : Names;

multiclass Bare { def NAME : Item; }
defm bare : Bare;
defm "" : Names;

multiclass Leaf<int n, string tag = "t" # n> { def _ # tag : Item<n>; }
multiclass Branch<int n> {
  defm _l : Leaf<n>;
  defm NAME : Leaf<!add(n, 1)>;
  defm "" : Leaf<!add(n, 2), "same">;
  defm before_ # NAME : Leaf<tag = "named", n = n>;
}
multiclass Trunk { defm _b : Branch<1>; }
defm tree : Trunk;

multiclass Child<int n> : Leaf<n>, Bare { def _own : Item<!mul(n, n)>; }
multiclass NoBody<int n> : Child<!add(n, 1)>, Leaf<0, NAME>;
defm child : Child<3>;
defm grandchild : NoBody<3>;

class Marked<string m> { string mark = m; string markedName = NAME; }
class Overrides { int value = 99; }
defm several : Leaf<1>, Leaf<2>, Marked<"m">, Overrides;
multiclass Marks<string m> { defm _m : Leaf<5>, Marked<m # NAME>; }
defm marks : Marks<"outer-">;

// A def reaches its siblings by a cast of their names.
class Ref<Item i> { Item target = i; int seen = i.value; }
multiclass Siblings<int n> {
  def _a : Item<n>;
  def _b : Ref<!cast<Item>(NAME # "_a")>;
  def _c { dag d = (!cast<Item>(NAME # _a) n:$n); }
}
defm siblings : Siblings<6>;
multiclass Cousins { defm _s : Siblings<7>; def _r : Ref<!cast<Item>(NAME # "_s_a")>; }
defm cousins : Cousins;

multiclass Control<list<int> l, bit extra> {
  foreach i = l in {
    def _ # i : Item<i>;
    if !and(extra, !gt(i, 1)) then defm _big # i : Leaf<i>;
  }
  if extra then def _extra; else def _plain;
}
defm full : Control<[1, 2], true>;
defm none : Control<[], false>;
multiclass PassesControl<int n> { defm _p : Control<!range(n), !eq(n, 3)>; }
defm passed : PassesControl<3>;
foreach n = [1, 2] in defm looped # n : PassesControl<n>;

multiclass Typed<bits<4> b, list<Item> items = [], dag d = (? b)> {
  def "" { bits<2> high = b{3...2}; list<int> values = !foreach(i, items, i.value); dag node = d; }
}
defm typed : Typed<9, [bare, child_own]>;
defm typedDefaults : Typed<0b0100>;

// Multiclasses, classes and records have separate names, and a defm is not a record.
multiclass Item { def _i : Item<1>; }
defm Item : Item;
defm twice : Leaf<1>;
defm twice : Leaf<2>;
def twice;
