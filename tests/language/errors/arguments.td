// Template arguments and parent lists.

class Two<int a, string b = ""> { int x = a; string y = b; }
class Narrow<bits<2> v> { bits<2> x = v; }
class Plain;
class Child : Plain;
multiclass Multi<int n> { def _m : Two<n>; }

def missing : Two; // error:

def missingByName : Two<b = "s">; // error:

def tooMany : Two<1, "s", 2>; // error:

def noneTaken : Plain<1>; // error:

def wrongType : Two<"s">; // error:

def wrongTypeByName : Two<1, b = 2>; // error:

def unknownName : Two<1, c = 2>; // error:

def givenTwice : Two<1, a = 2>; // error:

def namedTwice : Two<a = 1, a = 2>; // error:

def positionalLast : Two<b = "s", 1>; // error:

def unsetByName : Two<a = ?>; // error:

def tooLarge : Narrow<4>; // error:

def wrongWidth : Narrow<0b1>; // error:

def missingInInstance { int v = Two<>.x; } // error:

def wrongInInstance { int v = Two<"s">.x; } // error:

defm missingInDefm : Multi; // error:

defm wrongInDefm : Multi<"s">; // error:

defm tooManyInDefm : Multi<1, 2>; // error:

multiclass MissingInParent : Multi { def _p; } // error:

defm multiclassAfterClass : Multi<1>, Plain, Multi<2>; // error:

class WrongDefault<int a = "s"> { int x = a; } // error:

class DefaultUsesLater<int a = b, int b = 1> { int x = !add(a, b); } // error:

class UnsetDefault<int a = ?> { int x = a; }
def unsetIsNoDefault : UnsetDefault; // error:

class OpenDefault<bits<2> a = {1, ?}> { bits<2> x = a; }
def openBitsAreNoDefault : OpenDefault; // error:

class LetOfArgument<int a> { int x = a; let a = 1; } // error:

def sameParentTwice : Plain, Plain; // error:

def childThenAncestor : Child, Plain; // error:
