// Assertions that fail.

class Even<int n> { int value = n; }

assert false, "at the top level"; // error:

assert !eq(1, 2), "built " # "from " # 3 # " parts"; // error:

assert "s", "the condition is a string"; // error:

assert ?, "the condition is unset"; // error:

foreach i = [1, 2] in assert !lt(i, 2), "round " # i; // error:

if 1 then assert 0, "in a taken arm"; // error:

def inBody : Even<1> { assert !eq(value, 2), "value is " # value; } // error:

class Small<int n> { assert !lt(n, 4), n # " is not small"; } // error:
def large : Small<9>;

class Late { int size = 1; assert size, NAME # " is empty"; } // error:
let size = 0 in def emptied : Late;

class Called<int n> { int v = n; assert n, "called with zero"; } // error:
def calls { int v = Called<0>.v; }

multiclass Checks<int n> { assert n, NAME # " needs a count"; def _d; } // error:
defm checks : Checks<0>;

class Deep<int n> { assert n, NAME # " fails deep down"; } // error:
multiclass Inner<int n> { def _i : Deep<n>; }
multiclass Outer<int n> { defm _o : Inner<n>; }
defm top : Outer<0>;

class Added { assert 0, "added by a defm"; } // error:
multiclass Plain { def _p; }
defm added : Plain, Added;
