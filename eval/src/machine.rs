//! The state of one evaluation. The modules of the language each add their methods to it.

use parking_lot::RecursiveRwLockWriteGuard;
use tablegen_syntax::Node;

use crate::cache::{Cache, Recorder};
use crate::finish::Finishing;
use crate::reader::Piece;
use crate::release::Release;
use crate::report::Frame;
use crate::scope::Scope;
use crate::store::{Site, Store, Str, Value};
use crate::subst::Binding;
use crate::symbol::{Reference, Role, Target};
use crate::world::World;
use crate::{Code, Host, limits};

pub(crate) struct Machine<'a> {
    pub(crate) store: RecursiveRwLockWriteGuard<'a, Store>,
    pub(crate) world: World,
    pub(crate) cache: &'a mut Cache,
    pub(crate) recorder: Recorder,
    pub(crate) scope: Scope,
    host: &'a dyn Host,
    pub(crate) release: Release,
    /// The word `NAME`.
    pub(crate) name_word: Str,

    /// Room for the items of values that are being built, innermost last.
    pub(crate) stack: Vec<Value>,
    /// Room for a string that is being built.
    pub(crate) text: Vec<u8>,
    /// The variables of the substitutions under way.
    pub(crate) bindings: Vec<Binding>,
    pub(crate) finishing: Vec<Finishing>,
    /// What is being worked on, outermost first, to place an error that a value raises.
    pub(crate) frames: Vec<Frame>,
    /// Nonzero inside a construct that has a syntax error, whose other errors would mislead.
    pub(crate) quiet: u32,
    /// Nonzero inside an arm of a `!cond` that cannot be taken.
    pub(crate) dead_arms: u32,
    pub(crate) depth: u32,
    pub(crate) instance_depth: u32,
    /// Set from when instances nest too deep until they have all unwound.
    pub(crate) is_runaway: bool,
    /// Set while no instance may be made.
    pub(crate) is_inert: bool,
    /// Counts the variables that were left alone because their own value was being resolved.
    pub(crate) cycles: u32,
    /// Counts the folds that dropped an operand with a free variable.
    pub(crate) dropped_variables: u32,
    /// The work of the running unit.
    pub(crate) steps: usize,
    polls: u32,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(
        mut store: RecursiveRwLockWriteGuard<'a, Store>,
        cache: &'a mut Cache,
        host: &'a dyn Host,
        release: Release,
    ) -> Machine<'a> {
        cache.begin();
        Machine {
            name_word: store.intern("NAME"),
            store,
            world: World::default(),
            cache,
            recorder: Recorder::default(),
            scope: Scope::default(),
            host,
            release,
            stack: Vec::new(),
            text: Vec::new(),
            bindings: Vec::new(),
            finishing: Vec::new(),
            frames: Vec::new(),
            quiet: 0,
            dead_arms: 0,
            depth: 0,
            instance_depth: 0,
            is_runaway: false,
            is_inert: false,
            cycles: 0,
            dropped_variables: 0,
            steps: 0,
            polls: 0,
        }
    }

    pub(crate) fn run(&mut self, piece: Piece) {
        if piece.follows_missing_include {
            self.lose_everything();
        }
        let parse = piece.parse.clone();
        self.world.pieces.push(piece);
        self.cache.enter(&parse);
        limits::with_stack(|| self.statements(parse.root()));
    }

    /// The world, and how many statements were run.
    pub(crate) fn finish(self) -> (World, usize) {
        self.cache.sweep();
        (self.world, self.recorder.units_run)
    }

    /// Charges work to the running statement, and says whether it may go on. Now and then it lets
    /// the host cancel, and readers of an earlier evaluation into the store.
    #[inline]
    pub(crate) fn step(&mut self, cost: usize) -> bool {
        self.polls = self.polls.wrapping_add(1);
        if self.polls.is_multiple_of(64) {
            self.host.poll();
            RecursiveRwLockWriteGuard::bump(&mut self.store);
        }
        self.steps += cost;
        self.steps <= limits::STEPS || self.run_out(cost)
    }

    #[cold]
    fn run_out(&mut self, cost: usize) -> bool {
        // Whatever is cut short here might have finished, had less come before it.
        self.read_untracked();
        if self.steps - cost <= limits::STEPS {
            let message =
                format!("this statement takes more than the limit of {} steps", limits::STEPS);
            let site = self.site_of_tokens(self.recorder.unit.1..self.recorder.unit.1 + 1);
            let quiet = std::mem::take(&mut self.quiet);
            self.error(Code::Limit, site, message);
            self.quiet = quiet;
            self.lose(Value::ERROR);
        }
        false
    }

    /// Runs one level of a recursion over nested values or statements.
    #[inline]
    pub(crate) fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = match self.depth.is_multiple_of(32) {
            true => self.with_stack(step),
            false => step(self),
        };
        self.depth -= 1;
        result
    }

    #[cold]
    #[inline(never)]
    fn with_stack<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        limits::with_stack(|| step(self))
    }

    /// Makes a value of the items that `push` puts on the stack.
    #[inline]
    pub(crate) fn build(
        &mut self,
        push: impl FnOnce(&mut Self),
        make: impl FnOnce(&mut Store, &[Value]) -> Value,
    ) -> Value {
        let base = self.stack.len();
        push(self);
        let value = make(&mut self.store, &self.stack[base..]);
        self.stack.truncate(base);
        value
    }

    #[inline]
    pub(crate) fn site(&self, node: Node) -> Site {
        self.site_of_tokens(node.tokens())
    }

    #[inline]
    pub(crate) fn site_of_tokens(&self, tokens: std::ops::Range<u32>) -> Site {
        let (unit, first) = self.recorder.unit;
        Site { unit, start: tokens.start - first, end: tokens.end - first }
    }

    pub(crate) fn first_token(&self, node: Node) -> Site {
        let first = node.tokens().start;
        self.site_of_tokens(first..first + 1)
    }

    /// Notes what a name means.
    #[inline]
    pub(crate) fn refer_as(&mut self, role: Role, site: Site, target: Target) {
        if self.cache.is_enabled() {
            self.recorder.references.push(Reference { site, target, role });
        }
    }

    #[inline]
    pub(crate) fn refer(&mut self, site: Site, target: Target) {
        self.refer_as(Role::Use, site, target);
    }

    pub(crate) fn declare(&mut self, site: Site, target: Target) {
        self.refer_as(Role::Declaration, site, target);
    }

    /// Notes the value of an expression, or of the variable that is declared there.
    #[inline]
    pub(crate) fn note_value(&mut self, site: Site, value: Value) -> Value {
        self.refer(site, Target::Value(value));
        value
    }
}
