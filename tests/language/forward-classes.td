// A class's identity is apart from its definition.

class Base { int base = 1; }
class Later;
class Later;

def early : Later;
class Between : Later;
class Holder<Later l> { Later held = l; }
def AskedEarly { bit isBase = !isa<Base>(early); list<Base> bases = !instances<Base>(); }

class Later<int n = 2> : Base { int own = n; }

def late : Later;
def throughBetween : Between;
def AskedLate { bit isBase = !isa<Base>(early); Base converted = early; }
def holds : Holder<late> { int own = held.own; }

// An empty body counts as a declaration too.
class Hollow {}
class Hollow { string filled = "yes"; }
def filled : Hollow;

// Two classes that mention each other.
class Egg;
class Hen<list<Egg> e> { list<Egg> eggs = e; }
class Egg<Hen h> { Hen mother = h; }
def first : Hen<[]>;
def egg : Egg<first>;
def second : Hen<[egg]>;

class NeverDefined;
def orphan : NeverDefined;
