//! A project in a temporary folder, for the tests of both the server and the command line.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub(crate) struct Project(TempDir);

impl Project {
    /// Files as paths and texts. `$ROOT` in a text stands for the project's folder.
    pub(crate) fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::Builder::new().prefix("project").tempdir().unwrap());
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path).components().collect()
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.replace("$ROOT", self.0.path().to_str().unwrap())).unwrap();
    }

    /// The binary, to be run in the project's folder.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tablegen-analyzer"));
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }
}

pub(crate) const DATABASE: &str = "build/tablegen_compile_commands.yml";

/// A compile database as CMake writes it, from roots and their include folders.
pub(crate) fn database(entries: &[(&str, &str)]) -> String {
    let entry = |(root, includes): &(&str, &str)| {
        format!("--- !FileInfo:\n  filepath: \"$ROOT/{root}\"\n  includes: \"{includes}\"\n")
    };
    entries.iter().map(entry).collect()
}

/// A small target in LLVM's manner, in which `Instrs.td` only makes sense inside `Toy.td`.
pub(crate) fn target() -> Project {
    let base = "\
class Inst<int op> {
  assert !lt(op, 16), \"opcode \" # op # \" is too large\";
  int Opcode = op;
  int Twice = !mul(Opcode, 2);
}
";
    Project::new(&[
        (DATABASE, &database(&[("lib/Toy/Toy.td", "$ROOT/lib/Toy;$ROOT/include")])),
        ("include/Base.td", base),
        ("lib/Toy/Toy.td", "include \"Base.td\"\ninclude \"Instrs.td\"\ninclude \"Uses.td\"\n"),
        ("lib/Toy/Instrs.td", "def ADD : Inst<1>;\n"),
        ("lib/Toy/Uses.td", "def Alias { Inst Target = ADD; }\n"),
    ])
}
