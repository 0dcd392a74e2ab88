//! Records in, text out. Each backend writes the same bytes as its namesake in `llvm-tblgen`, and
//! streams them: a large target's output is hundreds of megabytes.

mod json;
mod print;
mod selection;

use std::io::{self, Write};

pub use json::{dump_json, dump_selection};
pub use print::{print_records, print_selection};
pub use selection::Selection;

/// Passes `buffer` on once it is worth a system call, so that callers need no buffer of their own.
fn write_if_full(buffer: &mut Vec<u8>, output: &mut dyn Write) -> io::Result<()> {
    if buffer.len() >= 1 << 16 {
        output.write_all(buffer)?;
        buffer.clear();
    }
    Ok(())
}
