//! Finds a project's LLVM release, and the LLVMs that are installed. It runs no program.

use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};

use crate::database::Db;
use crate::disk::{self, Place};
use crate::files::real_path;

/// A major version, and the file that gives it.
pub(super) type Release = (u32, PathBuf);

/// The release of the LLVM checkout that holds `folder`.
pub(super) fn of_sources(db: &dyn Db, folder: &Path) -> Option<Release> {
    #[salsa::tracked]
    fn at<'db>(db: &'db dyn Db, folder: Place<'db>) -> Option<Release> {
        // The version moved from the second file to the first in LLVM 19.
        let names = ["cmake/Modules/LLVMVersion.cmake", "llvm/CMakeLists.txt"];
        names.iter().find_map(|name| set_in(db, folder.path(db).join(name)))
    }
    let mut folders = folder.ancestors().take_while(|folder| folder.is_absolute());
    folders.find_map(|folder| at(db, Place::new(db, folder.to_owned())).clone())
}

/// The release that the build in `folder` is, or is built against.
#[salsa::tracked]
pub(super) fn of_build<'db>(db: &'db dyn Db, folder: Place<'db>) -> Option<Release> {
    let path = folder.path(db).join("CMakeCache.txt");
    let cache = disk::read(db, &path)?;
    let cache = String::from_utf8_lossy(&cache);
    let value = |name: &str| {
        let entry = cache.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
        Some(entry.split_once('=')?.1.trim())
    };
    let is_llvm = value("CMAKE_PROJECT_NAME") == Some("LLVM");
    let own = value("LLVM_VERSION_MAJOR")
        .or_else(|| value("CMAKE_PROJECT_VERSION_MAJOR").filter(|_| is_llvm));
    match own.and_then(|major| major.parse().ok()) {
        Some(major) => Some((major, path)),
        None => set_in(db, Path::new(value("LLVM_DIR")?).join("LLVMConfig.cmake")),
    }
}

fn set_in(db: &dyn Db, path: PathBuf) -> Option<Release> {
    let text = disk::read(db, &path)?;
    let major = String::from_utf8_lossy(&text).lines().find_map(|line| {
        let rest = line.trim_start().strip_prefix("set(LLVM_VERSION_MAJOR")?;
        rest.split_once(')')?.0.trim().parse().ok()
    })?;
    Some((major, path))
}

/// The include folder of each installed LLVM, those of the `wanted` release first.
pub(super) fn installed(db: &dyn Db, wanted: Option<u32>) -> Vec<PathBuf> {
    let mut prefixes = disk::search(db, "installed", Path::new("/usr/lib"), prefixes).to_vec();
    if wanted.is_some() {
        prefixes.sort_by_cached_key(|prefix| {
            let config = set_in(db, prefix.join("lib/cmake/llvm/LLVMConfig.cmake"));
            config.map(|(major, _)| major).or(numbered(prefix)) != wanted
        });
    }
    prefixes.iter().map(|prefix| prefix.join("include")).collect()
}

/// The prefix of each `llvm-config` on the search path, then the versioned folders, newest first.
fn prefixes(libraries: &Path) -> Vec<PathBuf> {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let programs = env::split_paths(&search_path)
        .map(|folder| folder.join("llvm-config").with_extension(env::consts::EXE_EXTENSION))
        .filter(|program| program.is_absolute() && program.is_file());
    let chosen =
        programs.filter_map(|program| Some(real_path(&program).parent()?.parent()?.into()));
    let mut versioned = disk::subfolders(libraries, |name| numbered(Path::new(name)).is_some());
    versioned.sort_by_key(|prefix| Reverse(numbered(prefix)));
    super::unique(chosen.chain(versioned)).collect()
}

/// The 22 of `/usr/lib/llvm-22`.
fn numbered(prefix: &Path) -> Option<u32> {
    prefix.file_name()?.to_str()?.strip_prefix("llvm-")?.parse().ok()
}
