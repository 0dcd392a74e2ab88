//! The template arguments of classes and multiclasses.

use tablegen_syntax::{Node, ast};

use crate::Code;
use crate::machine::Machine;
use crate::report::Report;
use crate::scope::Local;
use crate::store::{Kind, Site, Slot, Str, Type, Value, Vars};
use crate::symbol::Target;
use crate::template::{Param, Signature};

impl Machine<'_> {
    /// Starts a signature, and brings its `NAME` into scope. Variables are substituted by name, so
    /// each has its owner's name and `separator` in front.
    pub(super) fn open_signature(
        &mut self,
        name: Str,
        site: Site,
        separator: &str,
        record: ast::Record,
    ) -> Signature {
        let name_variable = self.qualify(name, separator, self.name_word);
        self.declare_argument(name, self.name_word, name_variable, Type::STRING, site);
        let is_broken = record.hides_arguments();
        Signature { name, name_variable, params: Vec::new(), is_broken, site }
    }

    fn qualify(&mut self, owner: Str, separator: &str, name: Str) -> Str {
        let variable =
            [self.store.bytes(owner), separator.as_bytes(), self.store.bytes(name)].concat();
        self.store.intern(variable)
    }

    fn declare_argument(&mut self, owner: Str, name: Str, variable: Str, ty: Type, site: Site) {
        let value = self.store.var(variable, ty, Vars::of_arguments(owner));
        let target =
            if name == self.name_word { Target::Name(site) } else { Target::Argument(site) };
        if name != self.name_word {
            self.note_value(site, value);
        }
        self.scope.locals.push(Local::new(name, value, site, target));
        if let Some(record) = &mut self.scope.record {
            record.defvars_start = self.scope.locals.len();
        }
    }

    /// Brings one argument into scope, after its default. `start` is where the signature's locals
    /// start.
    pub(super) fn param(
        &mut self,
        node: Node,
        owner: Str,
        separator: &str,
        start: usize,
    ) -> Option<Param> {
        let declaration = ast::Declaration::new(node);
        let ty = declaration.ty.map_or(Type::ERROR, |ty| self.ty(ty));
        let (name, site) = (self.name(declaration.name?), self.site(declaration.name?));
        self.declare(site, Target::Argument(site));
        if self.is_declarable(name, site)
            && let Some(first) = self.scope.locals[start..].iter().find(|local| local.name == name)
        {
            self.redefined(name, site, Some(first.site));
        }
        let default = match declaration.value {
            Some(node) => {
                let value = self.value(node, Some(ty));
                self.fit(value, ty).unwrap_or_else(|| {
                    let report = self.misfit(Slot { name, ty, is_encoding: false }, value);
                    self.report(Report { site: Some(self.site(node)), ..report })
                })
            }
            None => self.fit(Value::UNSET, ty).unwrap_or(Value::UNSET),
        };
        let variable = self.qualify(owner, separator, name);
        self.declare_argument(owner, name, variable, ty, site);
        let is_required = declaration.value.is_none() || !self.is_complete(default);
        Some(Param { name, variable, ty, default, is_required, site })
    }

    /// Whether a default counts as one.
    fn is_complete(&self, value: Value) -> bool {
        match self.store.kind(value) {
            Kind::Bits(_) | Kind::List(_) | Kind::Cond(_) | Kind::Ternary(..) => {
                self.store.operands(value).all(|it| self.is_complete(it))
            }
            Kind::Unset | Kind::Foldl(_) | Kind::Query(..) => false,
            _ => true,
        }
    }

    pub(super) fn is_declarable(&mut self, name: Str, site: Site) -> bool {
        if name == self.name_word {
            self.error(
                Code::Duplicate,
                site,
                "`NAME` is reserved for the name of the record".into(),
            );
        }
        name != self.name_word
    }

    /// `start` is where the signature's locals start. An error can hide a use.
    pub(super) fn warn_of_unused(&mut self, signature: &Signature, start: usize, node: Node) {
        if node.has_errors() || self.recorder.has_reported {
            return;
        }
        for (index, param) in signature.params.iter().enumerate() {
            let is_repeated =
                signature.params.iter().filter(|it| it.name == param.name).count() > 1;
            if !self.scope.locals[start + 1 + index].is_used
                && !is_repeated
                && param.name != self.name_word
            {
                let message = format!(
                    "the template argument `{}` is never used",
                    self.store.text(param.name)
                );
                self.error(Code::UnusedTemplateArgument, param.site, message);
            }
        }
    }
}
