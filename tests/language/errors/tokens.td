// Text that is no token, and malformed directives.

def stray { int a = 1 @ ; } // error: unexpected character `@`

def unknownEscape { string s = "\r"; } // error: unknown escape `\r` in this string

def unclosedString { string s = "abc; // error: this string has no closing
}

def tooLarge { int a = 18446744073709551616; } // error: this number does not fit in 64 bits

def tooSmall { int a = -9223372036854775809; } // error: this number does not fit in 64 bits

def hexTooLarge { int a = 0x10000000000000000; } // error: this number does not fit in 64 bits

def twoDots { list<int> l = [1, 2][0..1]; } // error: a range is written with three dots, `...`

def bareDollar { dag d = (? $); } // error: expected a name after `$`

def bareBang { int a = !(1); } // error: expected the name of an operator after `!`

def loneSlash { int a = 1 / 2; } // error: unexpected character `/`

def é; // error: unexpected character `é`

#define // error: expected the name of a macro

#define 9LIVES // error: expected the name of a macro

#define WITH_VALUE 1 // error: only a comment may follow a directive

#else // error: there is no open `#ifdef` or `#ifndef` here

#endif // error: there is no open `#ifdef` or `#ifndef` here

#undef NAME // error: the directives are #define, #ifdef, #ifndef, #else and #endif

#ifdef ABSENT
#else
#else // error: this conditional already has an `#else`
#endif

#ifndef ABSENT
#endif ABSENT // error: only a comment may follow a directive

#ifdef A B // error: only a comment may follow a directive
#endif
