//! Template arguments, and `Class<arguments>` as a value.

use smallvec::SmallVec;
use tablegen_syntax::{Node, SyntaxKind, ast};

use crate::machine::Machine;
use crate::report::{Namespace, Report};
use crate::store::{InstanceOrigin, Site, Slot, Str, Type, Value};
use crate::symbol::Target;
use crate::template::{Class, Param, Shared, Signature};
use crate::{Code, Fix};

/// Whether arguments are converted to their declared types.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passing {
    Cast,
    /// LLVM neither converts nor checks the arguments of a multiclass's parent.
    AsWritten,
}

/// One argument as written.
#[derive(Clone, Copy)]
struct Argument {
    param: usize,
    value: Value,
    is_named: bool,
}

/// The arguments in the order written, and whether they have an error.
type Arguments = (SmallVec<[Argument; 16]>, bool);

pub(crate) type Bindings = SmallVec<[(Str, Value); 16]>;

impl Machine<'_> {
    /// The class that a `ClassRef` names. If there is none, its arguments still resolve.
    pub(crate) fn referenced_class(&mut self, node: Node) -> Option<Shared<Class>> {
        let name_node = ast::ClassRef::new(node).name?;
        let (name, site) = (self.name(name_node), self.site(name_node));
        let class = self.class(name);
        match class {
            Some(_) => self.refer(site, Target::Class(name)),
            None => {
                self.unknown_class(name, site, Vec::new());
                self.skim_arguments(node);
            }
        }
        class
    }

    /// Resolves the names in arguments whose types are not known.
    pub(crate) fn skim_arguments(&mut self, node: Node) {
        for argument in ast::ClassRef::new(node).args.into_iter().flat_map(Node::children) {
            let value = if argument.kind() == SyntaxKind::NamedArg {
                ast::Pair::new(argument).1
            } else {
                argument
            };
            self.value(value, Some(Type::ERROR));
        }
    }

    pub(super) fn instance(&mut self, node: Node) -> Value {
        let Some(class) = self.referenced_class(node) else { return Value::ERROR };
        let (arguments, is_faulty) = self.arguments(node, &class.signature, Passing::Cast);
        if is_faulty {
            return Value::ERROR;
        }
        let names = arguments.iter().any(|argument| argument.is_named).then(|| {
            let name = |argument: &Argument| match argument.is_named {
                true => self.store.string(class.signature.params[argument.param].variable),
                false => Value::UNSET,
            };
            let names: Vec<Value> = arguments.iter().map(name).collect();
            self.store.list(&names, Type::STRING)
        });
        let values: SmallVec<[Value; 16]> =
            arguments.iter().map(|argument| argument.value).collect();
        let origin = InstanceOrigin::Written(self.first_token(node));
        let instance = self.store.instance(class.ty, &values, names, origin);
        self.fold_at(node, |machine| machine.instantiate(instance))
    }

    /// A value for every template argument. An error stands in for one that is wrong or missing.
    pub(crate) fn bindings(
        &mut self,
        node: Node,
        signature: &Signature,
        passing: Passing,
    ) -> Bindings {
        let (arguments, is_faulty) = self.arguments(node, signature, passing);
        let default =
            |param: &Param| (param.variable, if is_faulty { Value::ERROR } else { param.default });
        let mut bindings: Bindings = signature.params.iter().map(default).collect();
        arguments.iter().for_each(|argument| bindings[argument.param].1 = argument.value);
        bindings
    }

    fn arguments(&mut self, node: Node, signature: &Signature, passing: Passing) -> Arguments {
        let mut arguments: SmallVec<[Argument; 16]> = SmallVec::new();
        let mut is_faulty = node.is_broken() || signature.is_broken;
        let written = || ast::ClassRef::new(node).args.into_iter().flat_map(Node::children);
        // With an argument too many or too few, the types of the others are likely wrong too.
        let count = written().count();
        let is_positional = written().all(|argument| argument.kind() != SyntaxKind::NamedArg);
        let is_short =
            is_positional && signature.params.iter().skip(count).any(|param| param.is_required);
        let is_shifted = is_faulty || is_short || count > signature.params.len();
        for (index, argument) in written().enumerate() {
            let is_named = argument.kind() == SyntaxKind::NamedArg;
            let ast::Pair(key, value) =
                if is_named { ast::Pair::new(argument) } else { ast::Pair(argument, argument) };
            let param = if is_named { self.named_param(key, signature) } else { Some(index) };
            let param = param.filter(|&param| {
                is_faulty || self.may_give(param, &arguments, is_named, self.site(key), signature)
            });
            let Some(param) = param.filter(|&param| param < signature.params.len()) else {
                is_faulty = true;
                self.value(value, Some(Type::ERROR));
                continue;
            };
            let lower =
                |m: &mut Self| m.argument(value, &signature.params[param], is_named, passing);
            let value = if is_shifted { self.quietly(lower) } else { lower(self) };
            arguments.push(Argument { param, value, is_named });
        }
        if !is_faulty && (is_short || !is_positional) {
            is_faulty = self.report_missing(node, &arguments, signature);
        }
        (arguments, is_faulty)
    }

    fn may_give(
        &mut self,
        param: usize,
        before: &[Argument],
        is_named: bool,
        site: Site,
        signature: &Signature,
    ) -> bool {
        let owner = |machine: &Self| machine.store.text(signature.name).into_owned();
        let (code, message) = match signature.params.get(param) {
            _ if !is_named && before.last().is_some_and(|last| last.is_named) => {
                (Code::Arguments, "a positional argument cannot follow a named one".into())
            }
            Some(given) if is_named && before.iter().any(|other| other.param == param) => (
                Code::Duplicate,
                format!("the argument `{}` is given twice", self.store.text(given.name)),
            ),
            Some(_) => return true,
            None => {
                let count = signature.params.len();
                (Code::Arguments, format!("too many arguments: `{}` takes {count}", owner(self)))
            }
        };
        self.report(
            Report::at(code, site, message)
                .note(signature.site, format!("`{}` is declared here", owner(self))),
        );
        false
    }

    fn named_param(&mut self, key: Node, signature: &Signature) -> Option<usize> {
        let site = self.site(key);
        let name = match key.kind() {
            SyntaxKind::NameRef => self.name(key),
            _ => {
                let value = self.value(key, None);
                let name = self.store.as_str(value);
                name.ok_or_else(|| self.mismatch(site, "the name of an argument", value)).ok()?
            }
        };
        let position = signature.params.iter().position(|param| param.name == name);
        match position {
            Some(position) => self.refer(site, Target::Argument(signature.params[position].site)),
            None if signature.is_broken => {}
            None => {
                let (owner, text) = (self.store.text(signature.name), self.store.text(name));
                let report = Report::at(
                    Code::UnknownName,
                    site,
                    format!("`{owner}` has no argument `{text}`"),
                );
                let nearby = signature.params.iter().map(|param| param.name).collect();
                self.report(report.unknown(name, Namespace::Nearby, nearby));
            }
        }
        position
    }

    fn argument(&mut self, node: Node, param: &Param, is_named: bool, passing: Passing) -> Value {
        let value = self.value(node, Some(param.ty));
        if is_named && value == Value::UNSET {
            return self.error(
                Code::Arguments,
                self.site(node),
                "a named argument cannot be `?`".into(),
            );
        }
        if passing == Passing::AsWritten {
            return value;
        }
        self.cast(value, param.ty).unwrap_or_else(|| {
            let report =
                self.misfit(Slot { name: param.name, ty: param.ty, is_encoding: false }, value);
            self.report(
                Report { site: Some(self.site(node)), ..report }
                    .note(param.site, "it is declared here"),
            )
        })
    }

    fn report_missing(&mut self, node: Node, given: &[Argument], signature: &Signature) -> bool {
        let is_missing = |&(index, param): &(usize, &Param)| {
            param.is_required && given.iter().all(|argument| argument.param != index)
        };
        let missing: Vec<_> =
            signature.params.iter().enumerate().filter(is_missing).map(|(_, it)| it).collect();
        let Some(first) = missing.first() else { return false };
        let names: Vec<String> =
            missing.iter().map(|param| format!("`{}`", self.store.text(param.name))).collect();
        let message =
            format!("`{}` needs a value for {}", self.store.text(signature.name), names.join(", "));
        let note = format!("{} is declared here", names[0]);
        let fix = Some(Fix::Arguments(
            missing.iter().map(|param| self.store.text(param.name).into()).collect(),
        ));
        self.report(Report {
            fix,
            ..Report::at(Code::Arguments, self.site(node), message).note(first.site, note)
        });
        true
    }
}
