// An include is textual, and may stand between any two tokens.

include "includes/guarded.inc"
include "includes/guarded.inc"
#ifdef GUARDED_INC
def sawItsMacro;
#endif

// A file may be included again with other macros, or in another scope.
include "includes/variant.inc"
#define SECOND
let size = 2 in {
  include "includes/variant.inc"
}
foreach name = ["x", "y"] in {
  include "includes/member.inc"
}
multiclass FromFile<string name> {
  include "includes/member.inc"
}
defm multi_ : FromFile<"z">;

def inValue { list<int> l = include "includes/value.inc" # [3]; }
def inBody : Part { include "includes/fields.inc" int after = fromFile; }

// A construct may start in one file and end in another.
include "includes/opens-let.inc"
  def insideLet : Part;
}
def outsideLet : Part;

// Paths are searched from the include folders, not from the including file.
include "includes/nested.inc" def sameLine;
include "includes/empty.inc"
