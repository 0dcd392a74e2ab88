//! An evaluator for LLVM's TableGen. Its records are those of `llvm-tblgen`, and it needs no LLVM.
//!
//! ```
//! use std::sync::Arc;
//! use tablegen_eval::{Evaluator, File, FileId, Host, Options, ValueKind};
//! use tablegen_syntax::Source;
//!
//! struct NoIncludes;
//!
//! impl Host for NoIncludes {
//!     fn include(&self, _from: FileId, _path: &str) -> Option<File> {
//!         None
//!     }
//! }
//!
//! let text = "class Square<int side> { int Area = !mul(side, side); } def Tile : Square<3>;";
//! let root = File { id: FileId(0), source: Arc::new(Source::new(text.into())) };
//! let evaluation = Evaluator::batch().evaluate(&root, &Options::default(), &NoIncludes);
//! assert!(!evaluation.has_errors());
//!
//! let records = evaluation.records();
//! let area = records.def("Tile").and_then(|tile| tile.field("Area")).unwrap();
//! assert!(matches!(area.value().kind(), ValueKind::Int(9)));
//! ```
//!
//! # How it works
//!
//! The `reader` follows includes and yields parsed statements. Each `statement` has its values
//! lowered (`lower`) to interned expressions in the `store`, and defines something in the `world`.
//! Inheriting a class or expanding a multiclass substitutes variables by name (`subst`), and an
//! operator is folded (`fold`) as soon as its operands allow. A def is then finished (`finish`),
//! which resolves the references between its fields. After an edit, the `cache` replays the
//! statements whose text and inputs are unchanged.

mod cache;
mod check;
mod convert;
mod diagnostic;
mod draft;
mod evaluator;
mod expand;
mod finish;
mod fold;
mod id;
mod input;
mod instance;
mod limits;
mod lost;
mod lower;
mod machine;
mod navigation;
mod op;
mod print;
mod reader;
mod records;
mod release;
mod render;
mod report;
mod scope;
mod signature;
mod spelling;
mod statement;
mod store;
mod stuck;
mod subst;
mod symbol;
mod template;
mod world;

pub use diagnostic::{Code, Diagnostic, Fix, Note, Severity};
pub use evaluator::{Evaluation, Evaluator};
pub use input::{File, FileId, Host, Inclusion, Location, Options};
pub use navigation::Occurrence;
pub use reader::read_ahead;
pub use records::{Field, Record, Records, Setting, ValueKind, ValueRef, Values};
pub use signature::{Param, Signature, TypeRef, TypeShape};
pub use spelling::nearest;
pub use symbol::{Role, Symbol, SymbolKind};
