def before;
/* Comments /* nest. */ // error: this comment has no closing
def swallowed;
