//! Sizes, counts and durations as people write them.
//!
//! ```
//! use plybound_analysis::units::{parse_count, parse_size};
//!
//! assert_eq!(parse_size("64k"), Ok(65_536));
//! assert_eq!(parse_count("64k"), Ok(64_000));
//! ```

use std::time::Duration;

/// The most memory for one search.
const MAX_SIZE: u128 = 256 << 30;
const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Bytes. Every spelling of a prefix is binary, as on a datasheet.
///
/// # Errors
/// If the text is malformed or ambiguous, or the size is above 256 GiB.
pub fn parse_size(text: &str) -> Result<usize, String> {
    let (number, unit) = Decimal::read(text, "a size such as 64KiB, 1.5m or 4096")?;
    let shift = match unit.as_str() {
        "" | "b" | "byte" | "bytes" => 0,
        "k" | "kb" | "ki" | "kib" => 10,
        "m" | "mb" | "mi" | "mib" => 20,
        "g" | "gb" | "gi" | "gib" => 30,
        "t" | "tb" | "ti" | "tib" => 40,
        _ => return Err(format!("unknown unit {unit:?}: use B, KiB, MiB or GiB, or k, m or g")),
    };
    let bytes = number.times(1 << shift);
    if shift == 0 && !bytes.exact {
        return Err("not a whole number of bytes: is the unit missing?".into());
    }
    let within_limit = usize::try_from(bytes.whole).ok().filter(|_| bytes.whole <= MAX_SIZE);
    within_limit.ok_or(format!("memory too large: the limit is {} GiB", MAX_SIZE >> 30))
}

/// A whole number. Its prefixes are decimal.
///
/// # Errors
/// If the text is malformed or ambiguous, or the number is fractional or too large.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let (number, unit) = Decimal::read(text, "a count such as 5000, 10k or 1e6")?;
    let count = number.times(match unit.as_str() {
        "" => 1,
        "k" => 1_000,
        "m" => 1_000_000,
        "g" => 1_000_000_000,
        "t" => 1_000_000_000_000,
        _ => return Err(format!("unknown suffix {unit:?}: use k (1,000), m, g or t")),
    });
    if !count.exact {
        return Err("not a whole number".into());
    }
    u64::try_from(count.whole).map_err(|_| format!("too large: the limit is {}", u64::MAX))
}

/// Seconds, unless it has units.
///
/// # Errors
/// If the text is malformed or ambiguous, or the duration is above a year.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    const EXPECTED: &str = "a duration such as 500ms, 2s, 1m30s or 1h";
    let (number, unit) = Decimal::read(text, EXPECTED)?;
    let nanoseconds = |per_unit: Duration| number.times(per_unit.as_nanos()).whole;
    let from_nanos = |total| Duration::from_nanos(u64::try_from(total).unwrap_or(u64::MAX));
    // In lower case, because to `humantime` a capital M is a month.
    let parse = |text: &str| {
        humantime::parse_duration(&text.to_lowercase())
            .map_err(|cause| format!("{cause}; expected {EXPECTED}"))
    };
    let duration = if unit.is_empty() {
        from_nanos(nanoseconds(Duration::from_secs(1)))
    } else if unit.chars().all(char::is_alphabetic) {
        from_nanos(nanoseconds(parse(&format!("1{unit}"))?))
    } else {
        parse(text.trim())?
    };
    if duration > MAX_DURATION {
        return Err("too long: the limit is 365 days".into());
    }
    Ok(duration)
}

/// `digits` × 10^`exponent`: exact, where a float would round a large count.
struct Decimal {
    digits: u128,
    exponent: i32,
}

struct Product {
    /// Rounded down, and saturating.
    whole: u128,
    exact: bool,
}

impl Decimal {
    /// The number that starts `text`, and the rest in lower case.
    fn read(text: &str, expected: &str) -> Result<(Self, String), String> {
        const GROUPING: [char; 6] = [',', '_', ' ', '\'', '\u{a0}', '\u{202f}'];
        let text = text.trim().to_lowercase();
        let text = text.strip_prefix('+').unwrap_or(&text);
        let (grouped, rest) = split_while(text, |c| c.is_ascii_digit() || GROUPING.contains(&c));
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let (power, unit) = split_power(rest);

        let groups: Vec<&str> = grouped.trim_end().split(GROUPING).collect();
        let digits = groups.concat() + fraction;
        if digits.is_empty() {
            let sign = if text.starts_with('-') { "it cannot be negative: " } else { "" };
            return Err(format!("{sign}expected {expected}"));
        }
        let in_thousands = !groups[0].starts_with('0')
            && (1..=3).contains(&groups[0].len())
            && groups[1..].iter().all(|group| group.len() == 3);
        if groups.len() > 1 && !in_thousands && !grouped.contains('_') {
            return Err("ambiguous: group digits in threes, and write a fraction as 1.5".into());
        }
        if fraction == "000" && grouped.len() <= 3 && rest.trim().is_empty() {
            return Err("ambiguous: write a thousand as 1000 or 1,000".into());
        }
        let digits = digits.parse().map_err(|_| "too many digits")?;
        let exponent = power.saturating_sub(fraction.len() as i32);
        Ok((Self { digits, exponent }, unit.trim().into()))
    }

    fn times(&self, factor: u128) -> Product {
        let product = self.digits.saturating_mul(factor);
        let scale = 10u128.saturating_pow(self.exponent.unsigned_abs());
        if self.exponent >= 0 || product == u128::MAX {
            Product { whole: product.saturating_mul(scale), exact: true }
        } else {
            Product { whole: product / scale, exact: product.is_multiple_of(scale) }
        }
    }
}

fn split_while(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()))
}

fn split_digits(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_ascii_digit())
}

/// Takes `e6`, `e+6` or `e-3` off the front.
fn split_power(text: &str) -> (i32, &str) {
    let Some(signed) = text.strip_prefix('e') else { return (0, text) };
    let sign = if signed.starts_with('-') { -1 } else { 1 };
    match split_digits(signed.strip_prefix(['+', '-']).unwrap_or(signed)) {
        ("", _) => (0, text),
        (digits, rest) => (sign * digits.parse().unwrap_or(i32::MAX), rest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary() {
        for text in ["64k", "64 KB", "64KiB", " 64kib ", "65536", "65,536 bytes", "0.0625M"] {
            assert_eq!(parse_size(text), Ok(65_536), "{text}");
        }
        assert_eq!(parse_size("1m"), Ok(1 << 20));
        assert_eq!(parse_size("1.5MiB"), Ok(3 << 19));
        assert_eq!(parse_size("1e6"), Ok(1_000_000));
        assert_eq!(parse_size("1.1k"), Ok(1126));
        assert_eq!(parse_size("0"), Ok(0));
    }

    #[test]
    fn counts_are_decimal_and_exact() {
        for text in ["1e6", "1E+6", "1,000,000", "1_000_000", "1 000 000", "1m", "1000k", ".001g"] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse_count("2.5k"), Ok(2500));
        assert_eq!(parse_count("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn durations_default_to_seconds() {
        for text in ["90", "90s", "1.5m", "1.5M", "1m30s", "1 min 30 sec", "90,000ms", "9e1"] {
            assert_eq!(parse_duration(text), Ok(Duration::from_secs(90)), "{text}");
        }
        assert_eq!(parse_duration(".25"), Ok(Duration::from_millis(250)));
    }

    #[test]
    fn what_is_wrong_or_ambiguous_is_named() {
        let failures = [
            (parse_size("").err(), "expected a size"),
            (parse_size("-1k").err(), "negative"),
            (parse_size("1.5").err(), "whole number of bytes"),
            (parse_size("1,5m").err(), "ambiguous"),
            (parse_size("64 furlongs").err(), "unknown unit"),
            (parse_size("257g").err(), "256 GiB"),
            (parse_size("1e99999999999").err(), "256 GiB"),
            (parse_count("1.000").err(), "ambiguous"),
            (parse_count("0,500").err(), "ambiguous"),
            (parse_count("1.5").err(), "whole"),
            (parse_count("1e-99").err(), "whole"),
            (parse_count("10KiB").err(), "unknown suffix"),
            (parse_count("18446744073709551616").err(), "too large"),
            (parse_duration("soon").err(), "expected a duration"),
            (parse_duration("5 parsecs").err(), "expected a duration"),
            (parse_duration("1e30").err(), "365 days"),
        ];
        for (failure, cause) in failures {
            assert!(failure.as_ref().is_some_and(|text| text.contains(cause)), "{failure:?}");
        }
    }
}
