//! `--print-records`.

use std::io::{self, Write};

use tablegen_eval::Records;

use crate::{Selection, write_if_full};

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

/// Writes the selected defs alone, each as `--print-records` does.
pub fn print_selection(selection: &Selection<'_>, output: &mut dyn Write) -> io::Result<()> {
    let mut buffer = Vec::new();
    for def in &selection.defs {
        buffer.extend_from_slice(b"def ");
        if selection.fields.is_empty() {
            def.print(&mut buffer);
        } else {
            buffer.extend_from_slice(&def.name());
            buffer.extend_from_slice(b" {\n");
            for field in def.fields().filter(|field| selection.has_field(field)) {
                buffer.extend_from_slice(b"  ");
                field.print(&mut buffer);
                buffer.extend_from_slice(b";\n");
            }
            buffer.extend_from_slice(b"}\n");
        }
        write_if_full(&mut buffer, output)?;
    }
    output.write_all(&buffer)
}
