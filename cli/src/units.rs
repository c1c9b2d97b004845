//! [`plybound_analysis::units`], under the names that were released here. Each function suits
//! `clap`'s `value_parser`.

use std::time::Duration;

use plybound_analysis::units;

/// As [`units::parse_size`].
pub fn parse_size(text: &str) -> Result<usize, String> {
    units::parse_size(text)
}

/// As [`units::parse_count`].
pub fn parse_count(text: &str) -> Result<u64, String> {
    units::parse_count(text)
}

/// As [`units::parse_duration`].
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    units::parse_duration(text)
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
