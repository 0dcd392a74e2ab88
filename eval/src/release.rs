//! The differences between LLVM's releases.

use crate::Code;
use crate::machine::Machine;
use crate::report::Report;
use crate::store::Site;

/// Where releases give one text different meanings and the project's is not known, this one counts.
const DEFAULT: u32 = 22;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Release {
    pub(crate) version: Option<u32>,
    /// Whether `!cond` leaves alone the arms that cannot be taken.
    pub(crate) has_lazy_cond: bool,
}

impl Release {
    pub(crate) fn new(version: Option<u32>) -> Release {
        Release { version, has_lazy_cond: version.unwrap_or(DEFAULT) >= 23 }
    }

    pub(crate) fn is_before(self, version: u32) -> bool {
        self.version.unwrap_or(DEFAULT) < version
    }
}

impl Machine<'_> {
    /// Refuses a construct if the project's release is known to be older than `since`.
    pub(crate) fn require_release(&mut self, since: u32, construct: &str, site: Site) {
        if let Some(version) = self.release.version.filter(|&version| version < since) {
            let message = format!("{construct} needs LLVM {since}, and this is LLVM {version}");
            self.error(Code::Release, site, message);
        }
    }

    /// Judges a construct that LLVM had only up to the release `until`.
    pub(crate) fn allow_until(&mut self, until: u32, construct: &str, help: &str, site: Site) {
        let (code, message) = match self.release.version {
            Some(version) if version <= until => return,
            Some(version) => (Code::Release, format!("{construct} is gone from LLVM {version}")),
            None => (Code::Removed, format!("{construct} is gone from LLVM {}", until + 1)),
        };
        self.report(Report::at(code, site, message).help(help));
    }
}
