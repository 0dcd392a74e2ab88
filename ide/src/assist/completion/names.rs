//! Offers the names that the user's files define.

use tablegen_eval::{Location, Record, Signature, TypeRef};
use tablegen_syntax::{Node, SyntaxKind};

use super::ranking::{Candidate, Distance};
use super::{Completer, CompletionKind};
use crate::assist::is_word;
use crate::assist::scope::Scope;
use crate::assist::ty::Ty;

impl<'a> Completer<'a> {
    pub(super) fn values(&mut self, expected: &Ty<'a>) {
        if !self.ranking.wants_operator() {
            self.locals(expected);
            self.fields(&self.scope.parents, |ty| expected.accepts(&Ty::of(ty)));
            self.variables(expected);
            self.defs(expected);
            // As a value, a class needs its angle brackets even if they are empty.
            for class in self.scope.records.classes() {
                self.class(class, Distance::Root, expected.accepts_record(class), true);
            }
        }
        self.builtin_values(expected);
    }

    pub(super) fn locals(&mut self, expected: &Ty) {
        for local in self.scope.locals.iter().rev() {
            let candidate = Candidate::Plain(local.kind, local.detail.clone());
            let fits = expected.accepts(&local.ty);
            self.ranking.offer(local.name.as_bytes(), Distance::Local, fits, candidate);
        }
    }

    fn variables(&mut self, expected: &Ty) {
        let mut variables: Vec<_> = self.scope.records.variables().collect();
        variables.sort_unstable_by_key(|&(name, ..)| name);
        for (name, value, location) in variables {
            if !self.order.is_later(Some(location)) {
                let fits = expected.accepts(&Ty::of(value.ty()));
                let candidate =
                    Candidate::Typed(CompletionKind::Variable, value.ty(), Some(location));
                self.ranking.offer(name, self.distance(Some(location)), fits, candidate);
            }
        }
    }

    fn defs(&mut self, expected: &Ty) {
        for def in self.scope.records.unsorted_defs().filter(|def| !def.is_anonymous()) {
            let name = def.name();
            let fits = || expected.accepts_record(def);
            let Some(rank) = self.ranking.rank(&name, Distance::Root, fits) else { continue };
            // They come in the order of their definition, and finding a def's place is slow.
            if self.order.is_later(def.statements().last().copied()) {
                break;
            }
            if name.iter().copied().all(is_word) {
                self.ranking.add(rank, name, Candidate::Def(def));
            }
        }
    }

    /// The parents for the `ClassRef` at this depth. A defm's classes come after its multiclasses.
    pub(super) fn parents(&mut self, depth: usize) {
        let Scope { path, cursor, records, .. } = self.scope;
        let takes_multiclass = self.scope.takes_multiclass(depth);
        let own = path[depth - 2].child(SyntaxKind::Name).map(|name| name.first_text().as_bytes());
        let earlier = || path[depth - 1].children().filter(|&parent| cursor.is_after(parent));
        if takes_multiclass && earlier().all(|it| records.multiclass(it.first_text()).is_some()) {
            let mut multiclasses: Vec<_> = records.multiclasses().collect();
            multiclasses.sort_unstable_by_key(Signature::name);
            for multiclass in multiclasses.into_iter().filter(|it| Some(it.name()) != own) {
                let has_arguments = needs_arguments(multiclass);
                self.callee(
                    CompletionKind::Multiclass,
                    multiclass,
                    Distance::File,
                    true,
                    has_arguments,
                );
            }
        }
        if !takes_multiclass || path[depth - 2].kind() == SyntaxKind::Defm && earlier().count() > 0
        {
            for class in records.classes() {
                let is_inherited = self.scope.parents.iter().any(|it| it.derives_from(class));
                if !is_inherited && Some(&*class.name()) != own {
                    let has_arguments = class.signature().is_some_and(needs_arguments);
                    self.class(class, Distance::File, true, has_arguments);
                }
            }
        }
    }

    pub(super) fn types(&mut self) {
        self.builtin_types();
        for (name, ty, location) in self.scope.records.type_aliases() {
            if !self.order.is_later(Some(location)) {
                let candidate = Candidate::Typed(CompletionKind::Type, ty, Some(location));
                self.ranking.offer(name, self.distance(Some(location)), true, candidate);
            }
        }
        for class in self.scope.records.classes() {
            self.class(class, Distance::File, true, false);
        }
    }

    fn class(&mut self, class: Record<'a>, least: Distance, fits: bool, has_arguments: bool) {
        if let Some(signature) = class.signature() {
            self.callee(CompletionKind::Class, signature, least, fits, has_arguments);
        }
    }

    /// It counts as no nearer than `least`.
    fn callee(
        &mut self,
        kind: CompletionKind,
        callee: Signature<'a>,
        least: Distance,
        fits: bool,
        has_arguments: bool,
    ) {
        let Some(rank) = self.ranking.rank(callee.name(), least, || fits) else { return };
        let location = callee.location();
        if !self.order.is_later(location) {
            let has_arguments = has_arguments && self.scope.cursor.next() != SyntaxKind::Less;
            let rank = rank.at(self.distance(location).max(least));
            self.ranking.add(
                rank,
                callee.name().into(),
                Candidate::Callee(kind, callee, has_arguments),
            );
        }
    }

    fn distance(&self, location: Option<Location>) -> Distance {
        match location.map(|location| location.file) == self.scope.draft.file {
            true => Distance::File,
            false => Distance::Root,
        }
    }

    /// The fields that the `Binding` at this depth may set.
    pub(super) fn assignable_fields(&mut self, depth: usize) {
        let scope = self.scope;
        if scope.is_in_body(depth) {
            for local in scope.locals.iter().filter(|local| local.kind == CompletionKind::Field) {
                let candidate = Candidate::Plain(local.kind, local.detail.clone());
                self.ranking.offer(local.name.as_bytes(), Distance::Local, true, candidate);
            }
            return self.fields(&scope.parents, |_| true);
        }
        // The records under a `let` may not be written yet, or be made by a defm.
        self.fields(&scope.governed_classes(scope.path[depth - 1]), |_| true);
        for field in scope.all_fields() {
            self.ranking.offer(field.name(), Distance::Root, true, Candidate::Field(field));
        }
    }

    /// The fields of the part of a `Suffixed` node before the cursor.
    pub(super) fn fields_of(&mut self, value: Node) {
        let def = value.children().next().filter(|whole| {
            whole.kind() == SyntaxKind::NameRef
                && whole.tokens().end + 1 == self.scope.cursor.token
                && self.scope.locals.iter().all(|local| local.name != whole.first_text())
                && self.scope.parents.iter().all(|it| it.field(whole.first_text()).is_none())
        });
        // A def may have fields that its classes lack.
        match def.and_then(|name| self.scope.records.def(name.first_text())) {
            Some(def) => self.fields(&[def], |_| true),
            None => self.fields(self.scope.type_of(Some(value)).classes(), |_| true),
        }
    }

    fn fields(&mut self, records: &[Record<'a>], fits: impl Fn(TypeRef<'a>) -> bool) {
        for field in records.iter().flat_map(Record::fields) {
            if let Some(rank) =
                self.ranking.rank(field.name(), Distance::Record, || fits(field.ty()))
            {
                self.ranking.add(rank, field.name().into(), Candidate::Field(field));
            }
        }
    }

    /// The arguments that the `Args` node at this depth does not give yet.
    pub(super) fn argument_names(&mut self, depth: usize) {
        let Scope { path, cursor, .. } = self.scope;
        let Some(callee) = self.scope.callee(depth - 1) else { return };
        let others = || path[depth].children().filter(|it| !it.tokens().contains(&cursor.token));
        let is_named = |argument: &Node| argument.kind() == SyntaxKind::NamedArg;
        let positional = others().filter(|it| cursor.is_after(*it) && !is_named(it)).count();
        let suffix: &[u8] = if cursor.next() == SyntaxKind::Equals { b"" } else { b" = " };
        for param in callee.params().skip(positional) {
            if others().filter(is_named).all(|it| it.first_text().as_bytes() != param.name) {
                let candidate =
                    Candidate::Typed(CompletionKind::Argument, param.ty, param.location);
                self.ranking.offer(
                    [param.name, suffix].concat(),
                    Distance::Record,
                    true,
                    candidate,
                );
            }
        }
    }
}

fn needs_arguments(signature: Signature) -> bool {
    signature.params().any(|param| param.default.is_none())
}
