def before;
/* Comments /* nest. */ // error:
def swallowed;
