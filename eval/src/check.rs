//! `assert` and `dump`.

use std::sync::Arc;

use crate::Code;
use crate::fold::Stage;
use crate::machine::Machine;
use crate::report::{Part, Report};
use crate::store::{Str, Type, Value};
use crate::subst::Subst;
use crate::template::{Check, History};

impl Machine<'_> {
    /// Asserts go before dumps. One that is known to hold is dropped.
    pub(crate) fn subst_checks(
        &mut self,
        checks: &mut Vec<Check>,
        bindings: &[(Str, Value)],
        subst: &Subst,
    ) {
        checks.sort_by_key(|check| check.condition.is_none());
        checks.retain_mut(|check| {
            if check.is_inert {
                check.message = self.subst_inert(check.message, bindings, subst);
                return !check.message.is_error();
            }
            self.work_on(Part::At(check.site));
            let old = check.condition;
            check.condition = old.map(|condition| self.subst(condition, subst));
            check.message = self.subst(check.message, subst);
            let holds =
                check.condition.and_then(|it| self.store.as_number(it)).is_some_and(|it| it != 0);
            if !holds && old != check.condition {
                let earlier = check.history.take();
                check.history =
                    earlier.map(|it| Arc::new(History::Substituted(it, bindings.into())));
            }
            !holds || check.message.is_pending()
        });
        self.work_on(Part::Whole);
    }

    /// It has a substitution of its own, so that no other value sees its results.
    fn subst_inert(&mut self, value: Value, bindings: &[(Str, Value)], subst: &Subst) -> Value {
        self.is_inert = true;
        let value = self.quietly(|machine| match subst.stage {
            Stage::Finishing => {
                let subst = machine.final_subst();
                machine.subst(value, &subst)
            }
            stage => machine.apply(bindings, value, stage),
        });
        self.is_inert = false;
        value
    }

    /// `fields` resolves the fields of the record that the check is part of.
    pub(crate) fn run_check(&mut self, check: &Check, fields: Option<&Subst>) {
        let text = self.store.as_str(check.message).map(|text| self.store.text(text).into_owned());
        let problem =
            match check.condition.map(|condition| (condition, self.store.as_number(condition))) {
                Some((_, Some(0))) => {
                    let text = text.unwrap_or_else(|| self.show(check.message));
                    let mut report =
                        Report::at(Code::Assert, check.site, format!("assertion failed: {text}"));
                    report.help = self.show_arguments(check, fields);
                    Some(report)
                }
                Some((_, Some(_))) => None,
                Some((condition, None)) => {
                    self.unusable(check, condition, "a bit or a number to assert")
                }
                None => match text {
                    Some(text) => Some(Report::at(Code::Dump, check.site, text)),
                    None if check.is_inert => None,
                    None => self.unusable(check, check.message, "a string to dump"),
                },
            };
        problem.map(|report| self.raise(report));
    }

    fn unusable(&mut self, check: &Check, value: Value, expected: &str) -> Option<Report> {
        let reason = self.explain_stuck(value)?;
        Some(match value.is_pending() {
            true => Report::at(
                Code::Unresolved,
                check.site,
                format!("expected {expected}, but {reason}"),
            ),
            false => {
                let message = format!("expected {expected}, found {}", self.describe(value));
                Report::at(Code::TypeMismatch, check.site, message)
            }
        })
    }

    /// The values of the variables that a failed condition mentions.
    fn show_arguments(&mut self, check: &Check, fields: Option<&Subst>) -> Option<String> {
        let mut substitutions = Vec::new();
        let mut history = check.history.as_deref()?;
        let variables = loop {
            match history {
                History::Written(variables) => break variables,
                History::Substituted(earlier, bindings) => {
                    substitutions.push(&bindings[..]);
                    history = earlier;
                }
            }
        };
        let show = |m: &mut Self, variable: Value| {
            let substitute = |value, bindings: &&[_]| m.apply(bindings, value, Stage::Inside);
            let value = substitutions.iter().rev().fold(variable, substitute);
            let value = fields.map_or(value, |subst| m.subst(value, subst));
            let value = m.convert(value, Type::INT).unwrap_or(value);
            let name = m.show(variable);
            format!("{} = {}", name.rsplit(':').next().unwrap_or_default(), m.show(value))
        };
        let shown: Vec<String> =
            self.quietly(|m| variables.iter().map(|&variable| show(m, variable)).collect());
        (!shown.is_empty()).then(|| format!("here {}", shown.join(", ")))
    }
}
