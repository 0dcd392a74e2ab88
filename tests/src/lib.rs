//! What the test suites, the comparison with LLVM and the benchmark share.

pub mod disk;
pub mod lsp;
pub mod suite;
