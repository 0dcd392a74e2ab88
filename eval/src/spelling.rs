//! Suggestions for misspelt names.

/// The candidate that `name` is likeliest a slip for, if any is close. Each comes with its
/// spelling. Case counts for less than any other difference, and ties go by spelling.
pub fn nearest<'a, T>(
    name: &[u8],
    candidates: impl IntoIterator<Item = (&'a [u8], T)>,
) -> Option<T> {
    let allowed = (name.len() / 3).clamp(1, 3);
    let lower = |text: &[u8]| String::from_utf8_lossy(text).to_ascii_lowercase();
    let (lower_name, letters) = (lower(name), letters_of(name));
    let scored = candidates.into_iter().filter_map(|(spelling, candidate)| {
        // An edit changes the length by one at most, and adds or drops two kinds of letter at most.
        let may_be_close = spelling.len().abs_diff(name.len()) <= allowed
            && (letters_of(spelling) ^ letters).count_ones() as usize <= 2 * allowed
            && spelling != name;
        let distance = may_be_close.then(|| strsim::osa_distance(&lower_name, &lower(spelling)))?;
        let exact = || {
            strsim::osa_distance(&String::from_utf8_lossy(name), &String::from_utf8_lossy(spelling))
        };
        (distance <= allowed && distance < name.len())
            .then(|| ((distance, exact(), spelling), candidate))
    });
    scored.min_by_key(|&(score, _)| score).map(|(_, candidate)| candidate)
}

fn letters_of(text: &[u8]) -> u128 {
    text.iter().fold(0, |letters, byte| letters | 1 << (byte.to_ascii_lowercase() & 127))
}
