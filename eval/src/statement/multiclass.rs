//! `multiclass` and `defm`.

use tablegen_syntax::{Node, ast};

use super::Output;
use crate::Code;
use crate::expand::{DefmStages, Expansion};
use crate::lower::Passing;
use crate::machine::Machine;
use crate::report::{Frame, Namespace, Report, Subject};
use crate::store::{Site, Step, Str, Value};
use crate::symbol::Target;
use crate::template::{Draft, Entry, Multiclass, Shared};

impl Machine<'_> {
    pub(super) fn multiclass_statement(&mut self, node: Node) -> Output {
        let record = ast::Record::new(node);
        let Some(name_node) = record.name else { return Output::Nothing };
        let (name, site) = (self.name(name_node), self.site(name_node));
        self.declare(site, Target::Multiclass(name));
        let earlier = self.multiclass(name).map(|earlier| earlier.signature.site);
        let is_new = earlier.is_none() || self.redefined(name, site, earlier);
        if record.parents.is_none() && record.body.is_none() && !record.has_broken_header {
            self.error(Code::Syntax, site, "a multiclass needs a body or a parent".into());
        }
        let multiclass = self.in_block(None, |machine| {
            let start = machine.scope.locals.len();
            let mut signature = machine.open_signature(name, site, "::", record);
            let own_name = machine.scope.locals[start].value;

            let params = record.template_args.into_iter().flat_map(Node::children);
            signature
                .params
                .extend(params.filter_map(|node| machine.param(node, name, "::", start)));
            machine.scope.block_start = Some(machine.scope.locals.len());
            machine.scope.multiclass = Some(signature.clone());

            let mut entries = Vec::new();
            for parent in record.parents.into_iter().flat_map(Node::children) {
                machine.scope.is_inside = true;
                let frame = Frame::at(Subject::Expression, machine.site(parent));
                entries =
                    machine.within(frame, |m| m.expand_multiclass(parent, own_name, None, entries));
            }
            if record.has_broken_header || record.body.is_some_and(|body| body.has_errors()) {
                entries.push(machine.all_names_with(own_name));
            }
            machine.scope.entries.push(entries);
            record.body.into_iter().for_each(|body| machine.statements(body));
            machine.scope.multiclass = None;
            machine.warn_of_unused(&signature, start, node);
            Multiclass { signature, entries: machine.scope.entries.pop().unwrap_or_default() }
        });
        if is_new { Output::Multiclass(self.cache.share(multiclass)) } else { Output::Nothing }
    }

    /// A multiclass can expand itself, and gets the entries that it has by then.
    fn multiclass_so_far(&mut self, name: Str) -> Option<Shared<Multiclass>> {
        let signature = self.scope.multiclass.as_ref().filter(|it| it.name == name)?.clone();
        let entries = self.scope.entries.first().cloned().unwrap_or_default();
        Some(self.cache.share(Multiclass { signature, entries }))
    }

    /// Stands for whatever a defm of this name would have made.
    fn all_names_with(&mut self, name: Value) -> Entry {
        let name = self.concat_strings(name, Value::ERROR);
        Entry::Lost(self.concat_strings(Value::ERROR, name))
    }

    /// Adds the entries of the multiclass that `node` names to `entries`.
    fn expand_multiclass(
        &mut self,
        node: Node,
        name: Value,
        defm: Option<Site>,
        mut entries: Vec<Entry>,
    ) -> Vec<Entry> {
        let multiclass = ast::ClassRef::new(node).name.and_then(|name_node| {
            let (name, site) = (self.name(name_node), self.site(name_node));
            let multiclass = self.multiclass_so_far(name).or_else(|| self.multiclass(name));
            if multiclass.is_some() {
                self.refer(site, Target::Multiclass(name));
            } else if !self.is_lost(name) {
                let report = Report::at(
                    Code::UnknownName,
                    site,
                    format!("there is no multiclass `{}`", self.store.text(name)),
                );
                self.report(report.unknown(name, Namespace::Multiclasses, Vec::new()));
            }
            multiclass
        });
        let Some(multiclass) = multiclass else {
            self.skim_arguments(node);
            self.scope.is_inside = false;
            entries.push(self.all_names_with(name));
            return entries;
        };
        let passing = if defm.is_some() { Passing::Cast } else { Passing::AsWritten };
        let mut bindings = self.bindings(node, &multiclass.signature, passing).into_vec();
        self.scope.is_inside = false;
        bindings.push((multiclass.signature.name_variable, name));
        let is_final = self.scope.multiclass.is_none() && self.scope.loops == 0;
        let mut steps = vec![Step::Expand(multiclass.signature.name)];
        steps.extend(defm.map(Step::Defm));
        let in_loop = self.store.stage(&steps);
        steps.extend(defm.map(|_| Step::Multiclass(self.first_token(node))));
        let defm = Some(DefmStages { direct: self.store.stage(&steps), in_loop });
        let mut expansion = Expansion { bindings, is_final, defm, out: Some(entries) };
        self.expand(&multiclass.entries, &mut expansion);
        expansion.out.unwrap_or_default()
    }

    /// The multiclasses come first, and from the first class on, the parents are all classes.
    pub(super) fn defm(&mut self, node: Node) {
        let record = ast::Record::new(node);
        let (name, is_anonymous, site) = self.record_name(node, record);
        let mut entries = Vec::new();
        let mut steps = Vec::new();
        let mut is_class = false;
        for (index, parent) in record.parents.into_iter().flat_map(Node::children).enumerate() {
            let parent_name =
                ast::ClassRef::new(parent).name.map(|name| self.store.intern(name.first_text()));
            is_class |=
                index > 0 && parent_name.is_some_and(|name| self.finished_class(name).is_some());
            if is_class {
                steps.extend(self.add_class(parent, &mut entries));
                continue;
            }
            let count = entries.len();
            entries = self.expand_multiclass(parent, name, Some(site), entries);
            // It may have been meant as a class.
            if index > 0 && parent_name.is_none_or(|name| self.multiclass(name).is_none()) {
                self.each_draft(&mut entries[..count], &mut |machine, draft| {
                    machine.inherit_unknown(draft)
                });
            }
        }
        if record.has_broken_header || record.parents.is_none() {
            self.each_draft(&mut entries, &mut |machine, draft| machine.inherit_unknown(draft));
            entries.extend((!is_anonymous).then(|| self.all_names_with(name)));
        }
        if is_anonymous {
            entries.retain(|entry| !matches!(entry, Entry::Lost(_)));
        }
        steps.extend(self.let_steps());
        let stage = (!steps.is_empty()).then(|| self.store.stage(&steps));
        let mut shapes = Vec::new();
        for mut entry in entries {
            if let Some(stage) = stage {
                self.each_draft(std::slice::from_mut(&mut entry), &mut |machine, draft| {
                    draft.trace = machine.store.extend_trace(draft.trace, stage);
                    let is_new_shape =
                        machine.cache.is_enabled() && !shapes.contains(&draft.parents);
                    shapes.extend(is_new_shape.then_some(draft.parents));
                    machine.apply_lets(draft, is_new_shape);
                });
            }
            self.add_entry(entry);
        }
    }

    fn add_class(&mut self, node: Node, entries: &mut [Entry]) -> Option<Step> {
        let Some(class) = self.referenced_class(node) else {
            self.each_draft(entries, &mut |machine, draft| machine.inherit_unknown(draft));
            return None;
        };
        let (mut bindings, site) =
            (self.bindings(node, &class.signature, Passing::Cast), self.site(node));
        self.each_draft(entries, &mut |machine, draft| {
            bindings.push((class.signature.name_variable, draft.name));
            machine.inherit(draft, &class, &bindings, site);
            bindings.pop();
        });
        Some(Step::Inherit(class.signature.name))
    }

    fn each_draft(
        &mut self,
        entries: &mut [Entry],
        change: &mut impl FnMut(&mut Self, &mut Draft),
    ) {
        for entry in entries {
            match entry {
                Entry::Record(draft) => change(self, draft),
                Entry::Loop(body) => {
                    self.nested(|machine| machine.each_draft(&mut body.entries, change))
                }
                Entry::Check(..) | Entry::Lost(_) => {}
            }
        }
    }
}
