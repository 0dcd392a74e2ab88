def before;
defvar text = [{ no end } ]; // error:
