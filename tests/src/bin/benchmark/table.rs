//! Statistics and their Markdown.

use std::time::Duration;

/// The smallest sample that is at least `percent` of the way up.
pub(crate) fn percentile<T: Ord + Copy>(samples: &[T], percent: usize) -> T {
    let mut sorted = samples.to_vec();
    sorted.sort();
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

pub(crate) fn median<T: Ord + Copy>(samples: &[T]) -> T {
    percentile(samples, 50)
}

pub(crate) fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub(crate) fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

pub(crate) fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1000.0),
    }
}

pub(crate) fn memory(bytes: u64) -> String {
    format!("{} MB", bytes / 1_000_000)
}

pub(crate) fn speed_up(ours: Duration, peer: Duration) -> String {
    format!("{:.1}x", peer.div_duration_f64(ours))
}

pub(crate) fn share(part: u64, whole: u64) -> String {
    format!("{:.0}%", 100.0 * part as f64 / whole as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let samples: Vec<u32> = (1..=20).rev().collect();
        assert_eq!([50, 95, 100].map(|percent| percentile(&samples, percent)), [10, 19, 20]);
        assert_eq!(median(&[3, 1, 2]), 2);
    }
}
