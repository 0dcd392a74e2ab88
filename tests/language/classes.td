// Classes: arguments, inheritance and the order of resolution.

class Empty;
class EmptyBody {}
class Defaults<int a, int b = !add(a, 1), string s = "n" # b, list<int> l = [a, b]> {
  dag all = (? a, b, s, l);
}
def OneGiven : Defaults<1>;
def TwoGiven : Defaults<1, 5>;
def ByName : Defaults<s = "x", a = 2>;
def BothWays : Defaults<3, l = []>;
def UnsetGiven : Defaults<1, 2, ?>;
class PassesOn<int x> : Defaults<x, l = [x]>;

class Optional<int a = 1> { int v = a; }
def NoBrackets : Optional;
def EmptyBrackets : Optional<>;
def NoArguments : Empty<>;

// A required argument may follow an optional one.
class Gap<int a = 1, int b> { int v = !sub(a, b); }
def GapByName : Gap<b = 3>;

class BitsDefault<bits<3> b = 5, bits<2> c = b{2...1}, code k = [{k}]> { dag d = (? b, c, k); }
def BitsDefaults : BitsDefault;

// An ancestor comes before its descendants, and a later parent's value wins.
class A { int a = 1; int shared = 1; }
class B : A { int b = 2; let shared = 2; }
class C { int shared = 3; int c = 3; }
def BThenC : B, C;
def CThenB : C, B;
class D : A { let a = 4; }
def Diamond : B, D;
class DiamondClass : D, B;
def DiamondThroughClass : DiamondClass;
def AncestorThenChild : A, B;
class UnsetShared { int shared; }
def LaterUnsetWins : C, UnsetShared;

// Fields resolve last, arguments at once.
class Late<int start> { int base = start; int viaField = !add(base, 1); int viaArgument = !add(start, 1); }
def LateInBody : Late<1> { let base = 10; }
let base = 20 in def LateOutside : Late<1>;
class LateInClass : Late<1> { let base = 30; }
def LateInherited : LateInClass;
def Backwards { int a = 0; int b = 0; int c = 3; let a = !add(b, 1); let b = !add(c, 1); }

// A parent's arguments can use the fields of the parents before it.
def UsesEarlierParent : A, Optional<a> { let a = 8; }

// A field hides an argument of the same name from its declaration on.
class SameName<int n> { int before = n; int n = 5; int after = n; }
def SameNames : SameName<1>;

class Name { string name = NAME; }
class NameDefault<string s = NAME # "!"> : Name { string given = s; }
class NamePassed : NameDefault<"<" # NAME # ">">;
def Plain : NameDefault;
def Passed : NamePassed;
def : NamePassed;

// A record can mention itself.
class Node<dag d = (? 0)> { dag edges = d; }
def Loop : Node<(Loop Loop)>;
def Own : Node { Node self = Own; list<Node> inList = [Own]; }
class FindsSelf { FindsSelf self = !cast<FindsSelf>(NAME); }
def FoundSelf : FindsSelf;

class Chain<int v> { int value = v; Chain next = ?; }
def Tail : Chain<1>;
def Head : Chain<2> { let next = Tail; }
class Reads<Chain c> { int value = c.value; int second = c.next.value; }
def Read : Reads<Head>;
def ReadsUnset { Chain next = Tail.next; }

// Classes and records have separate names.
def A : A;
def UsesBoth { A field_ = A; }

// Classes and records are printed in the order of their names' bytes.
class x10;
class x9;
class X9;
def r10;
def r9;
def r09;
def r9a;
def r9_;
def R9;
def r;
def r100000000000000000000001;
def "r-1";
