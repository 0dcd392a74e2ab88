//! Records that are not finished yet, and the classes and multiclasses that are made of them.

use std::sync::Arc;

use crate::store::{ClassId, Layout, Parents, Site, Str, Trace, Type, Value};

/// A record whose values may still mention variables.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub(crate) name: Value,
    pub(crate) is_anonymous: bool,
    pub(crate) parents: Parents,
    pub(crate) layout: Layout,
    pub(crate) values: Vec<Value>,
    pub(crate) checks: Vec<Check>,
    pub(crate) trace: Option<Trace>,
}

impl Draft {
    pub(crate) fn new(name: Value, is_anonymous: bool) -> Draft {
        let (parents, layout) = (Parents::NONE, Layout::EMPTY);
        let (values, checks) = (Vec::new(), Vec::new());
        Draft { name, is_anonymous, parents, layout, values, checks, trace: None }
    }
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Check {
    pub(crate) condition: Option<Value>,
    pub(crate) message: Value,
    pub(crate) site: Site,
    /// The substitutions that an assert went through, so that a failure can show the arguments.
    pub(crate) history: Option<Arc<History>>,
    /// LLVM drops the dumps of a def in a loop or a multiclass. We show them, so they must make
    /// no instance and raise no error.
    pub(crate) is_inert: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) enum History {
    /// The variables that the condition mentioned where it was written.
    Written(Box<[Value]>),
    Substituted(Arc<History>, Box<[(Str, Value)]>),
}

/// A template argument, as declared.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Param {
    pub(crate) name: Str,
    /// `Class:name` or `Multiclass::name`
    pub(crate) variable: Str,
    pub(crate) ty: Type,
    pub(crate) default: Value,
    pub(crate) is_required: bool,
    pub(crate) site: Site,
}

/// What classes and multiclasses have in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Signature {
    pub(crate) name: Str,
    /// The variable that `NAME` stands for inside.
    pub(crate) name_variable: Str,
    pub(crate) params: Vec<Param>,
    /// A syntax error may have hidden some, so that no arguments are wrong.
    pub(crate) is_broken: bool,
    pub(crate) site: Site,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) id: ClassId,
    pub(crate) ty: Type,
    pub(crate) signature: Signature,
    pub(crate) draft: Draft,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Multiclass {
    pub(crate) signature: Signature,
    pub(crate) entries: Vec<Entry>,
}

/// What a statement in a multiclass, a loop or an `if` leaves to be done later.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Record(Draft),
    Loop(Loop),
    /// With the defms that it came through.
    Check(Check, Option<Trace>),
    /// The names of records that an error kept from being made.
    Lost(Value),
}

/// A `foreach`, or an arm of an `if`, which loops over one element or none and has no variable.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loop {
    pub(crate) variable: Option<Str>,
    pub(crate) list: Value,
    pub(crate) entries: Vec<Entry>,
    pub(crate) site: Site,
}

/// A class or multiclass, with a number that changes whenever it does.
#[derive(Debug)]
pub(crate) struct Versioned<T> {
    pub(crate) version: u32,
    pub(crate) value: T,
}

impl<T> std::ops::Deref for Versioned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Versioned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

pub(crate) type Shared<T> = Arc<Versioned<T>>;
