//! Statements.

mod binding;
mod control;
mod multiclass;
mod record;
mod signature;

use std::sync::Arc;

use tablegen_syntax::{Node, SyntaxKind, ast};

pub(crate) use binding::Let;

use crate::Code;
use crate::fold::Stage;
use crate::machine::Machine;
use crate::op::Op;
use crate::report::{Frame, Report, Subject};
use crate::scope::Local;
use crate::store::{Kind, Site, Str, Type, Value};
use crate::symbol::Target;
use crate::template::{Check, Class, Entry, History, Multiclass, Shared};

/// What a statement gives besides records. It takes effect after the statement has run, or has
/// been replayed.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Output {
    #[default]
    Nothing,
    Class(Shared<Class>),
    Multiclass(Shared<Multiclass>),
    Variable(Str, Value, Site),
    Alias(Str, Type, Site),
    /// The header of a `let`.
    Lets(Vec<Let>),
    /// The header of a `defset`: its name if that is free, and the type of its elements.
    Defset(Option<Str>, Type, Site),
}

impl Machine<'_> {
    pub(crate) fn statements(&mut self, block: Node) {
        for statement in block.children() {
            let output = self.unit(statement, |m| {
                m.quiet_if(is_cut_short(statement), |m| m.statement(statement))
            });
            self.take_effect(output, statement);
        }
    }

    fn statement(&mut self, node: Node) -> Output {
        if !self.is_in_place(node) {
            return Output::Nothing;
        }
        match node.kind() {
            SyntaxKind::Class => return self.class_statement(node),
            SyntaxKind::Multiclass => return self.multiclass_statement(node),
            SyntaxKind::Defvar => return self.defvar(node),
            SyntaxKind::Deftype => return self.deftype(node),
            SyntaxKind::Defset => return self.defset_header(node),
            SyntaxKind::Let => return self.let_header(node),
            SyntaxKind::Def => self.def(node),
            SyntaxKind::Defm => self.defm(node),
            SyntaxKind::Foreach => self.foreach(node),
            SyntaxKind::If => self.if_then_else(node),
            SyntaxKind::Assert | SyntaxKind::Dump => {
                let check = self.check(node);
                self.add_entry(Entry::Check(check, None));
            }
            _ => self.skipped(node),
        }
        Output::Nothing
    }

    fn take_effect(&mut self, output: Output, node: Node) {
        match output {
            Output::Nothing => {}
            Output::Class(class) => self.world.define_class(&self.store, class),
            Output::Multiclass(it) => drop(self.world.multiclasses.insert(it.signature.name, it)),
            Output::Alias(name, ty, site) => drop(self.world.aliases.insert(name, (ty, site))),
            Output::Variable(name, value, site) if self.scope.block_start.is_none() => {
                self.world.define_variable(name, value, site);
            }
            Output::Variable(name, value, site) => {
                self.scope.locals.push(Local::variable(name, value, site));
                self.scope.note_change((name, value, site));
            }
            Output::Lets(lets) => self.nested(|machine| machine.let_block(lets, node)),
            Output::Defset(name, element, site) => {
                self.nested(|m| m.defset_block(name, element, site, node))
            }
        }
    }

    fn is_in_place(&mut self, node: Node) -> bool {
        let (in_multiclass, in_loop) = (self.scope.multiclass.is_some(), self.scope.loops > 0);
        let is_refused = match node.kind() {
            SyntaxKind::Class | SyntaxKind::Multiclass => in_multiclass || in_loop,
            SyntaxKind::Defset => in_multiclass,
            // It is allowed in the blocks of a multiclass, but not directly in its body.
            SyntaxKind::Deftype => in_multiclass && !in_loop && self.scope.lets.is_empty(),
            _ => false,
        };
        if is_refused {
            let place = if in_multiclass { "a multiclass" } else { "`foreach` or `if`" };
            let message = format!("`{}` is not allowed inside {place}", node.first_text());
            self.error(Code::Misplaced, self.first_token(node), message);
            if let Some(name) = node.child(SyntaxKind::Name) {
                let name = self.store.string_of(name.first_text(), false);
                self.lose(name);
            }
        }
        !is_refused
    }

    /// Text that did not parse may have been meant to define any name in it that follows another.
    fn skipped(&mut self, node: Node) {
        for token in node.tokens().skip(1) {
            let follows_word = node.token_kind(token - 1) == SyntaxKind::Ident
                || node.token_kind(token - 1).is_keyword();
            if node.token_kind(token) == SyntaxKind::Ident && follows_word {
                let name = self.store.string_of(node.token_text(token), false);
                let name = self.paste_error(name, Value::ERROR);
                self.lose(name);
            }
        }
    }

    fn check(&mut self, node: Node) -> Check {
        let ast::Pair(first, second) = ast::Pair::new(node);
        if node.kind() == SyntaxKind::Dump {
            self.require_release(18, "`dump`", self.first_token(node));
            let mut message = self.value(first, None);
            if matches!(self.store.kind(message), Kind::Def(_)) {
                message = self.unary(Op::Repr, message, Type::STRING, self.scope.stage());
            }
            if self.scope.record.is_none() {
                let decide = |m: &mut Self| {
                    m.with_bindings(&[], Stage::Deciding, |m, subst| m.subst(message, subst))
                };
                message = self.within(Frame::at(Subject::Expression, self.site(first)), decide);
            }
            return Check {
                condition: None,
                message,
                site: self.first_token(node),
                history: None,
                is_inert: false,
            };
        }
        let (condition, message) = (self.value(first, None), self.value(second, None));
        let history = Some(Arc::new(History::Written(self.store.free_variables(condition).into())));
        Check {
            condition: Some(condition),
            message,
            site: self.site(first),
            history,
            is_inert: false,
        }
    }

    fn defvar(&mut self, node: Node) -> Output {
        let ast::Declaration { name: Some(name_node), value, .. } = ast::Declaration::new(node)
        else {
            return Output::Nothing;
        };
        let (name, site) = (self.name(name_node), self.site(name_node));
        let is_free = match self.scope.block_start {
            None => self.is_free_global(name, site),
            Some(start) => {
                self.declare(site, Target::Local(site));
                let earlier = self.scope.locals[start..].iter().find(|local| local.name == name);
                let is_free = earlier.is_none() && self.open_field(name).is_none();
                is_free || self.redefined(name, site, earlier.map(|local| local.site))
            }
        };
        let value = value.map_or(Value::ERROR, |value| self.value(value, None));
        self.note_value(site, value);
        if is_free { Output::Variable(name, value, site) } else { Output::Nothing }
    }

    fn is_free_global(&mut self, name: Str, site: Site) -> bool {
        self.declare(site, Target::Global(name));
        self.global(name).is_none()
            || self.redefined(name, site, self.world.global_site(&self.store, name))
    }

    /// Reports a second definition, and returns false.
    fn redefined(&mut self, name: Str, site: Site, first: Option<Site>) -> bool {
        self.read_untracked();
        let mut report = Report::at(
            Code::Duplicate,
            site,
            format!("`{}` is already defined", self.store.text(name)),
        );
        report.notes.extend(first.map(|first| (first, "it is first defined here".into())));
        self.report(report);
        false
    }

    fn deftype(&mut self, node: Node) -> Output {
        self.require_release(19, "`deftype`", self.first_token(node));
        let ast::Declaration { name: Some(name_node), ty, .. } = ast::Declaration::new(node) else {
            return Output::Nothing;
        };
        let (name, site) = (self.name(name_node), self.site(name_node));
        self.declare(site, Target::Alias(name));
        let mut aliased = ty.map_or(Type::ERROR, |ty| self.ty(ty));
        if let Some(ty) = ty.filter(|_| self.store.classes(aliased).is_some()) {
            self.error(Code::TypeMismatch, self.site(ty), "`deftype` cannot rename a class".into());
            aliased = Type::ERROR;
        }
        let alias = self.alias(name).map(|_| self.world.aliases[&name].1);
        match alias.or_else(|| Some(self.finished_class(name)?.signature.site)) {
            Some(first) if !self.redefined(name, site, Some(first)) => Output::Nothing,
            _ => Output::Alias(name, aliased, site),
        }
    }

    fn defset_header(&mut self, node: Node) -> Output {
        let declaration = ast::Declaration::new(node);
        let element = declaration.ty.map_or(Type::ERROR, |ty_node| {
            let ty = self.ty(ty_node);
            self.store.element_type(ty).unwrap_or_else(|| {
                if ty != Type::ERROR {
                    self.error(
                        Code::TypeMismatch,
                        self.site(ty_node),
                        "a defset needs a list type".into(),
                    );
                }
                Type::ERROR
            })
        });
        let site = declaration.name.map_or(self.first_token(node), |name| self.site(name));
        let name = declaration.name.map(|name| self.name(name));
        Output::Defset(name.filter(|&name| self.is_free_global(name, site)), element, site)
    }

    /// The set has the defs that its statements make, but no instances.
    fn defset_block(&mut self, name: Option<Str>, element: Type, site: Site, node: Node) {
        let (start, outer, locals) =
            (self.world.defs.len(), self.scope.fingerprint, self.scope.locals.len());
        self.scope.defsets.push((element, site));
        self.scope.note_change((element, site));
        node.child(SyntaxKind::Block).into_iter().for_each(|block| self.statements(block));
        self.scope.defsets.pop();
        self.scope.restore(outer, locals);
        let defs = self.world.defs[start..].iter().copied().filter(|&def| !self.is_instance(def));
        let defs: Vec<Value> = defs.filter(|&def| self.is_a(self.store.ty(def), element)).collect();
        let list = self.store.list(&defs, element);
        name.into_iter().for_each(|name| self.world.define_variable(name, list, site));
    }
}

/// Whether a statement with no block, or the header of a `let`, has a syntax error.
fn is_cut_short(statement: Node) -> bool {
    statement.is_broken()
        || statement.kind() == SyntaxKind::Let && statement.child(SyntaxKind::Skipped).is_some()
}
