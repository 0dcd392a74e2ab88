//! `project`: the roots of the project, or the root of one file and how it is built.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::render::Renderer;
use super::{Outcome, Verdict, report_problems, start, written};
use crate::arguments::{Format, Show};
use crate::describe;

pub(crate) fn project(arguments: Show) -> Outcome {
    let path = arguments.path.unwrap_or_else(|| PathBuf::from("."));
    let paths = std::slice::from_ref(&path);
    let settings = arguments.project.into_settings(paths);
    let renderer = Renderer::new(Format::Short, &settings);
    let show = |path: &Path| renderer.shorten(path);
    let batch = start(settings)?;
    report_problems(batch, paths)?;

    let text = if path.is_dir() {
        let mut roots = batch.listed_roots(&path);
        if roots.is_empty() {
            roots = batch.inferred_roots(&path)?;
        }
        roots.iter().map(|root| show(root) + "\n").collect()
    } else {
        describe::placement(&batch.placement(&path, arguments.root.as_deref())?, usize::MAX, &show)
    };
    written(io::stdout().write_all(text.as_bytes()))?;
    Ok(Verdict::Passed)
}
