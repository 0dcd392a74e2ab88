//! Walks the active segments of one source.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::directive::{Directive, Include, Word};
use crate::lexer::BYTE_ORDER_MARK;
use crate::segment::{Boundary, Segment};
use crate::{Source, TextRange, text_range};

/// The names that `#define` and `-D` have defined so far.
pub type Macros = foldhash::HashSet<String>;

/// What the preprocessor met next.
#[derive(Debug)]
pub enum Step {
    /// Active tokens, at least one.
    Tokens(Arc<Segment>),
    /// The caller reads the file before it asks for the next step, since that may define macros.
    Include(Include),
    /// Text that a conditional turns off.
    Inactive(TextRange),
    /// Something wrong with a directive, or with the way that the file was saved.
    Problem(Problem, TextRange),
}

/// A fault that the preprocessor finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The text starts with a byte-order mark.
    ByteOrderMark,
    /// The text ends in `#endif`, with no newline.
    EndifAtEof,
    /// A macro is defined again.
    Redefined,
    /// A directive lacks its macro's name.
    MissingName,
    /// Text other than a comment follows a directive.
    StrayText,
    /// An `#else` or `#endif` belongs to no conditional.
    Unopened,
    /// A conditional has a second `#else`.
    SecondElse,
    /// A conditional has no `#endif` in its file.
    Unclosed,
}

#[derive(Debug)]
struct Conditional {
    opener: TextRange,
    active: bool,
    enclosing_active: bool,
    has_else: bool,
}

/// The state of one reading of one source.
#[derive(Debug)]
pub struct Preprocessor {
    source: Arc<Source>,
    is_wary: bool,
    /// Where to go on, until the end is reached.
    offset: Option<usize>,
    conditionals: Vec<Conditional>,
    steps: VecDeque<Step>,
}

impl Preprocessor {
    /// Starts at the top of a source. If `is_wary`, [suspect](Segment::has_suspect_code) code
    /// blocks count as unclosed.
    pub fn new(source: Arc<Source>, is_wary: bool) -> Preprocessor {
        let mut steps = VecDeque::new();
        if source.text().starts_with(BYTE_ORDER_MARK) {
            let mark = text_range(0, BYTE_ORDER_MARK.len());
            steps.push_back(Step::Problem(Problem::ByteOrderMark, mark));
        }
        Preprocessor { source, is_wary, offset: Some(0), conditionals: Vec::new(), steps }
    }

    /// The next step, or `None` at the end of the source.
    pub fn next(&mut self, macros: &mut Macros) -> Option<Step> {
        while self.steps.is_empty() {
            let offset = self.offset.take()?;
            if self.is_active() {
                self.read(offset, macros);
            } else {
                self.skip(offset, macros);
            }
            if self.offset.is_none() {
                let unclosed = self.conditionals.drain(..);
                self.steps.extend(unclosed.map(|it| Step::Problem(Problem::Unclosed, it.opener)));
            }
        }
        self.steps.pop_front()
    }

    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.active)
    }

    fn read(&mut self, offset: usize, macros: &mut Macros) {
        let mut segment = self.source.segment(offset);
        if self.is_wary && segment.has_suspect_code() {
            segment = segment
                .wary
                .get_or_init(|| Arc::new(Segment::lex_with(&segment.text, offset, true)))
                .clone();
        }
        if !segment.tokens.is_empty() {
            self.steps.push_back(Step::Tokens(segment.clone()));
        }
        match &segment.boundary {
            Boundary::Eof => {}
            Boundary::Directive(directive) => self.obey(directive, macros),
            Boundary::Include(include) => {
                self.offset = Some(include.range.end().into());
                self.steps.push_back(Step::Include(include.clone()));
            }
        }
    }

    fn skip(&mut self, start: usize, macros: &mut Macros) {
        let mut end = self.source.text().len();
        let mut offset = start;
        while let Some(directive) = self.source.next_directive_while_inactive(offset) {
            offset = directive.range.end().into();
            if directive.word != Word::Define {
                self.obey(&directive, macros);
            }
            if self.is_active() {
                end = directive.range.start().into();
                break;
            }
        }
        self.offset = self.is_active().then_some(offset);
        self.steps.push_back(Step::Inactive(text_range(start, end)));
    }

    fn obey(&mut self, directive: &Directive, macros: &mut Macros) {
        let Directive { word, range, name, stray } = *directive;
        let text = self.source.text();
        let enclosing_active = self.is_active();
        let mut problem = |problem, range| self.steps.push_back(Step::Problem(problem, range));
        self.offset = Some(range.end().into());
        if name.is_none() && !matches!(word, Word::Else | Word::Endif) {
            problem(Problem::MissingName, range);
        } else if let Some(stray) = stray {
            problem(Problem::StrayText, stray);
        }
        match word {
            Word::Define => {
                if let Some(name) = name
                    && !macros.insert(text[name].to_owned())
                {
                    problem(Problem::Redefined, name);
                }
            }
            Word::Ifdef | Word::Ifndef => {
                let defined = name.is_some_and(|name| macros.contains(&text[name]));
                let active = enclosing_active && defined == (word == Word::Ifdef);
                let has_else = false;
                self.conditionals.push(Conditional {
                    opener: range,
                    active,
                    enclosing_active,
                    has_else,
                });
            }
            Word::Else => match self.conditionals.last_mut() {
                None => problem(Problem::Unopened, range),
                Some(conditional) if conditional.has_else => problem(Problem::SecondElse, range),
                Some(conditional) => {
                    conditional.has_else = true;
                    conditional.active = conditional.enclosing_active && !conditional.active;
                }
            },
            Word::Endif => {
                if self.conditionals.pop().is_none() {
                    problem(Problem::Unopened, range);
                } else if usize::from(range.end()) == text.len() {
                    problem(Problem::EndifAtEof, range);
                }
            }
        }
    }
}
