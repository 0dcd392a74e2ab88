// Indexing and slicing lists.

defvar letters = ["a", "b", "c", "d", "e"];
defvar picks = [4, 0];
defvar rows = [[1, 2], [3, 4]];
defvar pairs = [0b10, 0b01];
defvar holes = [?, 1];

def Known {
  string first = letters[0];
  list<string> single = letters[2,];
  list<string> several = letters[3, 1, 1];
  list<string> up = letters[1...3];
  list<string> down = letters[3...1];
  list<string> one = letters[2...2];
  list<string> dashed = letters[1-2];
  list<string> dashedDown = letters[4-2, 0];
  list<string> mixed = letters[0, 2...3, 1,];
  list<string> byList = letters[picks];
  list<string> byLists = letters[picks, 1, [2, 2]];
  list<string> byRange = letters[!range(1, 5, 2)];
  list<string> byNothing = letters[[]<int>];
  string computed = letters[!sub(!size(letters), 1)];
  string chained = letters[1...4][2...3][0];
  int nested = rows[1][0];
  bit ofBits = pairs[0]{1};
  int unset = holes[0];
}

class Pending<list<int> l, int i, int j, list<int> indices> {
  int element = l[0];
  int byIndex = l[i];
  int ofKnown = picks[i];
  defvar partlyKnown = [i, 8];
  int ofPartlyKnown = partlyKnown[0];
  list<int> single = l[i,];
  list<int> fixed = l[0...1];
  list<int> fixedPieces = l[2, 0...1];
  list<int> range = l[i...j];
  list<int> backwards = l[j...i];
  list<int> dashed = l[i-0];
  list<int> pieces = l[0, i, j...2, indices, 1];
  list<int> byList = l[indices];
}
class HalfSettled<int j> : Pending<[10, 20, 30], 1, j, [0]>;
def Settled : Pending<[10, 20, 30], 1, 2, [2, 0]>;

class Box<int v> { int value = v; list<int> twice = [v, v]; }
def box : Box<4>;
class Boxes<list<Box> boxes> { int value = boxes[0].value; int deep = boxes[1].twice[1]; }
def SettledBoxes : Boxes<[box, Box<5>]>;
