// Operators on lists.

class R<int n> { int value = n; }
class S<int n> : R<n>;
def r : R<1>;
def s : S<2>;
def t : S<3>;

def Building {
  list<int> concat = !listconcat([1], [], [2, 3]);
  list<R> concatCommonClass = !listconcat([s], [r]);
  list<int> concatUnset = !listconcat([?], [1]);
  list<int> concatMixed = !listconcat([0b10], [1]);
  list<string> splat = !listsplat("a", 3);
  list<int> splatNone = !listsplat(1, 0);
  list<list<int>> splatLists = !listsplat([1], 2);
  list<bits<2>> splatConverted = !listsplat(2, 2);
  list<int> flatten = !listflatten([[1, 2], []<int>, [3]]);
  list<list<int>> flattenOneLevel = !listflatten([[[1], [2]], [[3]]]);
  list<int> flattenFlat = !listflatten([1, 2]);
  list<int> flattenEmpty = !listflatten([[]<int>]);
}

def Removing {
  list<int> numbers = !listremove([1, 2, 1, 3], [1, 4]);
  list<string> strings = !listremove(["a", "b"], [[{a}]]);
  list<R> records = !listremove([r, s, t], [s]);
  list<int> nothing = !listremove([1], []);
  list<bits<2>> bits_ = !listremove([0b01, 0b10], [0b10]);
  list<int> unsetStays = !listremove([?, 1], [?, 1]);
  list<list<int>> listsStay = !listremove([[1], [2]], [[1]]);
  list<dag> dagsStay = !listremove([(r)], [(r)]);
}

def Ranges {
  list<list<int>> ends = [!range(3), !range(0), !range(-2), !range(2, 5), !range(5, 2), !range(-2, 1)];
  list<list<int>> steps = [!range(0, 7, 3), !range(0, 6, 3), !range(5, 0, -2), !range(0, 5, -1), !range(1, 2, 100)];
  list<list<int>> ofLists = [!range(["a", "b"]), !range([]<int>)];
}

def Parts {
  int head = !head([4, 5]);
  list<int> tail = !tail([4, 5, 6]);
  list<int> tailOfOne = !tail([4]);
  int headField = !head([s, r]).value;
  list<int> size = [!size([]<int>), !size([?, 1]), !size([[1, 2]])];
  dag empty = (r !empty([]<int>), !empty([0]));
}

def Iteration {
  list<int> map = !foreach(x, [1, 2], !mul(x, x));
  list<string> mapToOtherType = !foreach(x, [r, s], x # ":" # x.value);
  list<int> mapNothing = !foreach(x, []<string>, !size(x));
  list<list<int>> mapNested = !foreach(x, [1, 2], !foreach(y, [10, 20], !add(x, y)));
  list<int> mapSameName = !foreach(x, !foreach(x, [1, 2], !add(x, 1)), !mul(x, 2));
  list<bits<2>> mapConverted = !foreach(x, [1, 2], x);
  list<bit> mapBits = !foreach(x, [0b01, 0b10], x{0});
  list<dag> mapDags = !foreach(x, [(r 1), (s 2)], !setdagop(x, t));
  list<int> filter = !filter(x, [0, 1, 2, 3], !and(x, 1));
  list<int> filterByValue = !filter(x, [0, 5, -1], x);
  list<R> filterRecords = !filter(x, [r, s, t], !isa<S>(x));
  list<int> filterAll = !filter(x, [1], false);
  int fold = !foldl(0, [1, 2, 3], sum, x, !add(!mul(sum, 10), x));
  string foldNothing = !foldl("start", []<int>, text, x, text # x);
  list<int> foldToList = !foldl([]<int>, [1, 2, 3], reversed, x, [x] # reversed);
  dag foldToDag = !foldl((r), [1, 2], node, x, !con(node, (r x)));
  int foldNested = !foldl(0, [[1, 2], [3]], a, row, !foldl(a, row, b, x, !add(b, x)));
}

class Pending<list<int> l, list<list<int>> rows, int n> {
  list<int> concat = !listconcat(l, [1], [2]);
  list<int> concatPartlyKnown = !listconcat([n], [1]);
  list<int> concatEmpty = !listconcat(l, []);
  list<int> splatValue = !listsplat(n, 2);
  list<int> splatCount = !listsplat(1, n);
  list<int> flatten = !listflatten(rows);
  list<int> flattenPartlyKnown = !listflatten([l, [1]]);
  list<int> flattenKnownRows = !listflatten([[n], [1]]);
  list<int> remove = !listremove(l, [n]);
  list<int> removePartlyKnown = !listremove([n, 1, 2], [2]);
  list<int> removeUnknown = !listremove([1, 2], [n]);
  list<int> range = !range(n);
  list<int> rangeFrom = !range(1, n);
  list<int> rangeStep = !range(0, 5, n);
  list<int> rangeOfList = !range(l);
  int head = !head(l);
  int headPartlyKnown = !head([n, 1]);
  list<int> tail = !tail(l);
  int size = !size(l);
  int sizePartlyKnown = !size([n, n]);
  bit empty = !empty(l);
  list<int> map = !foreach(x, l, !add(x, n));
  list<int> mapKnownList = !foreach(x, [1, 2], !add(x, n));
  list<int> filter = !filter(x, l, !gt(x, n));
  list<int> filterKnownList = !filter(x, [1, 5], !gt(x, n));
  int fold = !foldl(n, l, sum, x, !add(sum, x));
  int foldKnownList = !foldl(0, [1, 2], sum, x, !add(sum, x, n));
}
class HalfSettled<int n> : Pending<[2, 3], [[4], [5]], n>;
def Settled : Pending<[2, 3], [[4], [5]], 2>;
