//! `bits`, as runs of constant bits and of operands.

use tablegen_eval::{Field, ValueKind, ValueRef};

/// The width of a drawing, which goes on in another row after this.
const COLUMNS: usize = 80;
/// Wider `bits` are tables of data, and no encoding.
const WIDEST: usize = 1024;

/// Neighbouring bits that belong together.
struct Run {
    high: usize,
    low: usize,
    label: String,
    is_constant: bool,
}

/// Whether a field is worth drawing: it is an instruction's `Inst`, or has operands in it.
pub(super) fn is_encoding(field: &Field<'_>) -> bool {
    let ValueKind::Bits(bits) = field.value().kind() else { return false };
    let is_set = |bit: ValueRef<'_>| !matches!(bit.kind(), ValueKind::Unset);
    bits.clone().count() <= WIDEST
        && match field.name() {
            b"Inst" => bits.clone().any(is_set),
            _ => bits.clone().any(|bit| !bit.is_resolved()),
        }
}

/// ```text
///  7    4 3  0
/// ┌──────┬────┐
/// │ 0110 │ rd │
/// └──────┴────┘
/// ```
pub(super) fn draw(value: ValueRef<'_>) -> String {
    let ValueKind::Bits(bits) = value.kind() else { return String::new() };
    let mut rows: Vec<Vec<(String, String)>> = Vec::new();
    let mut used = COLUMNS;
    for Run { high, low, label, .. } in runs(&bits.collect::<Vec<_>>()) {
        let (high_text, low_text) = (high.to_string(), low.to_string());
        let least = if high == low { low_text.len() } else { high_text.len() + 1 + low_text.len() };
        let width = least.max(label.chars().count() + 2);
        let range = match high == low {
            true => format!("{high:^width$}"),
            false => format!("{high}{low:>0$}", width - high_text.len()),
        };
        if used + width >= COLUMNS {
            rows.push(Vec::new());
            used = 1;
        }
        used += width + 1;
        rows.last_mut().into_iter().for_each(|row| {
            row.push((range.clone(), format!("{label:^width$}")));
        });
    }
    let row = |cells: &Vec<(String, String)>| {
        let (ranges, labels): (Vec<&str>, Vec<&str>) =
            cells.iter().map(|(range, label)| (range.as_str(), label.as_str())).unzip();
        let rules: Vec<String> = ranges.iter().map(|range| "─".repeat(range.len())).collect();
        let (top, bottom) = (rules.join("┬"), rules.join("┴"));
        format!(" {}\n┌{top}┐\n│{}│\n└{bottom}┘", ranges.join(" ").trim_end(), labels.join("│"))
    };
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

/// A number if all bits are known, and otherwise `{ 0b0110, rd }`.
pub(super) fn inline(bits: &[ValueRef<'_>]) -> String {
    let known = bits.iter().map(|bit| match bit.kind() {
        ValueKind::Bit(bit) => Some(bit),
        _ => None,
    });
    if let Some(known) = known.collect::<Option<Vec<bool>>>() {
        return number(&known);
    }
    if bits.iter().all(|bit| matches!(bit.kind(), ValueKind::Unset)) {
        return "?".into();
    }
    let part = |run: Run| if run.is_constant { format!("0b{}", run.label) } else { run.label };
    format!("{{ {} }}", runs(bits).into_iter().map(part).collect::<Vec<_>>().join(", "))
}

/// `7`, `42 (0x2A)`, or hexadecimal alone for a pattern too long to be read as a quantity.
fn number(bits: &[bool]) -> String {
    let digit = |bits: &[bool]| bits.iter().rfold(0, |digit, &bit| digit * 2 + u8::from(bit));
    let hex: String = bits.chunks(4).rev().map(|bits| format!("{:X}", digit(bits))).collect();
    match u32::from_str_radix(&format!("0{hex}"), 16) {
        Ok(number @ ..10) => number.to_string(),
        Ok(number) => format!("{number} (0x{number:X})"),
        Err(_) => format!("0x{}", hex.trim_start_matches('0')),
    }
}

/// The runs of bits that are given lowest first, from the highest down.
fn runs(bits: &[ValueRef<'_>]) -> Vec<Run> {
    use ValueKind::*;
    let continues = |low: &ValueRef<'_>, high: &ValueRef<'_>| match (low.kind(), high.kind()) {
        (Bit(_), Bit(_)) | (Unset, Unset) => true,
        (VarBit(a, low), VarBit(b, high)) => a == b && low + 1 == high,
        _ => false,
    };
    let mut runs = Vec::new();
    let mut low = 0;
    for run in bits.chunk_by(continues) {
        // A long row of digits is split, so that it fits.
        let is_digits = run[0].is_resolved();
        for run in run.chunks(if is_digits { 32 } else { run.len() }) {
            let is_constant = matches!(run[0].kind(), Bit(_));
            runs.push(Run { high: low + run.len() - 1, low, label: label(run), is_constant });
            low += run.len();
        }
    }
    runs.reverse();
    runs
}

fn label(run: &[ValueRef<'_>]) -> String {
    let short = |value: &ValueRef<'_>| value.to_short_string(24).replace(char::is_control, " ");
    let ValueKind::VarBit(whole, low) = run[0].kind() else {
        return run.iter().rev().map(short).collect();
    };
    let (name, high) = (short(&whole), low + run.len() as u32 - 1);
    match whole.ty().shape() {
        tablegen_eval::TypeShape::Bits(width) if width as usize == run.len() => name,
        _ if high == low => format!("{name}{{{low}}}"),
        _ => format!("{name}{{{high}...{low}}}"),
    }
}
