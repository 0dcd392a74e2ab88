def before;
def open { int a = 1; // error: this `{` has no closing `}`
