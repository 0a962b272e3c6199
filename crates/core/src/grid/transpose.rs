//! Turning a square of bits or bytes over its diagonal.

/// Transposes squares of 64×64 bits that lie side by side, one for each of a row's `words`. It
/// swaps the off-diagonal quarters of ever smaller squares.
#[inline(always)]
pub fn transpose_squares<R>(rows: &mut [R; 64], words: impl Fn(&mut R) -> &mut [u64]) {
    swap_quarters::<R, 32>(rows, &words);
    swap_quarters::<R, 16>(rows, &words);
    swap_quarters::<R, 8>(rows, &words);
    swap_quarters::<R, 4>(rows, &words);
    swap_quarters::<R, 2>(rows, &words);
    swap_quarters::<R, 1>(rows, &words);
}

#[inline(always)]
fn swap_quarters<R, const HALF: usize>(rows: &mut [R; 64], words: &impl Fn(&mut R) -> &mut [u64]) {
    let low_halves = u64::MAX / ((1 << HALF) + 1);
    for square in rows.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = square.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            for (upper, lower) in words(upper).iter_mut().zip(words(lower)) {
                let differing = (*upper >> HALF ^ *lower) & low_halves;
                *upper ^= differing << HALF;
                *lower ^= differing;
            }
        }
    }
}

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
