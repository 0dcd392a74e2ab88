def before;
defvar text = [{ no end } ]; // error: this code block has no closing
