//! From a file's bytes to bytes in which ASCII stands for itself.

/// Turns UTF-16 into UTF-8, drops a byte-order mark, and ends every line with LF. Legacy encodings
/// pass through, since only comments and titles can hold anything but ASCII.
pub fn to_bytewise(bytes: &[u8]) -> Vec<u8> {
    let zeros_at = |offset: usize| {
        bytes
            .iter()
            .skip(offset)
            .step_by(2)
            .take(100)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let bytes = match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.to_vec(),
        _ if zeros_at(1) > 0 && zeros_at(0) == 0 => from_utf16(bytes, u16::from_le_bytes),
        _ if zeros_at(0) > 0 && zeros_at(1) == 0 => from_utf16(bytes, u16::from_be_bytes),
        _ => bytes.to_vec(),
    };
    // DOS editors end a file with Ctrl-Z.
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(&bytes);
    let kept = bytes
        .iter()
        .enumerate()
        .filter(|&(at, &byte)| byte != b'\r' || bytes.get(at + 1) != Some(&b'\n'));
    kept.map(|(_, &byte)| if byte == b'\r' { b'\n' } else { byte })
        .collect()
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}
