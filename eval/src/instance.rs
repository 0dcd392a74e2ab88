//! `Class<arguments>` as a value: an anonymous record, made once for each way of writing it.

use smallvec::SmallVec;

use crate::fold::Stage;
use crate::machine::Machine;
use crate::report::{Frame, Report, Subject};
use crate::store::{Identity, Kind, RecordId, Value};
use crate::template::Draft;
use crate::{Code, limits};

impl Machine<'_> {
    /// The record for an instance, or the instance itself while it has free variables.
    pub(crate) fn instantiate(&mut self, instance: Value) -> Value {
        if instance.is_error() || self.store.is_open(instance) {
            return instance;
        }
        if self.is_inert {
            return Value::ERROR;
        }
        let record = self.store.record_id(Identity::Instance(instance));
        if self.world.records[record].body.is_none() {
            if self.instance_depth >= limits::INSTANCE_DEPTH || self.is_runaway {
                return self.stop_runaway();
            }
            if !self.step(16) {
                return Value::ERROR;
            }
            self.instance_depth += 1;
            self.apart(|m| {
                m.define_instance(record, |machine| machine.make_instance(instance, record))
            });
            self.instance_depth -= 1;
            self.is_runaway &= self.instance_depth > 0;
        }
        self.use_instance(record);
        let class = self.store.ty(instance);
        self.store.def(record, class)
    }

    fn stop_runaway(&mut self) -> Value {
        self.read_untracked();
        if !std::mem::replace(&mut self.is_runaway, true) {
            let message = format!("instances are nested more than {} deep", limits::INSTANCE_DEPTH);
            let help = "`!if` skips an arm only if its test depends on template arguments alone";
            self.raise(Report::new(Code::Limit, message).help(help));
        }
        Value::ERROR
    }

    fn make_instance(&mut self, instance: Value, record: RecordId) {
        let (Kind::Instance(span, names), ty) =
            (self.store.kind(instance), self.store.ty(instance))
        else {
            unreachable!("only instances are instantiated")
        };
        let class = self.store.classes(ty).map(|classes| self.store.class_name(classes[0]));
        let class =
            class.and_then(|name| self.class(name)).expect("an instance's class is declared");
        self.reserve(record);

        let params = &class.signature.params;
        let mut bindings: SmallVec<[_; 16]> =
            params.iter().map(|it| (it.variable, it.default)).collect();
        let names = names.and_then(|names| self.store.as_list(names));
        for (index, &argument) in self.store.items(span).iter().enumerate() {
            let name = names.and_then(|names| self.store.as_str(self.store.item(names, index)));
            let position =
                name.map_or(Some(index), |name| params.iter().position(|it| it.variable == name));
            bindings[position.expect("arguments are checked where they are written")].1 = argument;
        }

        let parents = self.store.add_parent(crate::store::Parents::NONE, class.id);
        let mut draft =
            Draft { name: Value::UNSET, is_anonymous: true, parents, ..class.draft.clone() };
        let frame =
            Frame { origins: draft.trace, ..Frame::traced(Subject::Instance(instance), None) };
        self.within(frame, |machine| {
            machine.with_bindings(&bindings, Stage::Inside, |machine, subst| {
                machine.subst_draft(&mut draft, &bindings, subst);
            });
            machine.finish_instance(draft, record);
        });
    }
}
