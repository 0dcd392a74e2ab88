//! The names that the statements around a cursor declare, and the type that is wanted there.
//!
//! This only chooses what to suggest. What a name means is for the evaluator to say.

use std::cmp::Reverse;

use foldhash::HashMap;
use tablegen_eval::{Field, Record, Records, Signature};
use tablegen_syntax::SyntaxKind as Kind;
use tablegen_syntax::{Node, ast};

use super::cursor::Cursor;
use super::ty::Ty;
use super::{CompletionKind, Draft};
use crate::explain::builtins;

pub(super) struct Scope<'a> {
    pub(super) draft: &'a Draft<'a>,
    pub(super) records: &'a Records<'a>,
    pub(super) cursor: &'a Cursor,
    /// See [`Cursor::path`].
    pub(super) path: Vec<Node<'a>>,
    /// Innermost last.
    pub(super) locals: Vec<Local<'a>>,
    /// The parents so far of the class or def around the cursor.
    pub(super) parents: Vec<Record<'a>>,
}

pub(super) struct Local<'a> {
    pub(super) name: &'a str,
    pub(super) kind: CompletionKind,
    pub(super) ty: Ty<'a>,
    /// Its type as it is written, or as the evaluator found it.
    pub(super) detail: String,
}

impl<'a> Scope<'a> {
    pub(super) fn new(draft: &'a Draft, records: &'a Records, cursor: &'a Cursor) -> Scope<'a> {
        let path = cursor.path();
        let (locals, parents) = (Vec::new(), Vec::new());
        let mut scope = Scope { draft, records, cursor, path: path.clone(), locals, parents };
        path.into_iter().for_each(|node| scope.enter(node));
        scope
    }

    fn enter(&mut self, node: Node<'a>) {
        let cursor = self.cursor;
        let earlier =
            |list: Node<'a>| list.children().filter(|&it| cursor.is_after(it) && !it.is_broken());
        match node.kind() {
            Kind::Class | Kind::Multiclass | Kind::Def => {
                let record = ast::Record::new(node);
                if node.kind() != Kind::Def {
                    let (kind, detail) = (CompletionKind::Variable, "string".into());
                    self.locals.push(Local { name: "NAME", kind, ty: Ty::String, detail });
                }
                for argument in record.template_args.into_iter().flat_map(earlier) {
                    self.declare(argument, CompletionKind::Argument);
                }
                if node.kind() != Kind::Multiclass {
                    let parents = record.parents.into_iter().flat_map(earlier);
                    self.parents = parents.filter_map(|it| self.class(it)).collect();
                }
            }
            Kind::Body | Kind::Block => {
                for item in node.children().filter(|&it| cursor.is_after(it)) {
                    match item.kind() {
                        Kind::Field => self.declare(item, CompletionKind::Field),
                        Kind::Defvar if !item.is_broken() || item.tokens().end < cursor.token => {
                            let defvar = ast::Declaration::new(item);
                            self.bind(defvar.name, self.type_of(defvar.value));
                        }
                        _ => {}
                    }
                }
            }
            Kind::Foreach => {
                let foreach = ast::Declaration::new(node);
                if foreach.block.is_some_and(|block| block.tokens().start <= cursor.token) {
                    let ty = foreach.ranges.map(|_| Ty::Number);
                    self.bind(foreach.name, ty.unwrap_or(self.type_of(foreach.value).element()));
                }
            }
            Kind::Operator => {
                let operator = ast::Operator::new(node);
                let operand = |index| operator.operands.clone().nth(index);
                let item = |scope: &Self| scope.type_of(operand(1)).element();
                match (operator.name, cursor.index_in(node)) {
                    ("foreach" | "filter" | "sort", 2) => self.bind(operand(0), item(self)),
                    ("foldl", 4) => {
                        self.bind(operand(2), self.type_of(operand(0)));
                        self.bind(operand(3), item(self));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// A field or a template argument.
    fn declare(&mut self, node: Node<'a>, kind: CompletionKind) {
        let ast::Declaration { ty: Some(ty), name: Some(name), .. } = ast::Declaration::new(node)
        else {
            return;
        };
        let detail = ty.tokens().map(|token| ty.token_text(token)).collect();
        let ty = Ty::written(self.records, Some(ty));
        self.locals.push(Local { name: name.first_text(), kind, ty, detail });
    }

    /// A variable. It has the evaluator's type if that has seen it, and else the guess.
    fn bind(&mut self, name: Option<Node<'a>>, guess: Ty<'a>) {
        let Some(name) = name.filter(|name| name.tokens().len() == 1) else { return };
        let analyzed = || {
            let offset =
                self.draft.analyzed(self.cursor.token_range(name.tokens().start).start())?;
            let &(_, symbol) = self.records.symbols_at(self.draft.file?, offset).first()?;
            Some(self.records.value_of(symbol)?.ty())
        };
        let (ty, detail) = match analyzed().map(|ty| (Ty::of(ty), ty.to_string())) {
            None | Some((Ty::Unknown, _)) => (guess, String::new()),
            Some(known) => known,
        };
        let kind = CompletionKind::Variable;
        self.locals.push(Local { name: name.first_text(), kind, ty, detail });
    }

    fn class(&self, class_ref: Node) -> Option<Record<'a>> {
        self.records.class(ast::ClassRef::new(class_ref).name?.first_text())
    }

    /// The class or multiclass that the `ClassRef` at this depth of the path names.
    pub(super) fn callee(&self, depth: usize) -> Option<Signature<'a>> {
        let name = ast::ClassRef::new(self.path[depth]).name?.first_text();
        let multiclass = self.records.multiclass(name).filter(|_| self.takes_multiclass(depth));
        multiclass.or_else(|| self.records.class(name)?.signature())
    }

    /// Whether the `ClassRef` at this depth is a parent of a defm or a multiclass.
    pub(super) fn takes_multiclass(&self, depth: usize) -> bool {
        self.path[depth - 1].kind() == Kind::Parents
            && matches!(self.path[depth - 2].kind(), Kind::Defm | Kind::Multiclass)
    }

    /// The classes of the records that are written under a statement, as far as its text shows.
    pub(super) fn governed_classes(&self, statement: Node) -> Vec<Record<'a>> {
        let (mut pending, mut classes) = (vec![statement], Vec::<Record>::new());
        while let Some(node) = pending.pop() {
            match node.kind() {
                Kind::ClassRef => classes.extend(self.class(node)),
                Kind::Body | Kind::Binding | Kind::TemplateArgs => {}
                _ => pending.extend(node.children()),
            }
        }
        classes.sort_by_key(Record::name);
        classes.dedup_by_key(|class| class.name());
        classes
    }

    /// The fields of every class, less most of those that it only inherits. Those of the classes
    /// that are inherited most come first.
    pub(super) fn all_fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let mut classes = self.records.classes();
        let mut heirs: HashMap<_, usize> = HashMap::default();
        for superclass in classes.iter().flat_map(Record::superclasses) {
            *heirs.entry(superclass.name()).or_default() += 1;
        }
        classes.sort_by_cached_key(|class| Reverse(heirs.get(&class.name()).copied()));
        classes.into_iter().flat_map(|class| {
            class.fields().skip(class.parents().first().map_or(0, |it| it.fields().count()))
        })
    }

    fn type_of_name(&self, name: &str) -> Option<Ty<'a>> {
        let local = self.locals.iter().rfind(|local| local.name == name).map(|it| it.ty.clone());
        let variable = || self.records.variables().find(|it| it.0 == name.as_bytes());
        local
            .or_else(|| field_type(&self.parents, name))
            .or_else(|| Some(Ty::of(self.records.def(name)?.ty())))
            .or_else(|| Some(Ty::of(variable()?.1.ty())))
    }

    /// The type of a value, or of as much of it as comes before the cursor.
    pub(super) fn type_of(&self, value: Option<Node>) -> Ty<'a> {
        let Some(node) = value else { return Ty::Unknown };
        let mut parts = node.children();
        match node.kind() {
            Kind::NameRef => self.type_of_name(node.first_text()).unwrap_or_default(),
            Kind::ClassRef => Ty::Record(self.class(node).into_iter().collect()),
            Kind::Literal => match node.first_kind() {
                Kind::Quoted | Kind::CodeBlock => Ty::String,
                Kind::Question => Ty::Unknown,
                _ => Ty::Number,
            },
            Kind::BitsExpr => Ty::Number,
            Kind::DagExpr => Ty::Dag,
            Kind::ListExpr => match node.child(Kind::Type) {
                None => self.type_of(parts.next()).list(),
                written => Ty::written(self.records, written).list(),
            },
            Kind::Paste => match self.type_of(parts.next()) {
                list @ Ty::List(_) => list,
                _ => Ty::String,
            },
            Kind::Suffixed => {
                let whole = self.type_of(parts.next());
                parts.take_while(|&it| self.cursor.is_after(it)).fold(whole, type_of_suffix)
            }
            Kind::Operator => self.type_of_operator(node),
            _ => Ty::Unknown,
        }
    }

    fn type_of_operator(&self, node: Node) -> Ty<'a> {
        let operator = ast::Operator::new(node);
        let operand = |index| self.type_of(operator.operands.clone().nth(index));
        match (operator.name, builtins::find(node.first_text()).and_then(|it| it.result())) {
            (_, Some("Type")) => Ty::written(self.records, operator.ty),
            ("instances", _) => Ty::written(self.records, operator.ty).list(),
            ("head", _) => operand(0).element(),
            ("foldl" | "listconcat" | "listremove" | "tail", _) => operand(0),
            ("filter" | "if" | "sort", _) => operand(1),
            ("range", _) => Ty::Number.list(),
            (_, None | Some("T")) => Ty::Unknown,
            (_, Some(result)) => Ty::named(self.records, result),
        }
    }

    /// The type that is wanted of the value at this depth of the path.
    pub(super) fn expected(&self, depth: usize) -> Ty<'a> {
        let parent = self.path[depth - 1];
        let is_first = self.path[depth].tokens().start == parent.tokens().start;
        let declaration = ast::Declaration::new(parent);
        let params = |depth| self.callee(depth).into_iter().flat_map(|callee| callee.params());
        let found = match parent.kind() {
            Kind::Args => {
                params(depth - 2).nth(self.cursor.index_in(parent)).map(|it| Ty::of(it.ty))
            }
            Kind::NamedArg => params(depth - 3)
                .find(|param| param.name == parent.first_text().as_bytes())
                .map(|param| Ty::of(param.ty)),
            Kind::Field | Kind::TemplateArg => Some(Ty::written(self.records, declaration.ty)),
            Kind::Binding if declaration.ranges.is_some() => Some(Ty::Number),
            Kind::Binding => declaration.name.and_then(|name| self.assigned(depth - 1, name)),
            Kind::ListExpr => Some(self.expected(depth - 1).element()),
            Kind::Arm if is_first => Some(Ty::Number),
            Kind::Arm => Some(self.expected(depth - 2)),
            Kind::Operator => Some(self.expected_operand(depth - 1)),
            Kind::Assert if self.cursor.index_in(parent) > 0 => Some(Ty::String),
            Kind::Assert | Kind::If | Kind::BitsExpr => Some(Ty::Number),
            Kind::Range | Kind::RangeList | Kind::Slice => Some(Ty::Number),
            Kind::Foreach => Some(Ty::Unknown.list()),
            _ => None,
        };
        found.unwrap_or_default()
    }

    /// Whether the `Binding` at this depth sets a field of the record around it.
    pub(super) fn is_in_body(&self, depth: usize) -> bool {
        self.path[depth - 2].kind() == Kind::Body
    }

    fn assigned(&self, depth: usize, name: Node) -> Option<Ty<'a>> {
        let name = name.first_text();
        if self.is_in_body(depth) {
            return field_type(&self.parents, name).or_else(|| self.type_of_name(name));
        }
        field_type(&self.governed_classes(self.path[depth - 1]), name).or_else(|| {
            Some(Ty::of(self.all_fields().find(|field| field.name() == name.as_bytes())?.ty()))
        })
    }

    fn expected_operand(&self, depth: usize) -> Ty<'a> {
        let node = self.path[depth];
        let (mut operator, index) = (ast::Operator::new(node), self.cursor.index_in(node));
        let operand = builtins::find(node.first_text()).and_then(|it| it.operands().nth(index));
        match (operator.name, operand.unwrap_or_default().trim_end_matches('?')) {
            (_, "test" | "count" | "index" | "number" | "start") | ("cond", _) => Ty::Number,
            ("add" | "and" | "div" | "mul" | "or" | "sub" | "xor", _) => Ty::Number,
            ("strconcat", _) | (_, "string" | "name" | "regex" | "separator") => Ty::String,
            ("con", _) | (_, "dag") => Ty::Dag,
            (_, "list" | "lists" | "sequence") => Ty::Unknown.list(),
            ("if" | "listconcat", _) => self.expected(depth),
            ("foreach" | "listsplat", "value") => self.expected(depth).element(),
            (_, "b") => self.type_of(operator.operands.next()),
            _ => Ty::Unknown,
        }
    }
}

fn field_type<'a>(classes: &[Record<'a>], name: &str) -> Option<Ty<'a>> {
    classes.iter().find_map(|class| class.field(name)).map(|field| Ty::of(field.ty()))
}

fn type_of_suffix<'a>(whole: Ty<'a>, suffix: Node) -> Ty<'a> {
    let is_one_index = suffix.children().count() == 1 && suffix.child(Kind::Range).is_none();
    match suffix.kind() {
        Kind::Name => field_type(whole.classes(), suffix.first_text()).unwrap_or_default(),
        Kind::Slice if is_one_index => whole.element(),
        Kind::Slice => whole,
        _ => Ty::Number,
    }
}
