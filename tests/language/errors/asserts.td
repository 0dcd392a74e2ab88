// Assertions that fail.

class Even<int n> { int value = n; }

assert false, "at the top level"; // error: at the top level

assert !eq(1, 2), "built " # "from " # 3 # " parts"; // error: built from 3 parts

assert "s", "the condition is a string"; // error: expected a bit or a number to assert

assert ?, "the condition is unset"; // error: expected a bit or a number to assert

foreach i = [1, 2] in assert !lt(i, 2), "round " # i; // error: round 2

if 1 then assert 0, "in a taken arm"; // error: in a taken arm

def inBody : Even<1> { assert !eq(value, 2), "value is " # value; } // error: value is 1

class Small<int n> { assert !lt(n, 4), n # " is not small"; } // error: 9 is not small
def large : Small<9>; // related: `large`

class Late { int size = 1; assert size, NAME # " is empty"; } // error: emptied is empty
let size = 0 in def emptied : Late; // related: `emptied`

class Called<int n> { int v = n; assert n, "called with zero"; } // error: called with zero
def calls { int v = Called<0>.v; } // related: this expression

multiclass Checks<int n> { assert n, NAME # " needs a count"; def _d; } // error: checks needs a count
defm checks : Checks<0>; // related: defm

class Deep<int n> { assert n, NAME # " fails deep down"; } // error: top_o_i fails deep down
multiclass Inner<int n> { def _i : Deep<n>; } // related: `top_o_i`
multiclass Outer<int n> { defm _o : Inner<n>; } // related: defm
defm top : Outer<0>; // related: defm

class Added { assert 0, "added by a defm"; } // error: added by a defm
multiclass Plain { def _p; } // related: `added_p`
defm added : Plain, Added; // related: defm
