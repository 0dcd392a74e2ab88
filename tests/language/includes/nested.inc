include "includes/guarded.inc"
def nested : Part; // No newline ends this file.