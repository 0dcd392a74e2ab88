def before;
#ifdef ABSENT // error: this conditional has no `#endif` in its file
def swallowed;
