//! Turning a square of bytes over its diagonal.

/// Turns eight rows of 64 cells into eight tiles, by swapping ever smaller blocks of bytes.
#[inline(always)]
pub fn transpose_bytes(mut rows: [u64; 8]) -> [u64; 8] {
    for half in [4, 2, 1] {
        let low_halves = u64::MAX / ((1 << (8 * half)) + 1);
        for upper in (0..8).filter(|row| row & half == 0) {
            let differing = (rows[upper] >> (8 * half) ^ rows[upper + half]) & low_halves;
            rows[upper] ^= differing << (8 * half);
            rows[upper + half] ^= differing;
        }
    }
    rows
}
