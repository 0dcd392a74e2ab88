//! How a root is built: its include folders, macros and LLVM release, each with its source.

use std::path::{Path, PathBuf};

use tablegen_eval::Options;

use super::config::{self, Flags};
use super::{Source, commands, databases, inference, release, settings};
use crate::database::Db;
use crate::disk::Place;
use crate::files::File;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    /// What says that the file is a root, if that is not inferred.
    pub listed_in: Option<Source>,
    /// In the order of search.
    pub include_dirs: Vec<(PathBuf, Source)>,
    pub defines: Vec<(String, Source)>,
    pub llvm_version: Option<(u32, Source)>,
}

impl Build {
    pub(crate) fn options(&self) -> Options {
        let defines = self.defines.iter().map(|(name, _)| name.clone()).collect();
        Options { defines, llvm_version: self.llvm_version.as_ref().map(|(major, _)| *major) }
    }

    fn dirs(&self) -> Vec<PathBuf> {
        self.include_dirs.iter().map(|(dir, _)| dir.clone()).collect()
    }

    fn add(&mut self, dirs: &[PathBuf], defines: &[String], source: &Source) {
        add_new(&mut self.include_dirs, dirs, source);
        add_new(&mut self.defines, defines, source);
    }
}

fn add_new<T: Clone + PartialEq>(list: &mut Vec<(T, Source)>, items: &[T], source: &Source) {
    for item in items {
        if list.iter().all(|(known, _)| known != item) {
            list.push((item.clone(), source.clone()));
        }
    }
}

/// The folders in which `root`'s includes are searched, in order.
#[salsa::tracked(returns(deref))]
pub(crate) fn search_path(db: &dyn Db, root: File) -> Vec<PathBuf> {
    of(db, root).dirs()
}

#[salsa::tracked]
pub(crate) fn of(db: &dyn Db, root: File) -> Build {
    let settings = settings(db);
    let mut build = Build { llvm_version: stated_version(db, root), ..Build::default() };
    if settings.is_exact() {
        // llvm-tblgen tries the working folder first, and never that of the including file.
        let dirs = [&[PathBuf::new()], &settings.exact_include_dirs[..]].concat();
        build.add(&dirs, &settings.options.defines, &Source::Flags);
        return Build { listed_in: Some(Source::Flags), ..build };
    }

    let listing = databases::listing(db, root);
    if let Some((database, dirs)) = listing {
        let source = Source::File(database.path(db).to_path_buf());
        build.add(dirs, &[], &source);
        build.listed_in = Some(source);
    }
    // The database lacks each `-I` that a build passes as a plain flag, such as the root's folder.
    build.add(root.folder(db).map(Path::to_owned).as_slice(), &[], &Source::RootFolder);
    let config = config::of(db, root.folder(db));
    let own = config.root(root.path(db));
    build.listed_in = own.map(|_| Source::File(config.path.clone())).or(build.listed_in);
    for Flags { include_dirs, defines } in own.into_iter().chain([&config.flags]) {
        build.add(include_dirs, defines, &Source::File(config.path.clone()));
    }
    build.add(&settings.extra_include_dirs, &settings.options.defines, &Source::Flags);

    if let Some((database, _)) = listing {
        if let Some((path, flags)) = commands::flags(db, *database, root, &build.dirs()) {
            build.add(&flags.include_dirs, &flags.defines, &Source::File(path.clone()));
        }
    } else {
        let llvm_version = build.options().llvm_version;
        build.include_dirs.extend(inference::include_dirs(db, root, &build.dirs(), llvm_version));
    }
    // A project with LLVM's checkout inside it or beside it is built with that.
    build.llvm_version = build.llvm_version.take().or_else(|| {
        let mut dirs = build.include_dirs.iter();
        dirs.find_map(|(dir, _)| release::of_sources(db, dir)).map(from_file)
    });
    build
}

/// The search path, and then the folder that inference would likeliest add for a new include.
pub(crate) fn include_choices(db: &dyn Db, root: File) -> Vec<PathBuf> {
    let build = of(db, root);
    let folder = root.folder(db).filter(|_| build.listed_in.is_none());
    let above = folder.into_iter().flat_map(Path::ancestors);
    let near = above.take_while(|above| !super::survey::is_broad(above));
    let mut dirs = build.dirs();
    dirs.extend(near.map(|above| above.join("include")).find(|dir| dir.is_dir()));
    dirs
}

/// The sources come before the build, which a checkout of another release leaves behind.
fn stated_version(db: &dyn Db, root: File) -> Option<(u32, Source)> {
    if let Some(major) = settings(db).options.llvm_version {
        return Some((major, Source::Flags));
    }
    let folder = root.folder(db);
    let config = config::of(db, folder);
    let of_build = || {
        let listed = databases::listing(db, root).as_ref().map(|(database, _)| database);
        let build = listed.or(databases::of(db, folder).first())?.folder(db)?;
        release::of_build(db, Place::new(db, build.to_owned())).clone()
    };
    let configured = config.llvm_version.map(|major| (major, config.path.clone()));
    configured.or_else(|| release::of_sources(db, folder?)).or_else(of_build).map(from_file)
}

fn from_file((major, path): release::Release) -> (u32, Source) {
    (major, Source::File(path))
}
