// A code block that lost its end runs on to that of the next, which is valid text in itself.

class Check<code test> { code Test = test; }

def first : Check<[{ return true; >;  // error: this code block has no closing
def swallowed : Check<[{ return false; }]>;
def user { Check Wanted = swallowed; }
