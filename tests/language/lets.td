// `let` around statements.

class Op<int n = 0> { int a = n; int b = 0; string s = ""; list<int> l = []; bits<4> v = 0; }

let a = 1 in def Single : Op<9>;
let a = 1, b = 2, s = "x" in { def First : Op; def Second : Op { let b = 3; } }
let a = 1 in let a = 2 in def InnerWins : Op;
let a = 1, a = 2 in def LastWins : Op;
let a = 1 in { let b = 2 in def Both : Op; def OnlyOuter : Op; }
let nothing = 1 in {}
let l = [1, 2], v = 0b1010 in def Converted : Op;
let l = [] <int>, a = ? in def Cleared : Op<3>;
let v = 15, v<1...0> = 0 in def WholeThenPart : Op;

let a = 5 in class Preset : Op<1> { int copy = a; }
def FromPreset : Preset;
let a = 6 in def OverPreset : Preset;

// An instance in a value is out of a let's reach.
let a = 7 in def Holder : Op { int inner = Op<1>.a; }

let b = 1 in foreach i = [1, 2] in let a = i in def Looped # i : Op;
let b = 2 in if 1 then def Conditional : Op;
let b = 3 in defset list<Op> collected = { def Collected : Op; }

multiclass Pair<int n> {
  let a = n in def _let : Op;
  def _body : Op { let a = 50; }
  let s = NAME # "!", b = !add(n, 1) in { def _named : Op; }
}
defm plain : Pair<1>;

// A let around a defm is applied after the bodies in the multiclass.
let a = 2 in defm around : Pair<1>;

// A let around a multiclass is applied before them.
let a = 3, b = 4 in multiclass Wrapped { def _x : Op; def _y : Op { let a = 60; } }
defm wrapped : Wrapped;
let b = 5 in defm rewrapped : Wrapped;

multiclass Nested { let a = 8 in defm _in : Pair<1>; }
defm nested : Nested;
let a = 9 in defm outermost : Nested;

// A let around a multiclass also reaches the defms in it.
let a = 10 in multiclass WrappedDefm { defm _in : Wrapped; }
defm wrappedDefm : WrappedDefm;

class Extra { int a = 70; int extra = 0; }
let a = 11 in defm withClass : Wrapped, Extra;
