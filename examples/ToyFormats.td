// The classes of the toy instruction set. Toy.td includes this file.

class Register<bits<2> encoding> {
  string AsmName = !tolower(NAME);
  bits<2> Encoding = encoding;
}

class Instruction<string assembly, bits<4> opcode, bit immediate> {
  string Assembly = assembly;
  int Latency = 1;
  assert !gt(Latency, 0), NAME # " must take at least one cycle";

  bits<2> rd;
  bits<2> source;
  bits<9> Inst = {opcode, immediate, rd, source};
}

// An operation comes in two forms: with a register, and with an immediate.
multiclass Arithmetic<string mnemonic, bits<4> opcode> {
  def rr : Instruction<mnemonic # " $rd, $source", opcode, false>;
  def ri : Instruction<mnemonic # "i $rd, #$source", opcode, true>;
}
