//! `class` and `def`.

use tablegen_syntax::{Node, SyntaxKind, ast};

use super::Output;
use crate::lower::Passing;
use crate::machine::Machine;
use crate::report::{Frame, Subject};
use crate::scope::OpenRecord;
use crate::store::{ClassId, Kind, Parents, Site, Slot, Step, Str, Type, Value};
use crate::symbol::{Role, Target};
use crate::template::{Class, Draft, Entry};
use crate::{Code, limits};

impl Machine<'_> {
    pub(super) fn open(&mut self) -> &mut OpenRecord {
        self.scope.record.as_mut().expect("a class or def is open")
    }

    pub(super) fn class_statement(&mut self, node: Node) -> Output {
        let record = ast::Record::new(node);
        let Some(name_node) = record.name else { return Output::Nothing };
        let (name, site) = (self.name(name_node), self.site(name_node));
        self.declare(site, Target::Class(name));
        let (id, is_new) = self.identify_class(name, site, record);
        let ty = self.store.record_type(&[id]);
        let name_value = self.store.string(name);
        self.in_record(Draft::new(name_value, false), site, |machine| {
            let start = machine.scope.locals.len();
            let signature = machine.open_signature(name, site, ":", record);
            let own_name = machine.scope.locals[start].value;
            machine.open().class = Some((id, ty, signature));

            for node in record.template_args.into_iter().flat_map(Node::children) {
                let param =
                    machine.quiet_if(record.has_broken_header, |m| m.param(node, name, ":", start));
                machine
                    .open()
                    .class
                    .iter_mut()
                    .for_each(|class| class.2.params.extend(param.clone()));
            }
            // The body may mean arguments that a syntax error has hidden.
            machine.quiet_if(record.hides_arguments(), |m| {
                m.record_body(record, own_name, is_new.then_some(id))
            });
            let signature = machine.open().class.take().expect("the class is open").2;
            machine.warn_of_unused(&signature, start, node);
            let class = Class { id, ty, signature, draft: machine.close_record() };
            if is_new { Output::Class(machine.cache.share(class)) } else { Output::Nothing }
        })
    }

    /// The class's id, and whether this statement may define it.
    fn identify_class(&mut self, name: Str, site: Site, record: ast::Record) -> (ClassId, bool) {
        if let Some(earlier) = self.finished_class(name).cloned() {
            let is_declaration = earlier.draft.values.is_empty()
                && earlier.draft.parents == Parents::NONE
                && earlier.signature.params.is_empty();
            return (
                earlier.id,
                is_declaration || self.redefined(name, site, Some(earlier.signature.site)),
            );
        }
        let names = record
            .parents
            .into_iter()
            .flat_map(Node::children)
            .map(|it| ast::ClassRef::new(it).name);
        let parent = |name: Option<Node>| {
            let name = name.map(|name| self.store.intern(name.first_text()));
            name.and_then(|name| self.finished_class(name))
                .map_or(ClassId::UNKNOWN, |class| class.id)
        };
        let mut parents: Vec<ClassId> = names.map(parent).collect();
        parents.extend(record.has_broken_header.then_some(ClassId::UNKNOWN));
        parents.extend(record.has_broken_body().then_some(ClassId::HIDDEN));
        let is_free = self.alias(name).is_none()
            || self.redefined(name, site, Some(self.world.aliases[&name].1));
        (self.store.class_id(name, &parents), is_free)
    }

    pub(super) fn def(&mut self, node: Node) {
        let record = ast::Record::new(node);
        let (name, is_anonymous, site) = self.record_name(node, record);
        let draft = self.in_record(Draft::new(name, is_anonymous), site, |machine| {
            machine.open().steps.push(Step::Def(site));
            machine.record_body(record, name, None);
            machine.close_record()
        });
        self.quiet_if(record.has_broken_header, |machine| machine.add_entry(Entry::Record(draft)));
    }

    /// The name of a def or defm, whether it is anonymous, and its site. In a multiclass, a name
    /// that does not mention `NAME` has it in front.
    pub(super) fn record_name(&mut self, node: Node, record: ast::Record) -> (Value, bool, Site) {
        let site = match record.name {
            Some(name) if name.first_kind() == SyntaxKind::Ident => self.site(name),
            Some(name) if !name.is_broken() => {
                self.site_of_tokens(node.tokens().start..name.tokens().end)
            }
            _ => self.first_token(node),
        };
        self.declare(site, Target::Statement(site));
        self.scope.is_inside = self.scope.multiclass.is_some();
        let mut name = record.name.map_or(Value::UNSET, |name| self.name_value(name));
        self.scope.is_inside = false;
        // A def that is still being typed has no name yet, and loses none.
        let is_anonymous =
            name == Value::UNSET || record.name.is_some_and(|it| it.kind() == SyntaxKind::Missing);
        if is_anonymous {
            let reserved = self.anonymous_id();
            self.reserve(reserved);
            name = self.store.make(Kind::Anonymous(reserved), Type::STRING);
        }
        if let Some(variable) = self.scope.multiclass.as_ref().map(|it| it.name_variable)
            && (!is_anonymous || node.kind() == SyntaxKind::Defm)
            && !self.store.mentions(name, variable)
        {
            let outer = self.store.make(Kind::Var(variable), Type::STRING);
            name = self.concat_strings(outer, name);
        }
        if !matches!(self.store.ty(name), Type::STRING | Type::ERROR)
            && node.kind() == SyntaxKind::Def
        {
            name = self.mismatch(site, "a string as the name", name);
        }
        (name, is_anonymous, site)
    }

    fn in_record<T>(&mut self, draft: Draft, site: Site, work: impl FnOnce(&mut Self) -> T) -> T {
        let frame = Frame::at(Subject::Record(draft.name), site);
        let start = self.scope.locals.len();
        let (added, steps) = (Default::default(), Vec::new());
        self.scope.record = Some(OpenRecord {
            draft,
            added,
            steps,
            class: None,
            arguments_start: start,
            defvars_start: start,
        });
        self.within(frame, |machine| machine.in_block(None, work))
    }

    fn close_record(&mut self) -> Draft {
        let record = self.scope.record.take().expect("a class or def is open");
        let layout = self.store.extend_layout(record.draft.layout, record.added_slots());
        let stage = self.store.stage(&record.steps);
        Draft { layout, trace: self.store.extend_trace(None, stage), ..record.draft }
    }

    /// The parents, then the enclosing `let`s, then the body. `name` is the parents' `NAME`.
    fn record_body(&mut self, record: ast::Record, name: Value, class: Option<ClassId>) {
        self.scope.block_start = Some(self.scope.locals.len());
        for parent in record.parents.into_iter().flat_map(Node::children) {
            self.quiet_if(record.has_broken_header, |machine| machine.parent(parent, name, class));
        }
        if record.has_broken_header {
            self.update_draft(class, |machine, draft| machine.inherit_unknown(draft));
        }
        if record.has_broken_body() {
            self.update_draft(class, |m, draft| {
                draft.parents = m.store.add_parent(draft.parents, ClassId::HIDDEN)
            });
        }
        self.apply_lets_to_open();
        for item in record.body.into_iter().flat_map(Node::children) {
            self.quiet_if(item.is_broken(), |machine| machine.body_item(item));
        }
    }

    fn body_item(&mut self, item: Node) {
        match item.kind() {
            SyntaxKind::Let => self.body_let(item),
            SyntaxKind::Field => self.declare_field(item),
            SyntaxKind::Defvar => {
                let output = self.defvar(item);
                self.take_effect(output, item);
            }
            SyntaxKind::Assert | SyntaxKind::Dump => {
                let check = self.check(item);
                self.open().draft.checks.push(check);
            }
            _ => {}
        }
    }

    fn parent(&mut self, node: Node, name: Value, heir: Option<ClassId>) {
        let site = self.site(node);
        let parent = self.referenced_class(node).filter(|parent| {
            let is_cycle = heir.is_some_and(|heir| self.world.is_subclass(parent.id, heir));
            if is_cycle {
                self.error(
                    Code::InvalidOperation,
                    site,
                    "a class cannot inherit from itself".into(),
                );
            }
            let count = self.world.ancestor_count(parent.id) + 1;
            let is_too_deep = count > limits::SUPERCLASSES && !self.has_unknown_class(parent.ty);
            if is_too_deep {
                let message = format!(
                    "this has more than the limit of {} superclasses",
                    limits::SUPERCLASSES
                );
                self.error(Code::Limit, site, message);
            }
            !is_cycle && count <= limits::SUPERCLASSES
        });
        let Some(parent) = parent else {
            return self.update_draft(heir, |machine, draft| machine.inherit_unknown(draft));
        };
        let mut bindings = self.bindings(node, &parent.signature, Passing::Cast);
        bindings.push((parent.signature.name_variable, name));
        self.update_draft(heir, |machine, draft| machine.inherit(draft, &parent, &bindings, site));
        self.open().steps.push(Step::Inherit(parent.signature.name));
    }

    /// Adds a parent to the open record. A class has it from then on, in its own body too.
    fn update_draft(
        &mut self,
        class: Option<ClassId>,
        inherit: impl FnOnce(&mut Self, &mut Draft),
    ) {
        let mut draft = std::mem::replace(&mut self.open().draft, Draft::new(Value::UNSET, false));
        inherit(self, &mut draft);
        if let Some(class) = class {
            self.world.set_parents(class, self.store.parent_list(draft.parents));
        }
        self.open().draft = draft;
    }

    /// A field that exists already keeps its type, and loses its value.
    fn declare_field(&mut self, node: Node) {
        let declaration = ast::Declaration::new(node);
        let Some((ty, name_node)) = declaration.ty.zip(declaration.name) else { return };
        let (ty, name, site) = (self.ty(ty), self.name(name_node), self.site(name_node));
        let defvars = self.open().defvars_start;
        let defvar =
            self.scope.locals[defvars..].iter().find(|local| local.name == name).map(|it| it.site);
        if !self.is_declarable(name, site)
            || defvar.is_some() && !self.redefined(name, site, defvar)
        {
            return;
        }
        let unset = self.fit(Value::UNSET, ty).unwrap_or(Value::UNSET);
        let (position, slot, mut value) = match self.open_field(name) {
            Some((position, slot)) => (position, slot, self.redeclare(slot, ty, unset, site)),
            None => {
                let slot = Slot { name, ty, is_encoding: node.first_kind() == SyntaxKind::FieldKw };
                let record = self.open();
                record.added.insert(name, (slot, site));
                record.draft.values.push(unset);
                (record.draft.values.len() - 1, slot, unset)
            }
        };
        self.refer_to_open_field(Role::Declaration, site, name);
        self.open().steps.push(Step::Declare(name, site));
        if let Some(node) = declaration.value.filter(|_| !value.is_error() || ty == Type::ERROR) {
            value = self.initial_value(slot, ty, site, node);
        }
        self.open().draft.values[position] =
            if node.is_broken() && declaration.value.is_none() { Value::ERROR } else { value };
    }
}
