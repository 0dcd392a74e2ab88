//! Semantic tokens.

use tablegen_ide::assist::{self, Token, TokenKind};
use tablegen_ide::{Encoding, TextRange};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::{Context, Places, ability, query};

/// Standard types alone, so that every theme has colours for them.
static TYPES: [(TokenKind, SemanticTokenType); 8] = [
    (TokenKind::Class, SemanticTokenType::CLASS),
    (TokenKind::Multiclass, SemanticTokenType::MACRO),
    (TokenKind::Type, SemanticTokenType::TYPE),
    (TokenKind::Record, SemanticTokenType::ENUM_MEMBER),
    (TokenKind::Variable, SemanticTokenType::VARIABLE),
    (TokenKind::Argument, SemanticTokenType::PARAMETER),
    (TokenKind::Field, SemanticTokenType::PROPERTY),
    (TokenKind::Inactive, SemanticTokenType::COMMENT),
];

pub(super) fn options() -> SemanticTokensOptions {
    let legend = SemanticTokensLegend {
        token_types: TYPES.iter().map(|(_, name)| name.clone()).collect(),
        token_modifiers: vec![
            SemanticTokenModifier::DECLARATION,
            SemanticTokenModifier::MODIFICATION,
        ],
    };
    let full = Some(SemanticTokensFullOptions::Bool(true));
    SemanticTokensOptions { legend, range: Some(true), full, ..Default::default() }
}

pub(in crate::lsp) async fn semantic_tokens_full(
    context: Context<'_>,
    params: SemanticTokensParams,
) -> Result<Option<SemanticTokensResult>> {
    Ok(tokens(context, &params.text_document.uri, None).await?.map(Into::into))
}

pub(in crate::lsp) async fn semantic_tokens_range(
    context: Context<'_>,
    params: SemanticTokensRangeParams,
) -> Result<Option<SemanticTokensRangeResult>> {
    Ok(tokens(context, &params.text_document.uri, Some(params.range)).await?.map(Into::into))
}

async fn tokens(
    context: Context<'_>,
    uri: &Uri,
    within: Option<Range>,
) -> Result<Option<SemanticTokens>> {
    let multiline = ability(&context, |it| it.semantic_tokens.as_ref()?.multiline_token_support);
    query::on_current(context.worker, uri, move |to, file| {
        let places = Places::of(to, file);
        let within = within.map(|range| places.text_range(range));
        let mut encoder = Encoder { places, last: Position::default(), data: Vec::new() };
        for token in assist::tokens(to.analysis, file) {
            let mut push = |range: TextRange| {
                if !range.is_empty() && within.is_none_or(|it| it.intersect(range).is_some()) {
                    encoder.push(range, &token);
                }
            };
            if token.kind != TokenKind::Inactive || multiline == Some(true) {
                push(token.range);
            } else {
                let Range { start, end } = places.range(token.range);
                let lines = (start.line..=end.line).map(|line| places.text.line(line));
                lines.filter_map(|line| line.intersect(token.range)).for_each(push);
            }
        }
        Some(SemanticTokens { result_id: None, data: encoder.data })
    })
    .await
}

struct Encoder<'a> {
    places: Places<'a>,
    last: Position,
    data: Vec<SemanticToken>,
}

impl Encoder<'_> {
    fn push(&mut self, range: TextRange, token: &Token) {
        let Places { text, encoding } = self.places;
        let start = text.position(range.start(), encoding);
        let delta_line = start.line - self.last.line;
        let length = match encoding {
            Encoding::Utf8 => range.len().into(),
            Encoding::Utf16 => text.as_str()[range].encode_utf16().count(),
        };
        self.data.push(SemanticToken {
            delta_line,
            delta_start: start.column - if delta_line == 0 { self.last.character } else { 0 },
            length: length as u32,
            token_type: TYPES.iter().take_while(|(kind, _)| *kind != token.kind).count() as u32,
            token_modifiers_bitset: u32::from(token.is_declaration)
                | u32::from(token.is_assigned) << 1,
        });
        self.last = Position::new(start.line, start.column);
    }
}
