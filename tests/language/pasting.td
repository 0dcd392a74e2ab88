// The `#` operator, in values and in names.

defvar text = "global";
defvar numbers = [1, 2];
class Tag;
def tag : Tag;

// On the right, a global or unknown name is plain text, unless the left side is a list.
def Globals {
  string left = text # "!";
  string right = "a" # text;
  string both = text # text;
  string unknown = "a" # nowhere;
  string record = tag # tag;
  string wrapped = "a" # !cast<string>(text);
  string middle = "a" # text # "b";
  list<int> lists = numbers # numbers # [3];
}

def Operands {
  int own = 7;
  string numbers = 1 # 2 # -3;
  string hex = "x" # 0x10;
  string binary = "b" # 0b101;
  string truth = "t" # true;
  string comparison = "c" # !eq(1, 1);
  string ownField = "f" # own;
  string trailing = own #;
  list<int> trailingList = [1] #;
  list<int> emptyRight = [1] # [];
  list<int> emptyLeft = []<int> # [2];
  string suffixed = "s" # [4, 5][1];
}

class Pending<string s, int i, bit b, bits<2> v, Tag t, list<int> l> {
  string strings = s # "-" # s;
  string constantsFirst = "a" # "b" # s;
  string constantsLast = s # "a" # "b";
  string others = i # b # v # t;
  string trailing = i #;
  list<int> lists = l # [0] # l;
  list<int> constantLists = [1] # [2] # l;
  string name = NAME # "_" # s;
}
def Settled : Pending<"s", -4, 1, 2, tag, [9]>;

def name # text;
def text # 1;
def "quoted name";
def "two" "strings";
def 4 # x;
def trailing # : Tag;
def trailingBody # { int a = 1; }
def trailingEnd #;
def !strconcat("from", text);
def !tolower("UPPER") # Mixed;
def tag # tag;
def "";

foreach i = [1] in {
  defvar local = "L";
  def loop # i # local # text;
  def i # first;
  def local { string s = "p" # local # text # i; }
}

class Named<string n> { string name = n; list<string> parts = [n, "z"]; }
def source : Named<"src">;
foreach n = [source] in def n.name # _ # n.parts[1] # _ # n;
