#ifdef SECOND
def second : Part;
#else
def first : Part;
#endif
