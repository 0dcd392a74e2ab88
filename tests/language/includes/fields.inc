int fromFile = 5;
let size = 6;
