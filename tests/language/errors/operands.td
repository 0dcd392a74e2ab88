// Operators given the wrong number or types of operands.

class R;
def r : R;
def s : R;
defvar numbers = [1, 2];

defvar unknown = !plus(1, 2); // error: there is no operator `!plus`

defvar removed = !getop((r)); // error: `!getop` is gone from LLVM 22

defvar addOne = !add(1); // error: `!add` takes 2 or more operands, not 1

defvar addString = !add(1, "2"); // error: expected `int`

defvar addUnset = !add(?, 1); // error: expected a value

defvar subThree = !sub(3, 2, 1); // error: `!sub` takes 2 operands, not 3

defvar shiftThree = !shl(1, 2, 3); // error: `!shl` takes 2 operands, not 3

def notString { int v = !not("s"); } // error: cannot be resolved

defvar eqThree = !eq(1, 1, 1); // error: `!eq` takes 2 operands, not 3

defvar eqMixed = !eq(1, "1"); // error: expected `int`

defvar eqLists = !eq([1], [1]); // error: expected a number, a string or a record

defvar eqDags = !eq((r), (r)); // error: expected a number, a string or a record

defvar eqWidths = !eq(0b01, 0b001); // error: expected `bits<2>`

defvar ltRecords = !lt(r, s); // error: expected a number or a string

defvar ifTwo = !if(1, 2); // error: `!if` takes 3 operands, not 2

defvar ifArms = !if(1, 2, "s"); // error: expected `int`

defvar ifUnsetArms = !if(1, ?, ?); // error: every arm is `?`, so this has no type

defvar condEmpty = !cond(); // error: expected a value

defvar condArms = !cond(1: 2, 1: "s"); // error: expected `int`

defvar condUnsetArms = !cond(1: ?); // error: every arm is `?`, so this has no type

defvar strconcatInt = !strconcat("a", 1); // error: expected `string`

defvar interleaveRecords = !interleave([r], ","); // error: expected a list of strings or numbers

defvar interleaveByInt = !interleave(["a"], 1); // error: expected a string

defvar substrOfInt = !substr(1, 0); // error: expected a string

defvar substrAtString = !substr("a", "0"); // error: expected an `int`

defvar substrLengthString = !substr("a", 0, "1"); // error: expected an `int`

defvar findInt = !find("a", 1); // error: expected a string

defvar findFromString = !find("a", "a", "0"); // error: expected an `int`

defvar matchInt = !match(1, "a"); // error: expected `string`

def lowerInt { string v = !tolower(1); } // error: cannot be resolved

defvar sizeOfInt = !size(1); // error: expected a string, a list or a dag

defvar emptyOfRecord = !empty(r); // error: expected a string, a list or a dag

defvar headOfString = !head("s"); // error: expected a list

defvar headOfEmpty = !head([]<int>); // error: `!head` of an empty list

defvar tailOfEmpty = !tail([]<int>); // error: `!tail` of an empty list

defvar concatScalars = !listconcat(1, 2); // error: expected a list

defvar concatMixed = !listconcat([1], ["s"]); // error: expected `list<int>`

defvar splatByString = !listsplat(1, "2"); // error: expected an `int`

defvar removeMixed = !listremove([1], ["s"]); // error: expected `list<int>`

defvar flattenInt = !listflatten(1); // error: expected a list

defvar flattenEmpty = !listflatten([]<list<int>>); // error: empty list

defvar rangeOfString = !range("s"); // error: expected an `int`

defvar rangeOfListAndEnd = !range(numbers, 2); // error: expected an `int`

defvar rangeFour = !range(0, 1, 2, 3); // error: `!range` takes 1 to 3 operands, not 4

defvar mapInt = !foreach(x, 1, x); // error: expected a list or a dag

defvar mapNoName = !foreach(1, numbers, 1); // error: expected the name of a variable

defvar filterDag = !filter(x, (r), 1); // error: expected a list

def filterByString { list<int> v = !filter(x, numbers, "s"); } // error: cannot be resolved

defvar foldInt = !foldl(0, 1, a, x, a); // error: expected a list

defvar foldChangesType = !foldl(0, numbers, a, x, "s"); // error: expected `int`

defvar foldFromUnset = !foldl(?, numbers, a, x, x); // error: expected a value

defvar conInt = !con((r), 1); // error: expected `dag`

defvar dagOfScalar = !dag(r, 1, ["a"]); // error: expected a list

defvar dagIntNames = !dag(r, [1], [1]); // error: expected a list of strings

defvar dagNothing = !dag(r, ?, ?); // error: expected a list

def opOfInt { R v = !getdagop<R>(1); } // error: cannot be resolved

defvar argumentNoType = !getdagarg((r 1), 0); // error: `!getdagarg` needs a type in angle brackets

defvar nameByString = !getdagname((r 1:$a), "a"); // error: expected `int`

defvar setOpToInt = !setdagop((r), 1); // error: found `1`

defvar castNoType = !cast("r"); // error: `!cast` needs a type in angle brackets

defvar castToCode = !cast<code>("s"); // error: `!cast` takes the type `string`, not `code`

defvar typeOnAdd = !add<int>(1, 2); // error: `!add` takes no type in angle brackets

defvar existsInt = !exists<R>(1); // error: expected a string

defvar existsRecord = !exists<R>(r); // error: expected a string

defvar existsUnset = !exists<R>(?); // error: expected a string

defvar instancesByInt = !instances<R>(1); // error: expected a string
