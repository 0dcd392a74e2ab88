//! How a record came to be: its def and defm locations, and the origin of each field.
//!
//! A trace lists what the statements did, not what each field went through, so all the records
//! that one statement makes share it. A field's history is worked out when someone asks.

use super::{IndexSet, Kind, Span, Store, Str, Type, Value};
use crate::id::{Id, ids};

ids! {
    /// A statement that is evaluated, and cached, as a whole.
    UnitId;
    /// The steps that one statement adds to a trace.
    Stage;
    Trace;
}

/// Tokens of a unit, counted from its first. Moving the unit or editing its comments changes no
/// site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub(crate) unit: UnitId,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// The def's name, or its keyword.
    Def(Site),
    /// A multiclass that a defm or another multiclass expanded.
    Expand(Str),
    /// The defm's name, or its keyword.
    Defm(Site),
    /// Where the defm names the multiclass, which is what LLVM calls its location.
    Multiclass(Site),
    Inherit(Str),
    Declare(Str, Site),
    Let(Str, Site),
}

impl Step {
    pub(crate) fn site(self) -> Option<Site> {
        match self {
            Step::Def(site) | Step::Defm(site) | Step::Multiclass(site) => Some(site),
            Step::Declare(_, site) | Step::Let(_, site) => Some(site),
            Step::Inherit(_) | Step::Expand(_) => None,
        }
    }
}

/// Where a `Class<arguments>` value comes from.
#[derive(Clone, Copy)]
pub(crate) enum InstanceOrigin {
    Written(Site),
    Substituted(Value),
}

#[derive(Default)]
pub(super) struct Traces {
    /// In the order of the values, so that making one costs no lookup.
    instances: Vec<(Value, InstanceOrigin)>,
    stages: IndexSet<Box<[Step]>>,
    step_count: usize,
    links: IndexSet<(Option<Trace>, Stage)>,
}

impl Traces {
    pub(super) fn size(&self) -> usize {
        self.step_count * size_of::<Step>()
            + (self.stages.len() + self.links.len() + self.instances.len()) * 32
    }
}

impl Store {
    pub(crate) fn stage(&mut self, steps: &[Step]) -> Stage {
        let traces = &mut self.traces;
        let (index, is_new) = traces.stages.insert_full(steps.into());
        traces.step_count += if is_new { steps.len() } else { 0 };
        Stage::new(index)
    }

    pub(crate) fn extend_trace(&mut self, trace: Option<Trace>, stage: Stage) -> Option<Trace> {
        Some(Trace::new(self.traces.links.insert_full((trace, stage)).0))
    }

    /// A trace, and each that it extends.
    pub(crate) fn earlier_traces(&self, trace: Trace) -> impl Iterator<Item = Trace> {
        std::iter::successors(Some(trace), |trace| self.traces.links[trace.index()].0)
    }

    /// The steps of a trace, latest first.
    pub(crate) fn steps_backwards(&self, trace: Option<Trace>) -> impl Iterator<Item = Step> {
        let traces = trace.into_iter().flat_map(|trace| self.earlier_traces(trace));
        let stages = traces.map(|trace| self.traces.links[trace.index()].1);
        stages.flat_map(|stage| self.traces.stages[stage.index()].iter().rev().copied())
    }

    /// For each trace, whether it has such a step. Each stage is searched once.
    pub(crate) fn traces_with(&self, is_step: impl Fn(Step) -> bool) -> Vec<bool> {
        let stages = self.traces.stages.iter();
        let stages: Vec<bool> = stages.map(|steps| steps.iter().any(|&it| is_step(it))).collect();
        let mut traces = Vec::with_capacity(self.traces.links.len());
        for (earlier, stage) in &self.traces.links {
            traces.push(stages[stage.index()] || earlier.is_some_and(|it| traces[it.index()]));
        }
        traces
    }

    /// The defms that made a record from the outside in, and then its def.
    pub(crate) fn statements_backwards(&self, trace: Option<Trace>) -> impl Iterator<Item = Site> {
        self.steps_backwards(trace).filter_map(|step| match step {
            Step::Def(site) | Step::Defm(site) => Some(site),
            _ => None,
        })
    }

    /// Interns `Class<arguments>`. It keeps the origin that it has when it is first made.
    pub(crate) fn instance(
        &mut self,
        class: Type,
        arguments: &[Value],
        names: Option<Value>,
        origin: InstanceOrigin,
    ) -> Value {
        let instance = self.make_with(Kind::Instance(Span::default(), names), arguments, class);
        let instances = &mut self.traces.instances;
        if instance.is_pending() && instances.last().is_none_or(|&(last, _)| last < instance) {
            instances.push((instance, origin));
        }
        instance
    }

    pub(crate) fn instance_site(&self, mut instance: Value) -> Option<Site> {
        let instances = &self.traces.instances;
        loop {
            match instances[instances.binary_search_by_key(&instance, |&(value, _)| value).ok()?].1
            {
                InstanceOrigin::Written(site) => return Some(site),
                InstanceOrigin::Substituted(earlier) => instance = earlier,
            }
        }
    }
}
