// Operators on strings.

class R;
def r : R;
def s : R;
def t : R;

def Concatenation {
  string two = !strconcat("a", "b");
  string many = !strconcat("a", "", "b", "c");
  string block = !strconcat("a", [{b}]);
  list<string> interleave = [!interleave(["a", "b", "c"], ", "), !interleave(["a"], "-"), !interleave([]<string>, "-"), !interleave(["", ""], "-")];
  list<string> numbers = [!interleave([1, -2], ""), !interleave([0b10, 0b11], "+"), !interleave([!eq(1, 1), !eq(1, 2)], " ")];
  list<string> blocks = [!interleave([[{a}], "b"], "-"), !interleave(["a", [{b}]], "-"), !interleave(["a", "b"], [{-}])];
}

def Parts {
  list<string> substr = [!substr("abcdef", 2), !substr("abcdef", 2, 3), !substr("abc", 3), !substr("abc", 1, 99), !substr("abc", 0, 0)];
  string substrOfBlock = !substr([{abc}], 1);
  list<int> find = [!find("abcabc", "bc"), !find("abcabc", "bc", 2), !find("abc", "x"), !find("abc", ""), !find("abc", "", 3), !find("", "a")];
  list<int> size = [!size(""), !size("a\n"), !size([{ab}])];
  dag empty = (r !empty(""), !empty(" "));
}

def Case {
  string lower = !tolower("MiXed_9 É");
  string upper = !toupper("MiXed_9 é");
  string block = !toupper([{a}]);
}

def Substitution {
  list<string> strings = [!subst("a", "b", "banana"), !subst("aa", "a", "aaaaa"), !subst("a", "aa", "aba"), !subst("a", "", "aba"), !subst("x", "y", "")];
  string block = !subst("a", "b", [{aa}]);
  list<R> records = [!subst(r, s, r), !subst(r, s, t)];
  field dag inDag = !foreach(x, (r s, "s", 1, (t s):$n), !subst(s, t, x));
}

class Pending<string a, int i, list<string> l, list<int> numbers, R record> {
  string strconcat = !strconcat(a, "x", "y");
  string constantsFirst = !strconcat("x", "y", a);
  string withEmpty = !strconcat(a, "");
  string interleave = !interleave(l, a);
  string interleaveNumbers = !interleave(numbers, ",");
  string interleavePartlyKnown = !interleave(["k", a], ",");
  string substr = !substr(a, i);
  string substrLength = !substr("abcdef", 1, i);
  int find = !find(a, "b");
  int findFrom = !find("abab", "a", i);
  int size = !size(a);
  bit empty = !empty(a);
  string lower = !tolower(a);
  string upper = !toupper(a);
  string subst = !subst("b", "-", a);
  string substTarget = !subst(a, "-", "aBbaBb");
  R substRecord = !subst(r, s, record);
  bit match = !match(a, "^a");
  bit matchPattern = !match("aBb", a);
  string repr = !repr(i);
}
def Settled : Pending<"aBb", 1, ["p", "q"], [1, 2], r>;

// With three variables, !subst compares their names at once.
class Variables<string a, string b, string c> { string same = !subst(a, b, a); string other = !subst(a, b, c); }
def VariablesSettled : Variables<"x", "y", "xx">;

class Shown<int n> : R { int value = n; bits<2> open; field code text = [{c}]; }
def shown : Shown<1>;
def Repr {
  list<string> scalars = [!repr(-1), !repr(true), !repr(0b10), !repr("a\"b"), !repr([{c}]), !repr(?)];
  list<string> containers = [!repr([1, 2]), !repr([shown]), !repr((r:$o shown:$a, $b))];
  string record = !repr(shown);
  string instance = !repr(Shown<2>);
}
class ReprPartlyKnown<int n> { string list_ = !repr([n, 1]); string node = !repr((r n)); }
def ReprSettled : ReprPartlyKnown<3>;
