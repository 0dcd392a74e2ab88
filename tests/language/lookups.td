// When !cast, !exists and !instances look for records.

class R<int n = 0> { int value = n; }
class Finds<string s> { R found = !cast<R>(s); bit present = !exists<R>(s); }

// A pending lookup is tried again when its operand changes, or in a record's final pass.
class TooEarly : Finds<"target">;
class StillEarly : TooEarly;
def target : R<1>;
class InTime : Finds<"target">;
class NotRetried : TooEarly;
def final : TooEarly;

class Literal { R known = !cast<R>("target"); R unknown = !cast<R>("later"); int value = !cast<R>("later").value; }
def later : R<2>;
def literal : Literal;

class Other;
def other : Other;
def Exists {
  bit yes = !exists<R>("target");
  bit missing = !exists<R>("missing");
  bit wrongClass = !exists<R>("other");
  bit future = !exists<R>("future");
  bit aClass = !exists<R>("R");
  int guarded = !if(!exists<R>("missing"), !cast<R>("missing").value, -1);
}
def future : R<3>;
class ExistsInClass { bit yes = !exists<R>("target"); bit no = !exists<R>("missing"); bit wrongClass = !exists<R>("other"); }

def self : R { bit present = !exists<R>("self"); R cast = !cast<R>("self"); bit asOther = !exists<Other>("self"); }

multiclass Checks<string s> {
  def _before { bit seen = !exists<R>(NAME # s); }
  def s : R;
  def _after { bit seen = !exists<R>(NAME # s); }
  if !exists<R>(NAME # s) then def _found; else def _notFound;
}
defm checks : Checks<"_r">;
if !exists<R>("target") then def targetExists;
if !exists<R>("missing") then def missingExists; else def missingDoesNot;

class Set;
class Subset : Set;
def s10 : Set;
def s9 : Subset;
def t1 : Set;
class Lists<string pattern> { list<Set> all = !instances<Set>(); list<Set> some = !instances<Set>(pattern); }
def Before : Lists<"^s"> { list<Subset> sub = !instances<Subset>(); list<Set> none = !instances<Set>("x"); }
def a0 : Set;
def After : Lists<"[0-9]$">;
def member : Set { list<Set> others = !instances<Set>("^[am]"); }
multiclass Grows { def _a : Set; def _count { int n = !size(!instances<Set>()); } }
defm grow1 : Grows;
defm grow2 : Grows;
foreach i = [1, 2] in def round # i : Subset { int before = !size(!instances<Subset>()); }
