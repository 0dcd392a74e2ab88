// A toy instruction set. Try `records` and `check` on this file, or open it in an editor and hover over a def.

include "ToyFormats.td"

foreach index = 0...3 in
  def R # index : Register<index>;

defm ADD : Arithmetic<"add", 0b0001>;
defm SUB : Arithmetic<"sub", 0b0010>;

// Change the latency to 0 to see an assert fail.
let Latency = 3 in
  defm MUL : Arithmetic<"mul", 0b0011>;
