// Text that is no token, and malformed directives.

def stray { int a = 1 @ ; } // error:

def unknownEscape { string s = "\r"; } // error:

def unclosedString { string s = "abc; // error:
}

def tooLarge { int a = 18446744073709551616; } // error:

def tooSmall { int a = -9223372036854775809; } // error:

def hexTooLarge { int a = 0x10000000000000000; } // error:

def twoDots { list<int> l = [1, 2][0..1]; } // error:

def bareDollar { dag d = (? $); } // error:

def bareBang { int a = !(1); } // error:

def loneSlash { int a = 1 / 2; } // error:

def é; // error:

#define // error:

#define 9LIVES // error:

#define WITH_VALUE 1 // error:

#else // error:

#endif // error:

#undef NAME // error:

#ifdef ABSENT
#else
#else // error:
#endif

#ifndef ABSENT
#endif ABSENT // error:

#ifdef A B // error:
#endif
