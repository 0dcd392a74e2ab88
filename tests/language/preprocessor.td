// defines: GIVEN ALSO_GIVEN

#ifdef GIVEN
def given;
#else
def notGiven;
#endif

#ifndef ABSENT
def absent;
#endif

#ifdef LATER
def tooEarly;
#endif
#define LATER
#ifdef LATER
def later;
#endif

// A macro has no value, and is no name of the language.
def LATER;

#ifdef ABSENT
#define HIDDEN
#ifdef GIVEN
def innerThen;
#else
def innerElse;
#endif
#else
  #ifndef ALSO_GIVEN
def elseThen;
  #else
def elseElse;
  #endif
#endif
#ifndef HIDDEN
def notHidden;
#endif

	 #ifdef	GIVEN // A comment may follow.
def indented;
/* Or precede. */ #else /* Or follow
   over lines. */
def notIndented;
/* One */ /* two */ #endif// Or touch.

#ifdef ABSENT
Inactive text need not lex: " [{ ' @ !nothing
include "missing.inc"
def midLine; #endif
#else_
#endiff
#unknown
/* A comment at a line's start hides a directive.
#endif
*/
#endif

#ifdef ABSENT
text /* But one that starts later does not.
#endif
def afterOpenComment;

/*
#ifdef ABSENT
*/
// #ifdef ABSENT

// Directives may stand between any two tokens.
class A;
class B;
def parents : A
#ifdef GIVEN
  , B
#endif
{
  list<int> l = [1,
#ifdef ABSENT
    2]; list<int> m = [
#else
    3,
#endif
    4];
  string s = "a"
#ifndef ABSENT
    "b"
#endif
  ;
}

// A `#` at a line's start that no directive's word follows is a paste.
def pastes {
  string a = "x"
#defined;
  string b = "x"
# define;
  string c = "x"
#ifdef_;
}

#define _under_9
#ifdef _under_9
#else
def emptyThen;
#endif
