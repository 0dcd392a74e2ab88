// !cast, !isa and !initialized.

class Base { int id = 0; }
class Left : Base;
class Right : Base;
class Apart;
def base : Base;
def left : Left;
def both : Left, Right, Apart;
def plain;

def Casts {
  list<string> toString = [!cast<string>(-12), !cast<string>(0b101), !cast<string>(true), !cast<string>(!eq(1, 2)), !cast<string>(left), !cast<string>("s"), !cast<string>([{c}])];
  list<int> toInt = [!cast<int>(0b110), !cast<int>(!eq(1, 1)), !cast<int>(7)];
  dag toBits = (plain !cast<bits<4>>(5), !cast<bits<4>>(-1), !cast<bits<1>>(!eq(1, 1)), !cast<bit>(1), !cast<bit>(0b0));
  dag toLists = (plain !cast<list<bits<2>>>([1, 2]), !cast<list<int>>([0b11]), !cast<list<Base>>([left]));
  dag ofUnset = (plain !cast<int>(?), !cast<bits<2>>(?), !cast<Base>(?), !cast<string>(?));
  dag toDag = !cast<dag>((plain 1));
  Base byName = !cast<Base>("le" # "ft");
  Base up = !cast<Base>(left);
}

class PendingCasts<int i, bits<2> v, string s, Base b, Left l, list<int> numbers> {
  string intToString = !cast<string>(i);
  string bitsToString = !cast<string>(v);
  string stringToString = !cast<string>(s);
  string recordToString = !cast<string>(b);
  int intToInt = !cast<int>(i);
  int bitsToInt = !cast<int>(v);
  bits<3> intToBits = !cast<bits<3>>(i);
  bit intToBit = !cast<bit>(i);
  Base byName = !cast<Base>(s);
  int fieldByName = !cast<Base>(s).id;
  Base up = !cast<Base>(l);
  Left down = !cast<Left>(b);
  Apart across = !cast<Apart>(l);
  list<bit> list_ = !cast<list<bit>>(numbers);
}
def SettledCasts : PendingCasts<1, 2, "left", left, both, [0, 1]>;

def Isa {
  list<int> records = [!isa<Base>(left), !isa<Left>(base), !isa<Apart>(both), !isa<Base>(plain), !isa<Base>("left")];
  list<int> numbers = [!isa<int>(1), !isa<bit>(1), !isa<bit>(5), !isa<bits<2>>(9), !isa<int>(0b10), !isa<bits<3>>(0b10), !isa<bit>(0b1), !isa<bit>(0b10)];
  list<int> others = [!isa<string>([{c}]), !isa<string>(1), !isa<int>("1"), !isa<dag>((plain)), !isa<string>(left)];
  list<int> lists = [!isa<list<int>>([1]), !isa<list<bit>>([5]), !isa<list<Base>>([left]), !isa<list<Left>>([left, base]), !isa<list<string>>([]<int>)];
  field int unset = !isa<int>(?);
}

// !isa answers at once when the declared type settles it.
class PendingIsa<Base b, Left l, int i, list<Base> bases> {
  int up = !isa<Base>(l);
  int down = !isa<Left>(b);
  int across = !isa<Right>(l);
  int unrelated = !isa<Apart>(b);
  int number = !isa<bit>(i);
  int notANumber = !isa<string>(i);
  int notARecord = !isa<Base>(i);
  int list_ = !isa<list<Left>>(bases);
}
def SettledIsa : PendingIsa<both, both, 1, [left]>;
def SettledIsNot : PendingIsa<base, left, 1, [base]>;

def Initialized {
  list<int> values = [!initialized(?), !initialized(0), !initialized(""), !initialized([?]<int>), !initialized({?, ?}), !initialized((? ?)), !initialized(left)];
  int unset;
  int set = 1;
  bits<2> open;
  field list<int> fields = [!initialized(unset), !initialized(set)];
  field int ofOpenBits = !initialized(open);
}
class PendingInitialized<int i, list<int> l, bits<2> v> {
  bit argument = !initialized(i);
  bit list_ = !initialized(l);
  bit partlyKnown = !initialized([i]);
  bit bits_ = !initialized(v);
  int orDefault = !if(!initialized(i), i, -1);
}
def Given : PendingInitialized<1, [], 1>;
def NotGiven : PendingInitialized<?, ?, ?>;
