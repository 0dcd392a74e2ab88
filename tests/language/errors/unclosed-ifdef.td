def before;
#ifdef ABSENT // error:
def swallowed;
