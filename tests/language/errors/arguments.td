// Template arguments and parent lists.

class Two<int a, string b = ""> { int x = a; string y = b; }
class Narrow<bits<2> v> { bits<2> x = v; }
class Plain;
class Child : Plain;
multiclass Multi<int n> { def _m : Two<n>; }

def missing : Two; // error: `Two` needs a value for `a`

def missingByName : Two<b = "s">; // error: `Two` needs a value for `a`

def tooMany : Two<1, "s", 2>; // error: too many arguments

def noneTaken : Plain<1>; // error: too many arguments

def wrongType : Two<"s">; // error: expected `int` for `a`

def wrongTypeByName : Two<1, b = 2>; // error: expected `string` for `b`

def unknownName : Two<1, c = 2>; // error: `Two` has no argument `c`

def givenTwice : Two<1, a = 2>; // error: the argument `a` is given twice

def namedTwice : Two<a = 1, a = 2>; // error: the argument `a` is given twice

def positionalLast : Two<b = "s", 1>; // error: a positional argument cannot follow a named one

def unsetByName : Two<a = ?>; // error: a named argument cannot be `?`

def tooLarge : Narrow<4>; // error: 4 does not fit in `bits<2>`

def wrongWidth : Narrow<0b1>; // error: expected `bits<2>` for `v`

def missingInInstance { int v = Two<>.x; } // error: `Two` needs a value for `a`

def wrongInInstance { int v = Two<"s">.x; } // error: expected `int` for `a`

defm missingInDefm : Multi; // error: `Multi` needs a value for `n`

defm wrongInDefm : Multi<"s">; // error: expected `int` for `n`

defm tooManyInDefm : Multi<1, 2>; // error: too many arguments

multiclass MissingInParent : Multi { def _p; } // error: `Multi` needs a value for `n`

defm multiclassAfterClass : Multi<1>, Plain, Multi<2>; // error: there is no class `Multi`

class WrongDefault<int a = "s"> { int x = a; } // error: expected `int`

class DefaultUsesLater<int a = b, int b = 1> { int x = !add(a, b); } // error: `b` is not defined

class UnsetDefault<int a = ?> { int x = a; }
def unsetIsNoDefault : UnsetDefault; // error: `UnsetDefault` needs a value for `a`

class OpenDefault<bits<2> a = {1, ?}> { bits<2> x = a; }
def openBitsAreNoDefault : OpenDefault; // error: `OpenDefault` needs a value for `a`

class LetOfArgument<int a> { int x = a; let a = 1; } // error: `LetOfArgument` has no field `a`

def sameParentTwice : Plain, Plain; // error: `Plain` is already a superclass

def childThenAncestor : Child, Plain; // error: `Plain` is already a superclass
