//! What the enclosing statements have brought into scope, and what a name means there.

use std::hash::{BuildHasher, Hash};

use indexmap::IndexMap;
use tablegen_syntax::Node;

use crate::Code;
use crate::fold::Stage;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Namespace, Report};
use crate::statement::Let;
use crate::store::{ClassId, Kind, Site, Slot, Step, Str, Type, Value, Vars};
use crate::symbol::{Role, Target};
use crate::template::{Class, Draft, Entry, Shared, Signature};

#[derive(Clone, Copy)]
pub(crate) struct Local {
    pub(crate) name: Str,
    pub(crate) value: Value,
    pub(crate) site: Site,
    target: Target,
    pub(crate) is_used: bool,
}

impl Local {
    pub(crate) fn new(name: Str, value: Value, site: Site, target: Target) -> Local {
        Local { name, value, site, target, is_used: false }
    }

    pub(crate) fn variable(name: Str, value: Value, site: Site) -> Local {
        Local::new(name, value, site, Target::Local(site))
    }
}

/// The class or def whose statement is being evaluated.
pub(crate) struct OpenRecord {
    /// Its layout lacks the fields in `added`, but its values have them.
    pub(crate) draft: Draft,
    pub(crate) added: IndexMap<Str, (Slot, Site), foldhash::fast::RandomState>,
    pub(crate) steps: Vec<Step>,
    pub(crate) class: Option<(ClassId, Type, Signature)>,
    /// Where its template arguments start among the locals, and where its `defvar`s do.
    pub(crate) arguments_start: usize,
    pub(crate) defvars_start: usize,
}

#[derive(Default)]
pub(crate) struct Scope {
    /// Template arguments, loop variables and `defvar`s, innermost last.
    pub(crate) locals: Vec<Local>,
    /// Where the `defvar`s of the innermost block start. Outside all blocks they are global.
    pub(crate) block_start: Option<usize>,
    /// The variables of `!foreach` and its like.
    pub(crate) bound: Vec<Local>,
    pub(crate) record: Option<OpenRecord>,
    pub(crate) multiclass: Option<Signature>,
    /// How many loops and `if`s are open.
    pub(crate) loops: u32,
    /// The entries so far of the multiclass and of each loop.
    pub(crate) entries: Vec<Vec<Entry>>,
    pub(crate) lets: Vec<Let>,
    /// The type of each one's elements.
    pub(crate) defsets: Vec<(Type, Site)>,
    /// Set where a value counts as part of a record though none is open.
    pub(crate) is_inside: bool,
    /// A hash of all this, between units.
    pub(crate) fingerprint: u64,
}

impl Scope {
    /// Makes the units that follow depend on a change to the scope.
    pub(crate) fn note_change(&mut self, change: impl Hash) {
        self.fingerprint =
            foldhash::quality::FixedState::default().hash_one((self.fingerprint, change));
    }

    /// Ends a construct that is no block, and so leaves the `defvar`s after the first `locals`.
    pub(crate) fn restore(&mut self, fingerprint: u64, locals: usize) {
        self.fingerprint = fingerprint;
        for index in locals..self.locals.len() {
            let Local { name, value, site, .. } = self.locals[index];
            self.note_change((name, value, site));
        }
    }

    pub(crate) fn stage(&self) -> Stage {
        let is_inside = self.record.is_some() || self.is_inside || !self.bound.is_empty();
        if is_inside { Stage::Inside } else { Stage::Outside }
    }
}

impl Machine<'_> {
    /// Runs `work` in a block, whose `defvar`s come after `locals`.
    pub(crate) fn in_block<T>(
        &mut self,
        local: Option<Local>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let scope = &mut self.scope;
        let outer = (scope.locals.len(), scope.block_start, scope.fingerprint);
        scope.locals.extend(local);
        scope.block_start = Some(scope.locals.len());
        scope.note_change(());
        let result = work(self);
        self.scope.locals.truncate(outer.0);
        (self.scope.block_start, self.scope.fingerprint) = (outer.1, outer.2);
        result
    }

    /// The variable of a loop or an operator.
    pub(crate) fn declare_iterator(&mut self, name: Str, ty: Type, site: Site) -> Local {
        let value = self.store.var(name, ty, Vars::of_iterator(name));
        self.declare(site, Target::Local(site));
        Local::variable(name, self.note_value(site, value), site)
    }

    /// The text of a name, if the release allows it as one.
    #[inline]
    pub(crate) fn name(&mut self, node: Node) -> Str {
        use tablegen_syntax::SyntaxKind::{DumpKw, Ident};
        if node.first_kind() != Ident {
            let until = if node.first_kind() == DumpKw { 17 } else { 18 };
            let construct = format!("`{}` as a name", node.first_text());
            self.allow_until(
                until,
                &construct,
                "it is a keyword now; choose another name",
                self.site(node),
            );
        }
        self.store.intern(node.first_text())
    }

    /// A field of the open record.
    #[inline]
    pub(crate) fn open_field(&self, name: Str) -> Option<(usize, Slot)> {
        let record = self.scope.record.as_ref()?;
        self.store.slot(record.draft.layout, name).or_else(|| {
            let (index, _, &(slot, _)) = record.added.get_full(&name)?;
            Some((self.store.slots(record.draft.layout).len() + index, slot))
        })
    }

    pub(crate) fn open_field_names(&self) -> Vec<Str> {
        let Some(record) = &self.scope.record else { return Vec::new() };
        let inherited = self.store.slots(record.draft.layout).iter().map(|slot| slot.name);
        inherited.chain(record.added.keys().copied()).collect()
    }

    /// Notes that `site` names a field of the open record.
    pub(crate) fn refer_to_open_field(&mut self, role: Role, site: Site, name: Str) {
        let Some(record) = self.scope.record.as_ref().filter(|_| self.cache.is_enabled()) else {
            return;
        };
        let target = match (&record.class, record.added.get(&name)) {
            (Some((_, _, signature)), _) => Some(Target::ClassField(signature.name, name)),
            (None, Some(&(_, declared))) => Some(Target::OwnField(declared)),
            (None, None) => {
                let parents = self.store.parent_list(record.draft.parents).iter();
                let mut classes =
                    parents.filter_map(|&parent| self.world.class(self.store.class_name(parent)));
                let class =
                    classes.find(|class| self.store.position(class.draft.layout, name).is_some());
                class.map(|class| Target::ClassField(class.signature.name, name))
            }
        };
        target.into_iter().for_each(|target| self.refer_as(role, site, target));
    }

    /// The value of a name that some enclosing construct declares.
    pub(crate) fn local(&mut self, name: Str, site: Site) -> Option<Value> {
        let scope = &self.scope;
        if let Some(local) = scope.bound.iter().rfind(|local| local.name == name).copied() {
            self.refer(site, local.target);
            return Some(local.value);
        }
        let find = |range: std::ops::Range<usize>| {
            Some(range.start + scope.locals[range].iter().rposition(|local| local.name == name)?)
        };
        let mut found = find(0..scope.locals.len());
        if let Some(record) = &scope.record {
            // A body's `defvar` hides fields and arguments, except where an operator binds a name.
            let is_defvar = found.is_some_and(|index| index >= record.defvars_start);
            if !is_defvar || !scope.bound.is_empty() {
                if let Some((_, slot)) = self.open_field(name) {
                    self.refer_to_open_field(Role::Use, site, name);
                    return Some(self.store.var(name, slot.ty, Vars::FIELD));
                }
                found = find(record.arguments_start..record.defvars_start).or(found);
            }
        }
        let local = &mut self.scope.locals[found?];
        local.is_used = true;
        let Local { value, target, .. } = *local;
        self.refer(site, target);
        Some(value)
    }

    /// The value of any name.
    pub(crate) fn variable(&mut self, name: Str, site: Site) -> Value {
        if let Some(value) = self.local(name, site) {
            return value;
        }
        if let Some(value) = self.global(name) {
            self.refer(site, Target::Global(name));
            return value;
        }
        let draft = self.scope.record.as_ref().filter(|it| it.class.is_none()).map(|it| &it.draft);
        let own = draft.map(|draft| (draft.name, self.store.parents_type(draft.parents)));
        if let Some((own, ty)) = own.filter(|&(own, _)| self.store.as_str(own) == Some(name)) {
            // The record is looked up when it is finished.
            self.refer(site, Target::Global(name));
            return self.store.make(Kind::Unary(Op::Cast, own), ty);
        }
        let parents =
            self.scope.record.as_ref().map(|it| self.store.parents_type(it.draft.parents));
        if parents.is_some_and(|ty| self.is_incomplete(ty)) || self.is_lost(name) {
            return Value::ERROR;
        }
        let mut nearby = self.open_field_names();
        nearby.extend(self.scope.locals.iter().chain(&self.scope.bound).map(|local| local.name));
        let message = format!("`{}` is not defined", self.store.text(name));
        self.report(Report::at(Code::UnknownName, site, message).unknown(
            name,
            Namespace::Globals,
            nearby,
        ))
    }

    fn open_class(&self, name: Str) -> Option<&OpenRecord> {
        let is_wanted =
            |record: &&OpenRecord| record.class.as_ref().is_some_and(|it| it.2.name == name);
        self.scope.record.as_ref().filter(is_wanted)
    }

    pub(crate) fn class_type(&mut self, name: Str) -> Option<Type> {
        match self.open_class(name) {
            Some(record) => record.class.as_ref().map(|&(_, ty, _)| ty),
            None => self.finished_class(name).map(|class| class.ty),
        }
    }

    /// A class. Inside its own definition, that is as much of it as has been read.
    pub(crate) fn class(&mut self, name: Str) -> Option<Shared<Class>> {
        let Some(record) = self.open_class(name) else { return self.finished_class(name).cloned() };
        let (id, ty, signature) = record.class.clone()?;
        let (mut draft, added) = (record.draft.clone(), record.added_slots());
        draft.layout = self.store.extend_layout(draft.layout, added);
        self.read_unfinished();
        Some(self.cache.share(Class { id, ty, signature, draft }))
    }

    pub(crate) fn field_of_class(&mut self, class: Str, name: Str) -> Option<Type> {
        if self.open_class(class).is_some() {
            self.read_unfinished();
            return self.open_field(name).map(|(_, slot)| slot.ty);
        }
        let layout = self.finished_class(class)?.draft.layout;
        self.store.slot(layout, name).map(|(_, slot)| slot.ty)
    }
}

impl OpenRecord {
    pub(crate) fn added_slots(&self) -> Box<[Slot]> {
        self.added.values().map(|&(slot, _)| slot).collect()
    }
}
