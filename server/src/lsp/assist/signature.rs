//! Signature help.

use tablegen_ide::assist;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::{Context, ability, documentation, has_markdown, on_draft};

pub(in crate::lsp) async fn signature_help(
    context: Context<'_>,
    params: SignatureHelpParams,
) -> Result<Option<SignatureHelp>> {
    let known = ability(&context, |it| it.signature_help.as_ref()?.signature_information.as_ref());
    let markdown = has_markdown(known.and_then(|it| it.documentation_format.as_ref()));
    let offsets = known.and_then(|it| it.parameter_information.as_ref()?.label_offset_support);
    let at = params.text_document_position_params;
    on_draft(&context, &at.text_document.uri, move |draft, places| {
        let help = assist::signature_help(draft, places.offset(at.position))?;
        let label = &help.label;
        let parameters = help.parameters.into_iter().map(|(range, comment)| ParameterInformation {
            // Editors disagree on how these offsets count what is not ASCII.
            label: match offsets == Some(true) && label.is_ascii() {
                true => ParameterLabel::LabelOffsets([range.start as u32, range.end as u32]),
                false => ParameterLabel::Simple(label[range].into()),
            },
            documentation: comment.map(|it| documentation(it, markdown)),
        });
        let signature = SignatureInformation {
            parameters: Some(parameters.collect()),
            label: help.label,
            documentation: help.documentation.map(|it| documentation(it, markdown)),
            active_parameter: None,
        };
        Some(SignatureHelp {
            signatures: vec![signature],
            active_signature: Some(0),
            active_parameter: Some(help.active as u32),
        })
    })
    .await
}
