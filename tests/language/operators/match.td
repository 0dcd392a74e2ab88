// !match and !instances take POSIX extended regular expressions. In each list, the odd entries match.

def Basics {
  list<bit> anywhere = [!match("xaby", "ab"), !match("xaby", "ba")];
  list<bit> anchors = [!match("ab", "^ab$"), !match("abc", "^ab$"), !match("", "^$"), !match("a^b", "a^b")];
  list<bit> caseMatters = [!match("A", "A"), !match("A", "a")];
  list<bit> choice = [!match("cd", "^(ab|cd)$"), !match("ad", "^(ab|cd)$"), !match("a", "a()"), !match("b", "^a|c$")];
  list<bit> repeats = [!match("aab", "^a+b?c*$"), !match("b", "^a+b"), !match("aaa", "^a{2,3}$"), !match("aaaa", "^a{2,3}$"), !match("aa", "^a{2,}$"), !match("a", "a{2}")];
  list<bit> literalBrace = [!match("a{x", "a{x"), !match("a", "a{,1}"), !match("a}]", "a}]")];
}

def Escapes {
  list<bit> noClasses = [!match("d", "\\d"), !match("1", "\\d"), !match("w", "^\\w$"), !match(" ", "\\s"), !match("b", "\\b"), !match("\n", "\\n")];
  list<bit> punctuation = [!match("a.b", "a\\.b"), !match("axb", "a\\.b"), !match("(+)", "\\(\\+\\)"), !match("a", "\\<a"), !match("\\", "\\\\")];
}

def Brackets {
  list<bit> ranges = [!match("m", "[a-z]"), !match("M", "[a-z]"), !match("M", "[^a-z]"), !match("m", "[^a-z]")];
  list<bit> backslash = [!match("\\", "[\\d]"), !match("1", "[\\d]"), !match("\\]", "^[\\]]$"), !match("]", "^[\\]]$")];
  list<bit> edges = [!match("]", "[]a]"), !match("]", "[^]a]"), !match("-", "[a-]"), !match("b", "[-a]"), !match("[", "[[]"), !match("b", "[a^]")];
  list<bit> noSetOperators = [!match("&", "[a&&b]"), !match("c", "[a&&b]"), !match("~", "[a~~b]")];
  list<bit> classes = [!match("7", "[[:digit:]]"), !match("x", "[[:digit:][:upper:]]"), !match("\t", "[[:space:]]"), !match("_", "[[:alnum:]]")];
  list<bit> collating = [!match("-", "[[.-.]]"), !match(".", "[[.-.]]"), !match("a", "[[=a=]]"), !match("=", "[[=a=]]")];
  list<bit> wordEdges = [!match("an ox", "[[:<:]]ox[[:>:]]"), !match("a box", "[[:<:]]ox")];
}

def Bytes {
  list<bit> newline = [!match("a\nb", "^a.b$"), !match("a\nb", "^b"), !match("\n", "[^a]"), !match("a\n", "a$")];
  list<bit> notCharacters = [!match("é", "^..$"), !match("é", "^.$"), !match("é", "^é$"), !match("é", "[[:alpha:]]")];
}
