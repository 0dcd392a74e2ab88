// Operators given the wrong number or types of operands.

class R;
def r : R;
def s : R;
defvar numbers = [1, 2];

defvar unknown = !plus(1, 2); // error:

defvar removed = !getop((r)); // error:

defvar addOne = !add(1); // error:

defvar addString = !add(1, "2"); // error:

defvar addUnset = !add(?, 1); // error:

defvar subThree = !sub(3, 2, 1); // error:

defvar shiftThree = !shl(1, 2, 3); // error:

def notString { int v = !not("s"); } // error:

defvar eqThree = !eq(1, 1, 1); // error:

defvar eqMixed = !eq(1, "1"); // error:

defvar eqLists = !eq([1], [1]); // error:

defvar eqDags = !eq((r), (r)); // error:

defvar eqWidths = !eq(0b01, 0b001); // error:

defvar ltRecords = !lt(r, s); // error:

defvar ifTwo = !if(1, 2); // error:

defvar ifArms = !if(1, 2, "s"); // error:

defvar ifUnsetArms = !if(1, ?, ?); // error:

defvar condEmpty = !cond(); // error:

defvar condArms = !cond(1: 2, 1: "s"); // error:

defvar condUnsetArms = !cond(1: ?); // error:

defvar strconcatInt = !strconcat("a", 1); // error:

defvar interleaveRecords = !interleave([r], ","); // error:

defvar interleaveByInt = !interleave(["a"], 1); // error:

defvar substrOfInt = !substr(1, 0); // error:

defvar substrAtString = !substr("a", "0"); // error:

defvar substrLengthString = !substr("a", 0, "1"); // error:

defvar findInt = !find("a", 1); // error:

defvar findFromString = !find("a", "a", "0"); // error:

defvar matchInt = !match(1, "a"); // error:

def lowerInt { string v = !tolower(1); } // error:

defvar sizeOfInt = !size(1); // error:

defvar emptyOfRecord = !empty(r); // error:

defvar headOfString = !head("s"); // error:

defvar headOfEmpty = !head([]<int>); // error:

defvar tailOfEmpty = !tail([]<int>); // error:

defvar concatScalars = !listconcat(1, 2); // error:

defvar concatMixed = !listconcat([1], ["s"]); // error:

defvar splatByString = !listsplat(1, "2"); // error:

defvar removeMixed = !listremove([1], ["s"]); // error:

defvar flattenInt = !listflatten(1); // error:

defvar flattenEmpty = !listflatten([]<list<int>>); // error:

defvar rangeOfString = !range("s"); // error:

defvar rangeOfListAndEnd = !range(numbers, 2); // error:

defvar rangeFour = !range(0, 1, 2, 3); // error:

defvar mapInt = !foreach(x, 1, x); // error:

defvar mapNoName = !foreach(1, numbers, 1); // error:

defvar filterDag = !filter(x, (r), 1); // error:

def filterByString { list<int> v = !filter(x, numbers, "s"); } // error:

defvar foldInt = !foldl(0, 1, a, x, a); // error:

defvar foldChangesType = !foldl(0, numbers, a, x, "s"); // error:

defvar foldFromUnset = !foldl(?, numbers, a, x, x); // error:

defvar conInt = !con((r), 1); // error:

defvar dagOfScalar = !dag(r, 1, ["a"]); // error:

defvar dagIntNames = !dag(r, [1], [1]); // error:

defvar dagNothing = !dag(r, ?, ?); // error:

def opOfInt { R v = !getdagop<R>(1); } // error:

defvar argumentNoType = !getdagarg((r 1), 0); // error:

defvar nameByString = !getdagname((r 1:$a), "a"); // error:

defvar setOpToInt = !setdagop((r), 1); // error:

defvar castNoType = !cast("r"); // error:

defvar castToCode = !cast<code>("s"); // error:

defvar typeOnAdd = !add<int>(1, 2); // error:

defvar existsInt = !exists<R>(1); // error:

defvar existsRecord = !exists<R>(r); // error:

defvar existsUnset = !exists<R>(?); // error:

defvar instancesByInt = !instances<R>(1); // error:
