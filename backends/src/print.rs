//! `--print-records`.

use std::io::{self, Write};

use tablegen_eval::Records;

use crate::write_if_full;

/// Writes every class and then every def, as `llvm-tblgen --print-records` does.
pub fn print_records(records: &Records<'_>, output: &mut dyn Write) -> io::Result<()> {
    let mut buffer = Vec::new();
    for (title, keyword, section) in
        [("Classes", "class ", records.classes()), ("Defs", "def ", records.defs())]
    {
        writeln!(buffer, "------------- {title} -----------------")?;
        for record in section {
            buffer.extend_from_slice(keyword.as_bytes());
            record.print(&mut buffer);
            write_if_full(&mut buffer, output)?;
        }
    }
    output.write_all(&buffer)
}
