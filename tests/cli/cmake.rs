//! A project that LLVM's own CMake modules have configured.

use std::process::Command;

use crate::project::Project;
use crate::{defs, run};

const LISTS: &str = r#"
cmake_minimum_required(VERSION 3.20)
project(Tiles LANGUAGES C CXX)
find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS} include)
add_subdirectory(dialect)

set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
set(LLVM_TARGET_DEFINITIONS Options.td)
tablegen(LLVM Options.inc -gen-opt-parser-defs -DWITH_COLOUR -I ${CMAKE_SOURCE_DIR}/extra)
add_public_tablegen_target(TilesOptions)
"#;

const DIALECT_LISTS: &str = "
set(LLVM_TARGET_DEFINITIONS Ops.td)
mlir_tablegen(Ops.h.inc -gen-op-decls)
mlir_tablegen(Ops.cpp.inc -gen-op-defs -D WITH_FLIP)
add_public_tablegen_target(TilesOps)
";

const DIALECT: &str = r#"
include "mlir/IR/OpBase.td"
def Tiles : Dialect { let name = "tiles"; }
class TileOp<string name> : Op<Tiles, name>;
"#;

const OPTIONS: &str = "include \"llvm/Option/OptParser.td\"\ninclude \"Colour.td\"\n";
const COLOUR: &str = "#ifdef WITH_COLOUR\ndef colour : Flag<[\"--\"], \"colour\">;\n#endif\n";

#[test]
#[ignore = "needs CMake, Ninja, Make, and Debian's llvm-22-dev, libmlir-22-dev and mlir-22-tools"]
fn what_cmake_wrote_is_enough() {
    for (generator, build) in [("Ninja", "out/ninja é"), ("Unix Makefiles", "build-make")] {
        let project = Project::new(&[
            ("CMakeLists.txt", LISTS),
            ("Options.td", OPTIONS),
            ("extra/Colour.td", COLOUR),
            ("include/tiles/Dialect.td", DIALECT),
            ("dialect/CMakeLists.txt", DIALECT_LISTS),
            ("dialect/Ops.td", "include \"tiles/Dialect.td\"\ninclude \"Flip.td\"\n"),
            ("dialect/Flip.td", "#ifdef WITH_FLIP\ndef FlipOp : TileOp<\"flip\">;\n#endif\n"),
            // Inference would take this one, and check it.
            ("dialect/old/tiles/Dialect.td", "not TableGen"),
        ]);
        let mut cmake = Command::new("cmake");
        cmake.current_dir(project.path("")).args(["-G", generator, "-B", build]);
        let output = cmake.arg("-DCMAKE_PREFIX_PATH=/usr/lib/llvm-22").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

        assert_eq!(run(&project, "check").stderr, "Checked 2 roots: 0 errors, 0 warnings\n");
        assert!(defs(&project, "dialect/Flip.td").contains(&"FlipOp".to_owned()), "{generator}");
        assert!(defs(&project, "Options.td").contains(&"colour".to_owned()), "{generator}");
        let shown = run(&project, "project dialect/Flip.td").stdout;
        assert!(shown.starts_with(&format!("root: dialect/Ops.td (from {build}/")), "{shown}");
        assert!(shown.contains("llvm-version: 22"), "{shown}");
    }
}
