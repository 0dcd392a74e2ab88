//! Types.

use tablegen_syntax::{Node, SyntaxKind, literal};

use crate::machine::Machine;
use crate::report::{Namespace, Report};
use crate::store::{Site, Str, Type};
use crate::symbol::Target;
use crate::{Code, limits};

impl Machine<'_> {
    pub(crate) fn ty(&mut self, node: Node) -> Type {
        match node.first_kind() {
            SyntaxKind::ListKw => {
                let element = node.children().next().map(|element| self.nested(|m| m.ty(element)));
                self.store.list_type(element.filter(|_| !node.is_broken()).unwrap_or(Type::ERROR))
            }
            _ if node.is_broken() => Type::ERROR,
            SyntaxKind::BitKw => Type::BIT,
            SyntaxKind::IntKw => Type::INT,
            SyntaxKind::StringKw | SyntaxKind::CodeKw => Type::STRING,
            SyntaxKind::DagKw => Type::DAG,
            SyntaxKind::BitsKw => self.bits_type(node),
            _ => self.named_type(node),
        }
    }

    fn bits_type(&mut self, node: Node) -> Type {
        let width = literal::integer(node.token_text(node.tokens().start + 2)).unwrap_or_default();
        if let Some(width) = usize::try_from(width).ok().filter(|&width| width <= limits::BITS) {
            return self.store.bits_type(width);
        }
        let message = format!("the number of bits must be from 0 to the limit of {}", limits::BITS);
        self.error(Code::Limit, self.site(node), message);
        Type::ERROR
    }

    fn named_type(&mut self, node: Node) -> Type {
        let (name, site) = (self.name(node), self.site(node));
        let found = self.alias(name).map(|ty| (ty, Target::Alias(name)));
        let Some((ty, target)) =
            found.or_else(|| Some((self.class_type(name)?, Target::Class(name))))
        else {
            let builtin = ["bit", "code", "dag", "int", "string"].map(|ty| self.store.intern(ty));
            self.unknown_class(name, site, builtin.into());
            return Type::ERROR;
        };
        self.refer(site, target);
        ty
    }

    /// `types` are the other names that could stand there.
    pub(crate) fn unknown_class(&mut self, name: Str, site: Site, types: Vec<Str>) {
        if !self.is_lost(name) {
            let message = format!("there is no class `{}`", self.store.text(name));
            self.report(Report::at(Code::UnknownName, site, message).unknown(
                name,
                Namespace::Classes,
                types,
            ));
        }
    }
}
