//! Where runaway input is stopped. Each limit is far past what LLVM's own sources need.

/// The width of a `bits` type or value.
pub(crate) const BITS: usize = 1 << 20;
/// The elements of a list, or the arguments of a dag.
pub(crate) const LIST: usize = 1 << 22;
/// The bytes of a string.
pub(crate) const STRING: usize = 1 << 26;
/// How deep one `Class<arguments>` may lead to another.
pub(crate) const INSTANCE_DEPTH: u32 = 5000;

/// The steps that one outermost statement takes. A turn of a loop is one, and a record some 40.
pub(crate) const STEPS: usize = 1 << 26;
/// The includes that one root follows.
pub(crate) const INCLUDES: usize = 100_000;
/// The superclasses of a class.
pub(crate) const SUPERCLASSES: usize = 1000;

/// Runs a step of a recursion whose depth the input decides.
#[inline]
pub(crate) fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(512 << 10, 8 << 20, step)
}
