// One mistake gives one diagnostic, and what follows it is still evaluated.

class Op<string name, list<int> sizes = []> {
  string Name = name;
  list<int> Sizes = sizes;
  bits<8> Code = 0;
}

def noOpener : Op<"a">  // error: expected `;` or `{` after this
  let Code = 1;
  let Name = "b";
}

def openString : Op<"a> {  // error: this string has no closing
  let Code = 1;
}

def noQuote : Op<"a"> {
  let Name = two words;  // error: expected `;`, found `words`
}

def noRangeOpener : Op<"a"> {
  let Code7-4} = 1;  // error: expected `=`, found `-4`
  let Code{3...0} = 2;
}

def noCodeOpener : Op<"a"> {
  let Name = if (ready) { return 1; } }];  // error: expected a value
  let Code = 1;
}

def noComma : Op<"a" [1]>;  // error: expected a list before `[`

def statementInBody : Op<"a"> {
  def inner;  // error: expected a field
  let Code = 1;
}

class HiddenField { bits<4 Low; }  // error: expected `>`, found `Low`
def usesHiddenField : HiddenField { let Low = 1; }

class HiddenArgument<int a int b> { int Sum = !add(a, b); }  // error: expected `,` or `>`
def usesHiddenArgument : HiddenArgument<1, 2>;

clas Misspelt;  // error: expected a statement
def usesMisspelt : Misspelt;

lte Code = 1 in {  // error: expected a statement
  def underMisspeltLet : Op<"a">;
}

defm Lost : Absent;  // error: there is no multiclass `Absent`
def usesLost { Op First = Lost_rr; Op Second = !cast<Op>("Lost_ri"); }

foreach size = absentSizes in  // error: `absentSizes` is not defined
  def Sized#size : Op<"a">;
def usesSized { Op Word = Sized32; }

class Slip<int width> { int Width = widht; }  // error: `widht` is not defined

class Ratio<int n> { int Value = !div(n, 0); }  // error: division by zero (in 100 records)
foreach n = 1...100 in def ratio#n : Ratio<n>;

def manyUses { list<Op> All = [gone, gone, gone, gone, gone, gone]; }  // error: (in 6 places in this file)

def unsetBit { bits<2> Mode; int Value = !if(Mode{0}, 1, 2); }  // error: `Mode` has no value
