#ifndef GUARDED_INC
#define GUARDED_INC
class Part { int size = 1; }
#endif
